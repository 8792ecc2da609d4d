import java.io.FileInputStream;
import java.util.ArrayList;
import java.util.zip.Adler32;

/** Does what its first argument says, to show how it was started. */
public class Probe {
  public static void main(String[] args) throws Exception {
    switch (args[0]) {
      case "property" -> System.out.println(System.getProperty(args[1]));
      case "assertions" -> System.out.println(Probe.class.desiredAssertionStatus());
      case "exit" -> System.exit(Integer.parseInt(args[1]));
      case "throw" -> throw new IllegalStateException("uncaught");
      case "allocate" -> System.out.println(new long[1 << 28].length);
      case "open" -> open(Integer.parseInt(args[1]));
      case "zlib" -> checksum();
      case "fork" -> fork();
      default -> throw new IllegalArgumentException(args[0]);
    }
  }

  static void open(int count) throws Exception {
    var files = new ArrayList<FileInputStream>();
    while (files.size() < count) files.add(new FileInputStream("/dev/null"));
    System.out.println(files.size());
  }

  static void checksum() {
    var checksum = new Adler32();
    checksum.update("123456789".getBytes());
    System.out.println(Long.toHexString(checksum.getValue()));
  }

  static void fork() throws Exception {
    String java = System.getProperty("java.home") + "/bin/java";
    var child = new ProcessBuilder(java, "Probe", "property", "java.vm.vendor");
    System.exit(child.inheritIO().start().waitFor());
  }
}
