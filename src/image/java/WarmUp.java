import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BiFunction;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.function.IntBinaryOperator;
import java.util.function.IntFunction;
import java.util.function.LongUnaryOperator;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Runs in the VM that makes the start-up image, so that the library has initialised its common classes and
 * generated the code for common shapes of lambda, concatenation and record. It is unloaded before the image
 * is written, and must use nothing that differs between processes: no file, clock, thread or default locale.
 */
final class WarmUp {
    private static final List<Object> RESULTS = new ArrayList<>();

    static {
        concatenate("s", 1, 2L, 3.5, 'c', true, 4.5f);
        captureValues("s", 1, 2L, 3.5);
        useRecords();
        useCollections();
        useStreams();
        useText();
        try {
            reflect();
        } catch (Throwable failure) {
            throw new AssertionError(failure);
        }
    }

    private static void keep(Object... results) {
        RESULTS.addAll(Arrays.asList(results));
    }

    private static void concatenate(String s, int i, long l, double d, char c, boolean b, float f) {
        keep("<" + s, "<" + i, "<" + l, "<" + d, "<" + c, "<" + b, "<" + f, s + ">", i + ">", l + ">", d + ">");
        keep("<" + s + ">", "<" + i + ">", "<" + l + ">", "<" + d + ">", s + s, s + i, i + s, s + l, s + c, s + d);
        keep(s + "," + s, s + "," + i, i + "," + s, i + "," + i, s + "," + l, s + "," + d, s + "," + b);
        keep("<" + s + "," + s, "<" + s + "," + i, "<" + i + "," + s, "<" + i + "," + i, "<" + s + "," + l,
                "<" + i + "," + l, "<" + l + "," + l, "<" + l + "," + s, "<" + l + "," + i, "<" + i + "," + d,
                "<" + s + "," + d, "<" + d + "," + d, "<" + s + "," + s + ">", "<" + i + "," + i + ">");
        keep("<" + s + "," + s + "," + s, "<" + s + "," + s + "," + i, "<" + s + "," + i + "," + s,
                "<" + s + "," + i + "," + i, "<" + i + "," + s + "," + s, "<" + i + "," + i + "," + s,
                "<" + i + "," + s + "," + i, "<" + i + "," + i + "," + i, "<" + s + "," + i + "," + l,
                "<" + s + "," + i + "," + d, "<" + s + "," + s + "," + d, "<" + s + "," + s + "," + l);
        keep(s + "," + s + "," + s + "," + s, i + "," + i + "," + i + "," + i, s + "," + i + "," + s + "," + i,
                s + "," + s + "," + s + "," + s + "," + s);
    }

    private static void captureValues(String s, int i, long l, double d) {
        Object o = s;
        List<?> list = List.of(s);
        int j = i + 1;
        List<Supplier<Object>> suppliers = List.of(() -> "", () -> s, () -> i, () -> l, () -> d, s::length,
                ArrayList::new, () -> s.equals(o), () -> s.charAt(i - 1), () -> i + s.length(), () -> i + j,
                () -> s.length() + l, () -> list.contains(s) == o.equals(s), () -> list.size() + s.indexOf(i),
                list::size, new WarmUp().ofInstance());
        for (Supplier<Object> supplier : suppliers) keep(supplier.get());
        Function<String, Integer> length = String::length;
        Function<Object, String> text = Object::toString;
        Function<List<?>, Object> empty = List::isEmpty;
        BiFunction<Integer, Integer, Integer> sum = Integer::sum;
        IntBinaryOperator larger = Math::max;
        LongUnaryOperator twice = x -> 2 * x;
        DoubleUnaryOperator root = Math::sqrt;
        IntFunction<int[]> array = int[]::new;
        Predicate<String> isShort = x -> x.length() < i;
        Runnable nothing = () -> {};
        nothing.run();
        keep(length.andThen(text).apply(s), empty.apply(list), sum.apply(1, 2), larger.applyAsInt(1, 2),
                twice.applyAsLong(l), root.applyAsDouble(d), array.apply(1), isShort.negate().test(s));
    }

    private Supplier<Object> ofInstance() {
        return () -> hashCode();
    }

    private record Name(String text) {}
    private record Count(int value) {}
    private record Point(int x, int y) {}
    private record Vector(double x, double y) {}
    private record Pair(Object first, Object second) {}
    private record Tally(String name, int count) {}
    private record Measure(String name, double amount) {}
    private record Entry(long id, String name, boolean isOpen) {}
    private record Person(String name, String address, int age) {}

    private static void useRecords() {
        for (Record each : List.of(new Name("a"), new Count(1), new Point(1, 2), new Vector(1, 2), new Pair("a", "b"),
                new Tally("a", 1), new Measure("a", 1), new Entry(1, "a", true), new Person("a", "b", 1))) {
            keep(each.toString(), each.hashCode(), each.equals(each));
        }
    }

    private enum Side { LEFT, RIGHT }

    private static void useCollections() {
        List<Integer> numbers = new ArrayList<>(List.of(3, 1, 2));
        numbers.sort(Comparator.<Integer>naturalOrder().reversed());
        numbers.removeIf(n -> n > 2);
        for (Map<String, Integer> map : List.<Map<String, Integer>>of(new LinkedHashMap<>(), new TreeMap<>(),
                new ConcurrentHashMap<>())) {
            map.merge("a", 1, Integer::sum);
            map.computeIfAbsent("b", String::length);
            map.forEach((key, value) -> keep(key, value));
            keep(map.toString());
        }
        keep(new LinkedList<>(numbers).toString(), new TreeSet<>(numbers).first(), new ArrayDeque<>(numbers).pop(),
                new PriorityQueue<>(numbers).poll(), EnumSet.allOf(Side.class), new EnumMap<>(Side.class),
                Side.valueOf("LEFT"), Optional.of(1).map(n -> n + 1).orElse(0), 1L, 'c', (short) 1, (byte) 1);
        ReentrantLock lock = new ReentrantLock();
        lock.lock();
        lock.unlock();
        keep(new AtomicLong().incrementAndGet(), new AtomicBoolean().compareAndSet(false, true),
                new AtomicReference<>().getAndSet(lock));
    }

    private static void useStreams() {
        List<String> words = List.of("one", "two", "three");
        keep(words.stream().filter(w -> !w.isEmpty()).map(String::trim).sorted().distinct().limit(2).toList());
        keep(words.stream().sorted(Comparator.comparing(String::length).thenComparing(w -> w)).findFirst());
        keep(words.stream().collect(Collectors.groupingBy(String::length, Collectors.counting())));
        keep(words.stream().collect(Collectors.groupingBy(String::length)), words.stream().collect(Collectors.toSet()));
        keep(words.stream().collect(Collectors.toMap(w -> w, String::length)));
        keep(words.stream().skip(1).flatMap(Stream::of).collect(Collectors.joining(",")));
        keep(words.stream().mapToInt(String::length).sum(), words.stream().mapToDouble(String::length).average());
        keep(words.stream().anyMatch(String::isBlank), words.stream().reduce("", String::concat));
        keep(words.stream().max(Comparator.comparingInt(String::length)), words.stream().count());
        keep(IntStream.range(0, 3).map(i -> i * i).filter(i -> i > 0).boxed().collect(Collectors.toList()));
        keep(LongStream.rangeClosed(1, 3).sum(), Arrays.stream(new int[] {1}).max(), "a".chars().toArray());
        words.stream().forEach(WarmUp::keep);
    }

    private static void useText() {
        keep(String.format((Locale) null, "%s %5d %x %c %b%n", "a", 1, 2, 'c', true));
        keep(Pattern.compile("(\\w+)\\s*=\\s*([0-9.]+|\"[^\"]*\")").matcher("a = 1").matches(), "a b".split("\\s+"));
        keep("a-b".replaceAll("[^a-z]", ""), Double.parseDouble("1.5"), new BigDecimal("1.5").pow(2).toString());
    }

    private static void reflect() throws Throwable {
        keep(String.class.getMethod("length").invoke("a"), Object.class.getConstructor().newInstance());
        keep(MethodHandles.lookup().findVirtual(String.class, "length", MethodType.methodType(int.class)).invoke("a"));
    }
}
