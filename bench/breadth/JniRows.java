import java.util.stream.IntStream;

/** Calls to natives.cpp and back. */
final class JniRows {
    private int step = 3;

    static void addTo(Rows rows) {
        System.loadLibrary("breadth");
        rows.add("jni.down.empty", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += one();
            return sum;
        });
        rows.add("jni.down.mixed", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += mixed(i, 2L, 3.0, rows);
            return sum;
        });
        rows.add("jni.down.eight", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += eight(i, 1, 2, 3, 4, 5, 6, 7);
            return sum;
        });
        int[] small = {1, 2, 3};
        rows.add("jni.array.critical", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += lastInPlace(small);
            return sum;
        });
        for (int size : Rows.SIZES) {
            int[] array = IntStream.range(0, size).toArray();
            rows.add("jni.array.region." + size, n -> {
                long sum = 0;
                for (int i = 0; i < n; i++) sum += lastOfCopy(array, size);
                return sum;
            });
        }
        rows.add("jni.string", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += echo("/usr/share/doc/cortado").length();
            return sum;
        });
        rows.add("jni.field", new JniRows()::readField);
        rows.add("jni.up.static", JniRows::callStatic);
        rows.add("jni.up.virtual", new JniRows()::callVirtual);
    }

    static int twice(int x) {
        return 2 * x;
    }

    int next(int x, Object same) {
        return same == this ? x + step : 0;
    }

    private static native int one();
    private static native long mixed(int a, long b, double c, Object d);
    private static native int eight(int a, int b, int c, int d, int e, int f, int g, int h);
    private static native int lastInPlace(int[] array);
    private static native int lastOfCopy(int[] array, int length);
    private static native String echo(String text);
    private native long readField(int times);
    private static native long callStatic(int times);
    private native long callVirtual(int times);
}
