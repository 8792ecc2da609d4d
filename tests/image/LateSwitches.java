import java.util.Arrays;

/** Sets switches of the library before their first use, and shows that they have effect. */
public final class LateSwitches {
    private static boolean isLegacy;

    public static void main(String[] args) throws Exception {
        System.setProperty("java.util.Arrays.useLegacyMergeSort", "true");
        System.setProperty("sun.reflect.noInflation", "true");
        Arrays.sort(new String[] {"b", "a"}, (a, b) -> {
            isLegacy = isBelow("legacyMergeSort");
            return a.compareTo(b);
        });
        Object isGenerated = LateSwitches.class.getMethod("isBelow", String.class).invoke(null, "invoke0");
        System.out.println("legacy sort: " + isLegacy + ", generated accessor: " + !(Boolean) isGenerated);
    }

    public static boolean isBelow(String method) {
        for (StackTraceElement frame : new Throwable().getStackTrace()) {
            if (frame.getMethodName().equals(method)) return true;
        }
        return false;
    }
}
