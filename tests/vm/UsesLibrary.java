/** Loads the library that its argument names, and calls into it. */
public class UsesLibrary {
  static native boolean saw_own_class();
  static native int size(long value);
  static native int size(int[] values);

  public static void main(String[] args) {
    System.load(args[0]);
    System.out.println(saw_own_class() + " " + size(1) + " " + size(new int[3]));
  }
}
