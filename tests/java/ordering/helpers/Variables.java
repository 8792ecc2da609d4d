import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.atomic.AtomicLong;

/** Two shared variables, numbered 0 and 1, that hold numbers up to LARGEST and are zero at first. */
public abstract class Variables {
  public static final int LARGEST = 60_000;

  public abstract void write(int which, int value);

  public abstract int read(int which);

  /** One for each way to make accesses sequentially consistent. */
  public static Variables[] consistent() {
    return new Variables[] {new IntFields(), new DoubleFields(), new ReferenceFields(), new Statics(), new Constants(),
        new FieldHandles(), new Elements(), new ReferenceElements(), new Fences(), new Exchanges()};
  }

  static final Integer[] BOXES = new Integer[LARGEST + 1];
  static final VarHandle X, Y;
  static final VarHandle LONGS = MethodHandles.arrayElementVarHandle(long[].class);
  static final VarHandle INTEGERS = MethodHandles.arrayElementVarHandle(Integer[].class);
  static {
    for (int i = 0; i <= LARGEST; i++) BOXES[i] = i;
    try {
      X = MethodHandles.lookup().findVarHandle(Variables.class, "plainX", int.class);
      Y = MethodHandles.lookup().findVarHandle(Variables.class, "plainY", int.class);
    } catch (ReflectiveOperationException e) {
      throw new AssertionError(e);
    }
  }

  int plainX, plainY;

  static class IntFields extends Variables {
    volatile int x, y;

    public void write(int which, int value) {
      if (which == 0) x = value; else y = value;
    }

    public int read(int which) { return which == 0 ? x : y; }
  }

  static class DoubleFields extends Variables {
    volatile double x, y;

    public void write(int which, int value) {
      if (which == 0) x = value; else y = value;
    }

    public int read(int which) { return (int) (which == 0 ? x : y); }
  }

  static class ReferenceFields extends Variables {
    volatile Integer x = 0, y = 0;

    public void write(int which, int value) {
      if (which == 0) x = BOXES[value]; else y = BOXES[value];
    }

    public int read(int which) { return which == 0 ? x : y; }
  }

  static class Statics extends Variables {
    static volatile long x, y;

    Statics() { x = y = 0; }

    public void write(int which, int value) {
      if (which == 0) x = value; else y = value;
    }

    public int read(int which) { return (int) (which == 0 ? x : y); }
  }

  /** Volatile fields of an object that the compiler knows. */
  static class Constants extends Variables {
    static final IntFields FIELDS = new IntFields();

    Constants() { FIELDS.x = FIELDS.y = 0; }

    public void write(int which, int value) { FIELDS.write(which, value); }

    public int read(int which) { return FIELDS.read(which); }
  }

  static class FieldHandles extends Variables {
    public void write(int which, int value) {
      if (which == 0) X.setVolatile(this, value); else Y.setVolatile(this, value);
    }

    public int read(int which) { return which == 0 ? (int) X.getVolatile(this) : (int) Y.getVolatile(this); }
  }

  static class Elements extends Variables {
    final long[] array = new long[32];

    public void write(int which, int value) { LONGS.setVolatile(array, 16 * which, (long) value); }

    public int read(int which) { return (int) (long) LONGS.getVolatile(array, 16 * which); }
  }

  static class ReferenceElements extends Variables {
    final Integer[] array = {0, 0};

    public void write(int which, int value) { INTEGERS.setVolatile(array, which, BOXES[value]); }

    public int read(int which) { return (Integer) INTEGERS.getVolatile(array, which); }
  }

  static class Fences extends Variables {
    public void write(int which, int value) {
      if (which == 0) X.setRelease(this, value); else Y.setRelease(this, value);
      VarHandle.fullFence();
    }

    public int read(int which) { return which == 0 ? (int) X.getAcquire(this) : (int) Y.getAcquire(this); }
  }

  static class Exchanges extends Variables {
    final AtomicLong[] cells = {new AtomicLong(), new AtomicLong()};

    public void write(int which, int value) { cells[which].getAndSet(value); }

    public int read(int which) { return cells[which].intValue(); }
  }
}
