/** What the tests of this folder reach through JNI. */
public class Subject {
  interface Greeter {
    default String greet() { return "default"; }
  }

  abstract static class Shape {
    abstract int corners();
  }

  static class Child extends Subject implements Greeter {
    @Override String name() { return "child"; }
  }

  static class Faulty {
    static int value = Integer.parseInt("x");
  }

  static long sharedLong = 1L << 40;
  static Object sharedObject;

  boolean flag;
  byte smallest = -3;
  char letter = '\uffff';
  short small = -300;
  int number;
  volatile long wide;
  float single = 1.5f;
  double precise = -2.25;
  Object link;

  Subject() {}
  Subject(int number) { this.number = number; }

  String name() { return "subject"; }
  void fail() { throw new IllegalStateException("asked to"); }

  static byte negate(byte value) { return (byte) -value; }
  static float halve(float value) { return value / 2; }
  static String join(boolean z, byte b, char c, short s, int i, long j, float f, double d, Object o) {
    return z + " " + b + " " + (int) c + " " + s + " " + i + " " + j + " " + f + " " + d + " " + o;
  }

  native Object self();
  static native int answer();
  static native int unbound();
  static native int recurse();
  static native boolean dirtyBoolean();
  static native byte dirtyByte();
  static native char dirtyChar();
  static native short dirtyShort();
  static native double fillRegisters(byte b, float f, Object o, double d, long j, short s);
  static native float fillStack(int i1, int i2, int i3, double d, int i4, byte b, Object o, long j, char c);
  static native String spill(byte b, int i1, int i2, int i3, long j, Object o, short s, float f, double d1,
      double d2, double d3, double d4, double d5, double d6, double d7, double d8, Object none);

  static String smallResults() {
    return (dirtyBoolean() == true) + " " + dirtyByte() + " " + (int) dirtyChar() + " " + dirtyShort();
  }

  static String callSpill() {
    return spill((byte) -1, 2, 3, 4, 1L << 40, "text", (short) -7, 0.5f, 1, 2, 3, 4, 5, 6, 7, 8.5, null);
  }
}
