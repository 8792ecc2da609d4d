/** Ends in the way that its argument names, with a shutdown hook set and a busy daemon running. */
public class Ends {
  public static void main(String[] args) {
    Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook")));
    Thread daemon = new Thread(() -> {
      while (true) new StringBuilder().append(System.nanoTime());
    });
    daemon.setDaemon(true);
    daemon.start();

    switch (args[0]) {
      case "exit" -> System.exit(3);
      case "halt" -> Runtime.getRuntime().halt(4);
      case "throw" -> throw new IllegalStateException("from main");
      default -> outlive(Thread.currentThread());
    }
  }

  private static void outlive(Thread main) {
    new Thread(() -> {
      try {
        main.join();
      } catch (InterruptedException e) {
        throw new AssertionError(e);
      }
      System.out.println("last thread");
    }).start();
  }
}
