import java.lang.management.ManagementFactory;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.IntFunction;
import javax.tools.ToolProvider;

/**
 * How compile time grows with a method's size, for several shapes of code. Run it with
 * {@code -XX:CompileCommand=compileonly,Generated.run}.
 */
public final class CompileScaling {
    /** The management bean counts milliseconds, so each method is loaded and compiled many times. */
    private static final int COPIES_OF_LARGE = 20;
    private static final int SIZE_RATIO = 10;
    private static final int CALLS = 600;

    /** {@code parts} of them come near the limit of 64 KiB, or of 32 KiB where one jump spans them. */
    private record Shape(String name, int parts, String before, IntFunction<String> part, String after) {
        Shape(String name, int parts, IntFunction<String> part) {
            this(name, parts, "", part, "");
        }
    }

    private static final Shape[] SHAPES = {
        new Shape("arithmetic", 5000, i -> "x = x * 31 + (y ^ " + i + ");"),
        new Shape("branches", 3000, i -> "if (x > " + i + ") y += x; else x += 3;"),
        new Shape("loops", 2500, i -> "for (int i = 0; i < 2; i++) x += a[i];"),
        new Shape("loops in a loop", 1500, "for (int k = 0; k < 1; k++) {",
                i -> "for (int i = 0; i < 2; i++) x += a[i];", "}"),
        new Shape("handlers", 2500, i -> "try { x += a[y & 1]; } catch (RuntimeException e) { y++; }"),
        new Shape("calls", 7000, i -> "x += Integer.signum(y);"),
        new Shape("switch", 1800, "switch (x) {", i -> "case " + i + ": y += x * " + i + "; break;", "}"),
        new Shape("locals", 2500, i -> "int v" + i + " = a[1] + x; x ^= v" + i / 2 + ";"),
    };

    public static void main(String[] args) throws Exception {
        Path folder = Files.createTempDirectory("compile-scaling");
        System.out.printf("%-18s%10s%10s%8s%n", "ms per method", "small", "large", "ratio");
        for (Shape shape : SHAPES) {
            double small = millis(folder, shape, shape.parts / SIZE_RATIO, COPIES_OF_LARGE * SIZE_RATIO);
            double large = millis(folder, shape, shape.parts, COPIES_OF_LARGE);
            System.out.printf("%-18s%10.2f%10.2f%8.1f%n", shape.name, small, large, large / small);
        }
        Files.delete(folder.resolve("Generated.java"));
        Files.delete(folder.resolve("Generated.class"));
        Files.delete(folder);
    }

    private static double millis(Path folder, Shape shape, int parts, int copies) throws Exception {
        StringBuilder text = new StringBuilder("public class Generated {");
        text.append("public static int run(int x, int y, int[] a) {").append(shape.before);
        for (int i = 0; i < parts; i++) text.append(shape.part.apply(i)).append('\n');
        text.append(shape.after).append("return x + y; } }");
        Path source = Files.writeString(folder.resolve("Generated.java"), text);
        if (ToolProvider.getSystemJavaCompiler().run(null, null, null, source.toString()) != 0) System.exit(1);

        long before = ManagementFactory.getCompilationMXBean().getTotalCompilationTime();
        for (int copy = 0; copy < copies; copy++) {
            try (URLClassLoader loader = new URLClassLoader(new URL[] {folder.toUri().toURL()})) {
                Method run = loader.loadClass("Generated").getMethod("run", int.class, int.class, int[].class);
                for (int call = 0; call < CALLS; call++) run.invoke(null, call, copy, new int[2]);
            }
        }
        return (ManagementFactory.getCompilationMXBean().getTotalCompilationTime() - before) / (double) copies;
    }
}
