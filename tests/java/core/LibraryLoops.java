import java.lang.ref.PhantomReference;
import java.lang.ref.WeakReference;
import java.lang.reflect.Array;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;

/** Digests what the library's loops over arrays and its small natives yield, and how they fail. */
public class LibraryLoops {
  static final Random random = new Random(17);
  static final Map<String, Long> digests = new TreeMap<>();

  static void note(String operation, long... values) {
    for (long value : values) {
      digests.put(operation, digests.getOrDefault(operation, 0L) * 1_000_003 + value);
    }
  }

  static void noteContents(String operation, Object... arrays) {
    note(operation, Arrays.deepToString(arrays).hashCode());
  }

  static void primitives(int length) {
    int from = random.nextInt(length + 1);
    int end = from + random.nextInt(length - from + 1);
    long[] longs = random.longs(length).toArray();
    int[] ints = random.ints(length).toArray();
    byte[] bytes = new byte[length];
    short[] shorts = new short[length];
    char[] chars = new char[length];
    boolean[] booleans = new boolean[length];
    for (int i = 0; i < length; i++) {
      bytes[i] = (byte) ints[i];
      shorts[i] = (short) ints[i];
      chars[i] = (char) ints[i];
    }
    note("hashCode", Arrays.hashCode(bytes), Arrays.hashCode(shorts));
    note("hashCode", Arrays.hashCode(chars), Arrays.hashCode(ints), Arrays.hashCode((int[]) null));
    for (Checksum checksum : List.of(new CRC32(), new CRC32C())) {
      checksum.update(bytes);
      checksum.update(-length);
      checksum.update(bytes, from, end - from);
      note("checksum", checksum.getValue());
    }

    long[] oldLongs = longs.clone();
    int[] oldInts = ints.clone();
    byte[] oldBytes = bytes.clone();
    short[] oldShorts = shorts.clone();
    char[] oldChars = chars.clone();
    double[] doubles = new double[length];
    float[] floats = new float[length];
    Arrays.fill(longs, from, end, Long.MIN_VALUE + 1);
    Arrays.fill(ints, from, end, -2);
    Arrays.fill(bytes, from, end, (byte) -3);
    Arrays.fill(shorts, from, end, (short) -4);
    Arrays.fill(chars, from, end, 'x');
    Arrays.fill(booleans, from, end, true);
    Arrays.fill(doubles, from, end, -0.0);
    Arrays.fill(floats, -0.0f);
    noteContents("fill", longs, ints, bytes, shorts, chars, booleans, doubles, floats);
    note("mismatch", Arrays.mismatch(longs, oldLongs), Arrays.mismatch(ints, oldInts));
    note("mismatch", Arrays.mismatch(bytes, oldBytes), Arrays.mismatch(shorts, oldShorts));
    note("mismatch", Arrays.mismatch(chars, oldChars), Arrays.mismatch(booleans, new boolean[end]));
    note("mismatch", Arrays.mismatch(ints, from / 2, end, oldInts, from / 2, length));
    note("mismatch", Arrays.mismatch(bytes, end, length, oldBytes, end, length));
  }

  static void objects(int length) {
    int from = random.nextInt(length + 1);
    Object[] objects = random.ints(length).boxed().toArray();
    Arrays.fill(objects, from / 2, from, length % 2 == 0 ? null : length);
    noteContents("copyOf", objects.clone(), Arrays.copyOf(objects, 2 * from));
    Number[] numbers = Arrays.copyOfRange(objects, from / 2, 2 * from, Number[].class);
    noteContents("copyOf", numbers, numbers.getClass());
    Object made = Array.newInstance(length % 2 == 0 ? long.class : List.class, length);
    noteContents("newInstance", made, made.getClass(), Array.getLength(made));
  }

  static void bigIntegers(int bits) {
    BigInteger ones = BigInteger.ONE.shiftLeft(bits).subtract(BigInteger.ONE);
    BigInteger other = new BigInteger(1 + random.nextInt(2 * bits), random);
    for (BigInteger value : List.of(ones, new BigInteger(bits, random))) {
      note("multiply", value.multiply(other).hashCode(), value.multiply(ones).hashCode());
      note("square", value.multiply(value).hashCode());
      note("modPow", other.modPow(BigInteger.valueOf(65_537), value.setBit(0)).hashCode());
    }
  }

  static void math(double x) {
    double[] results = {
      Math.floor(x), Math.ceil(x), Math.rint(x), Math.sin(x), Math.cos(x), Math.tan(x),
      Math.asin(x), Math.acos(x), Math.atan(x), Math.sinh(x), Math.cosh(x), Math.tanh(x),
      Math.log(x), Math.log10(x), Math.log1p(x), Math.expm1(x), Math.atan2(x, 3),
      Math.IEEEremainder(x, 3)
    };
    note("math", Arrays.stream(results).mapToLong(Double::doubleToLongBits).toArray());
  }

  static class Uncloneable {
    Object copy() throws CloneNotSupportedException {
      return super.clone();
    }
  }

  static class Sheep extends Uncloneable implements Cloneable {
    String name = "Dolly";
    long born = 1996;
  }

  static void printFailure(Callable<?> action) {
    try {
      System.out.println("returned " + action.call());
    } catch (Exception exception) {
      System.out.println(exception.getClass().getName());
    }
  }

  static Object fill(Object[] array, int from, int end, Object value) {
    Arrays.fill(array, from, end, value);
    return Arrays.toString(array);
  }

  public static void main(String[] arguments) throws Exception {
    for (int length = 0; length <= 270; length += length < 130 ? 1 : 7) {
      primitives(length);
      objects(length);
      bigIntegers(1 + 8 * length);
      math((length - 65) / 4.0);
      math(Double.longBitsToDouble(random.nextLong()));
    }
    for (double x : new double[] {-0.0, 0x1p52 - 0.5, Double.NaN, Double.NEGATIVE_INFINITY}) math(x);
    Class<?>[] classes = {int.class, void.class, Object.class, List.class, Sheep.class, List[].class};
    for (Class<?> c : classes) {
      noteContents("class", c.isInterface(), c.isArray(), c.isPrimitive(), c.isHidden());
      noteContents("class", c.getSuperclass(), c.getModifiers());
      for (Class<?> other : classes) noteContents("class", c.isAssignableFrom(other));
    }
    digests.forEach((operation, digest) -> System.out.println(operation + " " + digest));

    Sheep sheep = (Sheep) new Sheep().copy();
    System.out.println(sheep.name + " " + sheep.born);
    for (var reference : List.of(new WeakReference<>(sheep), new PhantomReference<>(sheep, null))) {
      System.out.println(reference.refersTo(null) + " " + reference.refersTo(sheep));
    }

    printFailure(() -> new Uncloneable().copy());
    printFailure(() -> fill(new String[2], 0, 2, 1));
    printFailure(() -> fill(new String[2], 1, 1, 1));
    printFailure(() -> fill(new String[2], 1, 0, ""));
    printFailure(() -> fill(new String[2], 0, 3, ""));
    printFailure(() -> fill(null, 0, 0, ""));
    printFailure(() -> Arrays.copyOf(new Object[] {"", 1}, 2, String[].class));
    printFailure(() -> Arrays.copyOf(new Object[1], -1));
    printFailure(() -> Arrays.copyOfRange(new Object[1], 2, 2));
    printFailure(() -> Array.newInstance(void.class, 1));
    printFailure(() -> Array.newInstance(int.class, -1));
    printFailure(() -> Array.getLength("no array"));
    printFailure(() -> Object.class.isAssignableFrom(null));
  }
}
