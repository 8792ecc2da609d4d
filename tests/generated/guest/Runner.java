package guest;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.Map;

/** Runs the programs of a batch file in the VM under test, each in a class loader of its own. */
public final class Runner extends ClassLoader {
  public static final String FINISHED = "finished";
  private final Map<String, byte[]> classes = new HashMap<>();

  private Runner(DataInputStream batch) throws IOException {
    for (int left = batch.readInt(); left > 0; left--)
      classes.put(batch.readUTF(), batch.readNBytes(batch.readInt()));
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    byte[] bytes = classes.get(name);
    if (bytes == null)
      return super.loadClass(name, resolve);
    Class<?> loaded = findLoadedClass(name);
    return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
  }

  public static void main(String[] args) throws IOException, ReflectiveOperationException {
    try (DataInputStream batch = new DataInputStream(new BufferedInputStream(new FileInputStream(args[0])))) {
      for (int left = batch.readInt(); left > 0; left--) {
        String mainClass = batch.readUTF();
        Checksum.reset();
        Method run = new Runner(batch).loadClass(mainClass).getDeclaredMethod("run");
        run.setAccessible(true);
        run.invoke(null);
        System.out.println(FINISHED);
      }
    }
  }
}
