// A fixture for tests that run single methods in a tier of their choice.
#pragma once

#include "runtime/execution/calls.h"
#include "runtime/execution/engines.h"
#include "runtime/execution/preparation.h"
#include "tests/classfile/class_builder.h"
#include "tests/vm_fixture.h"

namespace cortado {

class EngineTest : public VmTest {
 protected:
  // Declares the static method `f` of a new class. The boot loader defines it, so it needs no stack maps.
  Method& assemble(const std::string& descriptor, std::string_view text) {
    static int count = 0;
    ClassBuilder builder("Assembled" + std::to_string(++count));
    const std::vector<uint8_t> bytes =
        builder.limits(255, 255).method(kAccStatic, "f:" + descriptor, text).bytes();
    ClassDefinition definition;
    definition.bytes = bytes;
    Class& cls = *must(define_class(thread, loader_data_of({}), definition));
    must(initialize(thread, cls));
    return interpreted(cls.methods.back());
  }

  Method& method_of(std::string_view class_name, std::string_view name) {
    return *initialized_class(class_name).find_method(Symbol::intern(name));
  }

  // Keeps the tiering policy away from the method.
  static Method& interpreted(Method& method) {
    CHECK(prepare(method) != nullptr);
    method.budget = INT32_MAX;
    return method;
  }

  // Instructions that have not run yet become traps.
  static Method& compiled(Method& method) {
    interpreted(method).budget = -1;
    engines.tiering->on_call(method);
    CHECK(method.compiled != nullptr);
    return method;
  }

  Value call(Method& method, std::initializer_list<Argument> arguments = {}) {
    return must(call_java(thread, method, arguments));
  }

  // The text of the exception that the call throws.
  std::string thrown_by(Method& method, std::initializer_list<Argument> arguments = {}) {
    return call_java(thread, method, arguments).ok() ? "nothing" : take_exception();
  }
};

}  // namespace cortado
