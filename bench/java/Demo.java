import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;

/** Five small workloads that print a result each. scripts/demo times them. */
public final class Demo {
    public static void main(String[] args) {
        report("Calls: 12 queens", queens(12, 0, 0, 0, 0));
        report("Arrays: prime sieve", sieve());
        report("Doubles: Mandelbrot", mandelbrot());
        report("Objects: expression trees", expressions());
        report("Library: word counts", wordCounts());
    }

    private static void report(String name, long result) {
        System.out.println(name + " = " + result);
    }

    private static long queens(int size, int row, int columns, int rising, int falling) {
        if (row == size) return 1;
        long solutions = 0;
        for (int column = 1; column < 1 << size; column <<= 1) {
            if (((columns | rising | falling) & column) != 0) continue;
            solutions += queens(size, row + 1, columns | column, (rising | column) << 1, (falling | column) >> 1);
        }
        return solutions;
    }

    private static long sieve() {
        boolean[] composite = new boolean[500_000];
        long primes = 0;
        for (int round = 0; round < 100; round++) {
            Arrays.fill(composite, false);
            for (int n = 2; n < composite.length; n++) {
                if (composite[n]) continue;
                primes++;
                for (int multiple = 2 * n; multiple < composite.length; multiple += n) composite[multiple] = true;
            }
        }
        return primes;
    }

    private static long mandelbrot() {
        int side = 1000;
        long steps = 0;
        for (int row = 0; row < side; row++) {
            for (int column = 0; column < side; column++) {
                steps += escapeTime(3.0 * column / side - 2, 3.0 * row / side - 1.5);
            }
        }
        return steps;
    }

    private static int escapeTime(double real, double imaginary) {
        double x = 0;
        double y = 0;
        int step = 0;
        for (; step < 200 && x * x + y * y <= 4; step++) {
            double nextX = x * x - y * y + real;
            y = 2 * x * y + imaginary;
            x = nextX;
        }
        return step;
    }

    private interface Expression {
        int evaluate(int x);
    }

    private record Linear(int offset) implements Expression {
        public int evaluate(int x) { return x + offset; }
    }

    private record Sum(Expression left, Expression right) implements Expression {
        public int evaluate(int x) { return left.evaluate(x) + right.evaluate(x); }
    }

    private record Product(Expression left, Expression right) implements Expression {
        public int evaluate(int x) { return left.evaluate(x) * right.evaluate(x) + 1; }
    }

    private static Expression grow(int depth, int seed) {
        if (depth == 0) return new Linear(seed);
        Expression left = grow(depth - 1, 2 * seed);
        Expression right = grow(depth - 1, 2 * seed + 1);
        return depth % 2 == 0 ? new Sum(left, right) : new Product(left, right);
    }

    private static long expressions() {
        long total = 0;
        for (int seed = 0; seed < 1000; seed++) {
            Expression tree = grow(12, seed);
            for (int x = 0; x < 4; x++) total += tree.evaluate(x);
        }
        return total;
    }

    private static long wordCounts() {
        Random random = new Random(1);
        Map<String, Integer> counts = new HashMap<>();
        for (int i = 0; i < 1_000_000; i++) {
            StringBuilder word = new StringBuilder();
            for (int letter = 0; letter < 4; letter++) word.append((char) ('a' + random.nextInt(12)));
            counts.merge(word.toString(), 1, Integer::sum);
        }
        return counts.size();
    }
}
