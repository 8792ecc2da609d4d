import java.util.Arrays;
import java.util.Random;

/** Whole-array operations, small and large. */
final class ArrayRows {
    static void addTo(Rows rows) {
        for (int size : Rows.SIZES) {
            int[] ints = new Random(size).ints(size).toArray();
            int[] twin = ints.clone();
            int[] scratch = new int[size];
            Object[] boxes = Arrays.stream(ints).boxed().toArray();
            rows.add("array.copy." + size, n -> {
                long sum = 0;
                for (int i = 0; i < n; i++) {
                    System.arraycopy(ints, 0, scratch, 0, size);
                    sum += scratch[i & 15];
                }
                return sum;
            });
            rows.add("array.copyOf.objects." + size, n -> {
                long sum = 0;
                for (int i = 0; i < n; i++) sum += Arrays.copyOf(boxes, size)[i & 15].hashCode();
                return sum;
            });
            rows.add("array.fill." + size, n -> {
                long sum = 0;
                for (int i = 0; i < n; i++) {
                    Arrays.fill(scratch, i);
                    sum += scratch[i & 15];
                }
                return sum;
            });
            rows.add("array.equals." + size, n -> {
                long sum = 0;
                for (int i = 0; i < n; i++) sum += Arrays.equals(ints, twin) ? 1 : 0;
                return sum;
            });
            rows.add("array.clone." + size, n -> {
                long sum = 0;
                for (int i = 0; i < n; i++) sum += ints.clone()[i & 15];
                return sum;
            });
            rows.add("array.sort." + size, n -> {
                long sum = 0;
                for (int i = 0; i < n; i++) {
                    System.arraycopy(ints, 0, scratch, 0, size);
                    Arrays.sort(scratch);
                    sum += scratch[i & 15];
                }
                return sum;
            });
        }
    }
}
