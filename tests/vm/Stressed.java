/** Gives each stress switch something to act on. */
public final class Stressed {
    static volatile Object kept;

    public static void main(String[] args) {
        long sum = 0;
        for (int i = 0; i < 3; i++) sum += twoTurns(i);
        for (int i = 0; i < 100_000; i++) sum += Integer.bitCount(i);
        for (int i = 0; i < 1000; i++) kept = new int[4];
        System.out.println(sum);
    }

    static int twoTurns(int n) {
        for (int i = 0; i < 2; i++) n += i;
        return n;
    }
}
