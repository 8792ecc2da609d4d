// flags: -XX:CompileThreshold=20
// No thread sees a class half initialised (JVMS 5.5), although its initialiser has made the code that
// uses it hot, so that the others arrive in compiled callers. Each round has fresh classes.

import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntUnaryOperator;

public class RacingInitialization {
  static final int THREADS = 3;
  static final int ROUNDS = 150;
  static final int WAYS = 6;
  static final int READY = 42;

  public static final AtomicInteger RUNS = new AtomicInteger();
  public static volatile int warmedUp, finished;

  public static class Late {
    static int value;
    static int sink;
    static final Integer CONSTANT;
    final int copy = value;

    static int read() { return value; }

    static {
      int round = RUNS.incrementAndGet();
      Caller caller = new Caller();
      for (int i = 0; i < 600; i++) sink += caller.applyAsInt(i % WAYS);
      warmedUp = round;
      for (int i = 0; i < 3; i++) Thread.yield();
      CONSTANT = READY;
      value = READY;
      finished = round;
    }
  }

  public static class Heir extends Late {}

  public static class Caller implements IntUnaryOperator {
    public int applyAsInt(int way) {
      switch (way) {
        case 0: return Late.value;
        case 1: return Late.read();
        case 2: return new Late().copy;
        case 3: return Late.CONSTANT == null ? 0 : Late.CONSTANT;
        case 4: return Heir.value;
        default:
          Late.sink = way;
          return RUNS.get() == finished ? READY : 0;
      }
    }
  }

  public static void main(String[] args) throws Exception {
    IntUnaryOperator[] callers = new IntUnaryOperator[ROUNDS];
    for (int i = 0; i < ROUNDS; i++) callers[i] = new FreshLoader(RacingInitialization.class).create("Caller");
    AtomicInteger early = new AtomicInteger();
    Race.run(THREADS, ROUNDS, (id, round) -> {
      // In odd rounds all race to be the initialiser.
      for (int spins = 0; id > 0 && round % 2 == 0 && warmedUp <= round; spins++) Race.pause(spins);
      for (int i = 0; i < 60; i++) {
        if (callers[round].applyAsInt((i + id + round / 2) % WAYS) != READY) early.incrementAndGet();
      }
    });
    System.out.println("initialiser runs: " + RUNS + ", early uses: " + early);
  }
}
