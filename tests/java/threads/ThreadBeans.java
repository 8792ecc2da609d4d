// What ThreadMXBean says of threads: locks by frame, owners, deadlocks, contention, time and allocation.

import com.sun.management.ThreadMXBean;
import java.lang.management.LockInfo;
import java.lang.management.ManagementFactory;
import java.lang.management.MonitorInfo;
import java.lang.management.ThreadInfo;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;

public class ThreadBeans {
  static final ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
  static volatile Object kept;

  static class Outer {}

  static class Inner {}

  static class Awaited {}

  public static void main(String[] args) throws Exception {
    locksByFrame();
    mixedDeadlock();
    contention();
    usage();
  }

  static Thread start(String name, Thread.State goal, Runnable body) throws InterruptedException {
    Thread thread = new Thread(body, name);
    thread.setDaemon(true);
    thread.start();
    while (thread.getState() != goal) Thread.sleep(1);
    return thread;
  }

  static void describe(Thread thread) {
    ThreadInfo info = threads.getThreadInfo(new long[] {thread.getId()}, true, true)[0];
    System.out.println(info.getThreadName() + " " + info.getThreadState() + " on "
        + info.getLockInfo().getClassName() + " of " + info.getLockOwnerName());
    for (MonitorInfo monitor : info.getLockedMonitors())
      System.out.println("  " + monitor.getClassName() + " in " + monitor.getLockedStackFrame().getMethodName());
    for (LockInfo lock : info.getLockedSynchronizers()) System.out.println("  " + lock.getClassName());
  }

  synchronized void method(boolean stays) { blocks(new Outer(), new Inner(), stays); }

  static void blocks(Object outer, Object inner, boolean stays) {
    synchronized (new int[0]) { kept = outer; }
    synchronized (outer) {
      synchronized (inner) { await(outer, stays ? new Awaited() : null); }
    }
  }

  // Names `outer` without locking it.
  static void await(Object outer, Object awaited) {
    if (awaited == null) return;
    synchronized (awaited) {
      try {
        while (outer != null) awaited.wait();
      } catch (InterruptedException e) {
        throw new AssertionError(e);
      }
    }
  }

  static void locksByFrame() throws InterruptedException {
    describe(start("nested", Thread.State.WAITING, () -> {
      for (int left = 5000; left >= 0; left--) new ThreadBeans().method(left == 0);
    }));
  }

  static volatile boolean mayCross;

  static void mixedDeadlock() throws InterruptedException {
    Object monitor = new Outer();
    ReentrantLock lock = new ReentrantLock();
    Thread parked = start("parked", Thread.State.TIMED_WAITING, () -> {
      synchronized (monitor) {
        while (!mayCross) LockSupport.parkNanos(1_000_000);
        lock.lock();
      }
    });
    Thread blocked = start("blocked", Thread.State.BLOCKED, () -> {
      lock.lock();
      synchronized (monitor) { kept = null; }
    });
    mayCross = true;
    while (parked.getState() != Thread.State.WAITING) Thread.sleep(1);
    describe(parked);
    describe(blocked);
    System.out.println("deadlocked: " + threads.findDeadlockedThreads().length);
    System.out.println("on monitors alone: " + threads.findMonitorDeadlockedThreads());
  }

  static void contention() throws InterruptedException {
    threads.setThreadContentionMonitoringEnabled(true);
    long self = Thread.currentThread().getId();
    ThreadInfo before = threads.getThreadInfo(self);
    for (int i = 0; i < 3; i++) Thread.sleep(10);
    ThreadInfo after = threads.getThreadInfo(self);
    System.out.println("waits: " + (after.getWaitedCount() - before.getWaitedCount()));
    System.out.println("waited: " + (after.getWaitedTime() - before.getWaitedTime() >= 29));
    Object lock = new Object();
    synchronized (lock) {
      Thread blocked = start("contender", Thread.State.BLOCKED, () -> { synchronized (lock) { kept = null; } });
      Thread.sleep(30);
      ThreadInfo info = threads.getThreadInfo(blocked.getId());
      System.out.println("blocked: " + (info.getBlockedCount() > 0 && info.getBlockedTime() >= 10));
    }
  }

  static void usage() throws InterruptedException {
    long total = threads.getTotalThreadAllocatedBytes();
    Thread worker = start("worker", Thread.State.TIMED_WAITING, () -> {
      for (int i = 0; i < 10_000; i++) kept = new byte[984];
      while (threads.getCurrentThreadUserTime() < 20_000_000) {}
      while (!Thread.interrupted()) LockSupport.parkNanos(Long.MAX_VALUE);
    });
    long id = worker.getId();
    System.out.println("megabytes: " + threads.getThreadAllocatedBytes(id) / 1_000_000);
    System.out.println("worked: " + (threads.getThreadUserTime(id) >= 20_000_000 && threads.getThreadCpuTime(id) > 0));
    worker.interrupt();
    worker.join();
    System.out.println("ended: " + threads.getThreadCpuTime(id) + " " + threads.getThreadAllocatedBytes(id) + " "
        + threads.getThreadInfo(id));
    System.out.println("still counted: " + (threads.getTotalThreadAllocatedBytes() - total >= 10_000_000));
  }
}
