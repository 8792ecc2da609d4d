// A non-owning reference to a callable, for parameters: it must not outlive what it refers to.
#pragma once

#include <type_traits>
#include <utility>

namespace cortado {

template <typename Signature>
class FunctionRef;

template <typename R, typename... Args>
class FunctionRef<R(Args...)> {
 public:
  template <typename F>
    requires(!std::is_same_v<std::remove_cvref_t<F>, FunctionRef> && std::is_invocable_r_v<R, F&, Args...>)
  FunctionRef(F&& callable)
      : callable_(const_cast<void*>(reinterpret_cast<const void*>(&callable))),
        call_([](void* erased, Args... args) -> R {
          auto& target = *reinterpret_cast<std::remove_reference_t<F>*>(erased);
          return static_cast<R>(target(std::forward<Args>(args)...));
        }) {}

  R operator()(Args... args) const { return call_(callable_, std::forward<Args>(args)...); }

 private:
  void* callable_;
  R (*call_)(void*, Args...);
};

}  // namespace cortado
