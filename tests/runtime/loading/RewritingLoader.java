package loading;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;

/**
 * Defines its own copy of some classes, and leaves the rest to its parent. In each copy one text
 * replaces another of the same length, which makes class files that javac would refuse to.
 */
public class RewritingLoader extends ClassLoader {
  private final List<String> own;
  private final String from;
  private final String to;
  private int requests;
  private boolean wasLocked;

  public RewritingLoader(String own, String from, String to) {
    this.own = List.of(own.replace('/', '.').split(" "));
    this.from = from;
    this.to = to;
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    requests++;
    wasLocked = Thread.holdsLock(this);
    if (!own.contains(name)) return super.loadClass(name, resolve);
    try (InputStream in = getSystemResourceAsStream(name.replace('.', '/') + ".class")) {
      byte[] bytes = new String(in.readAllBytes(), ISO_8859_1).replace(from, to).getBytes(ISO_8859_1);
      return defineClass(name, bytes, 0, bytes.length);
    } catch (IOException e) {
      throw new ClassNotFoundException(name, e);
    }
  }
}
