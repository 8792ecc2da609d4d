// Runs a template in both tiers, with its operands in many places, against a statement of it in C++.
#pragma once

#include <functional>
#include <set>

#include "tests/engine_fixture.h"
#include "tests/x86/numbers.h"
#include "tests/x86/placement.h"

namespace cortado {

using Choices = std::vector<Argument>;

template <typename T>
Choices choices(const std::vector<T>& values = edges<T>()) {
  return {values.begin(), values.end()};
}

struct TemplateCase {
  std::string code;       // Bytecode that takes the operands from the stack and leaves the result there.
  std::string signature;  // Such as "LI>J", in the letters IJFDL, and V for no result.
  std::vector<Choices> operands;
  bool may_trap = false;
  char returns = 0;  // If the code itself returns, the method's return type.
};

// One execution. A statement sets the scene, calls one of the last four, and looks at the effects.
class Trial {
 public:
  Trial(Thread& thread, Method& method, const Placement& placement, const Choices& operands, char result,
        bool collects)
      : thread_(thread),
        method_(method),
        placement_(placement),
        operands_(operands),
        result_(result),
        collects_(collects) {}

  Value operator[](size_t i) const { return operands_[i].read(); }
  const Argument& operand(size_t i) const { return operands_[i]; }
  Object* object(size_t i) const { return (*this)[i].as_ref().get(); }
  // Null in the interpreter.
  const CompiledMethod* code() const { return method_.compiled; }
  bool has_run() const { return has_run_; }

  Value completes();
  void gives(const Argument& expected);
  // Of java.lang, by its simple name.
  void throws(std::string_view exception);
  void rethrows(const Argument& throwable);

 private:
  Result<Value> run();

  Thread& thread_;
  Method& method_;
  const Placement& placement_;
  const Choices& operands_;
  char result_;
  bool collects_;
  bool has_run_ = false;
};

class TemplateTest : public EngineTest {
 public:
  // Those that some TEMPLATE_TEST names.
  static std::set<Op>& claimed_operations();
  static bool claim(const char* test, std::initializer_list<Op> operations);

 protected:
  using Statement = std::function<void(Trial&)>;

  void TearDown() override;

  // All combinations of values, each value as a constant, and then check_placements().
  void check(const TemplateCase& tested, const Statement& statement);
  // A seeded sample, which has each operand in each place. CORTADO_THOROUGH makes it 20 times as large.
  void check_placements(const TemplateCase& tested, const Statement& statement);

  // With the boot loader.
  Class& define(const std::vector<uint8_t>& bytes);
  // The reference that the bytecode leaves on the stack.
  Handle<Object> evaluate(const std::string& code);
  Handle<Object> instance_of(const std::string& class_name);

  std::mt19937 random{1};

 private:
  Method& assemble_placed(const TemplateCase& tested, const Placement& placement, const std::string& text,
                          const std::string& holder);
  std::vector<Choices> combinations(const Placement& placement, size_t most);
  void run(const TemplateCase& tested, const Placement& placement, size_t most, const Statement& statement);
  void note_operations(const Method& method);

  std::set<Op> seen_;
};

// A test that fails unless its cases become the operations that it names.
#define TEMPLATE_TEST(Fixture, Name, ...)                      \
  [[maybe_unused]] const bool kClaims##Fixture##Name = [] {    \
    using enum Op;                                             \
    return TemplateTest::claim(#Fixture #Name, {__VA_ARGS__}); \
  }();                                                         \
  TEST_F(Fixture, Name)

}  // namespace cortado
