// A class that only a native method's argument refers to stays loaded while that method runs.
// flags: -Xmx64m -Xmn4m

import java.io.InputStream;
import java.lang.reflect.Array;

public class ArgumentKeepsClass {
  public static class Element {}

  static class OneShot extends ClassLoader {
    Class<?> define(byte[] bytes) { return defineClass(null, bytes, 0, bytes.length); }
  }

  public static void main(String[] args) throws Exception {
    byte[] bytes;
    try (InputStream in = ClassLoader.getSystemResourceAsStream(Element.class.getName() + ".class")) {
      bytes = in.readAllBytes();
    }
    // Each array is too large for the young generation, so allocating it soon needs a full collection.
    for (int round = 0; round < 12; round++) {
      Object array = Array.newInstance(new OneShot().define(bytes), 5_000_000);
      System.out.println(array.getClass().getName() + " " + Array.getLength(array));
    }
  }
}
