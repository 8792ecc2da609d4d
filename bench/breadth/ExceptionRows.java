import java.util.function.IntSupplier;

/** Throwing, and looking at the stack. */
final class ExceptionRows {
    private static final RuntimeException PREPARED = new IllegalStateException();
    private static final StackWalker WALKER = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);

    static void addTo(Rows rows) {
        for (int depth : new int[] {1, 32}) {
            rows.add("throw.prepared." + depth, n -> {
                long sum = 0;
                for (int i = 0; i < n; i++) {
                    sum += catching(depth, () -> { throw PREPARED; });
                }
                return sum;
            });
            rows.add("throw.new." + depth, n -> {
                long sum = 0;
                for (int i = 0; i < n; i++) {
                    sum += catching(depth, () -> { throw new IllegalStateException(); });
                }
                return sum;
            });
            rows.add("trace.fill." + depth, n -> {
                long sum = 0;
                for (int i = 0; i < n; i++) sum += below(depth, () -> (Rows.escaped = new Throwable()) != null ? 1 : 0);
                return sum;
            });
            rows.add("trace.elements." + depth, n -> {
                long sum = 0;
                for (int i = 0; i < n; i++) sum += below(depth, () -> new Throwable().getStackTrace().length);
                return sum;
            });
            rows.add("trace.walker." + depth, n -> {
                long sum = 0;
                for (int i = 0; i < n; i++) sum += below(depth, () -> WALKER.walk(frames -> frames.count()).intValue());
                return sum;
            });
        }
        int[] empty = {};
        Object[] nothing = {null};
        Object text = "text";
        rows.add("throw.vm.bounds", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += catching(1, () -> empty[0]);
            return sum;
        });
        rows.add("throw.vm.null", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += catching(1, () -> nothing[0].hashCode());
            return sum;
        });
        rows.add("throw.vm.cast", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += catching(1, () -> (Integer) text);
            return sum;
        });
        rows.add("trace.callerClass", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += below(1, () -> WALKER.getCallerClass() == ExceptionRows.class ? 1 : 0);
            return sum;
        });
    }

    private static int catching(int depth, IntSupplier action) {
        try {
            return below(depth, action);
        } catch (RuntimeException e) {
            return -depth;
        }
    }

    private static int below(int depth, IntSupplier action) {
        return 1 + (depth == 1 ? action.getAsInt() : below(depth - 1, action));
    }
}
