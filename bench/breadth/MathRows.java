/** Math's functions. Checksums are rounded, because VMs may differ in the last place. */
final class MathRows {
    static void addTo(Rows rows) {
        rows.add("math.sqrt", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += (long) (1000 * Math.sqrt(input(i)));
            return sum;
        });
        rows.add("math.sin", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += (long) (1000 * Math.sin(input(i)));
            return sum;
        });
        rows.add("math.exp", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += (long) (1000 * Math.exp(input(i)));
            return sum;
        });
        rows.add("math.log", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += (long) (1000 * Math.log(input(i)));
            return sum;
        });
        rows.add("math.pow", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += (long) (1000 * Math.pow(input(i), 1.7));
            return sum;
        });
        rows.add("math.atan2", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += (long) (1000 * Math.atan2(input(i), 1.7));
            return sum;
        });
        rows.add("math.floor", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += (long) Math.floor(input(i));
            return sum;
        });
        rows.add("math.fma", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += (long) Math.fma(input(i), 3.0, 0.5);
            return sum;
        });
        rows.add("math.bitCounts", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += Integer.bitCount(i) + Long.numberOfLeadingZeros(i);
            return sum;
        });
    }

    private static double input(int i) {
        return 0.37 + (i & 255) * 0.031;
    }
}
