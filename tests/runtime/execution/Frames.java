import java.util.Arrays;

/** The subjects of execution_test.cpp. */
class Frames {
  static final int[] SOURCE = new int[1];
  static Throwable caught;
  static int depth;

  static void copy(int length) { System.arraycopy(SOURCE, 0, SOURCE, 0, length); }

  static void throughNative(int length) {
    try {
      copy(length);
    } catch (IndexOutOfBoundsException e) {
      caught = e;
    }
  }

  static String namesInTrace() {
    return String.join(" ", Arrays.stream(caught.getStackTrace()).map(StackTraceElement::getMethodName).toList());
  }

  static synchronized int divide(int divisor) { return 12 / divisor; }

  static int handle(int divisor) {
    int stage = 1;
    try {
      try {
        stage = 2;
        stage = divide(divisor);
      } catch (IllegalStateException e) {
        return -1;
      }
    } catch (RuntimeException e) {
      return Thread.holdsLock(Frames.class) ? -2 : 100 + stage;
    }
    return stage;
  }

  static void collect() { System.gc(); }

  static int keepAcrossCollection(int x) {
    int[] first = {x};
    int[] alias = first;
    int[] second = {x + 1};
    collect();
    alias[0] += second[0];
    return first[0];
  }

  static synchronized void recurse() {
    depth++;
    recurse();
  }

  static boolean overflowsAndUnlocks() {
    depth = 0;
    try {
      recurse();
      return false;
    } catch (StackOverflowError e) {
      return depth > 1000 && !Thread.holdsLock(Frames.class);
    }
  }
}
