// How method handles bind and fail, with the library's own assertions about the VM turned on, and
// call sites whose target changes under hot code.
// flags: -esa

import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.CallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MutableCallSite;
import java.lang.invoke.VolatileCallSite;

public class HandleLinkage {
  interface Shape {
    default String describe(long id, double size, Object tag) { return "shape " + id + " " + size + " " + tag; }

    int corners();
  }

  abstract static class Base implements Shape {}

  static class Square extends Base {
    public int corners() { return 4; }
  }

  static class Circle extends Base {
    public String describe(long id, double size, Object tag) { return "circle " + id + " " + size + " " + tag; }

    public int corners() { throw new IllegalStateException(new Throwable().getStackTrace()[1].getClassName()); }
  }

  interface Probe {
    Object run() throws Throwable;
  }

  static final CallSite MUTABLE = new MutableCallSite(MethodHandles.constant(int.class, 0));
  static final CallSite VOLATILE = new VolatileCallSite(MethodHandles.constant(int.class, 0));
  static final MethodHandle MUTABLE_INVOKER = MUTABLE.dynamicInvoker();
  static final MethodHandle VOLATILE_INVOKER = VOLATILE.dynamicInvoker();

  static int readSites() throws Throwable {
    return (int) MUTABLE_INVOKER.invokeExact() + (int) VOLATILE_INVOKER.invokeExact();
  }

  public static void main(String[] args) throws Throwable {
    MethodHandles.Lookup lookup = MethodHandles.lookup();
    MethodHandle describe =
        lookup.findVirtual(Base.class, "describe", methodType(String.class, long.class, double.class, Object.class));
    MethodHandle corners = lookup.findVirtual(Base.class, "corners", methodType(int.class));
    for (Base shape : new Base[] {new Square(), new Circle(), null}) {
      probe("default method through a class", () -> (String) describe.invokeExact(shape, 1L << 40, 0.5, (Object) "tag"));
      probe("abstract method through a class", () -> (int) corners.invokeExact(shape));
    }
    probe("revealed", () -> lookup.revealDirect(corners));
    probe("hashCode through an interface",
        () -> lookup.findVirtual(Comparable.class, "hashCode", methodType(int.class)).invoke("a"));
    probe("not static", () -> lookup.findStatic(Square.class, "corners", methodType(int.class)));
    probe("no method", () -> lookup.findVirtual(Square.class, "absent", methodType(int.class)));
    probe("no field", () -> lookup.findGetter(Square.class, "absent", int.class));
    probe("no inherited constructor", () -> lookup.findConstructor(Integer.class, methodType(void.class)));
    probe("private", () -> lookup.findVirtual(String.class, "isLatin1", methodType(boolean.class)));
    probe("reflective invokeExact",
        () -> MethodHandle.class.getMethod("invokeExact", Object[].class).invoke(corners, (Object) null));

    for (int round = 1; round <= 3; round++) {
      MUTABLE.setTarget(MethodHandles.constant(int.class, round));
      VOLATILE.setTarget(MethodHandles.constant(int.class, 100 * round));
      long sum = 0;
      for (int i = 0; i < 30_000; i++) sum += readSites();
      System.out.println("round " + round + ": " + sum);
    }
  }

  static void probe(String label, Probe body) {
    try {
      System.out.println(label + ": " + body.run());
    } catch (NullPointerException e) {
      System.out.println(label + ": null receiver");
    } catch (Throwable t) {
      // Messages about access name modules by their identity hash.
      String failure = t instanceof IllegalStateException ? t.toString() : t.getClass().getName();
      System.out.println(label + ": " + failure + (t.getCause() != null ? " from " + t.getCause().getClass().getName() : ""));
    }
  }
}
