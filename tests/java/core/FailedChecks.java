/** A check that fails in an inlined method, which catches the exception, proves nothing to the caller. */
public class FailedChecks {
  static final int[] SHORT = new int[2];

  static int probe(int[] array) {
    try {
      return array[100];
    } catch (RuntimeException e) {
      return -1;
    }
  }

  static boolean throwsAfterProbing() {
    int[] array = SHORT;
    probe(array);
    try {
      return array[50] == Integer.MIN_VALUE;
    } catch (ArrayIndexOutOfBoundsException e) {
      return true;
    }
  }

  public static void main(String[] args) {
    int thrown = 0;
    for (int i = 0; i < 5000; i++)
      if (throwsAfterProbing()) thrown++;
    System.out.println("thrown " + thrown);
  }
}
