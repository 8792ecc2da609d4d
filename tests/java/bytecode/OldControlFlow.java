// Control flow javac never writes: jsr/ret, irreducible loops, far jumps, loops with operands
// on the stack, backward handlers and switches at every alignment.

import java.util.function.IntUnaryOperator;

public class OldControlFlow {
  static void run(String label, String... code) throws Exception {
    Asm asm = new Asm(49, Asm.CLASS, "Flow", "java/lang/Object", "java/util/function/IntUnaryOperator")
                  .limits(8, 400)
                  .constructor()
                  .method(Asm.PUBLIC, "applyAsInt:(I)I", code);
    IntUnaryOperator f = (IntUnaryOperator) new Space(asm).loadClass("Flow").getConstructor().newInstance();
    int once = f.applyAsInt(120001);
    long h = 0;
    for (int i = 0; i < 21000; i++) h = mix(h, f.applyAsInt(i % 11));
    print(label, f.applyAsInt(0) + " " + f.applyAsInt(1) + " " + once + " " + h);
  }

  public static void maybeCollect(int i) {
    if (i > 100000) System.gc();
  }

  public static void main(String[] args) throws Throwable {
    run("subroutine from two sites", "jsr triple iinc 1 2 jsr_w triple iload_1 ireturn",
        "triple: astore_2 iload_1 iconst_3 imul istore_1 ret 2");
    run("nested subroutines, wide ret", "jsr outer jsr outer iload_1 ireturn",
        "outer: wide astore 300 jsr inner iinc 1 1 jsr inner wide ret 300",
        "inner: astore_3 iload_1 dup iadd istore_1 ret 3");
    run("slot is int for one caller, reference for another",
        "iload_1 istore_3 jsr sub iload_3 invokestatic java/lang/Integer.toString:(I)Ljava/lang/String; astore_3",
        "jsr sub aload_3 invokevirtual java/lang/String.hashCode:()I ireturn",
        "sub: astore_2 iload_1 invokestatic OldControlFlow.maybeCollect:(I)V ret 2");
    run("finally as a subroutine", "from: bipush 100 iload_1 idiv istore_3 to: jsr sub iload_3 ireturn",
        "handler: pop jsr sub iload_1 ireturn",
        "sub: astore_2 iinc 1 -7 iload_1 ifeq leave ret 2 leave: bipush 77 ireturn",
        ".catch from to handler any");
    run("subroutine in a long loop",
        "iconst_0 istore_3 loop: jsr step iinc 1 -1 iload_1 ifgt loop iload_3 ireturn",
        "step: astore_2 iload_3 bipush 31 imul iload_1 ixor istore_3 ret 2");
    run("irreducible loop", "iconst_1 istore_2 iload_1 iconst_1 iand ifne second",
        "first: iload_2 iconst_3 imul istore_2 iinc 1 -1 iload_1 ifle done",
        "second: iload_2 iload_1 iadd istore_2 iinc 1 -1 iload_1 ifgt first", "done: iload_2 ireturn");
    run("operands live around a loop", "ldc 'kept ldc2_w 3L",
        "loop: iload_1 i2l ladd iinc 1 -1 iload_1 ifgt loop",
        "l2i swap invokevirtual java/lang/String.length:()I imul ireturn");
    run("far jumps", "goto_w end back: iinc 1 5 iload_1 ireturn end: iload_1 ifeq back", "goto_w far",
        ".nops 33000", "far: iinc 1 9 goto_w back");
    run("handler before its range", "iload_1 iconst_3 irem istore_1 iconst_0 istore_2 goto from",
        "handler: pop iinc 2 10 iinc 1 1",
        "from: lconst_1 iload_2 iconst_1 iload_1 iconst_2 idiv idiv iadd to: ireturn",
        ".catch from to handler java/lang/ArithmeticException");
    for (int pad = 0; pad < 4; pad++)
      run("switches after " + pad + " nops", "nop ".repeat(pad),
          "again: iload_1 tableswitch other -1=low,0=low,1=next",
          "next: iinc 1 6 goto again low: iconst_m1 ireturn",
          "other: iload_1 lookupswitch low -5=next,7=seven,120001=seven", "seven: iload_1 ireturn");
  }

  static void print(String label, Object value) { System.out.println(label + ": " + value); }

  static long mix(long hash, long value) {
    hash = (hash ^ value) * 0x2545F4914F6CDD1DL + 1;
    return hash ^ (hash >>> 29);
  }
}
