import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** The benchmark's rows, by name. Each has a loop of its own, so no two share a profile. */
final class Rows {
    /** Does an operation {@code n} times, and returns a checksum that depends on {@code n} alone. */
    interface Row {
        long run(int n) throws Throwable;
    }

    /** Lengths of the small and the large input. */
    static final int[] SIZES = {16, 4096};

    /** Keeps an allocation from being optimised away. */
    static Object escaped;

    private final Map<String, Row> byName = new LinkedHashMap<>();

    static Rows all() {
        Rows rows = new Rows();
        CallRows.addTo(rows);
        ObjectRows.addTo(rows);
        ExceptionRows.addTo(rows);
        ThreadRows.addTo(rows);
        ReflectionRows.addTo(rows);
        JniRows.addTo(rows);
        StringRows.addTo(rows);
        ArrayRows.addTo(rows);
        BufferRows.addTo(rows);
        MathRows.addTo(rows);
        // Last, because their classes stay and make the heap grow, and later rows would pay for the fresh pages.
        LoadingRows.addTo(rows);
        return rows;
    }

    void add(String name, Row row) {
        if (byName.put(name, row) != null) throw new IllegalArgumentException("Two rows are named " + name);
    }

    Row get(String name) {
        return byName.get(name);
    }

    Set<String> names() {
        return byName.keySet();
    }
}
