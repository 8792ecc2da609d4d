import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** Uses the run-time data area that its first argument names, and prints what it finds. */
public class Areas {
  static Object kept;
  static Object garbage;
  static int depth;

  static void recurse() {
    depth++;
    recurse();
  }

  static int depthOfStack(long size) throws InterruptedException {
    Runnable overflow = () -> {
      try {
        depth = 0;
        recurse();
      } catch (StackOverflowError e) {
        // The depth is the result.
      }
    };
    Thread thread = new Thread(null, overflow, "deep", size);
    thread.start();
    thread.join();
    return depth;
  }

  /** Takes 64 KiB of stack, and returns how many pages of it it wrote. */
  static native int useStack();

  static void recurseThroughNative() {
    depth = useStack();
    recurseThroughNative();
  }

  static void overflowAtNative(String library) {
    System.load(library);
    try {
      recurseThroughNative();
    } catch (StackOverflowError e) {
      System.out.println("overflowed, then wrote " + useStack() + " pages");
    }
  }

  static int fillDirectMemory() {
    List<ByteBuffer> buffers = new ArrayList<>();
    try {
      while (true) buffers.add(ByteBuffer.allocateDirect(1 << 20));
    } catch (OutOfMemoryError e) {
      return buffers.size();
    }
  }

  static MemoryPoolMXBean pool(String name) {
    return ManagementFactory.getMemoryPoolMXBeans().stream().filter(p -> p.getName().equals(name)).findAny().get();
  }

  static long committed(String name) {
    return pool(name).getUsage().getCommitted();
  }

  static int collectionsUntilPromotion() {
    MemoryPoolMXBean old = pool("Tenured Gen");
    var young = ManagementFactory.getGarbageCollectorMXBeans().get(0);
    System.gc();
    long before = old.getUsage().getUsed();
    long first = young.getCollectionCount();
    kept = new byte[1 << 20];
    while (old.getUsage().getUsed() < before + (1 << 20)) garbage = new byte[10_000];
    return (int) (young.getCollectionCount() - first);
  }

  public static void main(String[] args) throws Exception {
    switch (args[0]) {
      case "stack" -> System.out.println(depthOfStack(Long.parseLong(args[1])));
      case "native" -> overflowAtNative(args[1]);
      case "direct" -> System.out.println(fillDirectMemory() + " then " + fillDirectMemory());
      case "hold" -> kept = List.of(ByteBuffer.allocateDirect(3 << 20), new byte[2 << 20]);
      case "max" -> System.out.println(Runtime.getRuntime().maxMemory());
      case "young" -> System.out.println(committed("Eden Space") + committed("Survivor Space"));
      case "survivors" -> System.out.println(committed("Survivor Space"));
      case "tenuring" -> System.out.println(collectionsUntilPromotion());
      case "collect" -> {
        for (int i = 0; i < 12_000; i++) garbage = new byte[1000];
        System.gc();
      }
      default -> throw new IllegalArgumentException(args[0]);
    }
  }
}
