import java.util.Arrays;

/** Work whose bytecodes, calls and allocations the tests of the counters have worked out. */
public class Counted {
  static final int TURNS = 3000;

  static class Shape implements Cloneable {
    int sides = 3;

    int sides() {
      return sides;
    }

    Object copy() throws CloneNotSupportedException {
      return clone();
    }
  }

  static class Square extends Shape {
    @Override
    int sides() {
      return 4;
    }
  }

  static long loop(int n) {
    long s = 0;
    for (long i = 0; i < n; i++) s += i;
    return s;
  }

  static int divide(int n) {
    try {
      return divideInner(n);
    } catch (ArithmeticException e) {
      return -1;
    }
  }

  static synchronized int divideInner(int n) {
    return 6 / n;
  }

  static int measure(Shape shape) {
    return Math.max(shape.sides(), 0);
  }

  static void allocate(int[] numbers) {
    Object[] all = {new Shape(), numbers.clone(), new short[2][3]};
  }

  static void work() {
    Shape shape = new Shape();
    for (int i = 0; i < TURNS; i++) {
      loop(10);
      // These turn up only once the code is compiled without them.
      divide(i >= TURNS - 100 ? 0 : 1);
      measure(i >= TURNS - 100 ? new Square() : shape);
      allocate(Arrays.copyOf(new int[] {1}, 6));
    }
  }

  public static void main(String[] args) throws Exception {
    Thread[] threads = new Thread[Integer.getInteger("threads", 1)];
    for (int i = 0; i < threads.length; i++) (threads[i] = new Thread(Counted::work)).start();
    for (Thread thread : threads) thread.join();
    for (int i = 0; i < 7; i++) new Shape().copy();
  }
}
