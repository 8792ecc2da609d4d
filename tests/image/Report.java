import java.io.File;
import java.io.FileDescriptor;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.lang.reflect.Field;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.TimeZone;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ThreadLocalRandom;

/** Prints what this process sees of the topic that the argument names. */
public class Report {
    public static void main(String[] arguments) throws Exception {
        Report.class.getDeclaredMethod(arguments[0]).invoke(null);
    }

    static void print(Object... values) {
        System.out.println(Arrays.toString(values));
    }

    static Object peek(Class<?> holder, String name, Object object) throws Exception {
        Field field = holder.getDeclaredField(name);
        field.setAccessible(true);
        return field.get(object);
    }

    static void hello() {
        print("hello");
    }

    static void properties() {
        new TreeMap<>(System.getProperties()).forEach(Report::print);
        print(File.pathSeparator, String.format("a%nb"));
    }

    static void environment() {
        print(System.getenv("WHO"), System.getenv("ONLY_MAKER"));
    }

    static void folder() throws Exception {
        print(new File("x").getAbsolutePath(), new File("x").getCanonicalPath(), Path.of("x").toAbsolutePath());
    }

    static void locale() {
        print(Locale.getDefault(), Locale.getDefault(Locale.Category.FORMAT), String.format("%.1f", 1.5),
                (int) "I".toLowerCase().charAt(0));
    }

    static void encoding() {
        print(Charset.defaultCharset(), System.getProperty("sun.jnu.encoding"), "\u00e9", "\u00e9".getBytes().length);
    }

    static void zone() {
        print(TimeZone.getDefault().getID());
    }

    static void processors() throws Exception {
        print(Runtime.getRuntime().availableProcessors(), peek(ConcurrentHashMap.class, "NCPU", null),
                ForkJoinPool.getCommonPoolParallelism());
    }

    static void directMemory() throws Exception {
        Class<?> vm = Class.forName("jdk.internal.misc.VM");
        print(peek(vm, "directMemory", null), peek(vm, "pageAlignDirectMemory", null));
    }

    static void streams() throws Exception {
        print(new String(System.in.readAllBytes()), peek(FileDescriptor.class, "append", FileDescriptor.out),
                peek(FileDescriptor.class, "append", FileDescriptor.err));
        System.err.println("error");
    }

    static void seeds() {
        for (Object value : List.of(new Random().nextLong(), Math.random(), new SplittableRandom().nextLong(),
                ThreadLocalRandom.current().nextLong())) {
            print(value);
        }
    }

    static void threads() {
        Thread.getAllStackTraces().keySet().stream()
                .map(t -> t + " " + t.isDaemon() + " " + t.getThreadGroup().activeCount() + " "
                        + (t.getContextClassLoader() == ClassLoader.getSystemClassLoader()))
                .sorted().forEach(Report::print);
        print(new Thread().getName(), new Thread().getId());
    }

    static void modules() throws Exception {
        ModuleLayer.boot().modules().stream().map(Module::getName).sorted().forEach(Report::print);
        Module base = Object.class.getModule();
        print(base.isOpen("java.lang", Report.class.getModule()), base.isExported("sun.nio.ch", Report.class.getModule()));
        Class<?> preloaded = Class.forName("com.sun.tools.javac.util.List");
        print(preloaded.getClassLoader().getName(), preloaded.getPackage(),
                preloaded.getProtectionDomain().getCodeSource().getLocation(), preloaded.desiredAssertionStatus());
    }

    static void memory() throws Exception {
        URL[] path = {Report.class.getProtectionDomain().getCodeSource().getLocation()};
        WeakReference<Class<?>> copy = new WeakReference<>(new URLClassLoader(path, null).loadClass("Report"));
        SoftReference<Object> soft = new SoftReference<>(new Object());
        System.gc();
        print(copy.get() == null, soft.get() == null);
        try {
            for (List<Object> hoard = new ArrayList<>(); ; ) hoard.add(new long[100_000]);
        } catch (OutOfMemoryError error) {
            print(error.getMessage(), soft.get() == null);
        }
    }

    // The image has prepared String.isBlank, and nothing else calls it here.
    static void calls() {
        for (int i = Integer.getInteger("calls"); i > 0; i--) "a".isBlank();
    }
}
