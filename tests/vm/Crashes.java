import java.lang.reflect.Field;
import java.util.concurrent.CyclicBarrier;
import sun.misc.Unsafe;

/** Crashes in the way that its second argument names. The first is the library of crashing_library.cpp. */
public class Crashes {
  static Unsafe unsafe;

  static native void crash(String how);

  static native void callBack();

  static void calledBack() { crash("write"); }

  static int peek(long address) { return unsafe.getInt(address); }

  static int peekOften(long good, long bad) {
    int sum = 0;
    for (int i = 0; i <= 100_000; i++) sum += peek(i < 100_000 ? good : bad);
    return sum;
  }

  static void crashTogether() throws Exception {
    CyclicBarrier barrier = new CyclicBarrier(4);
    for (int i = 0; i < 4; i++) {
      new Thread(() -> {
        try {
          barrier.await();
        } catch (Exception e) {
          throw new AssertionError(e);
        }
        crash("write");
      }).start();
    }
  }

  public static void main(String[] args) throws Exception {
    System.load(args[0]);
    Field field = Unsafe.class.getDeclaredField("theUnsafe");
    field.setAccessible(true);
    unsafe = (Unsafe) field.get(null);
    System.gc();
    switch (args[1]) {
      case "nested" -> callBack();
      case "unsafe" -> peekOften(unsafe.allocateMemory(4), 24);
      case "unsafe-fill" -> unsafe.setMemory(24, 100, (byte) 0);
      case "unsafe-copy" -> unsafe.copyMemory(24, 48, 8);
      case "together" -> crashTogether();
      case "damaged-heap" -> {
        unsafe.putLong(Thread.currentThread().getName(), 0L, 0);
        unsafe.putLong(Thread.currentThread().getName(), 8L, -1);
        System.gc();
      }
      default -> crash(args[1]);
    }
  }
}
