import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;

/** Each method that main calls holds calls for which the compiler must give a known reason. */
public class Decisions {
  interface Shape {
    int area();

    default int corners() { return 4; }
  }

  static class Square implements Shape {
    public int area() { return 1; }
  }

  static class Oblong implements Shape {
    public int area() { return 2; }
  }

  static class Base {
    int value = 3;

    int lone() { return value; }

    int overridden() { return 1; }

    int late() { return 1; }
  }

  static class Derived extends Base {
    int overridden() { return 2; }
  }

  static class Latecomer extends Base {
    int late() { return 2; }
  }

  static final MethodHandle SMALL = find();
  static int sink;

  static MethodHandle find() {
    try {
      return MethodHandles.lookup().findStatic(Decisions.class, "small", MethodType.methodType(int.class, int.class));
    } catch (ReflectiveOperationException e) {
      throw new AssertionError(e);
    }
  }

  static int small(int x) { return x * x + 1; }

  static int large(int x) {
    x = x * 3 + 1;
    x = x * 3 + 1;
    x = x * 3 + 1;
    x = x * 3 + 1;
    x = x * 3 + 1;
    x = x * 3 + 1;
    return x;
  }

  static int sizes(int x) {
    x = small(x) + large(x);
    for (int i = 0; i < 2; i++) x += large(x);
    return x < 0 && x > 0 ? neverCalled(x) : Math.abs(x);
  }

  static int neverCalled(int x) { return x; }

  static int recursive(int n) { return n == 0 ? 0 : recursive(n - 1) + 1; }

  static int virtuals(Base any, Base same) {
    return any.lone() + any.overridden() + same.overridden() + new Derived().overridden();
  }

  static int interfaces(Shape any) { return any.area() + any.corners(); }

  static int handles(int x, MethodHandle unknown) throws Throwable {
    return (int) SMALL.invokeExact(x) + (int) unknown.invokeExact(x);
  }

  static int natives() { return Runtime.getRuntime().availableProcessors(); }

  static double constants(int key, int[] array, double x) {
    switch (key) {
      case 0: return x * 2.5;
      case 1: return array[0];
      case 2: return "text".hashCode();
      case 3: return 3;
      case 4: return 4;
      case 5: return 5;
      default: return sink;
    }
  }

  static int guarded(Shape shape) { return shape.area(); }

  static int caught(int x) {
    try {
      return 1 / x;
    } catch (ArithmeticException e) {
      return 0;
    }
  }

  static int reliant(Base base) { return base.late(); }

  static void overrideLate() { sink += reliant(new Latecomer()); }

  static void loop() {
    for (int i = 0; i < 100_000; i++) sink += i;
  }

  public static void main(String[] args) throws Throwable {
    Base[] bases = {new Base(), new Derived()};
    Shape[] shapes = {new Square(), new Oblong()};
    for (int i = 0; i < 2000; i++) {
      sink += sizes(i) + recursive(3) + virtuals(bases[i % 2], bases[0]) + interfaces(shapes[i % 2]);
      sink += handles(i, SMALL) + natives() + (int) constants(i % 7, new int[1], i);
      sink += guarded(shapes[i / 1000]) + caught(i < 1000 ? 1 : 0) + reliant(bases[0]);
    }
    overrideLate();
    loop();
  }
}
