// What javac never writes: a wrong receiver for invokespecial, a cycle of superclasses that two threads
// enter from both ends, and monitors that a method leaves locked.

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;

public class UnusualLinking {
  static String outcome(Space space, String owner, String method, Object... arguments) {
    try {
      return String.valueOf(space.call(owner, method, arguments));
    } catch (Throwable t) {
      return t.toString();
    }
  }

  static void specialCallInInterface() throws Exception {
    Asm base = new Asm(52, Asm.INTERFACE, "Base", "java/lang/Object").method(Asm.PUBLIC, "f:()I", "iconst_1 ireturn");
    Asm face = new Asm(52, Asm.INTERFACE, "Face", "java/lang/Object", "Base")
        .method(Asm.PRIVATE, "own:()I", "iconst_2 ireturn")
        .method(Asm.ENTRY, "callOwn:(Ljava/lang/Object;)I", "aload_0 invokestatic itf:Face.pass:(Ljava/lang/Object;)LFace; invokespecial itf:Face.own:()I ireturn")
        .method(Asm.ENTRY, "callSuper:(Ljava/lang/Object;)I", "aload_0 invokestatic itf:Face.pass:(Ljava/lang/Object;)LFace; invokespecial itf:Base.f:()I ireturn")
        .method(Asm.ENTRY, "pass:(Ljava/lang/Object;)LFace;", "aload_0 areturn");
    Asm right = new Asm(52, Asm.CLASS, "Right", "java/lang/Object", "Face").constructor().method(Asm.PUBLIC, "f:()I", "iconst_3 ireturn");
    Asm wrong = new Asm(52, Asm.CLASS, "Wrong", "java/lang/Object", "Base").constructor();
    Space space = new Space(base, face, right, wrong);
    Object good = space.loadClass("Right").getConstructor().newInstance();
    Object bad = space.loadClass("Wrong").getConstructor().newInstance();
    for (String method : new String[] {"callOwn", "callSuper"}) {
      for (int i = 0; i < 2000; i++) outcome(space, "Face", method, good);
      for (Object receiver : new Object[] {good, bad, good, "text"})
        System.out.println(method + ": " + outcome(space, "Face", method, receiver));
    }
  }

  static class CycleLoader extends ClassLoader {
    static { registerAsParallelCapable(); }

    final CountDownLatch bothLocked = new CountDownLatch(2);

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
      bothLocked.countDown();
      try {
        bothLocked.await();
      } catch (InterruptedException e) {
        throw new ClassNotFoundException(name, e);
      }
      byte[] bytes = new Asm(52, Asm.CLASS, name, name.equals("Hen") ? "Egg" : "Hen").bytes();
      return defineClass(name, bytes, 0, bytes.length);
    }

    FutureTask<String> start(String name) {
      FutureTask<String> task = new FutureTask<>(() -> {
        try {
          return loadClass(name).toString();
        } catch (LinkageError e) {
          return e.getClass().getName();
        }
      });
      new Thread(task).start();
      return task;
    }
  }

  static void cycleAcrossThreads() throws Exception {
    CycleLoader loader = new CycleLoader();
    FutureTask<String> hen = loader.start("Hen"), egg = loader.start("Egg");
    System.out.println("cycle: " + hen.get() + ", " + egg.get());
  }

  // A VM may or may not complain at the method's end (JVMS 2.11.10), so only the aftermath is printed.
  static void unbalancedMonitors() throws Exception {
    Space space = new Space(new Asm(52, "Locks")
        .method(Asm.ENTRY, "enter:(Ljava/lang/Object;)V", "aload_0 monitorenter return")
        .method(Asm.ENTRY, "exit:(Ljava/lang/Object;)V", "aload_0 monitorexit return"));
    Object[] locks = new Object[1000];
    java.util.Arrays.setAll(locks, i -> new Object());
    Thread careless = new Thread(() -> {
      for (Object lock : locks) {
        synchronized (locks) { outcome(space, "Locks", "enter", lock); }
      }
      System.gc();
    });
    careless.start();
    careless.join();
    int taken = 0;
    for (Object lock : locks) {
      synchronized (lock) { taken++; }
    }
    System.out.println("locks free after the thread's end: " + taken);
    System.out.println("exit without entry: " + outcome(space, "Locks", "exit", locks[0]).split(":")[0]);
  }

  public static void main(String[] args) throws Exception {
    specialCallInInterface();
    cycleAcrossThreads();
    unbalancedMonitors();
  }
}
