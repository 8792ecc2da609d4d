import java.util.function.LongSupplier;

/** A program, and methods, for `compare` to time. */
public final class Compared {
    private static Object kept;
    private static int calls;

    public static void main(String[] args) throws InterruptedException {
        switch (args[0]) {
            case "property" -> System.out.println(System.getProperty("answer", "42"));
            case "clock" -> System.out.println(System.nanoTime());
            case "throw" -> throw new IllegalStateException("\033[2Jplanted");
            case "hang" -> Thread.sleep(Long.MAX_VALUE);
            case "allocate" -> {
                for (int i = 0; i < 30_000; i++) kept = new byte[1000];
            }
            case "spin" -> System.out.println(spin());
            default -> throw new IllegalArgumentException(args[0]);
        }
    }

    private static long spin() {
        long state = 1;
        for (int i = 0; i < 30_000_000; i++) state = step(state);
        return state;
    }

    private static long step(long state) {
        return (state ^ state >>> 7) * 6364136223846793005L + 1;
    }

    private static Object objects() {
        return new Object[] {new float[] {1.5f}, new Object(), (Runnable) () -> {}};
    }

    /** With -Dwrong=true it errs only once it is hot, as a faulty compiler would. */
    private static float lateError() {
        return ++calls > 3 && Boolean.getBoolean("wrong") ? 0 : 0.5f;
    }

    static final class Counter implements LongSupplier {
        private long count;

        public long getAsLong() {
            return ++count;
        }
    }
}
