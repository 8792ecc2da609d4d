// What must keep a class loaded, what must not, and that nothing remembers one whose memory is reused.

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup.ClassOption;
import java.lang.invoke.MethodType;
import java.lang.management.ManagementFactory;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.lang.reflect.Proxy;
import java.util.function.IntSupplier;
import java.util.function.Supplier;

public class UnloadingEdges {
  public abstract static class Base implements IntSupplier {
    public abstract int value();
  }

  // Twins of one size, so that each takes the other's addresses, but with methods in another order.
  public static class One extends Base {
    public int value() { return 1; }
    public int decoy() { return -1; }
    public int getAsInt() { return 1; }
  }

  public static class Two extends Base {
    public int getAsInt() { return 2; }
    public int value() { return 2; }
    public int decoy() { return -1; }
  }

  public static class Thrower implements Supplier<Throwable> {
    public Throwable get() { return new IllegalStateException(); }
  }

  public static class Counter {
    static int count;

    public static int next() { return ++count; }
  }

  public static class Phoenix {
    static final int[] STATE = {42};

    @Override
    @SuppressWarnings("deprecation")
    protected void finalize() { finalized = STATE[0]; }
  }

  public static volatile int finalized;

  static class OneShot extends ClassLoader {
    Class<?> define(Class<?> original) {
      byte[] bytes = bytesOf(original);
      return defineClass(null, bytes, 0, bytes.length);
    }
  }

  static <T> T copyOf(Class<? extends T> original, Class<T> type) throws Exception {
    return type.cast(new OneShot().define(original).getConstructor().newInstance());
  }

  static int callCold(Base base) { return base.value() * 10 + ((IntSupplier) base).getAsInt(); }

  static int callHot(Base base) { return base.value() * 10 + ((IntSupplier) base).getAsInt(); }

  static String callTwin(Class<? extends Base> twin) throws Exception {
    Base base = copyOf(twin, Base.class);
    int sum = 0;
    for (int i = 0; i < 10_000; i++) sum += callHot(base);
    return callCold(base) + " " + sum;
  }

  static void callSitesForget() throws Exception {
    for (int round = 0; round < 6; round++) {
      print("twin", callTwin(round % 2 == 0 ? One.class : Two.class));
      System.gc();
    }
  }

  static Base current;
  static Reference<Class<?>> watched;

  static void load(Class<? extends Base> twin) throws Exception { current = copyOf(twin, Base.class); }

  static void replaceIf(boolean isDue) throws Exception {
    if (!isDue) return;
    current = null;
    System.gc();
    load(Two.class);
  }

  static void loopOutlivesItsCallee() throws Exception {
    load(One.class);
    int sum = 0;
    for (int i = 0; i < 200_000; i++) {
      sum += current.value();
      replaceIf(i == 150_000);
    }
    print("loop", sum);
  }

  @SuppressWarnings("unchecked")
  static Throwable foreignThrowable() throws Exception {
    return (Throwable) copyOf(Thrower.class, Supplier.class).get();
  }

  static void backtraceKeeps() throws Exception {
    Throwable throwable = foreignThrowable();
    reuseFreedMemory();
    StackTraceElement top = throwable.getStackTrace()[0];
    print("top frame", top.getClassName() + "." + top.getMethodName());
  }

  static MethodHandle foreignHandle() throws Exception {
    return MethodHandles.publicLookup()
        .findStatic(new OneShot().define(Counter.class), "next", MethodType.methodType(int.class));
  }

  static void handleKeeps() throws Throwable {
    MethodHandle next = foreignHandle();
    int first = (int) next.invokeExact();
    reuseFreedMemory();
    print("handle", first + " " + (int) next.invokeExact());
  }

  static ClassLoader initiator() throws Exception {
    ClassLoader initiator = new ClassLoader(null) {
      @Override
      protected Class<?> findClass(String name) { return new OneShot().define(Counter.class); }
    };
    watched = new WeakReference<>(Class.forName(Counter.class.getName(), false, initiator));
    return initiator;
  }

  static void initiatingLoaderKeeps() throws Exception {
    ClassLoader initiator = initiator();
    reuseFreedMemory();
    print("same class again", Class.forName(Counter.class.getName(), false, initiator) == watched.get());
  }

  static void finalizerKeeps() throws Exception {
    copyOf(Phoenix.class, Object.class);
    for (int i = 0; i < 500 && finalized == 0; i++) {
      System.gc();
      Thread.sleep(10);
    }
    print("statics in a finalizer", finalized);
  }

  static Reference<Class<?>> hidden(ClassOption... options) throws Exception {
    return new WeakReference<>(
        MethodHandles.lookup().defineHiddenClass(bytesOf(One.class), true, options).lookupClass());
  }

  static void hiddenClassesGoAlone() throws Exception {
    System.gc();
    long before = ManagementFactory.getClassLoadingMXBean().getUnloadedClassCount();
    Reference<Class<?>> weak = hidden(ClassOption.NESTMATE);
    Reference<Class<?>> strong = hidden(ClassOption.STRONG);
    System.gc();
    print("hidden class unloaded", weak.get() == null);
    print("strong one unloaded", strong.get() == null);
    print("counted", ManagementFactory.getClassLoadingMXBean().getUnloadedClassCount() > before);
  }

  // Each proxy class has a module of its own, which java.base exports to.
  static int callProxy(int value) {
    Class<?>[] interfaces = {IntSupplier.class};
    return ((IntSupplier) Proxy.newProxyInstance(new OneShot(), interfaces, (p, m, a) -> value)).getAsInt();
  }

  static void modulesGo() {
    int sum = 0;
    for (int i = 0; i < 8; i++) {
      sum += callProxy(i);
      System.gc();
    }
    print("proxies", sum);
  }

  public static void main(String[] args) throws Throwable {
    callSitesForget();
    loopOutlivesItsCallee();
    backtraceKeeps();
    handleKeeps();
    initiatingLoaderKeeps();
    finalizerKeeps();
    hiddenClassesGoAlone();
    modulesGo();
  }

  static void reuseFreedMemory() throws Exception {
    System.gc();
    for (int i = 0; i < 20; i++) copyOf(Two.class, Base.class);
  }

  static void print(String label, Object value) { System.out.println(label + ": " + value); }

  static byte[] bytesOf(Class<?> original) {
    try (InputStream in = ClassLoader.getSystemResourceAsStream(original.getName() + ".class")) {
      return in.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
