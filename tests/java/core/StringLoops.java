import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;

/** Digests what the loops inside String yield, at every length around the vector widths. */
public class StringLoops {
  static final Random random = new Random(17);
  static final Map<String, Long> digests = new TreeMap<>();

  static void note(String operation, long value) {
    digests.put(operation, digests.getOrDefault(operation, 0L) * 1_000_003 + value);
  }

  static void note(String operation, boolean value) {
    note(operation, value ? 1 : 2);
  }

  // Few letters, so that searches meet near misses, and one rare letter that decides the coder.
  static String text(int length, char rare) {
    char[] chars = new char[length];
    for (int i = 0; i < length; i++) chars[i] = (char) ('a' + random.nextInt(3));
    if (length > 0) chars[random.nextInt(length)] = rare;
    return new String(chars);
  }

  static void compare(String text, String other) {
    int from = random.nextInt(text.length() + 3) - 1;
    note("equals", text.equals(other));
    note("compareTo", text.compareTo(other));
    note("indexOf", text.indexOf(other));
    note("indexOf from", text.indexOf(other, from));
    note("builder indexOf", new StringBuilder(text).indexOf(other, from));
    note("startsWith", text.startsWith(other));
    note("startsWith", text.startsWith(other, text.indexOf(other)));
    note("endsWith", text.endsWith(other));
    for (int count : new int[] {Integer.MIN_VALUE, -1, 0, 2, other.length(), Integer.MAX_VALUE}) {
      note("regionMatches", text.regionMatches(from, other, 0, count));
      note("regionMatches", text.regionMatches(text.indexOf(other) + 1, other, 1, count - 1));
    }
  }

  static void recode(String text) {
    int from = random.nextInt(text.length() + 1);
    char[] chars = new char[text.length() + 2];
    text.getChars(from, text.length(), chars, 1);
    note("getChars", Arrays.hashCode(chars));
    note("new String", new String(text.toCharArray(), from, text.length() - from).hashCode());
    note("substring", text.substring(from).hashCode());
    note("append", new StringBuilder("\u20ac").append(text).toString().hashCode());
    for (Charset charset :
        List.of(StandardCharsets.US_ASCII, StandardCharsets.ISO_8859_1, StandardCharsets.UTF_8)) {
      byte[] bytes = text.getBytes(charset);
      note("getBytes", Arrays.hashCode(bytes));
      note("decode", new String(bytes, from, bytes.length - from, charset).hashCode());
      ByteBuffer encoded = ByteBuffer.allocate(text.length() + 4);
      charset.newEncoder().encode(CharBuffer.wrap(text.toCharArray()), encoded, true);
      note("encoder", encoded.position() + Arrays.hashCode(encoded.array()));
    }
  }

  public static void main(String[] arguments) {
    char[] rares = {'z', '\0', '\u00e9', '\u0161', '\uff61'};
    for (int length = 0; length <= 130; length++) {
      for (char rare : rares) {
        String text = text(length, rare);
        int from = random.nextInt(length + 1);
        note("hashCode", text.hashCode());
        for (int wanted : new int[] {rare, rare + 0x100, rare - 0x10000, 'c', 'q'}) {
          note("indexOf char", text.indexOf(wanted));
          note("indexOf char", text.indexOf(wanted, from));
        }
        compare(text, new String(text.toCharArray()));
        compare(text, text.replace(rare, (char) (rare ^ 0x81)));
        compare(text, text.substring(from));
        compare(text, text.substring(0, from));
        compare(text, text(random.nextInt(6), 'b'));
        recode(text);
      }
    }
    digests.forEach((operation, digest) -> System.out.println(operation + " " + digest));
  }
}
