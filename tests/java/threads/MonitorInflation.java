// Locks stay right as they move between thin and inflated: with more locks held than the lock stack
// has room for, with collections that deflate them, and with hashes taken under contention.

import java.util.concurrent.atomic.AtomicInteger;

public class MonitorInflation {
  static final class Cell {
    int count;
  }

  static int lockAll(Object[] locks, int next) {
    if (next == locks.length) {
      System.gc();
      int held = 0;
      for (Object lock : locks) held += Thread.holdsLock(lock) ? 1 : 0;
      return held;
    }
    synchronized (locks[next]) {
      synchronized (locks[next / 2]) {
        return lockAll(locks, next + 1);
      }
    }
  }

  static void manyLocks() {
    Object[] locks = new Object[200];
    for (int i = 0; i < locks.length; i++) locks[i] = new Object();
    System.out.println("held at once: " + lockAll(locks, 0));
    int left = 0;
    for (Object lock : locks) left += Thread.holdsLock(lock) ? 1 : 0;
    System.out.println("held afterwards: " + left);
  }

  static void contendWhileCollecting() throws InterruptedException {
    Cell[] cells = new Cell[3];
    int[] hashes = new int[cells.length];
    for (int i = 0; i < cells.length; i++) cells[i] = new Cell();
    AtomicInteger changedHashes = new AtomicInteger();
    Thread[] workers = new Thread[4];
    for (int w = 0; w < workers.length; w++) {
      workers[w] = new Thread(() -> {
        for (int turn = 0; turn < 30000; turn++) {
          int index = turn % cells.length;
          Cell cell = cells[index];
          int hash = cell.hashCode();
          synchronized (cell) {
            int seen = cell.count;
            if (turn % 97 == 0) Thread.yield();
            if (turn % 4999 == 0) System.gc();
            synchronized (cell) {
              cell.count = seen + 1;
            }
            if (hashes[index] != 0 && hashes[index] != hash) changedHashes.incrementAndGet();
            hashes[index] = hash;
          }
        }
      });
      workers[w].start();
    }
    for (Thread worker : workers) worker.join();
    for (Cell cell : cells) System.out.println("count: " + cell.count);
    System.out.println("changed hashes: " + changedHashes);
  }

  static void notifyPassesOverAnInterruptedWaiter() throws InterruptedException {
    Object lock = new Object();
    String[] outcomes = new String[2];
    Thread[] waiters = new Thread[2];
    for (int i = 0; i < waiters.length; i++) {
      int index = i;
      waiters[i] = new Thread(() -> {
        synchronized (lock) {
          try {
            lock.wait();
            outcomes[index] = "notified";
          } catch (InterruptedException e) {
            outcomes[index] = "interrupted";
          }
        }
      });
      waiters[i].start();
      while (waiters[i].getState() != Thread.State.WAITING) Thread.yield();
    }
    synchronized (lock) {
      waiters[0].interrupt();
      while (waiters[0].getState() != Thread.State.BLOCKED) Thread.yield();
      lock.notify();
    }
    for (Thread waiter : waiters) waiter.join();
    System.out.println(String.join(", ", outcomes));
  }

  public static void main(String[] args) throws InterruptedException {
    manyLocks();
    contendWhileCollecting();
    notifyPassesOverAnInterruptedWaiter();
  }
}
