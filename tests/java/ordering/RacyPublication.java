// flags: -Xmn1m
// An object that is published without synchronisation shows its class, its length and its final
// fields (JLS 17.5), and its other fields hold zero or what was written. The young generation is
// small, so every object lies in memory that another has used.

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntSupplier;

public class RacyPublication {
  static final int ROUNDS = 20;
  static final int STEPS = 8000;
  static final long WRITTEN = 0x5555_5555_5555_5555L;

  static class Frozen {
    final int number;
    final long[] reachable;
    final Object self;
    long plain, neverWritten;
    Object neverSet;

    Frozen(int number) {
      this.number = number;
      reachable = new long[] {number, WRITTEN};
      self = this;
      plain = WRITTEN;
    }
  }

  static Object make(int i) {
    switch (i % 6) {
      case 0: return new Frozen(i + 1);
      case 1: return new int[7];
      case 2: return new String[2][3];
      case 3: return new String(new char[] {'o', 'k'});
      case 4: return (IntSupplier) () -> i + 1;
      default:
        long[] filled = new long[9];
        Arrays.fill(filled, WRITTEN);
        return filled;
    }
  }

  static boolean isZeroOrWritten(long value) { return (value & ~WRITTEN) == 0; }

  static boolean isWhole(Object object) {
    if (object instanceof Frozen f) {
      return f.number > 0 && f.self == f && f.reachable[0] == f.number && f.reachable[1] == WRITTEN
          && isZeroOrWritten(f.plain) && f.neverWritten == 0 && f.neverSet == null;
    }
    if (object instanceof int[] a) return a.length == 7 && (a[0] | a[3] | a[6]) == 0;
    if (object instanceof String[][] a) return a.length == 2 && (a[1] == null || a[1].length == 3 && a[1][2] == null);
    if (object instanceof String s) return s.equals("ok");
    if (object instanceof IntSupplier s) return s.getAsInt() % 6 == 5;
    return object instanceof long[] a && a.length == 9 && isZeroOrWritten(a[0] | a[8]);
  }

  static Object inStatic = make(0);
  Object inField = make(0);
  final Object[] inElement = {make(0)};
  static volatile int finishedRounds;

  public static void main(String[] args) throws Exception {
    RacyPublication shared = new RacyPublication();
    AtomicInteger broken = new AtomicInteger();
    Race.run(2, ROUNDS, (id, round) -> {
      if (id == 0) {
        for (int i = 0; i < STEPS; i++) inStatic = shared.inField = shared.inElement[0] = make(i);
        finishedRounds = round + 1;
        return;
      }
      Object previous = null;
      for (int idle = 0; finishedRounds <= round;) {
        Object seen = inStatic;
        if (!isWhole(seen) || !isWhole(shared.inField) || !isWhole(shared.inElement[0])) broken.incrementAndGet();
        idle = seen == previous ? idle + 1 : 0;
        previous = seen;
        Race.pause(idle);
      }
    });
    System.out.println("broken objects: " + broken);
  }
}
