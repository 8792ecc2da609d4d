/** Has compiled and interpreted frames on its stack when it halts. */
public final class Halts {
    public static void main(String[] args) {
        System.gc();
        for (int i = 0; i < 5000; i++) outer(i);
    }

    static void outer(int i) {
        inner(i);
    }

    static void inner(int i) {
        stop(i);
    }

    static void stop(int i) {
        if (i == 4999) Runtime.getRuntime().halt(0);
    }
}
