package cortado.lab;

import java.io.IOException;
import java.io.PrintWriter;
import java.lang.invoke.LambdaMetafactory;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.BooleanSupplier;
import java.util.function.DoubleSupplier;
import java.util.function.LongFunction;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.jar.JarFile;

/**
 * Calls one method again and again for {@code cortado-lab compare --method}, on any JVM.
 *
 * <p>Arguments: the report's file, the method, the seconds to run, the fewest iterations, and the
 * words, if any, that name the program's main class. The report has lines that give results and
 * lines "iteration START NANOSECONDS CALLS", or else "refusal TEXT".
 */
public final class MethodHarness {
    /** Batches double until one takes this share of the run, so the start is seen call by call. */
    private static final int BATCHES_PER_RUN = 400;
    /** How far a slow method may overrun to reach the fewest iterations. */
    private static final int MOST_OVERRUN = 3;
    /** Calls whose results are compared. If they are equal, so must the last call's be. */
    private static final int CHECKED_CALLS = 3;

    private static volatile long consumedBits;
    private static Object consumedObject;

    private static final class Refusal extends Exception {
        Refusal(String message) {
            super(message);
        }
    }

    /** A call whose result is 64 bits, and how to show those. */
    private static final class Workload {
        final LongSupplier call;
        final LongFunction<Object> result;

        Workload(LongSupplier call, LongFunction<Object> result) {
            this.call = call;
            this.result = result;
        }
    }

    public static void main(String[] args) throws Throwable {
        try (PrintWriter report = new PrintWriter(args[0], "UTF-8")) {
            try {
                long nanos = (long) (Double.parseDouble(args[2]) * 1e9);
                String mainClass = mainClassOf(Arrays.copyOfRange(args, 4, args.length));
                measure(find(args[1].replace("::", "."), mainClass), nanos, Integer.parseInt(args[3]), report);
            } catch (Refusal refusal) {
                report.println("refusal " + refusal.getMessage());
            }
            if (report.checkError()) throw new IOException("cannot write " + args[0]);
        } catch (Throwable failure) {
            failure.printStackTrace();
            System.exit(1);
        }
        // The method may have started threads that never end.
        System.exit(0);
    }

    private static void measure(Workload workload, long nanos, int fewestIterations, PrintWriter report) {
        List<long[]> iterations = new ArrayList<>();
        List<String> results = new ArrayList<>();
        long calls = 1;
        long bits = 0;
        long spent = 0;
        while (spent < nanos * (iterations.size() < fewestIterations ? MOST_OVERRUN : 1)
                || iterations.size() < CHECKED_CALLS) {
            long start = System.nanoTime();
            bits = repeat(workload.call, calls);
            long took = Math.max(1, System.nanoTime() - start);
            spent += took;
            iterations.add(new long[] {start, took, calls});
            if (results.size() < CHECKED_CALLS) results.add(describe(workload.result.apply(bits)));
            else if (took < nanos / BATCHES_PER_RUN) calls *= 2;
        }
        for (int i = 0; i < CHECKED_CALLS; i++) report.println("call " + (i + 1) + " returned " + results.get(i));
        if (new TreeSet<>(results).size() == 1) {
            report.println("the last call returned " + describe(workload.result.apply(bits)));
        }
        for (long[] iteration : iterations) {
            report.println("iteration " + iteration[0] + " " + iteration[1] + " " + iteration[2]);
        }
    }

    /** Uses every result, so that no compiler can drop a call, and returns the last. */
    private static long repeat(LongSupplier call, long calls) {
        long sum = 0;
        long bits = 0;
        for (long i = 0; i < calls; i++) {
            bits = call.getAsLong();
            sum += bits;
        }
        consumedBits = sum;
        return bits;
    }

    /** One line, without the identity hashes and addresses that differ between processes. */
    private static String describe(Object result) {
        String text = Arrays.deepToString(new Object[] {result});
        text = text.substring(1, text.length() - 1).replace("\n", "\\n");
        return result instanceof CharSequence ? text : text.replaceAll("(@|\\$\\$Lambda\\S*0x)\\p{XDigit}+", "");
    }

    /** From "Main", "-jar FILE" or "-m MODULE[/Main]"; empty if there is none. */
    private static String mainClassOf(String[] words) throws IOException {
        if (words.length < 2) return String.join("", words);
        if (words[0].equals("-jar")) {
            try (JarFile jar = new JarFile(words[1])) {
                return Optional.ofNullable(jar.getManifest())
                        .map(manifest -> manifest.getMainAttributes().getValue("Main-Class")).orElse("");
            }
        }
        if (words[1].contains("/")) return words[1].substring(words[1].indexOf('/') + 1);
        return ModuleLayer.boot().findModule(words[1]).flatMap(module -> module.getDescriptor().mainClass()).orElse("");
    }

    private static Workload find(String name, String mainClass) throws Throwable {
        String inPackage = mainClass.substring(0, mainClass.lastIndexOf('.') + 1);
        Class<?> supplier = findClass(name, inPackage);
        if (supplier != null) return ofSupplier(supplier);

        int dot = name.lastIndexOf('.');
        String className = dot < 0 ? name : name.substring(0, dot);
        Class<?> holder = findClass(className, inPackage);
        if (holder == null) throw new Refusal("there is no class " + className + " on the class path");
        TreeSet<String> candidates = new TreeSet<>();
        for (Method method : holder.getDeclaredMethods()) {
            if (!Modifier.isStatic(method.getModifiers()) || method.getParameterCount() > 0) continue;
            if (method.getName().equals(name.substring(dot + 1))) return ofMethod(method);
            if (!method.isSynthetic()) candidates.add(method.getName());
        }
        throw new Refusal("no static method without parameters has that name; " + holder.getName() + " has "
                + (candidates.isEmpty() ? "none at all" : String.join(", ", candidates)));
    }

    /** The main class's package may be left out, and a nested class may follow a dot. */
    private static Class<?> findClass(String name, String inPackage) {
        for (String prefix : new String[] {"", inPackage}) {
            StringBuilder binaryName = new StringBuilder(prefix).append(name);
            for (int dot = binaryName.length(); dot >= 0; dot = binaryName.lastIndexOf(".")) {
                if (dot < binaryName.length()) binaryName.setCharAt(dot, '$');
                try {
                    return Class.forName(binaryName.toString(), false, ClassLoader.getSystemClassLoader());
                } catch (ClassNotFoundException absent) {
                    // Try the next reading of the name.
                }
            }
        }
        return null;
    }

    private static Workload ofSupplier(Class<?> type) throws Refusal, ReflectiveOperationException {
        if (!LongSupplier.class.isAssignableFrom(type)) {
            throw new Refusal("that class is no LongSupplier; name one of its static methods");
        }
        try {
            Constructor<?> constructor = type.getDeclaredConstructor();
            constructor.setAccessible(true);
            return new Workload((LongSupplier) constructor.newInstance(), Long::valueOf);
        } catch (NoSuchMethodException | InstantiationException cause) {
            throw new Refusal("that class is abstract, or has no constructor without parameters");
        }
    }

    private static Workload ofMethod(Method method) throws Throwable {
        Class.forName(method.getDeclaringClass().getName());  // Its initialiser is not timed.
        Class<?> type = method.getReturnType();
        if (type == void.class) {
            Runnable call = bind(method, Runnable.class);
            return new Workload(() -> { call.run(); return 0; }, bits -> "void");
        }
        if (type == boolean.class) {
            BooleanSupplier call = bind(method, BooleanSupplier.class);
            return new Workload(() -> call.getAsBoolean() ? 1 : 0, bits -> bits != 0);
        }
        if (type == double.class || type == float.class) {
            DoubleSupplier call = bind(method, DoubleSupplier.class);
            return new Workload(() -> Double.doubleToRawLongBits(call.getAsDouble()), Double::longBitsToDouble);
        }
        if (type.isPrimitive()) return new Workload(bind(method, LongSupplier.class), Long::valueOf);
        Supplier<?> call = bind(method, Supplier.class);
        return new Workload(() -> { consumedObject = call.get(); return 0; }, bits -> consumedObject);
    }

    /** Makes a method reference, since a call by reflection would cost more than a small method does. */
    private static <T> T bind(Method method, Class<T> functionalInterface) throws Throwable {
        Method entry = functionalInterface.getMethods()[0];
        MethodType type = MethodType.methodType(entry.getReturnType());
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        try {
            if (!method.getDeclaringClass().getModule().isNamed()) {
                lookup = MethodHandles.privateLookupIn(method.getDeclaringClass(), lookup);
            }
            MethodHandle factory = LambdaMetafactory.metafactory(lookup, entry.getName(),
                    MethodType.methodType(functionalInterface), type, lookup.unreflect(method), type).getTarget();
            return functionalInterface.cast(factory.invoke());
        } catch (IllegalAccessException cause) {
            throw new Refusal("a method of a named module must be public, in an exported package");
        }
    }
}
