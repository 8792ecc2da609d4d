import java.io.FileInputStream;
import java.io.InputStream;
import java.util.function.LongUnaryOperator;
import java.util.zip.Deflater;

/** Programs whose profiles are known. The first argument names one, and the second gives its rounds. */
public class Profiled {
  static long sum = 1;
  public static volatile Object kept;

  // Each step waits for the one before, so time goes with the number of steps.
  static long seventy(long x) {
    return x * x * x * x * x * x * x * x * x * x * x * x * x * x * x * x * x * x * x * x * x * x + 1;
  }

  static long thirty(long x) {
    return x * x * x * x * x * x * x * x * x * x + 1;
  }

  static long straight(long x) {
    for (int i = 0; i < 100_000; i++) x = thirty(seventy(x));
    return x;
  }

  static long heavy(long x) {
    for (int i = 0; i < 7_000; i++) x = x * x + i;
    return x;
  }

  static long light(long x) {
    for (int i = 0; i < 3_000; i++) x = x * x + i;
    return x;
  }

  static long loops(long x) {
    return light(heavy(x));
  }

  static long descend(int depth, long x) {
    return depth == 0 ? loops(x) : descend(depth - 1, x) + 1;
  }

  interface Link {
    long pass(long x);
  }

  static class Thrower implements Link {
    static final RuntimeException STOP = new RuntimeException();

    public long pass(long x) {
      throw STOP;
    }
  }

  static class Copier implements Link {
    final long[] values = new long[8];

    public long pass(long x) {
      System.arraycopy(values, 0, values, 1, 7);
      return x + 1;
    }
  }

  static class Asker implements Link {
    public long pass(long x) {
      return x + (Thread.holdsLock(this) ? 1 : 2);
    }
  }

  static class Maker implements Link {
    public long pass(long x) {
      kept = new long[2][3];
      return kept instanceof Link ? 0 : x;
    }
  }

  static final Link[] LINKS = {new Thrower(), new Copier(), new Asker(), new Maker()};

  static long relay(Link link, long x) {
    return link.pass(x);
  }

  // Spends its time between frames.
  static long transitions(long x) {
    for (Link link : LINKS) {
      try {
        x = relay(link, x);
      } catch (RuntimeException e) {
        x++;
      }
    }
    return x;
  }

  static void overflow() {
    overflow();
  }

  public static class Plugin implements LongUnaryOperator {
    public long applyAsLong(long x) {
      kept = new Plugin[100_000];
      kept = null;
      for (int i = 0; i < 1_000_000; i++) x = x * x + i;
      return x;
    }
  }

  static class OneShot extends ClassLoader {
    Class<?> define(byte[] bytes) {
      return defineClass(null, bytes, 0, bytes.length);
    }
  }

  static void runPlugin() throws Exception {
    try (InputStream in = Profiled.class.getResourceAsStream("Profiled$Plugin.class")) {
      Object plugin = new OneShot().define(in.readAllBytes()).getConstructor().newInstance();
      sum = ((LongUnaryOperator) plugin).applyAsLong(sum);
    }
  }

  static void deflate() {
    byte[] bytes = new byte[1 << 16];
    new java.util.Random(1).nextBytes(bytes);
    Deflater deflater = new Deflater();
    deflater.setInput(bytes);
    deflater.finish();
    while (!deflater.finished()) deflater.deflate(new byte[1 << 12]);
    deflater.end();
  }

  static final byte[] BUFFER = new byte[4096];

  // Reads that the kernel is slow to answer, and about as long in Java.
  static void readAndCompute(InputStream in) throws Exception {
    for (int i = 0; i < 4; i++) in.read(BUFFER);
    sum = loops(sum);
  }

  // 2,400,000 bytes in small arrays, and 800,000 in one.
  static void small() {
    for (int i = 0; i < 25_000; i++) kept = new long[10];
  }

  static void large() {
    kept = new int[200_000];
  }

  static void allocateOnTwoThreads() throws InterruptedException {
    Thread other = new Thread(Profiled::large);
    other.start();
    small();
    other.join();
  }

  static void runRound(String name, InputStream random) throws Exception {
    switch (name) {
      case "straight" -> sum = straight(sum);
      case "loops" -> sum = loops(sum);
      case "deep" -> sum = descend(600, sum);
      case "transitions" -> {
        for (int i = 0; i < 1_000; i++) sum = transitions(sum);
      }
      case "overflow" -> {
        try {
          overflow();
        } catch (StackOverflowError e) {
          sum++;
        }
      }
      case "unload" -> {
        runPlugin();
        System.gc();
      }
      case "deflate" -> deflate();
      case "read" -> readAndCompute(random);
      case "allocate" -> allocateOnTwoThreads();
      case "sleep" -> Thread.sleep(100);
      default -> throw new IllegalArgumentException(name);
    }
  }

  public static void main(String[] args) throws Exception {
    try (InputStream random = new FileInputStream("/dev/urandom")) {
      for (int round = Integer.parseInt(args[1]); round > 0; round--) runRound(args[0], random);
    }
    switch (args.length > 2 ? args[2] : "") {
      case "exit" -> System.exit(3);
      case "throw" -> throw new IllegalStateException("planted");
      case "TERM" -> {
        sun.misc.Signal.raise(new sun.misc.Signal(args[2]));
        Thread.sleep(60_000);
      }
      case "wait" -> {
        new java.io.File("waiting").createNewFile();
        Thread.sleep(60_000);
      }
      default -> {}
    }
  }
}
