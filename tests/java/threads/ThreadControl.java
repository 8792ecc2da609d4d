// One thread inspects, suspends and signals others.

import java.util.Arrays;
import java.util.concurrent.CountDownLatch;
import sun.misc.Signal;

@SuppressWarnings({"deprecation", "removal"})
public class ThreadControl {
  static volatile long turns;
  static volatile boolean done;

  static void spin() {
    while (!done) turns++;
  }

  static void awaitProgress() {
    for (long seen = turns; turns == seen;) Thread.yield();
  }

  public static void main(String[] args) throws InterruptedException {
    Thread spinner = new Thread("spinner") {
      @Override
      public void run() {
        spin();
      }
    };
    System.out.println("frames before start: " + spinner.getStackTrace().length);
    spinner.start();
    awaitProgress();
    System.out.println(Arrays.stream(spinner.getStackTrace()).map(StackTraceElement::getMethodName).toList());
    System.out.println("listed: " + Thread.getAllStackTraces().containsKey(spinner));

    spinner.suspend();
    long seen = turns;
    System.gc();
    Thread.sleep(50);
    System.out.println("stands still: " + (turns == seen));
    spinner.resume();
    awaitProgress();
    done = true;
    spinner.join();
    System.out.println("listed after its end: " + Thread.getAllStackTraces().containsKey(spinner));

    try {
      Thread.currentThread().stop();
    } catch (ThreadDeath e) {
      System.out.println("stopped itself");
    }

    CountDownLatch delivered = new CountDownLatch(1);
    Signal signal = new Signal("USR1");
    Signal.handle(signal, received -> delivered.countDown());
    Signal.raise(signal);
    delivered.await();
    System.out.println("handled " + signal + " " + signal.getNumber());
    try {
      new Signal("NOSUCH");
    } catch (IllegalArgumentException e) {
      System.out.println(e.getMessage());
    }
  }
}
