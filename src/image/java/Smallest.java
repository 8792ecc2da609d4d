/** The training runs that use only what every program does, and with an argument, formatting. */
public final class Smallest {
    public static void main(String[] args) {
        System.out.println(args.length);
        if (args.length > 0) System.out.printf("%s %,d %.2f%n", args[0], 1000, 0.5);
    }
}
