// The class file parser: a refusal has a reason, and a result keeps the promises of class_file.h.
#include "classfile/descriptor.h"
#include "classfile/parser.h"
#include "tests/fuzz/fuzz_target.h"

namespace cortado {
namespace {

// The pool's accessors check the tags of all the entries that they pass through.
void check_entry(const ClassFile& file, CpIndex index) {
  const ConstantPool& pool = file.pool;
  switch (pool.tag(index)) {
    case CpTag::kClass: return CHECK(is_valid_class_or_array_name(pool.class_name(index).view()));
    case CpTag::kString: return CHECK(pool.string_text(index) == pool.string(index).view());
    case CpTag::kFieldref: return CHECK(is_valid_field_descriptor(pool.member_ref(index).descriptor.view()));
    case CpTag::kMethodref:
    case CpTag::kInterfaceMethodref:
      CHECK(pool.has(pool.member_ref(index).holder, CpTag::kClass));
      return CHECK(is_valid_method_descriptor(pool.member_ref(index).descriptor.view()));
    case CpTag::kMethodHandle: return CHECK(pool.member_ref(pool.method_handle(index).member).name);
    case CpTag::kMethodType: return CHECK(is_valid_method_descriptor(pool.method_type(index).view()));
    case CpTag::kDynamic:
    case CpTag::kInvokeDynamic:
      return CHECK(pool.dynamic(index).bootstrap_index < file.bootstrap_methods.size());
    default: return;
  }
}

void check_optional(const ConstantPool& pool, CpIndex index, CpTag tag) {
  CHECK(index == kNoCpIndex || pool.has(index, tag));
}

void check_classes(const ConstantPool& pool, CpIndexList list) {
  for (const CpIndex index : list) CHECK(pool.has(index, CpTag::kClass));
}

void check_method(const ConstantPool& pool, const MethodInfo& method) {
  CHECK(is_valid_method_name(method.name.view()));
  CHECK(check_method_descriptor(method.descriptor.view()) ==
        method.argument_slots - (method.flags.is_static() ? 0 : 1));
  CHECK((method.code == nullptr) == method.flags.has_any(kAccAbstract | kAccNative));
  check_optional(pool, method.signature, CpTag::kUtf8);
  check_classes(pool, method.exceptions);
  if (method.code == nullptr) return;
  const Code& code = *method.code;
  CHECK(!code.bytes.empty() && method.argument_slots <= code.max_locals);
  for (const ExceptionHandler& handler : code.handlers) {
    CHECK(handler.start < handler.end && raw(handler.end) <= code.bytes.size());
    CHECK(raw(handler.handler) < code.bytes.size());
    check_optional(pool, handler.catch_type, CpTag::kClass);
  }
  for (const LocalVariable& variable : code.local_variables)
    CHECK(pool.has(variable.name, CpTag::kUtf8) && pool.has(variable.descriptor, CpTag::kUtf8));
}

void check_class(const ClassFile& file) {
  const ConstantPool& pool = file.pool;
  for (uint16_t index = 0; index < pool.size(); ++index) check_entry(file, CpIndex{index});
  CHECK(is_valid_class_name(file.name.view()));
  for (const CpIndexList list : {file.interfaces, file.nest_members, file.permitted_subclasses})
    check_classes(pool, list);
  for (const CpIndex index : {file.super_class, file.nest_host, file.enclosing_method.holder})
    check_optional(pool, index, CpTag::kClass);
  for (const CpIndex index : {file.source_file, file.signature}) check_optional(pool, index, CpTag::kUtf8);
  check_optional(pool, file.enclosing_method.method, CpTag::kNameAndType);
  for (const InnerClassInfo& inner : file.inner_classes) {
    CHECK(pool.has(inner.inner, CpTag::kClass));
    check_optional(pool, inner.outer, CpTag::kClass);
    check_optional(pool, inner.name, CpTag::kUtf8);
  }
  for (const BootstrapMethod& bootstrap : file.bootstrap_methods) {
    CHECK(pool.has(bootstrap.method, CpTag::kMethodHandle));
    for (const CpIndex argument : bootstrap.arguments) CHECK(pool.is_loadable(argument));
  }
  for (const RecordComponentInfo& component : file.record_components)
    CHECK(is_valid_field_descriptor(component.descriptor.view()));
  for (const FieldInfo& field : file.fields) {
    CHECK(is_valid_field_name(field.name.view()) && is_valid_field_descriptor(field.descriptor.view()));
    CHECK(field.constant_value == kNoCpIndex || pool.is_loadable(field.constant_value));
  }
  for (const MethodInfo& method : file.methods) check_method(pool, method);
}

void check(Bytes bytes) {
  SymbolOwner symbols;
  Arena arena;
  const ParseResult checked = parse_class_file(bytes, arena, {.privileged = true, .symbols = &symbols});
  const ParseResult trusted = parse_class_file(bytes, arena, {.trusted = true, .symbols = &symbols});
  if (!checked.ok()) return CHECK(!checked.error.message.empty());
  CHECK(trusted.ok());
  check_class(*checked.file);
}

}  // namespace
}  // namespace cortado

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  static size_t inputs = 0;
  cortado::check({data, size});
  if (++inputs % 4096 == 0) cortado::free_unowned_symbols();
  return 0;
}
