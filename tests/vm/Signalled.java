import java.util.concurrent.CountDownLatch;

// Deadlocks two threads, and then has the signals that its arguments name sent to itself.
public class Signalled {
  static final CountDownLatch bothLocked = new CountDownLatch(2);

  static void cross(Object first, Object second) {
    synchronized (first) {
      bothLocked.countDown();
      while (bothLocked.getCount() != 0) Thread.yield();
      synchronized (second) { System.out.println("no deadlock"); }
    }
  }

  public static void main(String[] signals) throws Exception {
    Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook")));
    Object array = new int[0];
    Thread left = new Thread(() -> cross(array, Signalled.class), "left");
    Thread right = new Thread(() -> cross(Signalled.class, array), "right");
    left.start();
    right.start();
    while (left.getState() != Thread.State.BLOCKED || right.getState() != Thread.State.BLOCKED) Thread.sleep(1);
    for (String signal : signals)
      new ProcessBuilder("sh", "-c", "kill -" + signal + " " + ProcessHandle.current().pid()).start().waitFor();
  }
}
