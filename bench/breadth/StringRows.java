import static java.nio.charset.StandardCharsets.UTF_8;

/** Strings, small and large. */
final class StringRows {
    static void addTo(Rows rows) {
        String[] words = {"espresso", "milk", "cup", "spoon"};
        rows.add("string.concat", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += (words[i & 3] + ": " + (i & 1023)).length();
            return sum;
        });
        rows.add("string.builder", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) {
                sum += new StringBuilder().append(words[i & 3]).append(' ').append(i & 1023).toString().length();
            }
            return sum;
        });
        rows.add("string.intern", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += new String(words[i & 3]).intern() == words[i & 3] ? 1 : 0;
            return sum;
        });
        for (int size : Rows.SIZES) {
            String text = "abcdefgh".repeat(size / 8).substring(2) + "yz";
            String twin = new String(text.toCharArray());
            byte[] bytes = text.getBytes(UTF_8);
            rows.add("string.hash." + size, n -> {
                long sum = 0;
                for (int i = 0; i < n; i++) sum += new String(text.toCharArray()).hashCode();
                return sum;
            });
            rows.add("string.equals." + size, n -> {
                long sum = 0;
                for (int i = 0; i < n; i++) sum += text.equals(twin) ? 1 : 0;
                return sum;
            });
            rows.add("string.compare." + size, n -> {
                long sum = 0;
                for (int i = 0; i < n; i++) sum += text.compareTo(twin) + 1;
                return sum;
            });
            rows.add("string.indexOf.char." + size, n -> {
                long sum = 0;
                for (int i = 0; i < n; i++) sum += text.indexOf('z');
                return sum;
            });
            rows.add("string.indexOf.text." + size, n -> {
                long sum = 0;
                for (int i = 0; i < n; i++) sum += text.indexOf("hyz");
                return sum;
            });
            rows.add("string.encode." + size, n -> {
                long sum = 0;
                for (int i = 0; i < n; i++) sum += text.getBytes(UTF_8).length;
                return sum;
            });
            rows.add("string.decode." + size, n -> {
                long sum = 0;
                for (int i = 0; i < n; i++) sum += new String(bytes, UTF_8).length();
                return sum;
            });
        }
    }
}
