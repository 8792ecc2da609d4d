import java.nio.ByteBuffer;
import java.util.Random;

/** NIO buffers, on the heap and off it. */
final class BufferRows {
    static void addTo(Rows rows) {
        ByteBuffer heap = ByteBuffer.allocate(4096);
        ByteBuffer direct = ByteBuffer.allocateDirect(4096);
        rows.add("buffer.heap.int", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += heap.putInt(i & 1020, i).getInt(i & 1020);
            return sum;
        });
        rows.add("buffer.direct.int", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += direct.putInt(i & 1020, i).getInt(i & 1020);
            return sum;
        });
        for (int size : Rows.SIZES) {
            byte[] bytes = new byte[size];
            new Random(size).nextBytes(bytes);
            rows.add("buffer.heap.bulk." + size, n -> {
                long sum = 0;
                for (int i = 0; i < n; i++) sum += heap.clear().put(bytes).get(i & 15);
                return sum;
            });
            rows.add("buffer.direct.bulk." + size, n -> {
                long sum = 0;
                for (int i = 0; i < n; i++) sum += direct.clear().put(bytes).get(i & 15);
                return sum;
            });
        }
    }
}
