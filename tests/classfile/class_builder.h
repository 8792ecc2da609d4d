// Writes a class file for a test, right or wrong. code_assembler.h describes the text of code.
//
//   ClassBuilder builder("p/Sample");
//   builder.field(kAccPrivate, "x:I").method(kAccStatic, "twice:(I)I", "iload_0 dup iadd ireturn");
//   const std::vector<uint8_t> bytes = builder.bytes();
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "classfile/types.h"
#include "tests/classfile/code_assembler.h"
#include "tests/classfile/pool_builder.h"

namespace cortado {

class ClassBuilder {
 public:
  using Attributes = std::vector<ByteWriter>;

  // An empty `super_name` gives no superclass.
  explicit ClassBuilder(std::string_view name = "Sample", std::string_view super_name = "java/lang/Object")
      : this_class_(pool.class_ref(name)),
        super_class_(super_name.empty() ? kNoCpIndex : pool.class_ref(super_name)) {}

  ClassBuilder& version(uint16_t major, uint16_t minor = 0) {
    major_version_ = major;
    minor_version_ = minor;
    return *this;
  }
  ClassBuilder& flags(uint16_t bits) {
    flags_ = bits;
    return *this;
  }
  ClassBuilder& implements(std::string_view name) {
    interfaces_.push_back(ByteWriter().index(pool.class_ref(name)));
    return *this;
  }
  // For the code that follows.
  ClassBuilder& limits(uint16_t max_stack, uint16_t max_locals) {
    max_stack_ = max_stack;
    max_locals_ = max_locals;
    return *this;
  }

  // Members are written "name:descriptor".
  ClassBuilder& field(uint16_t bits, std::string_view member, const Attributes& attributes = {}) {
    fields_.push_back(declaration(bits, member, attributes));
    return *this;
  }
  ClassBuilder& method(uint16_t bits, std::string_view member, std::string_view text) {
    return method_with(bits, member, {code(text)});
  }
  ClassBuilder& method_with(uint16_t bits, std::string_view member, const Attributes& attributes = {}) {
    methods_.push_back(declaration(bits, member, attributes));
    return *this;
  }
  ClassBuilder& attribute(std::string_view name, const ByteWriter& body) {
    attributes_.push_back(pool.attribute(name, body));
    return *this;
  }

  // A Code attribute, for method_with().
  ByteWriter code(std::string_view text, Attributes attributes = {}) {
    const AssembledCode assembled = CodeAssembler::assemble(pool, text);
    if (!assembled.frames.empty())
      attributes.push_back(pool.attribute("StackMapTable", ByteWriter().table(assembled.frames)));
    ByteWriter body;
    body.u2(max_stack_).u2(max_locals_).u4(assembled.instructions.size()).append(assembled.instructions);
    return pool.attribute("Code", body.table(assembled.handlers).table(attributes));
  }

  // Adds a bootstrap method with the static method "Holder.name:descriptor", and returns its index.
  uint16_t bootstrap_method(std::string_view method, const std::vector<CpIndex>& arguments = {}) {
    ByteWriter& row = bootstrap_methods_.emplace_back();
    row.index(pool.method_handle(ReferenceKind::kInvokeStatic, pool.member_ref(CpTag::kMethodref, method)));
    row.u2(std::ssize(arguments));
    for (const CpIndex argument : arguments) row.index(argument);
    return static_cast<uint16_t>(bootstrap_methods_.size() - 1);
  }

  std::vector<uint8_t> bytes() {
    Attributes attributes = attributes_;
    if (!bootstrap_methods_.empty())
      attributes.push_back(pool.attribute("BootstrapMethods", ByteWriter().table(bootstrap_methods_)));
    ByteWriter out;
    out.u4(0xcafebabe).u2(minor_version_).u2(major_version_).append(pool.written());
    out.u2(flags_).index(this_class_).index(super_class_);
    return out.table(interfaces_).table(fields_).table(methods_).table(attributes).bytes;
  }

  PoolBuilder pool;

 private:
  ByteWriter declaration(uint16_t bits, std::string_view member, const Attributes& attributes) {
    const CpIndex name = pool.utf8(take_until(member, ':'));
    return ByteWriter().u2(bits).index(name).index(pool.utf8(member)).table(attributes);
  }

  CpIndex this_class_;
  CpIndex super_class_;
  uint16_t major_version_ = kJava17Version;
  uint16_t minor_version_ = 0;
  uint16_t flags_ = kAccPublic | kAccSuper;
  uint16_t max_stack_ = 8;
  uint16_t max_locals_ = 8;
  std::vector<ByteWriter> interfaces_;
  std::vector<ByteWriter> fields_;
  std::vector<ByteWriter> methods_;
  std::vector<ByteWriter> bootstrap_methods_;
  Attributes attributes_;
};

}  // namespace cortado
