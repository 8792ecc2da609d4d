import java.nio.file.Files;
import java.nio.file.Path;

/** Prints one fact about the VM that runs it. */
public class Report {
  public static void main(String[] args) throws Exception {
    switch (args[0]) {
      case "property" -> System.out.println(System.getProperty(args[1]));
      case "assertions" -> printAssertionStatus();
      case "mapped-vms" -> printMappedVms();
      case "child" -> printNameOfChildVm();
      default -> throw new IllegalArgumentException(args[0]);
    }
  }

  private static void printAssertionStatus() {
    System.out.println(Report.class.desiredAssertionStatus() + " " + String.class.desiredAssertionStatus());
    // From here on, the loader answers from its own copy of the directives.
    Report.class.getClassLoader().setClassAssertionStatus("Other", true);
    System.out.println(Report.class.desiredAssertionStatus());
  }

  private static void printMappedVms() throws Exception {
    Files.readAllLines(Path.of("/proc/self/maps")).stream()
        .filter(line -> line.endsWith("/libjvm.so"))
        .map(line -> line.substring(line.indexOf('/')))
        .distinct()
        .forEach(System.out::println);
  }

  private static void printNameOfChildVm() throws Exception {
    new ProcessBuilder(System.getProperty("java.home") + "/bin/java", "-server", "-cp",
        System.getProperty("java.class.path"), "Report", "property", "java.vm.name").inheritIO().start().waitFor();
  }
}
