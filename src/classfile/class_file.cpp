#include "classfile/class_file.h"

namespace cortado {
namespace {

template <typename Member>
const Member* find_member(std::span<const Member> members, Symbol name, Symbol descriptor) {
  for (const Member& member : members) {
    if (member.name == name && member.descriptor == descriptor) return &member;
  }
  return nullptr;
}

}  // namespace

int32_t Code::line_number_at(Bci bci) const {
  // The entries come in any order (JVMS 4.7.12).
  const LineNumber* nearest = nullptr;
  for (const LineNumber& entry : line_numbers) {
    const Bci start = entry.start;
    if (start == bci) return entry.line;
    if (start < bci && (nearest == nullptr || start >= nearest->start.get())) nearest = &entry;
  }
  return nearest == nullptr ? -1 : nearest->line.get();
}

const LocalVariable* Code::local_variable_at(Bci bci, uint16_t slot) const {
  for (const LocalVariable& variable : local_variables) {
    const int32_t distance = raw(bci) - raw(variable.start.get());
    if (variable.slot == slot && distance >= 0 && distance < variable.length) return &variable;
  }
  return nullptr;
}

const FieldInfo* ClassFile::find_field(Symbol field_name, Symbol descriptor) const {
  return find_member(fields, field_name, descriptor);
}

const MethodInfo* ClassFile::find_method(Symbol method_name, Symbol descriptor) const {
  return find_member(methods, method_name, descriptor);
}

}  // namespace cortado
