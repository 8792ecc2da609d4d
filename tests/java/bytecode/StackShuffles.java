// Every form of dup, pop and swap over mixed value kinds, wide loads, stores and iinc, and
// operands left on the stack across a collection.

import java.util.function.IntToLongFunction;

public class StackShuffles {
  static final String TYPES = "IJFDA";

  /** Pushes one value per letter, applies the instruction, and folds the results from the top. */
  static String body(String before, String op, String after) {
    StringBuilder code = new StringBuilder();
    for (int i = 0; i < before.length(); i++) {
      code.append("iload_0 bipush ")
          .append(i * 10 + 1)
          .append(" iadd ")
          .append(new String[] {"", "i2l ldc2_w 4294967297L lmul ", "i2f ", "i2d ",
              "invokestatic java/lang/Integer.toString:(I)Ljava/lang/String; "}[TYPES.indexOf(
              before.charAt(i))]);
    }
    code.append(op).append(" iload_0 invokestatic StackShuffles.maybeCollect:(I)V lconst_0 lstore_1 ");
    for (int i = after.length() - 1; i >= 0; i--)
      code
          .append(new String[] {"i2l ", "", "f2l ", "d2l ",
              "invokestatic java/lang/Long.parseLong:(Ljava/lang/String;)J "}[TYPES.indexOf(after.charAt(i))])
          .append("lload_1 ldc2_w 1000L lmul ladd lstore_1 ");
    return code + "lload_1 lreturn";
  }

  public static void maybeCollect(int i) {
    if (i == 19999) System.gc();
  }

  static void run(String label, Asm asm, String code) throws Exception {
    asm.constructor()
        .method(Asm.ENTRY, "f:(I)J", code)
        .method(Asm.PUBLIC, "applyAsLong:(I)J", "iload_1 invokestatic Shuffle.f:(I)J lreturn");
    IntToLongFunction f =
        (IntToLongFunction) new Space(asm).loadClass("Shuffle").getConstructor().newInstance();
    long cold = f.applyAsLong(0), h = 0;
    for (int i = 0; i < 21000; i++) h = mix(h, f.applyAsLong(i));
    print(label, cold + " " + h);
  }

  static Asm fresh() {
    return new Asm(61, Asm.CLASS, "Shuffle", "java/lang/Object", "java/util/function/IntToLongFunction")
        .limits(16, 4);
  }

  public static void main(String[] args) throws Throwable {
    String[] forms = {"AF pop A", "IAF pop2 I", "AD pop2 A", "A dup AA", "IA dup_x1 AIA", "FIA dup_x2 AFIA",
        "JA dup_x2 AJA", "AF dup2 AFAF", "D dup2 DD", "AIF dup2_x1 IFAIF", "AJ dup2_x1 JAJ",
        "AIFA dup2_x2 FAAIFA", "AFD dup2_x2 DAFD", "JIA dup2_x2 IAJIA", "DJ dup2_x2 JDJ", "AI swap IA",
        "FA swap AF"};
    for (String form : forms) {
      String[] p = form.split(" ");
      run(form, fresh(), body(p[0], p[1], p[2]));
    }
    run("wide", fresh().limits(16, 1000),
        body("IJFDA",
            "wide astore 999 wide dstore 255 wide fstore 300 wide lstore 997 wide istore 257 wide iinc 257 -32768 wide iinc 257 300 wide aload 999 wide iload 257 wide lload 997 wide dload 255 wide fload 300",
            "AIJDF"));
    run("old value under iinc", fresh(),
        body("", "iload_0 iinc 0 -128 iload_0 iconst_5 istore_0 iload_0", "III"));
    run("long overwrites reference slots", fresh(),
        body("JAA", "astore_2 astore_3 lstore_2 nop lload_2 ldc_w 70000", "JI"));
  }

  static void print(String label, Object value) { System.out.println(label + ": " + value); }

  static long mix(long hash, long value) {
    hash = (hash ^ value) * 0x2545F4914F6CDD1DL + 1;
    return hash ^ (hash >>> 29);
  }
}
