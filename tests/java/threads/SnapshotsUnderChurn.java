// flags: -Xmx32m
// Snapshots stay consistent while threads start, contend, wait, allocate and end.

import java.lang.management.ManagementFactory;
import java.lang.management.MonitorInfo;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.util.concurrent.locks.ReentrantLock;

public class SnapshotsUnderChurn {
  static class Shared {}

  static final Shared monitor = new Shared();
  static final ReentrantLock lock = new ReentrantLock();
  static volatile Object garbage;

  static void work() {
    for (int i = 0; i < 2000; i++) {
      synchronized (monitor) {
        garbage = new byte[i];
        monitor.notifyAll();
        try {
          if (i % 500 == 0) monitor.wait(1);
        } catch (InterruptedException e) {
          throw new AssertionError(e);
        }
      }
      lock.lock();
      garbage = new int[i];
      lock.unlock();
    }
  }

  static int holdersIn(ThreadInfo[] infos) {
    int holders = 0;
    for (ThreadInfo info : infos) {
      for (MonitorInfo held : info.getLockedMonitors()) {
        if (!held.getClassName().equals(Shared.class.getName())) continue;
        holders++;
        if (!held.getLockedStackFrame().getMethodName().equals("work")) throw new AssertionError(info);
      }
    }
    return holders;
  }

  public static void main(String[] args) {
    ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    Thread[] workers = new Thread[3];
    for (int seen = 0, round = 0; seen == 0 || round < 200; round++) {
      for (int i = 0; i < workers.length; i++) {
        if (workers[i] == null || !workers[i].isAlive()) (workers[i] = new Thread(SnapshotsUnderChurn::work)).start();
        threads.getThreadCpuTime(workers[i].getId());
      }
      int holders = holdersIn(threads.dumpAllThreads(true, round % 10 == 0));
      if (holders > 1) throw new AssertionError(holders + " threads hold one monitor");
      if (threads.findMonitorDeadlockedThreads() != null) throw new AssertionError("a false deadlock");
      seen += holders;
    }
    System.out.println("consistent");
  }
}
