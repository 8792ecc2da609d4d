import java.io.BufferedReader;
import java.io.InputStreamReader;

/** Reads names of rows, and answers each with nanoseconds per operation and a checksum. */
public final class Stopwatch {
    private static final int BATCHES = 8;
    private static final int CHECKED_OPERATIONS = 21;

    /** The argument is each row's time in milliseconds, half of which is warm-up. */
    public static void main(String[] args) throws Throwable {
        long halfNanos = Long.parseLong(args[0]) * 500_000;
        Rows rows = Rows.all();
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in));
        for (String name; (name = requests.readLine()) != null; ) {
            Rows.Row row = rows.get(name);
            int count = warmUp(row, halfNanos);
            long best = Long.MAX_VALUE;
            for (int i = 0; i < BATCHES; i++) best = Math.min(best, time(row, count));
            System.out.println((double) best / count + " " + row.run(CHECKED_OPERATIONS));
        }
    }

    /** Returns the number of operations that fill a batch. */
    private static int warmUp(Rows.Row row, long nanos) throws Throwable {
        row.run(1);
        long end = System.nanoTime() + nanos;
        double count = 1;
        do {
            // Short runs are many calls, so that the method is compiled as well as its loop.
            double growth = (double) nanos / (4 * BATCHES) / time(row, (int) count);
            count = Math.max(1, Math.min(count * Math.min(growth, 2), 1e8));
        } while (System.nanoTime() < end);
        return (int) (4 * count);
    }

    private static long time(Rows.Row row, int count) throws Throwable {
        long start = System.nanoTime();
        row.run(count);
        return System.nanoTime() - start;
    }
}
