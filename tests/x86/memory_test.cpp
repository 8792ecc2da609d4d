// Loads and stores of fields, elements and Unsafe: the bytes that they touch, their cards and fences.

#include <cstring>
#include <map>

#include "code/compiled_method.h"
#include "object/method_area.h"
#include "runtime/heap/allocation.h"
#include "tests/x86/template_fixture.h"

namespace cortado {
namespace {

struct MemoryType {
  char letter;
  char on_stack;
  char array_prefix;
  size_t size;
  const char* name;
};

constexpr MemoryType kBoolean{'Z', 'I', 'b', 1, "Boolean"};
constexpr MemoryType kInt{'I', 'I', 'i', 4, "Int"};
constexpr MemoryType kLong{'J', 'J', 'l', 8, "Long"};
constexpr MemoryType kReference{'L', 'L', 'a', 4, "Reference"};
constexpr MemoryType kTypes[] = {kBoolean,
                                 {'B', 'I', 'b', 1, "Byte"},
                                 {'C', 'I', 'c', 2, "Char"},
                                 {'S', 'I', 's', 2, "Short"},
                                 kInt,
                                 kLong,
                                 {'F', 'F', 'f', 4, "Float"},
                                 {'D', 'D', 'd', 8, "Double"},
                                 kReference};

// Long enough for an object's header and its last slots to lie under different cards.
constexpr int32_t kLength = 300;

// The bits that memory of the type keeps of a value, and what a load makes of them.
uint64_t stored(const MemoryType& type, Value value) {
  return type.letter == 'Z' ? value.bits() & 1 : value.bits() & UINT64_MAX >> (64 - 8 * type.size);
}
Argument loaded(const MemoryType& type, uint64_t bits) {
  if (type.letter == 'B') return int32_t{static_cast<int8_t>(bits)};
  if (type.letter == 'S') return int32_t{static_cast<int16_t>(bits)};
  return Argument::primitive(Value::from_bits(bits));
}

// A place in an old object or outside the heap, and the bytes around it.
class Place {
 public:
  Place(const MemoryType& type, Object* holder, int64_t offset)
      : type_(type), address_(reinterpret_cast<std::byte*>(reinterpret_cast<intptr_t>(holder) + offset)) {}

  void set(Value value) const {
    const uint64_t bits = stored(type_, value);
    std::memcpy(address_, &bits, type_.size);
  }

  // `run` must leave `value` here, and change nothing nearby.
  void expect_store(Value value, const std::function<void()>& run) const {
    const uint64_t bits = stored(type_, value);
    Surroundings expected = surroundings();
    std::memcpy(&expected[kMargin], &bits, type_.size);
    if (type_.letter != 'L' || bits == 0) {
      run();
    } else {
      uint8_t& card = *card_of(address_);
      const uint8_t before = std::exchange(card, CardLayout::kClean);
      run();
      EXPECT_EQ(std::exchange(card, before | card), CardLayout::kDirty);
    }
    EXPECT_EQ(surroundings(), expected);
  }

 private:
  static constexpr size_t kMargin = 8;
  using Surroundings = std::array<uint8_t, 3 * kMargin>;

  Surroundings surroundings() const {
    Surroundings bytes;
    std::memcpy(bytes.data(), address_ - kMargin, bytes.size());
    return bytes;
  }

  const MemoryType& type_;
  std::byte* address_;
};

// Two threads show what a missing fence does, but only on an idle machine; see tests/java/ordering.
void expect_fence(const Trial& trial) {
  if (trial.code() == nullptr) return;
  constexpr std::string_view kLockedAddToStack = "\xf0\x83\x44\x24";
  const std::string_view code(from_low_address<char>(trial.code()->entry()), trial.code()->instructions_size);
  EXPECT_TRUE(code.find(kLockedAddToStack) != std::string_view::npos) << "no fence";
}

class Memory : public TemplateTest {
 protected:
  Memory() {
    static Class& cls = define_holder();
    holder_class = &cls;
    holder = instance_of("java/lang/Holder");
    for (const MemoryType& type : kTypes) {
      const BasicType element = basic_type_of(type.letter);
      arrays[type.letter] = thread.root(
          type.letter == 'L' ? must(new_object_array(thread, *cls.super->super, kLength)).as<Array>()
                             : must(new_primitive_array(thread, element, kLength)));
    }
    numbers = evaluate("sipush 300 anewarray java/lang/Number");
    comparables = evaluate("sipush 300 anewarray java/lang/Comparable");
    // Now they are old, and stay where they are.
    collect_fully(thread);
  }

  Class& define_holder() {
    ClassBuilder padding("java/lang/Padding");
    ClassBuilder builder("java/lang/Holder", "java/lang/Padding");
    for (int i = 0; i < kLength; ++i) {
      padding.field(0, fmt::format("pad{}:I", i));
      builder.field(kAccStatic, fmt::format("pad{}:Ljava/lang/Object;", i));
    }
    for (const MemoryType& type : kTypes) {
      for (const uint16_t bits : {0, +kAccVolatile, +kAccStatic, kAccStatic | kAccVolatile})
        builder.field(kAccPublic | bits, fmt::format("{}{}:{}", type.name, bits, descriptor_of(type.letter)));
    }
    define(padding.bytes());
    return define(builder.bytes());
  }

  Choices values_of(const MemoryType& type) const {
    switch (type.on_stack) {
      case 'I': return {0, 1, 2, 3, -1, 0x80, 0x1fe, 0x18000, INT32_MIN};
      case 'J':
        return {int64_t{0},          int64_t{-1},          int64_t{INT32_MIN},
                int64_t{0x80000000}, int64_t{0x180000001}, INT64_MIN};
      case 'F': return {0.0F, -0.0F, -2.5F, Limits<float>::infinity()};
      case 'D': return {0.0, -0.0, 0.1, -Limits<double>::infinity()};
      default: return {nullptr, holder, integer};
    }
  }
  Value any_value(const MemoryType& type) {
    const Choices values = values_of(type);
    return values[random() % values.size()].read();
  }

  void expect_load(Trial& trial, const MemoryType& type, const Place& place) {
    const Value value = any_value(type);
    place.set(value);
    trial.gives(loaded(type, stored(type, value)));
  }
  void expect_store(Trial& trial, const MemoryType& type, const Place& place, Value value) {
    place.set(any_value(type));
    place.expect_store(value, [&] { trial.completes(); });
  }

  void check_field(const MemoryType& type, uint16_t bits) {
    const std::string name = fmt::format("{}{}", type.name, bits);
    const std::string member = fmt::format(" java/lang/Holder.{}:{}", name, descriptor_of(type.letter));
    const auto offset = static_cast<int32_t>(holder_class->find_field(Symbol::intern(name))->offset);
    const bool is_volatile = (bits & kAccVolatile) != 0;
    const char t = type.on_stack;
    if ((bits & kAccStatic) != 0) {
      const auto place = [&] { return Place(type, holder_class->mirror(), offset); };
      check({"getstatic" + member, {'>', t}, {}}, [&](Trial& trial) { expect_load(trial, type, place()); });
      return check({"putstatic" + member, {t, '>', 'V'}, {values_of(type)}}, [&](Trial& trial) {
        expect_store(trial, type, place(), trial[0]);
        if (is_volatile) expect_fence(trial);
      });
    }
    check({"getfield" + member, {'L', '>', t}, {{holder, nullptr}}}, [&](Trial& trial) {
      if (trial.object(0) == nullptr) return trial.throws("NullPointerException");
      expect_load(trial, type, {type, trial.object(0), offset});
    });
    check({"putfield" + member, {'L', t, '>', 'V'}, {{holder, holder, nullptr}, values_of(type)}},
          [&](Trial& trial) {
            if (trial.object(0) == nullptr) return trial.throws("NullPointerException");
            expect_store(trial, type, {type, trial.object(0), offset}, trial[1]);
            if (is_volatile) expect_fence(trial);
          });
  }

  static int64_t element_offset(const MemoryType& type, int32_t index) {
    return static_cast<int64_t>(ArrayLayout::elements(basic_type_of(type.letter))) +
           index * static_cast<int64_t>(type.size);
  }

  // Runs the trial if the access must throw.
  static bool refuses_element(Trial& trial) {
    const int32_t index = trial[1].as_int();
    if (trial.object(0) == nullptr) {
      trial.throws("NullPointerException");
    } else if (index < 0 || index >= kLength) {
      trial.throws("ArrayIndexOutOfBoundsException");
    }
    return trial.has_run();
  }

  // Unsafe's receiver, base and offset, followed by `values`.
  TemplateCase unsafe_case(const std::string& name, const MemoryType& type, bool is_in_heap, size_t values,
                           char result) {
    const std::string letters = descriptor_of(type.letter);
    TemplateCase tested{fmt::format("invokevirtual jdk/internal/misc/Unsafe.{}:(Ljava/lang/Object;J", name),
                        "LLJ",
                        {{unsafe}}};
    if (is_in_heap) {
      tested.operands.push_back({arrays[type.letter]});
      tested.operands.push_back({element_offset(type, 0), element_offset(type, kLength - 1)});
    } else {
      tested.operands.push_back({nullptr});
      tested.operands.push_back({reinterpret_cast<int64_t>(&outside[1])});
    }
    for (size_t i = 0; i < values; ++i) {
      tested.code += letters;
      tested.signature += type.on_stack;
      tested.operands.push_back(values_of(type));
    }
    tested.code += ")" + descriptor_of(result);
    tested.signature += {'>', result == type.letter ? type.on_stack : result == 'Z' ? 'I' : result};
    return tested;
  }

  void check_atomics(const MemoryType& type, bool is_in_heap) {
    for (const bool exchanges : {false, true}) {
      const std::string name = (exchanges ? "compareAndExchange" : "compareAndSet") + std::string(type.name);
      check(unsafe_case(name, type, is_in_heap, 2, exchanges ? type.letter : 'Z'), [&](Trial& trial) {
        const Place place(type, trial.object(1), trial[2].as_long());
        const Value found = random() % 2 == 0 ? trial[3] : any_value(type);
        const bool matches = found.bits() == trial[3].bits();
        const auto run = [&] { trial.gives(exchanges ? Argument::primitive(found) : Argument(matches)); };
        place.set(found);
        matches ? place.expect_store(trial[4], run)
                : Place(type.size == 8 ? kLong : kInt, trial.object(1), trial[2].as_long())
                      .expect_store(found, run);
      });
    }
    if (type.letter == 'L') return;
    check(unsafe_case("getAndAdd" + std::string(type.name), type, is_in_heap, 1, type.letter),
          [&](Trial& trial) {
            const Place place(type, trial.object(1), trial[2].as_long());
            const Value found = any_value(type);
            place.set(found);
            place.expect_store(Value::from_bits(found.bits() + trial[3].bits()),
                               [&] { trial.gives(Argument::primitive(found)); });
          });
  }

  const Choices indices = {0, 1, kLength - 1, kLength, -1, INT32_MIN, 1 << 24, 1 << 30};
  Class* holder_class;
  Handle<Object> holder;
  Handle<Object> integer = instance_of("java/lang/Integer");
  Handle<Object> unsafe = instance_of("jdk/internal/misc/Unsafe");
  Handle<Object> numbers;
  Handle<Object> comparables;
  std::map<char, Handle<Object>> arrays;
  std::array<uint64_t, 3> outside{};
};

TEMPLATE_TEST(Memory, Fields, kGetField, kPutField) {
  for (const MemoryType& type : kTypes) {
    for (const uint16_t bits : {0, +kAccVolatile}) check_field(type, bits);
  }
}

TEMPLATE_TEST(Memory, StaticFields, kGetStatic, kPutStatic) {
  for (const MemoryType& type : kTypes) {
    for (const uint16_t bits : {+kAccStatic, kAccStatic | kAccVolatile}) check_field(type, bits);
  }
}

TEMPLATE_TEST(Memory, Elements, kArrayLoad, kArrayStore, kArrayLength) {
  for (const MemoryType& type : kTypes) {
    const Choices targets = {arrays[type.letter], arrays[type.letter], nullptr};
    const auto place = [&](const Trial& trial) {
      return Place(type, trial.object(0), element_offset(type, trial[1].as_int()));
    };
    check({type.array_prefix + std::string("aload"), {'L', 'I', '>', type.on_stack}, {targets, indices}},
          [&](Trial& trial) {
            if (!refuses_element(trial)) expect_load(trial, type, place(trial));
          });
    check({type.array_prefix + std::string("astore"),
           {'L', 'I', type.on_stack, '>', 'V'},
           {targets, indices, values_of(type)}},
          [&](Trial& trial) {
            if (!refuses_element(trial)) expect_store(trial, type, place(trial), trial[2]);
          });
  }
  check({"arraylength", "L>I", {{arrays['B'], arrays['L'], nullptr}}}, [](Trial& trial) {
    trial.object(0) == nullptr ? trial.throws("NullPointerException") : trial.gives(kLength);
  });
}

TEMPLATE_TEST(Memory, StoreChecks, kArrayStore) {
  const Choices targets = {numbers, comparables, arrays['L']};
  check({"aastore", "LIL>V", {targets, {0, kLength - 1, kLength}, {nullptr, integer, holder, numbers}}},
        [&](Trial& trial) {
          if (refuses_element(trial)) return;
          const bool fits = trial.object(0) == arrays['L'].raw() || trial.object(2) == nullptr ||
                            trial.object(2) == integer.raw();
          if (!fits) return trial.throws("ArrayStoreException");
          const Place place(kReference, trial.object(0), element_offset(kReference, trial[1].as_int()));
          place.expect_store(trial[2], [&] { trial.completes(); });
        });
}

TEMPLATE_TEST(Memory, UnsafeAccesses, kUnsafeGet, kUnsafePut) {
  for (const MemoryType& type : kTypes) {
    const auto place = [&](const Trial& trial) { return Place(type, trial.object(1), trial[2].as_long()); };
    for (const bool is_in_heap : {true, false}) {
      if (type.letter == 'L' && !is_in_heap) continue;
      check(unsafe_case("get" + std::string(type.name), type, is_in_heap, 0, type.letter),
            [&](Trial& trial) { expect_load(trial, type, place(trial)); });
      for (const std::string order : {"", "Volatile"}) {
        if (!is_in_heap && !order.empty()) continue;
        check(unsafe_case("put" + (type.name + order), type, is_in_heap, 1, 'V'), [&](Trial& trial) {
          expect_store(trial, type, place(trial), trial[3]);
          if (!order.empty()) expect_fence(trial);
        });
      }
    }
  }
}

TEMPLATE_TEST(Memory, UnsafeAtomics, kUnsafeCompareAndSet, kUnsafeCompareAndExchange, kUnsafeGetAndAdd) {
  for (const bool is_in_heap : {true, false}) {
    check_atomics(kInt, is_in_heap);
    check_atomics(kLong, is_in_heap);
  }
  check_atomics(kReference, true);
}

TEMPLATE_TEST(Memory, Fences, kFence) {
  for (const std::string kind : {"load", "store", "full"}) {
    check({"invokevirtual jdk/internal/misc/Unsafe." + kind + "Fence:()V", "L>V", {{unsafe, nullptr}}},
          [&](Trial& trial) {
            if (trial.object(0) == nullptr) return trial.throws("NullPointerException");
            trial.completes();
            if (kind == "full") expect_fence(trial);
          });
  }
}

}  // namespace
}  // namespace cortado
