import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.FileReader;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.MessageFormat;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Properties;
import java.util.Random;
import java.util.Scanner;
import java.util.ServiceLoader;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A training run for the start-up image. What it uses of the JDK is loaded and translated in the image, but not
 * initialised, so unlike WarmUp it may use anything. Its argument is a folder to write in.
 */
public final class Tour {
    @Deprecated
    public static void main(String[] args) throws Exception {
        Class.forName("WarmUp");
        useFiles(Path.of(args[0], "tour.txt"));
        useThreads();
        System.out.printf("%-8s %,d %.2f%n", "text".toUpperCase(), 1_000_000, Math.random());
        System.out.println(MessageFormat.format("{0} {1}", "count", new Random().nextInt(10)));
        System.out.println(Duration.between(Instant.EPOCH, Instant.now()) + " " + LocalDate.of(2000, 1, 1));
        System.out.println(new Scanner(new ByteArrayInputStream("1 a".getBytes())).nextInt() + System.getenv("HOME"));
        System.out.println(Tour.class.getMethod("main", String[].class).getAnnotations().length);
        System.out.println(ServiceLoader.load(Runnable.class).findFirst());
        new IllegalStateException("example").printStackTrace(new PrintWriter(new StringWriter()));
        Tour.class.getResourceAsStream("Tour.class").close();
        System.exit(0);
    }

    private static void useFiles(Path file) throws Exception {
        Files.writeString(file, "key=value\n");
        try (BufferedReader reader = new BufferedReader(new FileReader(file.toFile()));
                Stream<String> lines = Files.lines(file);
                Stream<Path> siblings = Files.list(file.getParent())) {
            new Properties().load(reader);
            System.out.println(lines.count() + siblings.count() + Files.readAllLines(file).size());
        }
        System.out.println(Files.readString(file) + new File(file.toString()).delete());
    }

    private static void useThreads() throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(2);
        System.out.println(pool.submit(() -> 1).get() + CompletableFuture.supplyAsync(() -> 1, pool).join());
        pool.shutdown();
        System.out.println(IntStream.range(0, 100).parallel().sum());
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {}));
    }
}
