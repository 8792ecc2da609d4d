// A reader that sees a volatile write sees the plain writes before it, even of fields that it has
// just read, and a loop that waits for such a write ends.

public class MessagePassing {
  static final int ROUNDS = 4;
  static final int STEPS = 5000;

  static class Message {
    static int inStatic;
    int inField;
    final int[] inElement = new int[1];
    int stale, backwards;
  }

  static void send(Variables flag, Message message, int first) {
    for (int i = first; i < first + STEPS; i++) {
      Message.inStatic = message.inField = message.inElement[0] = i;
      flag.write(0, i);
    }
  }

  static void receive(Variables flag, Message message, int last) {
    for (int sent = 0, spins = 0; sent < last;) {
      // A compiler that reused these values after the volatile read would be wrong.
      int early = Math.min(Message.inStatic, Math.min(message.inField, message.inElement[0]));
      int now = flag.read(0);
      int late = Math.min(Message.inStatic, Math.min(message.inField, message.inElement[0]));
      if (late < now) message.stale++;
      if (now < sent || early > last) message.backwards++;
      if (now == sent) Race.pause(spins++);
      sent = now;
    }
  }

  // These loops call nothing that a compiler cannot see through.
  static volatile boolean staticFlag;
  volatile Object fieldFlag;

  static void spin(int kind, MessagePassing holder, Variables handles) {
    switch (kind) {
      case 0 -> { while (!staticFlag) {} }
      case 1 -> { while (holder.fieldFlag == null) {} }
      case 2 -> { while ((int) Variables.X.getOpaque(handles) == 0) {} }
      default -> { while ((int) Variables.Y.getAcquire(handles) == 0) {} }
    }
  }

  public static void main(String[] args) throws Exception {
    for (Variables flag : Variables.consistent()) {
      Message message = new Message();
      Message.inStatic = 0;
      Race.run(2, ROUNDS, (id, round) -> {
        if (id == 0) send(flag, message, round * STEPS + 1); else receive(flag, message, (round + 1) * STEPS);
      });
      System.out.println(flag.getClass().getSimpleName() + ": " + message.stale + " stale, " + message.backwards + " out of order");
    }

    MessagePassing holder = new MessagePassing();
    Variables handles = new Variables.FieldHandles();
    Race.run(2, 4, (id, kind) -> {
      if (id == 0) {
        spin(kind, holder, handles);
        System.out.println("loop " + kind + " has ended");
        return;
      }
      Thread.sleep(40); // Time for the loop to be compiled.
      if (kind == 0) staticFlag = true;
      else if (kind == 1) holder.fieldFlag = holder;
      else handles.write(kind - 2, 1);
    });
  }
}
