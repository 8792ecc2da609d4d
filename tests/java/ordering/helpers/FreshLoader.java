import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Defines its own copy of each class that is nested in `outer`, so their code has never run. */
public final class FreshLoader extends ClassLoader {
  static {
    registerAsParallelCapable();
  }

  private static final Map<String, byte[]> BYTES = new ConcurrentHashMap<>();
  private final String prefix;

  public FreshLoader(Class<?> outer) { prefix = outer.getName() + "$"; }

  @SuppressWarnings("unchecked")
  public <T> T create(String simpleName) throws ReflectiveOperationException {
    return (T) loadClass(prefix + simpleName).getConstructor().newInstance();
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    if (!name.startsWith(prefix)) return super.loadClass(name, resolve);
    synchronized (getClassLoadingLock(name)) {
      Class<?> loaded = findLoadedClass(name);
      if (loaded != null) return loaded;
      byte[] bytes = BYTES.computeIfAbsent(name, FreshLoader::read);
      return defineClass(name, bytes, 0, bytes.length);
    }
  }

  private static byte[] read(String name) {
    try (InputStream in = getSystemResourceAsStream(name + ".class")) {
      return in.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
