import java.io.File;

/** Behaves as the property "mode" says. */
public class Swept {
  public static void main(String[] arguments) throws Exception {
    switch (System.getProperty("mode", "")) {
      case "fail" -> throw new IllegalStateException("<script>");
      case "hang" -> {
        if (arguments.length > 0) new File(arguments[0]).createNewFile();
        Thread.sleep(Long.MAX_VALUE);
      }
      case "differ" -> System.out.println("another answer");
      default -> System.out.println("the answer");
    }
  }
}
