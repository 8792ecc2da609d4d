import com.sun.management.HotSpotDiagnosticMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.URL;
import java.net.URLClassLoader;

/** Builds a known graph. Then, twice, it dumps the heap to the named file or runs out of memory. */
public class Dumped {
  static class Base {
    short inherited = -2;
  }

  static class Link extends Base {
    long wide = 0x0102030405060708L;
    Link next;
  }

  static class Local {}

  static final int LINKS = 1000;
  static int answer = 42;
  static Link chain;
  static int[] numbers = new int[300_000];
  static Object[] mixed = {numbers, null};
  static Class<?> unloadable;

  public static void main(String[] args) throws ClassNotFoundException {
    URL[] path = {Dumped.class.getProtectionDomain().getCodeSource().getLocation()};
    unloadable = new URLClassLoader(path, null).loadClass("Areas");
    Local local = new Local();
    for (int i = 0; i < LINKS; i++) {
      Link link = new Link();
      link.next = chain;
      chain = link;
      new Link();
    }
    numbers[numbers.length - 1] = 0x11223344;
    for (int attempt = 0; attempt < 2; attempt++) {
      try {
        if (args.length == 0) exhaust();
        ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class).dumpHeap(args[0], false);
      } catch (OutOfMemoryError | IOException e) {
        System.out.println(e);
      }
    }
    System.out.println(local.getClass());
  }

  static void exhaust() {
    for (Object[] all = null; ; ) all = new Object[] {all, new byte[10_000]};
  }
}
