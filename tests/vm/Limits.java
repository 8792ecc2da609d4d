import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.function.IntFunction;

/** Goes to one of the VM's limits and past it, and prints what comes of each. */
public class Limits {
  static final String OBJECT = "java/lang/Object";
  static final int INTERFACE = 0x601, STATIC = Asm.PUBLIC | Asm.STATIC;

  interface Trial {
    Object run() throws Throwable;
  }

  static void show(Trial trial) {
    try {
      System.out.println(trial.run());
    } catch (Throwable e) {
      String message = e.getMessage();
      System.out.println(e.getClass().getSimpleName() + (message == null ? "" : ": " + message));
    }
  }

  static void showKind(Trial trial) {
    show(() -> {
      try {
        return trial.run();
      } catch (Error | IllegalArgumentException e) {
        return e.getClass().getSimpleName();
      }
    });
  }

  static String repeat(int count, IntFunction<String> piece) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < count; i++) text.append(piece.apply(i)).append(' ');
    return text.toString();
  }

  static native int holdLocalReferences(int count);

  static void heap() {
    show(() -> {
      List<long[]> kept = new ArrayList<>();
      while (true) kept.add(new long[1 << 16]);
    });
    show(() -> new byte[Integer.MAX_VALUE].length);
    show(() -> new long[Integer.MAX_VALUE - 2].length);
    show(() -> new int[1 << 20][1 << 20].length);
    show(() -> new byte[1 << 20].length);
  }

  static void dimensions() {
    int[] ones = new int[255];
    java.util.Arrays.fill(ones, 1);
    Object deepest = Array.newInstance(int.class, ones);
    show(() -> deepest.getClass().getName().length() + " " + (deepest instanceof Cloneable[][]));
    showKind(() -> Array.newInstance(deepest.getClass(), 1));
    showKind(() -> run(49, 1, "iconst_1 anewarray " + "[".repeat(255) + "I arraylength ireturn"));
  }

  static void threads() {
    CountDownLatch end = new CountDownLatch(1);
    List<Thread> started = new ArrayList<>();
    Callable<Thread> start = () -> {
      Thread thread = new Thread(null, () -> {
        try {
          end.await();
        } catch (InterruptedException e) {
          throw new AssertionError(e);
        }
      }, "waiter", 256 << 20);
      thread.start();
      return thread;
    };
    showKind(() -> {
      while (started.size() < 200) started.add(start.call());
      return "no limit";
    });
    end.countDown();
    show(() -> {
      for (Thread thread : started) thread.join();
      Thread small = new Thread();
      small.start();
      small.join();
      return started.isEmpty() ? "none started" : "recovered";
    });
  }

  /** Types T0 to T(count - 1), of which T0 has the members, and a class User that uses them from below. */
  static Space hierarchy(int count, boolean ofInterfaces, int parents) {
    Asm[] all = new Asm[count + 1];
    for (int i = 0; i <= count; i++) {
      String[] above = new String[Math.min(i, parents)];
      for (int p = 0; p < above.length; p++) above[p] = "T" + (i - 1 - p);
      String name = i < count ? "T" + i : "User";
      all[i] = ofInterfaces ? new Asm(52, i < count ? INTERFACE : Asm.CLASS, name, OBJECT, above)
                            : new Asm(52, Asm.CLASS, name, i == 0 ? OBJECT : above[0]);
    }
    all[0].field(STATIC | Asm.FINAL, "zero:I").method(Asm.PUBLIC, "five:()I", "iconst_5 ireturn");
    all[count]
        .method(STATIC, "use:(LUser;)I", "aload_0 invokevirtual User.five:()I getstatic User.zero:I iadd",
                "aload_0 instanceof T0 iadd aload_0 instanceof java/lang/Runnable iadd ireturn")
        .method(STATIC, "miss:()I", "getstatic User.absent:I ireturn");
    return new Space(all);
  }

  static void useHierarchy(int count, boolean ofInterfaces, int parents) throws Exception {
    showKind(() -> hierarchy(count, ofInterfaces, parents).loadClass("User").getName());
    // From the top down, nothing recurses.
    Space space = hierarchy(count, ofInterfaces, parents);
    for (int i = 0; i < count; i++) Class.forName("T" + i, true, space);
    java.lang.reflect.Field field = sun.misc.Unsafe.class.getDeclaredField("theUnsafe");
    field.setAccessible(true);
    sun.misc.Unsafe unsafe = (sun.misc.Unsafe) field.get(null);
    Runnable uses = () -> {
      showKind(() -> space.call("User", "use", unsafe.allocateInstance(space.loadClass("User"))));
      showKind(() -> space.call("User", "miss"));
    };
    new Thread(null, uses, "small stack", 128 << 10).start();
  }

  static Object run(int version, int locals, String... code) throws Throwable {
    Asm asm = new Asm(version, "Big").limits(4, locals).method(STATIC, "run:()I", code);
    Space space = new Space(asm);
    space.call("Big", "run");
    return space.call("Big", "run");
  }

  /** Each subroutine calls the next twice. */
  static Object nestedSubroutines(int depth) throws Throwable {
    return run(49, 64, "iconst_0 istore_0 jsr s0 iload_0 ireturn",
               repeat(depth, i -> "s" + i + ": astore " + (i + 1) + " jsr s" + (i + 1) + " jsr s" + (i + 1) + " ret " + (i + 1)),
               "s" + depth + ": astore 63 iinc 0 1 ret 63");
  }

  /** Each division has handlers of its own, or also those of all that follow it. */
  static Object handlers(int count, boolean areNested) throws Throwable {
    return run(49, 1, "iconst_1", repeat(count, i -> "a" + i + ": dup idiv"),
               "a" + count + ": iconst_0 idiv end: ireturn caught: pop bipush 7 ireturn",
               repeat(count + 1, i -> ".catch " + (areNested ? "a0" : "a" + i) + (i < count ? " a" + (i + 1) : " end")
                          + " caught java/lang/ArithmeticException"));
  }

  static Object locals(int count) throws Throwable {
    return run(52, 65535, repeat(count, i -> "iconst_1 wide istore " + (65534 - i)),
               "invokestatic java/lang/System.gc:()V iconst_0", repeat(count, i -> "wide iload " + (65534 - i) + " iadd"),
               "ireturn");
  }

  public static void main(String[] args) throws Exception {
    int size = args.length > 1 ? Integer.parseInt(args[1]) : 0;
    switch (args[0]) {
      case "heap" -> heap();
      case "dimensions" -> dimensions();
      case "threads" -> threads();
      case "classes" -> useHierarchy(size, false, 1);
      case "interfaces" -> useHierarchy(size, true, 1);
      case "diamonds" -> useHierarchy(size, true, 2);
      case "bytes" -> showKind(() -> run(52, 0, ".nops " + (size - 2), "iconst_1 ireturn"));
      case "locals" -> show(() -> locals(size));
      case "subroutines" -> show(() -> nestedSubroutines(size));
      case "handlers" -> show(() -> handlers(size, false));
      case "nested-handlers" -> show(() -> handlers(size, true));
      case "metaspace" -> {
        show(() -> {
          List<Object> kept = new ArrayList<>();
          byte[] bytes = new Asm(52, "Big").method(STATIC, "run:()V", ".nops 60000 return").bytes();
          while (true) kept.add(new Space().define("Big", bytes));
        });
        show(() -> run(52, 0, "iconst_1 ireturn"));
      }
      case "references" -> {
        System.load(args[2]);
        showKind(() -> holdLocalReferences(size));
      }
      default -> throw new IllegalArgumentException(args[0]);
    }
  }
}
