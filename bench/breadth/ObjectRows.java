import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/** Type checks, fields and allocation. */
final class ObjectRows {
    interface Marked {}
    interface Unused {}
    static class L1 implements Marked {}
    static class L2 extends L1 {}
    static class L3 extends L2 {}
    static class L4 extends L3 {}
    static class L5 extends L4 {}
    static class L6 extends L5 {}
    static class L7 extends L6 {}
    static class L8 extends L7 {}
    static class L9 extends L8 {}
    static class L10 extends L9 {}

    private static final VarHandle PLAIN;
    private static int shared;
    private int plain;
    private volatile int ordered;
    private Object link;

    static {
        try {
            PLAIN = MethodHandles.lookup().findVarHandle(ObjectRows.class, "plain", int.class);
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }

    static void addTo(Rows rows) {
        addTypeChecks(rows);
        addFields(rows);
        addAllocation(rows);
    }

    private static void addTypeChecks(Rows rows) {
        Object[] objects = {new L2(), new L9(), new L10(), new L5()};
        rows.add("type.class", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += objects[i & 3] instanceof L3 ? 1 : 0;
            return sum;
        });
        rows.add("type.deep", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += objects[i & 3] instanceof L9 ? 1 : 0;
            return sum;
        });
        rows.add("type.interface", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += objects[i & 3] instanceof Marked ? 1 : 0;
            return sum;
        });
        rows.add("type.failing", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += objects[i & 3] instanceof Unused ? 0 : 1;
            return sum;
        });
        rows.add("type.isInstance", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += objects[i >> 2 & 3].getClass().isInstance(objects[i & 3]) ? 1 : 0;
            return sum;
        });
        rows.add("type.isAssignableFrom", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += L3.class.isAssignableFrom(objects[i & 3].getClass()) ? 1 : 0;
            return sum;
        });
        rows.add("type.arrayStore", n -> {
            Object[] marked = new Marked[4];
            long sum = 0;
            for (int i = 0; i < n; i++) sum += (marked[i & 3] = objects[i & 3]) == objects[0] ? 1 : 0;
            return sum;
        });
    }

    private static void addFields(Rows rows) {
        rows.add("field.instance", n -> {
            ObjectRows[] holders = {new ObjectRows(), new ObjectRows()};
            long sum = 0;
            for (int i = 0; i < n; i++) sum += holders[i & 1].plain++;
            return sum;
        });
        rows.add("field.reference", n -> {
            ObjectRows[] holders = {new ObjectRows(), new ObjectRows()};
            long sum = 0;
            for (int i = 0; i < n; i++) sum += (holders[i & 1].link = holders[0]) == holders[1].link ? 1 : 0;
            return sum;
        });
        rows.add("field.static", n -> {
            shared = 0;
            long sum = 0;
            for (int i = 0; i < n; i++) sum += shared++;
            return sum;
        });
        rows.add("field.volatile", n -> {
            ObjectRows holder = new ObjectRows();
            long sum = 0;
            for (int i = 0; i < n; i++) sum += holder.ordered++;
            return sum;
        });
        rows.add("field.varHandle.get", n -> {
            ObjectRows holder = new ObjectRows();
            long sum = 0;
            for (int i = 0; i < n; i++) {
                holder.plain = i;
                sum += (int) PLAIN.getAcquire(holder);
            }
            return sum;
        });
        rows.add("field.varHandle.cas", n -> {
            ObjectRows holder = new ObjectRows();
            long sum = 0;
            for (int i = 0; i < n; i++) sum += PLAIN.compareAndSet(holder, i, i + 1) ? 1 : 0;
            return sum;
        });
    }

    private static void addAllocation(Rows rows) {
        rows.add("new.object", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) {
                Rows.escaped = new ObjectRows();
                sum++;
            }
            return sum;
        });
        rows.add("new.identityHash", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) {
                Object object = new Object();
                sum += object.hashCode() == object.hashCode() ? 1 : 0;
            }
            return sum;
        });
        for (int size : Rows.SIZES) {
            rows.add("new.array." + size, n -> {
                long sum = 0;
                for (int i = 0; i < n; i++) sum += ((int[]) (Rows.escaped = new int[size])).length;
                return sum;
            });
        }
        rows.add("new.multiArray.4x4", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += ((int[][]) (Rows.escaped = new int[4][4]))[3].length;
            return sum;
        });
        rows.add("new.multiArray.16x16x16", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += ((byte[][][]) (Rows.escaped = new byte[16][16][16]))[3].length;
            return sum;
        });
    }
}
