// The parser and the verifier on real classes, whole and damaged.
#include "tests/classfile/java_base.h"

#include <gtest/gtest.h>

#include <random>

#include "classfile/bytecode_reader.h"
#include "classfile/parser.h"

namespace cortado {
namespace {

// Between them they have sealing, nests, lambdas, annotations, switches and handlers.
constexpr const char* kSampleClasses[] = {"java/util/Optional",   "java/lang/constant/ConstantDesc",
                                          "java/lang/Deprecated", "java/io/BufferedReader",
                                          "java/time/Month",      "java/util/AbstractMap$1"};

std::vector<std::vector<uint8_t>> sample_bytes() {
  JavaBase java_base;
  std::vector<std::vector<uint8_t>> samples;
  for (const char* name : kSampleClasses) {
    const ClassFile* file = java_base.load(Symbol::intern(name));
    if (file == nullptr) fatal("java.base has no {}", name);
    samples.emplace_back(file->bytes.begin(), file->bytes.end());
  }
  return samples;
}

TEST(JavaBase, EveryClassParsesAndVerifies) {
  JavaBase java_base;
  const std::vector<Symbol> names = JavaBase::class_names();
  ASSERT_GT(names.size(), 5000U);
  for (const Symbol name : names) {
    const Result<Verdict> verdict = java_base.verify(*java_base.load(name));
    ASSERT_TRUE(verdict.ok()) << name.view();
    ASSERT_TRUE(verdict.value().accepted()) << verdict.value().message;
  }
}

TEST(JavaBase, AnnotationsForTheVmAreFound) {
  JavaBase java_base;
  const auto method = [&](const char* holder, const char* name, const char* descriptor) {
    return java_base.load(Symbol::intern(holder))
        ->find_method(Symbol::intern(name), Symbol::intern(descriptor))
        ->vm_annotations;
  };
  EXPECT_TRUE(method("java/lang/Class", "forName", "(Ljava/lang/String;)Ljava/lang/Class;")
                  .has(VmAnnotation::kCallerSensitive));
  EXPECT_TRUE(method("java/lang/Math", "sqrt", "(D)D").has(VmAnnotation::kIntrinsicCandidate));
  EXPECT_TRUE(method("java/util/Objects", "checkIndex", "(II)I").has(VmAnnotation::kForceInline));
  EXPECT_EQ(method("java/lang/Object", "toString", "()Ljava/lang/String;").bits, 0);
  const FieldInfo* value = java_base.load(Symbol::intern("java/lang/String"))
                               ->find_field(Symbol::intern("value"), Symbol::intern("[B"));
  EXPECT_TRUE(value->vm_annotations.has(VmAnnotation::kStable));
}

TEST(DamagedClasses, EveryTruncationIsAFormatError) {
  for (const std::vector<uint8_t>& whole : sample_bytes()) {
    for (size_t size = 0; size < whole.size(); ++size) {
      // A copy of exactly this size lets the sanitizers see a read past the end.
      const std::vector<uint8_t> cut(whole.data(), whole.data() + size);
      Arena arena;
      const ParseResult result = parse_class_file(cut, arena, {.trusted = size % 2 == 0});
      ASSERT_FALSE(result.ok()) << size;
      ASSERT_EQ(result.error.kind, ParseError::Kind::kClassFormatError) << size;
      ASSERT_TRUE(result.error.message.starts_with("Truncated")) << result.error.message;
    }
  }
}

// What the engines rely on in verified code.
bool branches_land_on_instructions(const Code& code) {
  std::vector<bool> starts(code.bytes.size());
  for (const Bytecode bytecode : Bytecodes(code.bytes)) starts[raw(bytecode.bci())] = true;
  for (const Bytecode bytecode : Bytecodes(code.bytes)) {
    if (!bytecode.info().is_branch()) continue;
    const auto target = static_cast<size_t>(bytecode.branch_offset());
    if (target >= starts.size() || !starts[target]) return false;
  }
  return true;
}

TEST(DamagedClasses, MutantsAreRefusedWithAReasonOrAreSound) {
  JavaBase java_base;
  std::mt19937 random(17);
  int malformed = 0;
  int unverifiable = 0;
  int accepted = 0;
  for (const std::vector<uint8_t>& whole : sample_bytes()) {
    for (int round = 0; round < 2000; ++round) {
      std::vector<uint8_t> mutant = whole;
      for (int i = 0; i <= round % 2; ++i) mutant[random() % mutant.size()] ^= 1 << random() % 8;
      Arena arena;
      const ParseResult parsed = parse_class_file(mutant, arena, {.privileged = true});
      if (!parsed.ok()) {
        ASSERT_FALSE(parsed.error.message.empty());
        ++malformed;
        continue;
      }
      ASSERT_TRUE(parse_class_file(mutant, arena, {.trusted = true}).ok());
      const Result<Verdict> verdict = java_base.verify(*parsed.file);
      if (!verdict.ok() || !verdict.value().accepted()) {
        ++unverifiable;
        continue;
      }
      ++accepted;
      for (const MethodInfo& method : parsed.file->methods) {
        ASSERT_TRUE(method.code == nullptr || branches_land_on_instructions(*method.code));
      }
    }
  }
  EXPECT_GT(malformed, 100);
  EXPECT_GT(unverifiable, 100);
  EXPECT_GT(accepted, 100);
}

}  // namespace
}  // namespace cortado
