import java.util.function.IntUnaryOperator;

/** Each kind of call. */
final class CallRows {
    interface Step {
        int step(int x);

        default int inherited(int x) { return x + 7; }
    }

    abstract static class Base implements Step {
        @Override public abstract int step(int x);
    }

    static final class A extends Base { @Override public int step(int x) { return x + 1; } }
    static final class B extends Base { @Override public int step(int x) { return x ^ 2; } }
    static final class C extends Base { @Override public int step(int x) { return x - 3; } }
    static final class D extends Base { @Override public int step(int x) { return x * 5; } }

    static void addTo(Rows rows) {
        Base[] one = {new A(), new A(), new A(), new A()};
        Base[] two = {new A(), new B(), new A(), new B()};
        Base[] four = {new A(), new B(), new C(), new D()};
        IntUnaryOperator lambda = x -> x + 3;
        rows.add("call.static", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += triple(i);
            return sum;
        });
        rows.add("call.recursive.8", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += triangle(8);
            return sum;
        });
        rows.add("call.arguments.10", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += rotate(4, i, 1, 2, 3, 4, 5, 6, 7, 8);
            return sum;
        });
        rows.add("call.arguments.double", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += (long) blend(4, i, 0.5, 2f);
            return sum;
        });
        rows.add("call.virtual.mono", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += one[i & 3].step(i);
            return sum;
        });
        rows.add("call.virtual.bi", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += two[i & 3].step(i);
            return sum;
        });
        rows.add("call.virtual.mega", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += four[i & 3].step(i);
            return sum;
        });
        rows.add("call.interface.mono", n -> {
            Step[] steps = one;
            long sum = 0;
            for (int i = 0; i < n; i++) sum += steps[i & 3].step(i);
            return sum;
        });
        rows.add("call.interface.bi", n -> {
            Step[] steps = two;
            long sum = 0;
            for (int i = 0; i < n; i++) sum += steps[i & 3].step(i);
            return sum;
        });
        rows.add("call.interface.mega", n -> {
            Step[] steps = four;
            long sum = 0;
            for (int i = 0; i < n; i++) sum += steps[i & 3].step(i);
            return sum;
        });
        rows.add("call.default", n -> {
            Step[] steps = four;
            long sum = 0;
            for (int i = 0; i < n; i++) sum += steps[i & 3].inherited(i);
            return sum;
        });
        rows.add("call.lambda", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += lambda.applyAsInt(i);
            return sum;
        });
        rows.add("call.lambda.capturing", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += adder(i).applyAsInt(i);
            return sum;
        });
    }

    private static int triple(int x) {
        return 3 * x;
    }

    private static IntUnaryOperator adder(int amount) {
        return x -> x + amount;
    }

    // These recur, so that some calls outlast inlining.
    private static int triangle(int n) {
        return n == 0 ? 0 : n + triangle(n - 1);
    }

    private static int rotate(int turns, int a, int b, int c, int d, int e, int f, int g, int h, int i) {
        return turns == 0 ? a + b + c + d + e + f + g + h + i : 1 + rotate(turns - 1, b, c, d, e, f, g, h, i, a);
    }

    private static double blend(int turns, double a, double b, float c) {
        return turns == 0 ? a : c + blend(turns - 1, a * b, b, c);
    }
}
