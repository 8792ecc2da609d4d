import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.management.ClassLoadingMXBean;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Proxy;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.IntUnaryOperator;

/**
 * Makes and drops classes, threads, monitors, interned strings and direct buffers, and prints resident
 * memory, which must stay flat after warm-up.
 *
 * <p>Usage: Churn SECONDS [SECONDS_PER_LINE]
 */
public final class Churn {
    /** Each copy of the plugin has its serial number in place of this, in every name and string. */
    private static final String MARK = "00000000";
    private static final int HOT_CALLS = 2_000;

    public static final class Plugin00000000 implements IntUnaryOperator {
        private static final MethodHandle HANDLE = findHandle();

        private final String name00000000 = "plugin 00000000";

        private static MethodHandle findHandle() {
            try {
                return MethodHandles.lookup().findVirtual(
                        Plugin00000000.class, "step00000000", MethodType.methodType(int.class, int.class));
            } catch (ReflectiveOperationException e) {
                throw new AssertionError(e);
            }
        }

        private int step00000000(int value) {
            return value + name00000000.length();
        }

        @Override
        public int applyAsInt(int value) {
            IntUnaryOperator twice = each -> 2 * each;
            try {
                return twice.applyAsInt((int) HANDLE.invokeExact(this, value));
            } catch (Throwable e) {
                throw new AssertionError(e);
            }
        }
    }

    private static final class OneShot extends ClassLoader {
        Class<?> define(byte[] bytes) {
            return defineClass(null, bytes, 0, bytes.length);
        }
    }

    public static void main(String[] args) throws Throwable {
        int seconds = Integer.parseInt(args[0]);
        int secondsPerLine = args.length > 1 ? Integer.parseInt(args[1]) : 5;
        String template = readTemplate();
        ClassLoadingMXBean classes = ManagementFactory.getClassLoadingMXBean();
        long start = System.nanoTime();
        int rounds = 0;
        System.out.println("seconds   rounds  classes  unloaded  resident MiB  peak MiB");
        for (int due = secondsPerLine; due <= seconds; due += secondsPerLine) {
            while (System.nanoTime() - start < due * 1_000_000_000L) {
                churnClasses(template, ++rounds);
                churnThread(rounds);
            }
            System.out.printf("%7d %8d %8d %9d %13d %9d%n", due, rounds, classes.getLoadedClassCount(),
                    classes.getUnloadedClassCount(), mebibytes("VmRSS:"), mebibytes("VmHWM:"));
        }
    }

    private static void churnClasses(String template, int serial) throws Throwable {
        byte[] bytes = template.replace(MARK, String.format("%08x", serial)).getBytes(StandardCharsets.ISO_8859_1);
        OneShot loader = new OneShot();
        Object plugin = loader.define(bytes).getConstructor().newInstance();
        // A handle that is called often and is no constant gets a hidden class of its own.
        MethodHandle bound = MethodHandles.publicLookup()
                .findVirtual(plugin.getClass(), "applyAsInt", MethodType.methodType(int.class, int.class))
                .bindTo(plugin);
        IntUnaryOperator proxy = (IntUnaryOperator) Proxy.newProxyInstance(loader,
                new Class<?>[] {IntUnaryOperator.class}, (self, method, values) -> method.invoke(plugin, values));
        for (int i = 0; i < HOT_CALLS; i++) {
            int expected = 2 * (i + "plugin ".length() + MARK.length());
            if ((int) bound.invokeExact(i) != expected || proxy.applyAsInt(i) != expected) {
                throw new AssertionError("wrong result from plugin " + serial);
            }
        }
    }

    private static void churnThread(int serial) throws InterruptedException {
        Thread thread = new Thread(() -> {
            ByteBuffer.allocateDirect(16 << 10).putInt(("thread " + serial).intern().hashCode());
        });
        thread.start();
        thread.join();  // Waiting inflates the thread's monitor.
    }

    private static String readTemplate() throws IOException {
        try (InputStream in = Churn.class.getResourceAsStream("Churn$Plugin" + MARK + ".class")) {
            return new String(in.readAllBytes(), StandardCharsets.ISO_8859_1);
        }
    }

    private static long mebibytes(String key) throws IOException {
        String line = Files.readAllLines(Path.of("/proc/self/status")).stream()
                .filter(each -> each.startsWith(key)).findFirst().orElseThrow();
        return Long.parseLong(line.replaceAll("\\D", "")) >> 10;
    }
}
