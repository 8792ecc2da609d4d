// Each IncompatibleClassChangeError subclass and the other linkage errors arise only when the
// instruction runs, and again each time, in cold and in compiled code.

import java.util.function.IntConsumer;

public class LinkageFailures {
  static final String OBJECT = "java/lang/Object";

  static Asm[] world(Asm user) {
    return new Asm[] {user,
        new Asm(61, "lib/Lib")
            .constructor()
            .field(Asm.PUBLIC, "own:I")
            .field(Asm.ENTRY, "shared:I")
            .field(Asm.PRIVATE | Asm.STATIC, "secret:I")
            .field(Asm.ENTRY | Asm.FINAL, "fixed:I")
            .method(Asm.PUBLIC, "virtual:()V", "return")
            .method(Asm.ENTRY, "static:()V", "return")
            .method(Asm.PROTECTED | Asm.STATIC, "guarded:()V", "return")
            .method(Asm.PUBLIC | Asm.FINAL, "last:()V", "return")
            .method(Asm.ENTRY | 0x100, "native:()V"),
        new Asm(61, 0x20, "lib/Inner", OBJECT),
        new Asm(61, Asm.INTERFACE, "Face", OBJECT).method(Asm.PUBLIC | Asm.ABSTRACT, "m:()V"),
        new Asm(61, Asm.CLASS | Asm.ABSTRACT, "Half", OBJECT, "Face").constructor(),
        new Asm(61, Asm.CLASS, "Lacking", "Half").constructor(),
        new Asm(61, Asm.CLASS, "Shy", OBJECT, "Face").constructor().method(0, "m:()V", "return"),
        new Asm(61, Asm.CLASS, "Egg", "Hen"), new Asm(61, Asm.CLASS, "Hen", "Egg")};
  }

  static String make(String type) { return "new " + type + " dup invokespecial " + type + ".<init>:()V "; }

  static String attempt(IntConsumer user) {
    try {
      user.accept(1);
      return "ran";
    } catch (Throwable t) {
      return t.getClass().getSimpleName();
    }
  }

  static void run(String label, String code) throws Exception {
    Asm asm =
        new Asm(61, Asm.CLASS, "User", OBJECT, "java/util/function/IntConsumer")
            .constructor()
            .method(Asm.PUBLIC, "accept:(I)V", "iload_1 ifne go return go: .frame User,I|", code, "return");
    IntConsumer cold = (IntConsumer) new Space(world(asm)).loadClass("User").getConstructor().newInstance(),
                hot = (IntConsumer) new Space(world(asm)).loadClass("User").getConstructor().newInstance();
    for (int i = 0; i < 25000; i++) hot.accept(0);
    print(label, attempt(cold) + " " + attempt(cold) + " " + attempt(hot));
  }

  static void declare(String label, Asm asm) {
    probe(label, () -> Class.forName(asm.name, true, new Space(world(asm))));
  }

  public static void main(String[] args) throws Throwable {
    String lib = make("lib/Lib");
    run("control", lib + "invokevirtual lib/Lib.virtual:()V");
    run("missing class", "new Absent");
    run("missing element class", "iconst_0 anewarray Absent");
    run("null against a missing class", "aconst_null checkcast Absent instanceof Absent");
    run("missing field", "getstatic lib/Lib.none:I");
    run("field of another type", "getstatic lib/Lib.shared:J");
    run("missing method", "invokestatic lib/Lib.static:()I");
    run("missing method on null", "aconst_null invokevirtual lib/Lib.none:()V");
    run("missing constructor", "new lib/Lib iconst_0 invokespecial lib/Lib.<init>:(I)V");
    run("getstatic of instance field", "getstatic lib/Lib.own:I");
    run("getfield of static field", lib + "getfield lib/Lib.shared:I");
    run("invokestatic of instance method", "invokestatic lib/Lib.virtual:()V");
    run("invokevirtual of static method", lib + "invokevirtual lib/Lib.static:()V");
    run("invokevirtual on interface", "aconst_null invokevirtual Face.m:()V");
    run("invokeinterface on class", lib + "invokeinterface lib/Lib.virtual:()V 1");
    run("receiver lacks the interface", lib + "invokeinterface Face.m:()V 1");
    run("private field", "getstatic lib/Lib.secret:I");
    run("final field", "iconst_1 putstatic lib/Lib.fixed:I");
    run("protected method", "invokestatic lib/Lib.guarded:()V");
    run("package class", "ldc class=[Llib/Inner;");
    run("unexported class", "invokestatic jdk/internal/misc/VM.isBooted:()Z");
    run("implementation not public", make("Shy") + "invokeinterface Face.m:()V 1");
    run("new abstract", "new Half");
    run("new interface", "new Face");
    run("unimplemented, by interface", make("Lacking") + "invokeinterface Face.m:()V 1");
    run("unimplemented, by class", make("Lacking") + "invokevirtual Half.m:()V");
    run("unbound native", "invokestatic lib/Lib.native:()V");
    run("circular", "new Egg");
    declare("extends interface", new Asm(61, Asm.CLASS, "Sub", "Face"));
    declare("implements class", new Asm(61, Asm.CLASS, "Sub", OBJECT, "Half"));
    declare("extends final", new Asm(61, Asm.CLASS, "Sub", "java/lang/String"));
    declare("extends package class", new Asm(61, Asm.CLASS, "Sub", "lib/Inner"));
    declare("extends missing", new Asm(61, Asm.CLASS, "Sub", "Absent"));
    declare("implements sealed", new Asm(61, Asm.CLASS, "Sub", OBJECT, "java/lang/constant/ConstantDesc"));
    declare(
        "overrides final", new Asm(61, Asm.CLASS, "Sub", "lib/Lib").method(Asm.PUBLIC, "last:()V", "return"));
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
