package unloading;

public interface Service {
  void serve();

  class Provider implements Service {
    @Override
    public void serve() {}
  }
}
