import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/** Threads that start each round together. Any exception in one ends the program. */
public final class Race {
  public interface Runner {
    void run(int id, int round) throws Throwable;
  }

  public static void run(int threads, int rounds, Runner runner) throws InterruptedException {
    AtomicInteger arrived = new AtomicInteger();
    Thread[] all = new Thread[threads];
    for (int i = 0; i < threads; i++) {
      int id = i;
      all[i] = new Thread(() -> {
        try {
          for (int round = 0; round < rounds; round++) {
            arrived.incrementAndGet();
            for (int spins = 0; arrived.get() < (round + 1) * threads; spins++) pause(spins);
            runner.run(id, round);
          }
        } catch (Throwable t) {
          t.printStackTrace(System.out);
          Runtime.getRuntime().halt(70);
        }
      });
      all[i].start();
    }
    for (Thread thread : all) thread.join();
  }

  /** For a waiting loop: spins at first, so that threads overlap, and then frees the processor. */
  public static void pause(int spins) {
    if (spins > 3000) LockSupport.parkNanos(20_000);
  }
}
