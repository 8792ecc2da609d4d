import java.util.Arrays;
import jdk.internal.misc.Unsafe;

/** Each probe uses some natives and says what it saw; probes_test.cpp knows what that should be. */
public class Probes {
  private static final Unsafe UNSAFE = Unsafe.getUnsafe();

  static long shared = 5;
  int number = 7;
  Object link;

  private static String copy(Object source, int from, Object target, int to, int count) {
    try {
      System.arraycopy(source, from, target, to, count);
      return "copied\n";
    } catch (RuntimeException e) {
      return e.getClass().getSimpleName() + ": " + e.getMessage() + "\n";
    }
  }

  static String overlappingCopies() {
    long[] longs = {1, 2, 3, 4};
    String[] strings = {"a", "b", "c"};
    return copy(longs, 0, longs, 1, 3) + copy(strings, 1, strings, 0, 2) + Arrays.toString(longs)
        + Arrays.toString(strings);
  }

  static String copiesOfWrongTypes() {
    return copy(null, 0, new int[1], 0, 0) + copy("", 0, "", 0, 0) + copy(new int[1], 0, 1, 0, 0)
        + copy(new int[1], 0, new float[1], 0, 0) + copy(new Object[1], 0, new int[1], 0, 0)
        + copy(new String[] {""}, 0, new Integer[1], 0, 1);
  }

  static String copiesOutOfBounds() {
    return copy(new int[2], -1, new int[3], 0, 1) + copy(new Object[2], 0, new Object[3], -1, 1)
        + copy(new int[2], 0, new int[3], 0, -1) + copy(new int[2], Integer.MAX_VALUE, new int[3], 0, 2)
        + copy(new byte[2], 0, new byte[3], 2, 2);
  }

  static String partialCopy() {
    String[] target = {"x", "y", "z", "w"};
    return copy(new Object[] {"a", null, 1, "d"}, 0, target, 0, 4) + Arrays.toString(target);
  }

  static String atomicUpdates() {
    Probes probe = new Probes();
    long number = UNSAFE.objectFieldOffset(Probes.class, "number");
    long link = UNSAFE.objectFieldOffset(Probes.class, "link");
    return UNSAFE.compareAndSetInt(probe, number, 8, 9) + " " + UNSAFE.compareAndExchangeInt(probe, number, 7, -1)
        + " " + probe.number + " " + UNSAFE.compareAndSetReference(probe, link, null, "a") + " "
        + UNSAFE.compareAndExchangeReference(probe, link, null, "b") + " " + probe.link;
  }

  static String staticField() throws NoSuchFieldException {
    var field = Probes.class.getDeclaredField("shared");
    Object base = UNSAFE.staticFieldBase(field);
    return UNSAFE.getAndAddLong(base, UNSAFE.staticFieldOffset(field), 1L << 40) + " " + shared;
  }

  static String nativeMemory() {
    long address = UNSAFE.allocateMemory(8);
    UNSAFE.setMemory(address, 8, (byte) -1);
    address = UNSAFE.reallocateMemory(address, 4096);
    UNSAFE.putShort(address + 1, (short) 0x0102);
    short[] swapped = new short[2];
    UNSAFE.copySwapMemory(null, address + 1, swapped, Unsafe.ARRAY_SHORT_BASE_OFFSET, 4, 2);
    String seen = UNSAFE.getByte(address) + " " + (int) UNSAFE.getChar(address + 4) + " " + Arrays.toString(swapped);
    UNSAFE.freeMemory(address);
    return seen;
  }

  static String instanceWithoutConstructor() throws InstantiationException {
    return "" + ((Probes) UNSAFE.allocateInstance(Probes.class)).number;
  }

  static String clocksAgree() {
    long before = System.currentTimeMillis();
    long precise = java.time.Instant.now().toEpochMilli();
    return (before <= precise && precise <= System.currentTimeMillis()) + " "
        + jdk.internal.misc.VM.getNanoTimeAdjustment(Long.MIN_VALUE);
  }
}
