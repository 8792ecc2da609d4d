package linking;

public class Cases {
  public static class Base {
    static int secret;
    public int open;

    public void shared() {}

    int local() {
      return 1;
    }

    public final void last() {}

    public void lost() {}
  }

  public static class Derived extends Base {
    @Override
    public void shared() {}

    @Override
    int local() {
      return 2;
    }

    public void lest() {}
  }

  public interface Top {
    default void greet() {}
  }

  public interface Middle extends Top {
    @Override
    default void greet() {}
  }

  public interface Rival {
    default void greet() {}
  }

  public interface Empty {}

  public static class Diamond implements Top, Middle, Empty {}

  public static class User {
    static void callLost() {
      new Base().lost();
    }

    static int readSecret() {
      return Base.secret;
    }

    static Object makeDerived() {
      return new Derived();
    }

    static Base widen(Derived derived) {
      return derived;
    }
  }

  public static class Log {
    static String order = "";

    static int note(String name) {
      order += name;
      return 0;
    }
  }

  interface Silent {
    int NOTED = Log.note("Silent ");
  }

  interface Loud extends Silent {
    int NOTED = Log.note("Loud ");

    default void shout() {}
  }

  static class Parent {
    static int noted = Log.note("Parent ");
  }

  static class Offspring extends Parent implements Loud {
    static final String TEXT = "constant";
    static final long NUMBER = -2;
    static int noted = Log.note("Offspring");
  }

  static class Failing {
    static int value = Integer.parseInt("x");
  }
}
