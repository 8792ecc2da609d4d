import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;

/**
 * Writes one class file. Code is blank-separated words: mnemonics with their operands, "label:", ".catch
 * from to handler type", ".frame locals|stack", ".byte n" and ".nops n". Members are written
 * Owner.name:descriptor.
 */
final class Asm {
  static final int PUBLIC = 1, PRIVATE = 2, PROTECTED = 4, STATIC = 8, FINAL = 0x10, ABSTRACT = 0x400,
                   CLASS = 0x21, INTERFACE = 0x601, ENTRY = PUBLIC | STATIC;
  static final List<String> OPS = new ArrayList<>();

  static void ops(String words) { OPS.addAll(Arrays.asList(words.split(" "))); }

  static void typed(String types, String words) {
    for (String word : words.split(" "))
      for (char type : types.toCharArray()) OPS.add(type + word);
  }

  static {
    ops("nop aconst_null iconst_m1 iconst_0 iconst_1 iconst_2 iconst_3 iconst_4 iconst_5");
    ops("lconst_0 lconst_1 fconst_0 fconst_1 fconst_2 dconst_0 dconst_1");
    ops("bipush sipush ldc ldc_w ldc2_w");
    for (String op : new String[] {"load", "store"}) {
      typed("ilfda", op);
      for (char type : "ilfda".toCharArray())
        for (int i = 0; i < 4; i++) OPS.add(type + op + "_" + i);
      typed("ilfdabcs", "a" + op);
    }
    ops("pop pop2 dup dup_x1 dup_x2 dup2 dup2_x1 dup2_x2 swap");
    typed("ilfd", "add sub mul div rem neg");
    typed("il", "shl shr ushr and or xor");
    ops("iinc i2l i2f i2d l2i l2f l2d f2i f2l f2d d2i d2l d2f i2b i2c i2s");
    ops("lcmp fcmpl fcmpg dcmpl dcmpg ifeq ifne iflt ifge ifgt ifle");
    ops("if_icmpeq if_icmpne if_icmplt if_icmpge if_icmpgt if_icmple if_acmpeq if_acmpne");
    ops("goto jsr ret tableswitch lookupswitch");
    typed("ilfda", "return");
    ops("return getstatic putstatic getfield putfield invokevirtual invokespecial");
    ops("invokestatic invokeinterface invokedynamic new newarray anewarray arraylength");
    ops("athrow checkcast instanceof monitorenter monitorexit wide multianewarray");
    ops("ifnull ifnonnull goto_w jsr_w");
  }

  static final class Buf extends ByteArrayOutputStream {
    int items;

    Buf u1(int v) {
      write(v);
      return this;
    }

    Buf u2(int v) { return u1(v >> 8).u1(v); }

    Buf u4(int v) { return u2(v >> 16).u2(v); }

    Buf u8(long v) { return u4((int) (v >> 32)).u4((int) v); }

    Buf add(Buf other) {
      writeBytes(other.toByteArray());
      return this;
    }

    Buf item() {
      items++;
      return this;
    }

    Buf table(Buf other) { return u2(other.items).add(other); }
  }

  final String name, parent;
  final int version, access;
  final Buf pool = new Buf(), interfaces = new Buf(), fields = new Buf(), methods = new Buf(),
            bootstraps = new Buf();
  final Map<String, Integer> known = new HashMap<>();
  int slots = 1, maxStack = 12, maxLocals = 12;

  Asm(int version, String name) { this(version, CLASS, name, "java/lang/Object"); }

  Asm(int version, int access, String name, String parent, String... implemented) {
    this.version = version;
    this.access = access;
    this.name = name;
    this.parent = parent;
    for (String i : implemented) interfaces.item().u2(type(i));
  }

  int entry(Buf body) {
    String key = body.toString(StandardCharsets.ISO_8859_1);
    if (!known.containsKey(key)) {
      known.put(key, slots);
      slots += key.charAt(0) == 5 || key.charAt(0) == 6 ? 2 : 1;
      pool.add(body);
    }
    return known.get(key);
  }

  static Buf tag(int tag) { return new Buf().u1(tag); }

  int utf(String text) {
    Buf b = tag(1).u2(text.length());
    for (char c : text.toCharArray()) b.u1(c);
    return entry(b);
  }

  int type(String className) { return entry(tag(7).u2(utf(className))); }

  int nameAndType(String text) {
    String[] parts = text.split(":");
    return entry(tag(12).u2(utf(parts[0])).u2(utf(parts[1])));
  }

  int member(int tag, String text) {
    if (text.startsWith("itf:")) return member(11, text.substring(4));
    int dot = text.indexOf('.');
    return entry(tag(tag).u2(type(text.substring(0, dot))).u2(nameAndType(text.substring(dot + 1))));
  }

  /** 1, 1L, 1F, 1D, 'text, #poolIndex, class=Name, type=descriptor or handleKIND=member. */
  int constant(String text) {
    String value = text.substring(text.indexOf('=') + 1), number = text.substring(0, text.length() - 1);
    if (text.startsWith("#")) return Integer.parseInt(text.substring(1));
    if (text.startsWith("'")) return entry(tag(8).u2(utf(text.substring(1))));
    if (text.startsWith("class=")) return type(value);
    if (text.startsWith("type=")) return entry(tag(16).u2(utf(value)));
    if (text.startsWith("handle")) {
      int kind = text.charAt(6) - '0';
      return entry(tag(15).u1(kind).u2(member(kind < 5 ? 9 : kind == 9 ? 11 : 10, value)));
    }
    if (text.endsWith("L")) return entry(tag(5).u8(Long.parseLong(number)));
    if (text.endsWith("D")) return entry(tag(6).u8(Double.doubleToLongBits(Double.parseDouble(number))));
    if (text.endsWith("F")) return entry(tag(4).u4(Float.floatToIntBits(Float.parseFloat(number))));
    return entry(tag(3).u4(Integer.parseInt(text)));
  }

  /** A dynamic constant (tag 17) or call site (tag 18), as an operand word. */
  String dynamic(int tag, String nameAndType, String bootstrap, String... arguments) {
    bootstraps.item().u2(constant("handle6=" + bootstrap)).u2(arguments.length);
    for (String a : arguments) bootstraps.u2(constant(a));
    return "#" + entry(tag(tag).u2(bootstraps.items - 1).u2(nameAndType(nameAndType)));
  }

  Buf attribute(String kind, Buf body) { return new Buf().u2(utf(kind)).u4(body.size()).add(body); }

  Buf declare(Buf table, int flags, String nameAndType) {
    String[] parts = nameAndType.split(":");
    return table.item().u2(flags).u2(utf(parts[0])).u2(utf(parts[1]));
  }

  Asm field(int flags, String nameAndType) {
    declare(fields, flags, nameAndType).u2(0);
    return this;
  }

  Asm limits(int stack, int locals) {
    maxStack = stack;
    maxLocals = locals;
    return this;
  }

  Asm constructor() {
    return method(PUBLIC, "<init>:()V", "aload_0 invokespecial " + parent + ".<init>:()V return");
  }

  Asm method(int flags, String nameAndType, String... code) {
    declare(methods, flags, nameAndType).u2(code.length == 0 ? 0 : 1);
    if (code.length == 0) return this;
    String[] words = String.join(" ", code).trim().split(" +");
    Map<String, Integer> labels = new HashMap<>();
    assemble(words, labels); // the first pass only places the labels
    methods.add(attribute("Code", assemble(words, labels)));
    return this;
  }

  Buf assemble(String[] w, Map<String, Integer> labels) {
    Buf code = new Buf(), handlers = new Buf(), frames = new Buf();
    ToIntFunction<String> at = label -> labels.getOrDefault(label, 0);
    int lastFrame = -1;
    boolean wide = false;
    for (int i = 0; i < w.length; i++) {
      String word = w[i];
      int pc = code.size(), op = OPS.indexOf(word);
      if (word.endsWith(":")) {
        labels.put(word.substring(0, word.length() - 1), pc);
      } else if (word.equals(".byte")) {
        code.u1(Integer.parseInt(w[++i]));
      } else if (word.equals(".nops")) {
        code.writeBytes(new byte[Integer.parseInt(w[++i])]);
      } else if (word.equals(".catch")) {
        handlers.item().u2(at.applyAsInt(w[++i])).u2(at.applyAsInt(w[++i])).u2(at.applyAsInt(w[++i]));
        handlers.u2(w[++i].equals("any") ? 0 : type(w[i]));
      } else if (word.equals(".frame")) {
        frames.item().u1(255).u2(pc - lastFrame - 1);
        lastFrame = pc;
        for (String half : w[++i].split("\\|", -1)) {
          Buf types = new Buf();
          for (String t : half.isEmpty() ? new String[0] : half.split(",")) {
            if (t.length() == 1)
              types.item().u1("TIFDJNU".indexOf(t));
            else if (t.startsWith("@"))
              types.item().u1(8).u2(at.applyAsInt(t.substring(1)));
            else
              types.item().u1(7).u2(type(t));
          }
          frames.table(types);
        }
      } else if (op < 0) {
        throw new IllegalArgumentException(word);
      } else {
        code.u1(op);
        if (word.matches("[ilfda](load|store)|ret|iinc|[bs]ipush|newarray")) {
          for (int n = word.equals("iinc") ? 2 : 1; n > 0; n--) {
            int value = Integer.parseInt(w[++i]);
            if (wide || word.equals("sipush"))
              code.u2(value);
            else
              code.u1(value);
          }
        } else if (word.equals("ldc"))
          code.u1(constant(w[++i]));
        else if (word.startsWith("ldc"))
          code.u2(constant(w[++i]));
        else if (word.endsWith("_w"))
          code.u4(at.applyAsInt(w[++i]) - pc);
        else if (word.matches("if.*|goto|jsr"))
          code.u2(at.applyAsInt(w[++i]) - pc);
        else if (word.matches("(get|put).*"))
          code.u2(member(9, w[++i]));
        else if (word.equals("invokedynamic"))
          code.u2(constant(w[++i])).u2(0);
        else if (word.equals("invokeinterface"))
          code.u2(member(11, w[++i])).u1(Integer.parseInt(w[++i])).u1(0);
        else if (word.startsWith("invoke"))
          code.u2(member(10, w[++i]));
        else if (word.matches("new|anewarray|checkcast|instanceof"))
          code.u2(type(w[++i]));
        else if (word.equals("multianewarray"))
          code.u2(type(w[++i])).u1(Integer.parseInt(w[++i]));
        else if (word.endsWith("switch")) { // operands: defaultLabel key=label,key=label,...
          while (code.size() % 4 != 0) code.u1(0);
          code.u4(at.applyAsInt(w[++i]) - pc);
          String[] arms = w[++i].split("[,=]");
          boolean table = word.equals("tableswitch");
          if (table)
            code.u4(Integer.parseInt(arms[0])).u4(Integer.parseInt(arms[arms.length - 2]));
          else
            code.u4(arms.length / 2);
          for (int a = 0; a < arms.length; a += 2) {
            if (!table) code.u4(Integer.parseInt(arms[a]));
            code.u4(at.applyAsInt(arms[a + 1]) - pc);
          }
        }
        wide = word.equals("wide");
      }
    }
    Buf body = new Buf().u2(maxStack).u2(maxLocals).u4(code.size()).add(code).table(handlers);
    return frames.items == 0 ? body.u2(0)
                             : body.u2(1).add(attribute("StackMapTable", new Buf().table(frames)));
  }

  byte[] bytes() {
    Buf rest = new Buf()
                   .u2(access)
                   .u2(type(name))
                   .u2(parent == null ? 0 : type(parent))
                   .table(interfaces)
                   .table(fields)
                   .table(methods);
    if (bootstraps.items == 0)
      rest.u2(0);
    else
      rest.u2(1).add(attribute("BootstrapMethods", new Buf().table(bootstraps)));
    return new Buf().u4(0xCAFEBABE).u2(0).u2(version).u2(slots).add(pool).add(rest).toByteArray();
  }
}
