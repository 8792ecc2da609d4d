import java.io.InputStream;
import java.lang.ref.Reference;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntSupplier;

public class Unloads {
  public static class Plugin implements IntSupplier {
    public int getAsInt() { return 1; }
  }

  static class OneShot extends ClassLoader {
    Class<?> define() { return defineClass(null, bytes, 0, bytes.length); }
  }

  static byte[] bytes;
  static IntSupplier plugin;
  static Reference<Class<?>> watched;

  static void load() throws Exception {
    plugin = (IntSupplier) new OneShot().define().getConstructor().newInstance();
    watched = new WeakReference<>(plugin.getClass());
  }

  static void dropIf(boolean isDue) {
    if (!isDue) return;
    plugin = null;
    System.gc();
  }

  static void dropUnderLoop() throws Exception {
    load();
    int sum = 0;
    for (int i = 1; i <= 200_000; i++) {
      if (plugin != null) sum += plugin.getAsInt();
      dropIf(i == 150_000);
    }
    System.out.println(sum + (watched.get() == null ? " unloaded" : " pinned"));
  }

  static void holdSoftly() {
    List<Reference<Class<?>>> held = new ArrayList<>();
    while (held.size() < 10_000) held.add(new SoftReference<>(new OneShot().define()));
    System.out.println(held.get(0).get() == null ? "cleared" : "kept");
  }

  public static void main(String[] args) throws Exception {
    try (InputStream in = Unloads.class.getResourceAsStream("Unloads$Plugin.class")) {
      bytes = in.readAllBytes();
    }
    switch (args[0]) {
      case "loop" -> dropUnderLoop();
      case "soft" -> holdSoftly();
      default -> {
        for (int i = 0; i < 5_000; i++) new OneShot().define();
      }
    }
  }
}
