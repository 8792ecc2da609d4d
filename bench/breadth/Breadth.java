import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Has one process of each VM time each row in turn, and prints the table. It runs on HotSpot. */
public final class Breadth {
    private record Timing(double nanos, long checksum) {}

    /** A running {@link Stopwatch}. */
    private static final class Vm {
        private final BufferedReader answers;
        private final PrintStream requests;

        Vm(List<String> launcher, int millis) throws IOException {
            List<String> command = new ArrayList<>(launcher);
            command.addAll(List.of("-cp", System.getProperty("java.class.path"),
                    "-Djava.library.path=" + System.getProperty("java.library.path"), "Stopwatch", "" + millis));
            Process process = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
            answers = process.inputReader();
            requests = new PrintStream(process.getOutputStream(), true);
        }

        Timing time(String row) throws IOException {
            requests.println(row);
            String answer = answers.readLine();
            if (answer == null) throw new IOException("A VM ended during " + row);
            String[] words = answer.split(" ");
            return new Timing(Double.parseDouble(words[0]), Long.parseLong(words[1]));
        }
    }

    public static void main(String[] args) throws IOException {
        List<String> launcher = new ArrayList<>(List.of(args[0]));
        int millis = 100;
        Pattern filter = Pattern.compile("");
        for (String argument : List.of(args).subList(1, args.length)) {
            if (argument.startsWith("--millis=")) millis = Integer.parseInt(argument.split("=")[1]);
            else if (argument.startsWith("-")) launcher.add(argument);
            else filter = Pattern.compile(argument);
        }
        List<String> rows = Rows.all().names().stream().filter(filter.asPredicate()).toList();
        if (rows.isEmpty()) throw new IllegalArgumentException("No row matches " + filter);

        String java = System.getProperty("java.home") + "/bin/java";
        Vm hotSpot = new Vm(List.of(java, "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"), millis);
        System.exit(compare(rows, new Vm(launcher, millis), hotSpot) ? 0 : 1);
    }

    /** Returns whether all checksums agree. */
    private static boolean compare(List<String> rows, Vm cortado, Vm hotSpot) throws IOException {
        System.out.printf("%-30s %12s %12s %8s%n", "ns per operation", "Cortado", "HotSpot C1", "Speed");
        boolean allAgree = true;
        double sumOfLogs = 0;
        int underHalf = 0;
        for (String row : rows) {
            Timing ours = cortado.time(row);
            Timing theirs = hotSpot.time(row);
            double speed = theirs.nanos / ours.nanos;
            boolean agree = ours.checksum == theirs.checksum;
            System.out.printf("%-30s %12.2f %12.2f %7.2fx%s%n", row, ours.nanos, theirs.nanos, speed,
                    agree ? "" : "  CHECKSUMS DIFFER");
            allAgree &= agree;
            sumOfLogs += Math.log(speed);
            if (speed < 0.5) underHalf++;
        }
        System.out.printf("%d rows, geometric mean %.2fx, %d under 0.5x%n", rows.size(),
                Math.exp(sumOfLogs / rows.size()), underHalf);
        return allAgree;
    }
}
