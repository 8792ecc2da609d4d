#include "tests/x86/template_fixture.h"

#include <map>

#include "classfile/bytecode_reader.h"
#include "code/compiled_method.h"
#include "gc/heap.h"
#include "runtime/heap/allocation.h"
#include "runtime/heap/allocation_watcher.h"
#include "runtime/threads/safepoint.h"
#include "slotcode/slot_code.h"
#include "support/os.h"

namespace cortado {
namespace {

std::map<std::string, std::vector<Op>>& claims() {
  static std::map<std::string, std::vector<Op>> by_test;
  return by_test;
}

Class* witness = nullptr;

void* static_address(const Field& field) {
  return field.holder->mirror()->address_of<std::byte>(field.offset);
}
Field& field_of(const Class& cls, const std::string& name) { return *cls.find_field(Symbol::intern(name)); }
void write(const Field& field, Value value) { store_value(static_address(field), field.type, value); }

// Reads the field and clears it, so that the next trial must write it again.
uint64_t take(const Field& field) {
  const Value value = load_value(static_address(field), field.type);
  write(field, {});
  return value.bits();
}

struct Bystander {
  Field& in;
  Field& out;
  Field& again;
};

const std::vector<Bystander>& bystanders() {
  static const std::vector<Bystander> all = [] {
    std::vector<Bystander> found;
    for (size_t i = 0; i < Placement::kCrowd.size(); ++i) {
      found.push_back({field_of(*witness, bystander_field("in", i)),
                       field_of(*witness, bystander_field("out", i)),
                       field_of(*witness, bystander_field("again", i))});
    }
    return found;
  }();
  return all;
}

// Sends the thread's next allocation down the slow path, and moves the young objects there. That
// is sound only because no case first allocates in a leaf.
class CollectionAtAllocation final : AllocationWatcher {
 public:
  explicit CollectionAtAllocation(Thread& thread) : thread_(thread) {
    heap().retire(thread.tlab);
    allocation_watcher = this;
  }
  ~CollectionAtAllocation() { allocation_watcher = nullptr; }

 private:
  void on_allocated(Thread& /*thread*/, const Class& /*cls*/, size_t /*size*/) override {}
  void before_allocating(Thread& thread) override {
    if (&thread != &thread_ || std::exchange(has_collected_, true)) return;
    const StoppedWorld world(thread);
    heap().collect(Collection::kYoung, {"Test", monotonic_nanos()});
  }

  Thread& thread_;
  bool has_collected_ = false;
};

uint64_t comparable(char type, Value value) {
  if (type == 'F') return canonical(value.as_float());
  return type == 'D' ? canonical(value.as_double()) : value.bits();
}

Placement plain_placement(const TemplateCase& tested) {
  Placement placement;
  for (size_t i = 0; i < tested.operands.size(); ++i)
    placement.operands.push_back({tested.signature[i], tested.operands[i]});
  return placement;
}

std::string next_class_name() {
  static int count = 0;
  return fmt::format("{}Trial{}", kTrialPackage, ++count);
}

}  // namespace

Result<Value> Trial::run() {
  has_run_ = true;
  static std::mt19937_64 noise(1);
  for (size_t i = 0; i < placement_.bystanders; ++i) {
    const Field& in = bystanders()[i].in;
    const bool is_object = in.type == BasicType::kReference;
    write(in, is_object ? Value(new_instance(thread_, *witness->super).value()) : Value::from_bits(noise()));
  }
  std::optional<CollectionAtAllocation> collection;
  if (collects_) collection.emplace(thread_);
  const Result<Value> result = call_java(thread_, method_, operands_);
  collection.reset();
  if (!result.ok() && !placement_.has_handler) return result;

  for (size_t i = 0; i < placement_.bystanders; ++i) {
    const uint64_t expected = take(bystanders()[i].in);
    EXPECT_EQ(take(bystanders()[i].out), expected) << "bystander " << i;
    if (i >= Placement::kFewBystanders) continue;
    EXPECT_EQ(take(bystanders()[i].again), expected) << "bystander " << i << ", in the frame";
  }
  for (size_t i = 0; i < operands_.size(); ++i) {
    if (!placement_.operands[i].outlives) continue;
    EXPECT_EQ(take(field_of(*witness, operand_field(placement_.operands[i].type, i))), (*this)[i].bits())
        << "operand " << i;
  }
  return result;
}

Value Trial::completes() {
  const Result<Value> result = run();
  if (result.ok()) return result.value();
  ADD_FAILURE() << take_exception_text(thread_);
  return {};
}

void Trial::gives(const Argument& expected) {
  const Value result = completes();
  EXPECT_EQ(comparable(result_, result), comparable(result_, expected.read()));
}

void Trial::throws(std::string_view exception) {
  ASSERT_FALSE(run().ok()) << "expected " << exception;
  EXPECT_EQ(thread_.take_exception()->cls()->name.view(), "java/lang/" + std::string(exception));
}

void Trial::rethrows(const Argument& throwable) {
  ASSERT_FALSE(run().ok());
  EXPECT_EQ(thread_.take_exception().compressed(), throwable.read().as_heap_ref());
}

std::set<Op>& TemplateTest::claimed_operations() {
  static std::set<Op> operations;
  return operations;
}

bool TemplateTest::claim(const char* test, std::initializer_list<Op> operations) {
  claims()[test] = operations;
  claimed_operations().insert(operations);
  return true;
}

void TemplateTest::TearDown() {
  EngineTest::TearDown();
  if (IsSkipped() || HasFailure()) return;
  const testing::TestInfo& test = *testing::UnitTest::GetInstance()->current_test_info();
  for (const Op op : claims()[std::string(test.test_suite_name()) + test.name()])
    EXPECT_TRUE(seen_.contains(op)) << "No case became " << op_name(op);
}

Class& TemplateTest::define(const std::vector<uint8_t>& bytes) {
  ClassDefinition definition;
  definition.bytes = bytes;
  Class& cls = *must(define_class(thread, loader_data_of({}), definition));
  must(initialize(thread, cls));
  return cls;
}

Handle<Object> TemplateTest::evaluate(const std::string& code) {
  ClassBuilder builder(next_class_name());
  builder.method(kAccStatic, "f:()Ljava/lang/Object;", code + " areturn");
  return thread.root(call(define(builder.bytes()).methods[0]).as_ref());
}

Handle<Object> TemplateTest::instance_of(const std::string& class_name) {
  return thread.root(must(new_instance(thread, initialized_class(class_name))));
}

Method& TemplateTest::assemble_placed(const TemplateCase& tested, const Placement& placement,
                                      const std::string& text, const std::string& holder) {
  if (witness == nullptr) {
    witness = &define(witness_class());
    write(field_of(*witness, "instance"), must(new_instance(thread, *witness)));
  }
  ClassBuilder builder(holder);
  std::string parameters;
  Choices finals;
  for (size_t i = 0; i < placement.operands.size(); ++i) {
    const PlacedOperand& operand = placement.operands[i];
    parameters += descriptor_of(operand.type);
    if (operand.source != Source::kStaticFinal) continue;
    builder.field(kAccStatic | kAccFinal, operand_field(operand.type, i) + ":" + descriptor_of(operand.type));
    finals.push_back(operand.values[0]);
  }
  const char result = tested.signature.back() == 'I' ? 'J' : tested.signature.back();
  const std::string returned = descriptor_of(tested.returns != 0 ? tested.returns : result);
  Class& cls =
      define(builder.limits(32, 128).method(kAccStatic, "f:(" + parameters + ")" + returned, text).bytes());
  for (size_t i = 0; i < finals.size(); ++i) write(cls.fields[i], finals[i].read());
  return interpreted(cls.methods[0]);
}

// All of them, or a sample if there are too many.
std::vector<Choices> TemplateTest::combinations(const Placement& placement, size_t most) {
  uint64_t total = 1;
  for (const PlacedOperand& operand : placement.operands) total *= operand.values.size();
  std::vector<Choices> all(std::min<uint64_t>(total, most));
  for (size_t i = 0; i < all.size(); ++i) {
    uint64_t rest = total <= most ? i : std::uniform_int_distribution<uint64_t>(0, total - 1)(random);
    for (const PlacedOperand& operand : placement.operands) {
      const bool is_twin = operand.source == Source::kSameSlot;
      all[i].push_back(
          Argument(is_twin ? all[i][operand.twin] : operand.values[rest % operand.values.size()]));
      rest /= operand.values.size();
    }
  }
  return all;
}

void TemplateTest::note_operations(const Method& method) {
  std::vector<Bci> nops;
  for (const Bytecode bytecode : Bytecodes(method.info->code->bytes)) {
    if (bytecode.opcode() == Opcode::k_nop) nops.push_back(bytecode.bci());
  }
  const SlotCode& code = *method.slot_code;
  for (uint32_t index = 0; index < code.size(); ++index) {
    const Op op = code.instructions[index].form.op;
    const Bci bci = code.origins[index].bci;
    if ((bci > nops.front() && bci < nops.back()) || op == Op::kCountCall) seen_.insert(op);
  }
}

void TemplateTest::run(const TemplateCase& tested, const Placement& placement, size_t most,
                       const Statement& statement) {
  if (HasFailure()) return;
  const char result = tested.signature.back();
  const std::string holder = next_class_name();
  const std::string text = placed_code(placement, holder, tested.code, result);
  SCOPED_TRACE(text);
  Method& method = assemble_placed(tested, placement, text, holder);
  // Other placements add operations of their own.
  const bool is_plain = std::ranges::all_of(
      placement.operands, [](const PlacedOperand& operand) { return operand.source == Source::kParameter; });
  if (is_plain) note_operations(method);

  const std::vector<Choices> all = combinations(placement, most);
  // The first pass links, so only the second runs the finished superinstructions.
  for (const std::string_view pass : {"linking", "interpreted", "compiled"}) {
    if (pass == "compiled") {
      for (const Scope& scope : compiled(method).compiled.load()->scopes)
        ASSERT_NE(scope.method->holder, witness) << "An inlined call leaves nothing in the frame.";
    }
    for (const Choices& operands : all) {
      const HandleScope scope(thread);
      const bool collects = placement.collects && pass != "linking" && &operands == all.data();
      Trial trial(thread, method, placement, operands, result, collects);
      statement(trial);
      EXPECT_TRUE(trial.has_run());
      if (!HasFailure()) continue;
      std::string shown;
      for (const Argument& operand : operands) shown += fmt::format(" {:#x}", operand.read().bits());
      FAIL() << tested.code << ", " << pass << ", of" << shown;
    }
  }
  if (is_plain) note_operations(method);
  const CompiledMethod* code = method.compiled;
  // A call is linked by its first receiver.
  const bool stays_unlinked =
      tested.code.starts_with("invoke") && tested.signature[0] == 'L' &&
      std::ranges::all_of(all, [](const Choices& operands) { return operands[0].read().bits() == 0; });
  EXPECT_TRUE(tested.may_trap || stays_unlinked || (code != nullptr && code->traps == 0))
      << "The compiled code left the work to the interpreter.";
}

void TemplateTest::check(const TemplateCase& tested, const Statement& statement) {
  const Placement plain = plain_placement(tested);
  run(tested, plain, 400, statement);
  for (size_t i = 0; i < plain.operands.size(); ++i) {
    for (const Argument& value : plain.operands[i].values) {
      Placement placement = plain;
      PlacedOperand& operand = placement.operands[i];
      operand.values = {value};
      operand.source =
          operand.type == 'L' && value.read().bits() != 0 ? Source::kStaticFinal : Source::kConstant;
      run(tested, placement, 16, statement);
    }
  }
  check_placements(tested, statement);
}

void TemplateTest::check_placements(const TemplateCase& tested, const Statement& statement) {
  const Placement plain = plain_placement(tested);
  run(tested, plain, 1, statement);
  PlacementDealer dealer(plain, random);
  const size_t rounds = 2 * kSourceCount * (std::getenv("CORTADO_THOROUGH") != nullptr ? 20 : 1);
  for (size_t round = 0; round < rounds; ++round) {
    Placement placement = dealer.next();
    if (tested.returns != 0) {
      placement.bystanders = 0;
      for (PlacedOperand& operand : placement.operands) operand.outlives = false;
    }
    run(tested, placement, 5, statement);
  }
}

namespace {

TEST(Templates, EveryOperationHasATest) {
  for (size_t i = 0; i < kOpCount; ++i) {
    const auto op = static_cast<Op>(i);
    EXPECT_TRUE(TemplateTest::claimed_operations().contains(op)) << "No TEMPLATE_TEST names " << op_name(op);
  }
}

}  // namespace
}  // namespace cortado
