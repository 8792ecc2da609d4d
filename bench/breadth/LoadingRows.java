import java.io.IOException;
import java.io.InputStream;

/** Defining a class in a new loader, and also verifying and initialising it. */
final class LoadingRows {
    private static final class Loader extends ClassLoader {
        Class<?> define(byte[] bytes) {
            return defineClass(null, bytes, 0, bytes.length);
        }
    }

    static void addTo(Rows rows) {
        add(rows, "small", CallRows.Step.class);
        add(rows, "large", StringRows.class);
    }

    private static void add(Rows rows, String size, Class<?> model) {
        rows.add("class.define." + size, n -> {
            byte[] bytes = bytesOf(model);
            long sum = 0;
            for (int i = 0; i < n; i++) sum += new Loader().define(bytes).getName().length();
            return sum;
        });
        rows.add("class.verify." + size, n -> {
            byte[] bytes = bytesOf(model);
            long sum = 0;
            for (int i = 0; i < n; i++) {
                Loader loader = new Loader();
                sum += Class.forName(loader.define(bytes).getName(), true, loader).getName().length();
            }
            return sum;
        });
    }

    private static byte[] bytesOf(Class<?> cls) throws IOException {
        try (InputStream in = ClassLoader.getSystemResourceAsStream(cls.getName() + ".class")) {
            return in.readAllBytes();
        }
    }
}
