/** Prints the root cause of the failure to initialise a class. */
public class Unsupported {
  public static void main(String[] args) throws Exception {
    try {
      Class.forName(args[0]);
    } catch (ExceptionInInitializerError e) {
      System.out.println(e.getCause());
    }
  }
}
