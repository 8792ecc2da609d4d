// flags: -XX:CompileThreshold=20 -XX:ReservedCodeCacheSize=3m
// Threads run fresh code while it changes under them: sites are linked and fused, inline caches meet a
// second class, a new class overrides what was inlined, and code is retired, swept and unloaded.

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.IntBinaryOperator;
import java.util.function.IntSupplier;

public class ChangingCode {
  static final int THREADS = 3;
  static final int ROUNDS = 120;
  static final int STEPS = 1600;
  static final int PATHS = 8;

  public static class Shape implements IntSupplier {
    int sides = 1;

    public int getAsInt() { return sides; }

    int area() { return sides; }
  }

  public static class Square extends Shape {
    public Square() { sides = 4; }
  }

  /** Only reflection names it, so it is loaded late. */
  public static class Overrider extends Shape {
    public Overrider() { sides = -1; }

    public int getAsInt() { return 9; }

    int area() { return 9; }
  }

  public static class Work implements IntBinaryOperator {
    static long wide = 1L << 40;
    final int[] table = {3, 5, 7};
    final Shape square = new Square();
    volatile Shape shape = new Shape();
    int narrow = 11;

    // Gives `step` if all is well. Later steps take paths that no thread has taken.
    int path(int path, int step) {
      Shape current = shape;
      int area = current.sides < 0 ? 9 : 1;
      if (current.area() != area) return -1;
      switch (path) {
        case 0: return step + narrow - table[1] - 6;
        case 1: return step + (int) (wide >> 40) - 1;
        case 2: return step + ((IntSupplier) current).getAsInt() - area;
        case 3: return step + (step % 2 == 0 ? square.area() - 4 : current.area() - area);
        case 4: return step + ((IntSupplier) (step % 5 == 0 ? square : current)).getAsInt() - (step % 5 == 0 ? 4 : area);
        case 5: return step + new Square().sides - "four".length();
        case 6: return current instanceof Square ? -1 : Math.max(step, table.clone()[0]);
        default:
          try {
            return table[step];
          } catch (ArrayIndexOutOfBoundsException e) {
            return step;
          }
      }
    }

    // Returns the number of wrong results.
    public int applyAsInt(int id, int round) {
      int wrong = 0;
      for (int step = 0; step < STEPS; step++) {
        if (id == round % THREADS && step == round * 37 % STEPS) override();
        if (path((step + id) % (1 + step * PATHS / STEPS), step) != step) wrong++;
        // On one processor, this leaves frames in the middle of the code.
        if (step % 400 == 399) Thread.yield();
      }
      return wrong;
    }

    void override() {
      try {
        shape = ((FreshLoader) getClass().getClassLoader()).create("Overrider");
      } catch (ReflectiveOperationException e) {
        throw new AssertionError(e);
      }
    }
  }

  public static void main(String[] args) throws Exception {
    AtomicReferenceArray<IntBinaryOperator> work = new AtomicReferenceArray<>(ROUNDS + 1);
    work.set(0, new FreshLoader(ChangingCode.class).create("Work"));
    AtomicInteger wrong = new AtomicInteger();
    Race.run(THREADS, ROUNDS, (id, round) -> {
      wrong.addAndGet(work.get(round).applyAsInt(id, round));
      if (id > 0) return;
      work.set(round + 1, new FreshLoader(ChangingCode.class).create("Work"));
      if (round > 0) work.set(round - 1, null);
      if (round % 50 == 49) System.gc();
    });
    System.out.println("wrong results: " + wrong);
  }
}
