// Ill-typed code is refused with VerifyError before it runs, by both the stack-map verifier
// (version 61) and type inference (version 49); the legal look-alikes are accepted.

public class VerifierRejects {
  static String link(Asm... classes) {
    try {
      Class.forName(classes[0].name, true, new Space(classes));
      return "accepted";
    } catch (Throwable t) {
      return t.getClass().getSimpleName();
    }
  }

  static void check(String label, String method, String code) {
    String result = "";
    for (int version : new int[] {61, 49})
      result += version + " "
          + link(new Asm(version, "Bad")
                     .limits(3, 3)
                     .field(0, "x:I")
                     .method(method.startsWith("<") ? Asm.PUBLIC : Asm.ENTRY, method, code))
          + " ";
    print(label, result.trim());
  }

  public static void main(String[] args) throws Throwable {
    String v = "f:()V", init = "<init>:()V", superCall = "aload_0 invokespecial java/lang/Object.<init>:()V ";
    check("control", v, "iconst_1 pop return");
    check("underflow", v, "pop return");
    check("overflow", v, "lconst_0 lconst_0 return");
    check("falls off the end", v, "nop");
    check("int as reference", "f:()Ljava/lang/Object;", "iconst_1 areturn");
    check("float as int", "f:(F)I", "iload_0 ireturn");
    check("wrong return", "f:()J", "iconst_0 ireturn");
    check("unset local", v, "iload_1 pop return");
    check("local out of range", v, "lconst_0 lstore_2 return");
    check("half a long", v, "lconst_0 pop pop return");
    check("swap of a long", v, "lconst_0 swap return");
    check("broken long local", v, "lconst_0 lstore_0 iconst_0 istore_1 lload_0 return");
    check("ldc of a long", v, "ldc 1L return");
    check("unknown opcode", v, ".byte 240 return");
    check("wrong class", "f:(Ljava/lang/Object;)I",
        "aload_0 invokevirtual java/lang/String.length:()I ireturn");
    check("any object as an interface", "f:(Ljava/lang/Object;)Ljava/lang/Runnable;", "aload_0 areturn");
    check("wrong array", "f:([I)I", "aload_0 iconst_0 baload ireturn");
    check("boolean array", "f:([Z)I", "aload_0 iconst_0 baload ireturn");
    check("length of an object", "f:(Ljava/lang/Object;)I", "aload_0 arraylength ireturn");
    check("throws a string", v, "ldc 's athrow");
    check("protected on another class", "f:(Ljava/lang/Object;)V",
        "aload_0 invokevirtual java/lang/Object.clone:()Ljava/lang/Object; return");
    check("interface argument count", "f:(Ljava/lang/Runnable;)V",
        "aload_0 invokeinterface java/lang/Runnable.run:()V 2 return");
    check("too many dimensions", v, "iconst_1 iconst_1 multianewarray [I 2 return");
    check("unconstructed use", "f:()Ljava/lang/Object;", "new java/lang/Object areturn");
    check("constructed twice", v,
        "new java/lang/Object dup invokespecial java/lang/Object.<init>:()V invokespecial java/lang/Object.<init>:()V return");
    check("other class's constructor", v,
        "new java/lang/String invokespecial java/lang/Object.<init>:()V return");
    check("no super call", init, "return");
    check("own field stored early", init, "aload_0 iconst_1 putfield Bad.x:I " + superCall + "return");
    check("own field read early", init, "aload_0 getfield Bad.x:I pop " + superCall + "return");
    check("into an instruction", v, "goto inside .byte 17 inside: .frame | nop nop return");
    check("no frame at target", v, "goto end end: return");
    check("frame disagrees", "f:(I)V", "goto end end: .frame F| return");
    check("depths differ", "f:(I)V", "iload_0 ifeq end iconst_1 end: .frame I| return");
    check("dead code without frame", v, "return nop return");
    check("handler for a string", v,
        "a: nop b: return c: .frame |java/lang/String return .catch a b c java/lang/String");
    check("unsorted switch", v, "iconst_0 lookupswitch end 2=end,1=end end: .frame | return");
    check("subroutine", v, "jsr sub return sub: astore_0 ret 0");
    check("ret of an int", v, "iconst_0 istore_0 ret 0");
    print("version 50 falls back to inference",
        link(new Asm(50, "Bad").method(Asm.ENTRY, v, "goto end end: return")));
    Asm bad = new Asm(61, "Bad").method(Asm.ENTRY, v, "pop return");
    print("bad superclass", link(new Asm(61, Asm.CLASS, "Child", "Bad"), bad));
    Space space = new Space(bad);
    probe("loading alone does not verify", () -> space.loadClass("Bad"));
    probe("first use", () -> space.call("Bad", "f"));
    try {
      space.call("Bad", "f");
    } catch (LinkageError e) {
      print("second use", "still refused");
    }
  }

  static void probe(String label, Probe body) {
    try {
      print(label, body.run());
    } catch (Throwable t) {
      print(label, t.getClass().getName());
    }
  }

  interface Probe {
    Object run() throws Throwable;
  }

  static void print(String label, Object value) { System.out.println(label + ": " + value); }
}
