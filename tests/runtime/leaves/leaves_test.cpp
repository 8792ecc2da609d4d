// Runs the leaves beside the methods that they replace, at both vector widths.
#include "runtime/leaves/leaves.h"

#include <random>
#include <vector>

#include "runtime/heap/allocation.h"
#include "runtime/leaves/bind_leaf.h"
#include "tests/vm_fixture.h"

namespace cortado {
namespace {

std::span<uint8_t> bytes_of(Handle<Array> array) {
  const Class& cls = *array->cls();
  return {array->address_of<uint8_t>(static_cast<ByteOffset>(cls.instance_size)),
          static_cast<size_t>(array->length()) << cls.element_shift};
}

class Leaves : public VmTest, public testing::WithParamInterface<uint32_t> {
 protected:
  Leaves() { mutable_flags().UseAVX = GetParam(); }
  ~Leaves() override { mutable_flags().UseAVX = original_use_avx_; }

  Method* method_of(std::string_view class_name, const Leaf& leaf) {
    return initialized_class(class_name)
        .find_method(Symbol::intern(leaf.name), Symbol::intern(leaf.descriptor));
  }

  // Returns false if the leaf declined. The method must be static, and take primitives and arrays of them.
  bool compare_once(Method& method, int32_t length) {
    const HandleScope scope(thread);
    std::vector<Argument> for_leaf;
    std::vector<Argument> for_java;
    std::vector<std::pair<Handle<Array>, Handle<Array>>> twins;
    for (const char* letter = method.descriptor.c_str() + 1; *letter != ')'; ++letter) {
      if (*letter == '[') {
        twins.push_back(twin_arrays(basic_type_of(*++letter), below(3) == 0 ? below(length + 1) : length));
        for_leaf.emplace_back(twins.back().first);
        for_java.emplace_back(twins.back().second);
      } else {
        for_leaf.push_back(primitive(basic_type_of(*letter), length));
        for_java.push_back(for_leaf.back());
      }
    }
    std::vector<Value> values(for_leaf.size());
    std::ranges::transform(for_leaf, values.begin(), &Argument::read);

    const LeafResult result = leaf_for(method)(values.data());
    if (result.is_done != 0) {
      const Value expected = must(call_java(thread, method, for_java));
      if (method.return_type != BasicType::kVoid) {
        EXPECT_EQ(result.value.bits(), expected.bits());
      }
    }
    for (const auto& [actual, expected] : twins)
      EXPECT_TRUE(std::ranges::equal(bytes_of(actual), bytes_of(expected)));
    return result.is_done != 0;
  }

 private:
  int32_t below(int32_t limit) { return static_cast<int32_t>(random_() % limit); }

  // Zero but for a few bytes, so that searches and comparisons end anywhere.
  std::pair<Handle<Array>, Handle<Array>> twin_arrays(BasicType type, int32_t length) {
    const Handle<Array> array = thread.root(must(new_primitive_array(thread, type, length)));
    const std::span<uint8_t> bytes = bytes_of(array);
    for (int left = length == 0 ? 0 : below(4); left > 0; --left) {
      bytes[random_() % bytes.size()] = type == BasicType::kBoolean || below(2) == 0 ? 1 : random_();
    }
    const Handle<Array> twin = thread.root(must(new_primitive_array(thread, type, length)));
    std::ranges::copy(bytes_of(array), bytes_of(twin).begin());
    return {array, twin};
  }

  Argument primitive(BasicType type, int32_t length) {
    const int32_t choices[] = {
        0, 0, 1, below(8), below(length + 1), length / 2, length, below(2) == 0 ? -1 : INT32_MAX};
    const int32_t number = choices[below(std::size(choices))];
    switch (type) {
      case BasicType::kBoolean: return number & 1;
      case BasicType::kByte: return static_cast<int8_t>(number);
      case BasicType::kChar: return static_cast<uint16_t>(number);
      case BasicType::kShort: return static_cast<int16_t>(number);
      case BasicType::kLong: return int64_t{number} << 20;
      case BasicType::kFloat: return static_cast<float>(number) / -4;
      case BasicType::kDouble: return number / -4.0;
      default: return number;
    }
  }

  std::mt19937 random_{17};
  uint32_t original_use_avx_ = flags().UseAVX;
};

constexpr std::pair<std::string_view, LeafTable (*)()> kTables[] = {
#define LEAVES(class_name, table) {class_name, table},
#include "runtime/leaves/leaves.def"
#undef LEAVES
};

TEST_P(Leaves, EachRowNamesAMethodOfTheLibrary) {
  for (const auto& [class_name, table] : kTables) {
    for (const Leaf& leaf : table()) {
      const Method* method = method_of(class_name, leaf);
      ASSERT_NE(method, nullptr) << class_name << ' ' << leaf.name << leaf.descriptor;
      EXPECT_EQ(leaf_for(*method), leaf.function);
    }
  }
}

TEST_P(Leaves, OtherMethodsHaveNone) {
  EXPECT_EQ(leaf_for(*initialized_class("java/util/Arrays").find_method(Symbol::intern("sort"))), nullptr);
  EXPECT_EQ(leaf_for(*initialized_class("java/util/ArrayList").find_method(Symbol::intern("clone"))),
            nullptr);
}

// The Java cases StringLoops and LibraryLoops cover those that take or return other objects.
TEST_P(Leaves, AgreeWithTheirMethodsOrDeclineAndChangeNothing) {
  constexpr int kLongest = 130;
  constexpr int kRounds = 12;
  for (const auto& [class_name, table] : kTables) {
    for (const Leaf& leaf : table()) {
      Method& method = *method_of(class_name, leaf);
      if (!method.flags.is_static() || method.argument_count == 0) continue;
      if (method.return_type == BasicType::kReference || leaf.descriptor.find('L') != std::string_view::npos)
        continue;
      SCOPED_TRACE(testing::Message() << class_name << ' ' << leaf.name << leaf.descriptor);
      int completed = 0;
      for (int32_t length = 0; length <= kLongest; ++length) {
        for (int round = 0; round < kRounds; ++round) completed += compare_once(method, length) ? 1 : 0;
        ASSERT_FALSE(HasFailure()) << "at length " << length;
      }
      EXPECT_GT(completed, kLongest);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(UseAVX, Leaves, testing::Values(0, 2));

}  // namespace
}  // namespace cortado
