import java.lang.ref.Cleaner;
import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;

/** One thread, whose output depends on hashes and on when the collector and the reference threads run. */
public final class Repeatable {
    private static int cleaned;
    private static int finalized;

    private static final class Finalizable {
        @Override
        @SuppressWarnings("deprecation")
        protected void finalize() {
            finalized += new StringBuilder("x").length();
        }
    }

    public static void main(String[] args) {
        Cleaner cleaner = Cleaner.create();
        Map<Object, int[]> weak = new WeakHashMap<>();
        Map<Object, Integer> byIdentity = new HashMap<>();
        List<SoftReference<byte[]>> soft = new ArrayList<>();
        System.out.println(Set.of("a", "b", "c", "d", "e", "f", "g"));
        for (int i = 0; i < 60_000; i++) {
            weak.put(new Object(), new int[i % 400]);
            if (i % 10 == 0) byIdentity.put(new Object(), i);
            if (i % 50 == 0) cleaner.register(new Finalizable(), () -> cleaned += ("" + cleaned).length());
            if (i % 100 == 0) soft.add(new SoftReference<>(new byte[20_000]));
            if (i % 25_000 == 0) System.gc();
            if (i % 5000 == 0) {
                System.out.println(weak.size() + " " + cleaned + " " + finalized + " " + new Object().hashCode()
                        + " " + byIdentity.values().iterator().next());
            }
        }
        System.out.println(cleaned > 0 && finalized > 0 ? "references were processed" : "none processed");
    }
}
