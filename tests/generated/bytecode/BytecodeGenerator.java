package bytecode;

import static tree.Node.statement;

import java.util.ArrayList;
import java.util.List;
import tree.Dice;
import tree.Node;
import tree.Schedule;

/** Makes, as text for the Assembler, a valid class Main of bytecode that javac never emits. */
public final class BytecodeGenerator {
  private static final String OBJECT = "Ljava/lang/Object;";
  // The primitive ones are in the order of newarray's codes.
  private static final List<String> STORAGE = List.of("Z", "C", "F", "D", "B", "S", "I", "J", OBJECT);
  private static final int FIRST_ARRAY_CODE = 4;
  private static final int FIRST_VERSION_WITH_STACK_MAPS = 50;
  private static final String PRINT = "invokestatic guest/Checksum print ()V";

  private final Dice dice;
  private final int version;
  private final List<Frame.Callee> callees = new ArrayList<>();
  private final List<Node> members = new ArrayList<>();

  private BytecodeGenerator(long seed) {
    dice = new Dice(seed);
    version = dice.pick(List.of(46, 49, 49, 50, 52, 61));
  }

  public static Node generate(long seed) {
    return new BytecodeGenerator(seed).program();
  }

  private Node program() {
    List<Node> setUp = new ArrayList<>();
    List<Node> finalSums = new ArrayList<>();
    for (String type : STORAGE) {
      String array = Values.arrayField(type);
      members.add(statement(".field static @, .field @, .field static @", Values.field("shared", type),
          Values.field("own", type), array));
      setUp.add(statement("bipush @, @, putstatic @", Values.ARRAY_LENGTH,
          type.equals(OBJECT) ? "anewarray java/lang/Object"
                              : "newarray " + (FIRST_ARRAY_CODE + STORAGE.indexOf(type)),
          array));
      String observe = Values.observe(Frame.typeOf(type));
      finalSums.add(statement("getstatic @, invokestatic guest/Checksum addElements (@)V", array, OBJECT));
      finalSums.add(statement("getstatic @, @, @, getfield @, @", Values.field("shared", type), observe,
          Values.self(), Values.field("own", type), observe));
    }
    for (int left = dice.between(2, 5); left > 0; left--)
      callees.add(method(dice.oneIn(2) ? 6 : 30, dice.below(Schedule.PHASES), false));
    List<Node> phases = new ArrayList<>();
    for (int phase = 0; phase < Schedule.PHASES; phase++) phases.add(phase(phase));
    return Node.fixed("""
        .version @
        .field static turn I, .field static self Ljava/lang/Object;
        .field static failure Ljava/lang/Throwable;
        @.method <init> (I)V
        aload 0, invokespecial java/lang/Object <init> ()V, @return
        .method static run ()V
        new Main, dup, iconst_0, invokespecial Main <init> (I)V, putstatic self Ljava/lang/Object;
        new java/lang/Error, dup, invokespecial java/lang/Error <init> ()V
        putstatic failure Ljava/lang/Throwable;
        @@@@, return
        """, version, members, statement("aload 0, iload 1, putfield ownB B"), setUp, phases,
        finalSums, PRINT);
  }

  private Frame.Callee method(int work, int phase, boolean isPhase) {
    Frame frame = new Frame(dice, work, callees, phase, version < FIRST_VERSION_WITH_STACK_MAPS);
    Effects effects = new Effects(frame);
    List<String> parameters =
        dice.several(isPhase ? 3 : 1, dice.oneIn(4) ? 10 : 4, () -> frame.storageOf(dice.word(Frame.TYPES)));
    for (String parameter : parameters) frame.declare(Frame.typeOf(parameter), true);
    String type = dice.word(Frame.TYPES);
    frame.returnType = type;
    if (dice.oneIn(6))
      frame.reserve(dice.between(240, 260)); // Beyond 255, instructions are wide.
    List<Node> body = new ArrayList<>();
    for (String local : dice.several(0, isPhase ? 8 : 1, () -> dice.word(Frame.TYPES)))
      body.add(statement("@, @store @", effects.values.leaf(local), local, frame.declare(local, true)));
    if (work > 10)
      body.addAll(dice.several(isPhase ? 3 : 1, isPhase ? 7 : 2, () -> effects.any(isPhase ? 3 : 2)));
    if (isPhase) {
      for (Frame.Local local : frame.locals)
        body.add(statement("@load @, @", local.type(), local.slot(), Values.observe(local.type())));
    }
    Node result = effects.values.of(type, 2);
    Frame.Callee callee = new Frame.Callee(isPhase ? "phase" + phase : "helper" + callees.size(), parameters,
        frame.storageOf(type), frame.budget.spent());
    members.add(statement(".method static @@ @\n@@, @return", dice.oneIn(8) ? "synchronized " : "",
        callee.name(), callee.descriptor(), body, result, type));
    return callee;
  }

  private Node phase(int phase) {
    Frame.Callee callee = method(200, phase, true);
    List<Node> arguments = new ArrayList<>();
    for (String parameter : callee.parameters())
      arguments.add(Node.fixed("@, ", input(Frame.typeOf(parameter))));
    String loop = "Turn#:, @invokestatic Main @ @, @, Called#:, goto Next#\n"
        + "Caught#:, @, .catch Turn# Called# Caught# any\n"
        + "Next#:, getstatic turn I, iconst_1, iadd, dup, putstatic turn I, sipush @, if_icmplt Turn#\n@";
    return statement(loop.replace("#", "" + phase), arguments, callee.name(), callee.descriptor(),
        Values.observe(Frame.typeOf(callee.result())),
        Values.observe("a"), Schedule.endOf(phase), PRINT);
  }

  private Node input(String type) {
    if (type.equals("a"))
      return Values.value(type, "getstatic @", Values.field("shared", OBJECT));
    String name = List.of("int", "long", "float", "double").get("ilfd".indexOf(type));
    return Values.value(type, "getstatic turn I, bipush @, imul, invokestatic guest/Edges @At (I)@",
        dice.between(1, 9), name, Frame.descriptorOf(type));
  }
}
