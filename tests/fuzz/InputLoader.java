import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** The loader of one input. It defines the seed classes too, so that the input may use their package. */
class InputLoader extends ClassLoader {
    private static final Map<String, byte[]> SEEDS = new HashMap<>();

    static {
        Path folder = Path.of(System.getProperty("java.class.path"));
        try (var files = Files.walk(folder)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                String name = folder.relativize(file).toString().replace(".class", "").replace('/', '.');
                SEEDS.put(name, Files.readAllBytes(file));
            }
        } catch (IOException e) {
            throw new ExceptionInInitializerError(e);
        }
    }

    InputLoader() {
        super(null);
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        byte[] bytes = SEEDS.get(name);
        if (bytes == null) throw new ClassNotFoundException(name);
        return defineClass(name, bytes, 0, bytes.length);
    }
}
