#include "runtime/monitoring/hprof_objects.h"

#include <algorithm>

#include "runtime/loading/mirrors.h"

namespace cortado {
namespace {

// Of an identifier, a serial number or a length.
constexpr size_t kWord = 4;

template <typename Members>
size_t size_of_values(const Members& members) {
  size_t size = 0;
  for (const auto& member : members) size += size_in_bytes(member.type);
  return size;
}

}  // namespace

const Class* HprofObjects::class_described_by(Object* object) {
  if (object->cls()->shape != Shape::kMirror) return nullptr;
  const Class* cls = static_cast<Mirror*>(object)->mirrored();
  return cls->is_primitive() ? nullptr : cls;
}

uint32_t HprofObjects::string_id(std::string_view text) {
  const auto [entry, is_new] = strings_.try_emplace(std::string(text), strings_.size() + 1);
  if (is_new) {
    out_.begin(HprofTag::kString, kWord + text.size());
    out_.put(entry->second);
    out_.put_elements(text.data(), 1, text.size());
  }
  return entry->second;
}

void HprofObjects::declare_class(Object* mirror) {
  const Class& cls = *class_described_by(mirror);
  // These write the names of the fields.
  statics_of(mirror);
  instance_fields_of(cls);
  const uint32_t name = string_id(cls.name.view());
  serials_.try_emplace(&cls, serials_.size() + 1);
  out_.begin(HprofTag::kLoadClass, 4 * kWord);
  out_.put(serial_of(cls), encode(mirror), kEmptyTrace, name);
}

void HprofObjects::write(Object* object) {
  if (const Class* described = class_described_by(object)) return write_class(object, *described);
  const Class& cls = *object->cls();
  if (cls.is_array()) return write_array(static_cast<Array*>(object), cls);
  write_instance(object, cls);
}

HprofObjects::Member HprofObjects::member_of(const Field& field, std::string_view name) {
  return {string_id(name), field.type, field.offset};
}

// The format has no place for the fields of a java.lang.Class, so what those hold appears as statics
// such as <reflectionData>. Otherwise readers would take it for garbage.
std::vector<HprofObjects::Member> HprofObjects::statics_of(Object* mirror) {
  std::vector<Member> members;
  for (const Field& field : class_described_by(mirror)->fields) {
    if (field.flags.is_static()) members.push_back(member_of(field, field.name.view()));
  }
  for (const Field& field : mirror->cls()->fields) {
    if (field.flags.is_static() || field.type != BasicType::kReference || members.size() == UINT16_MAX)
      continue;
    if (mirror->load_ref(field.offset) != nullptr)
      members.push_back(member_of(field, fmt::format("<{}>", field.name)));
  }
  return members;
}

std::vector<HprofObjects::Member> HprofObjects::instance_fields_of(const Class& cls) {
  std::vector<Member> members;
  for (const Field& field : cls.fields) {
    if (!field.flags.is_static()) members.push_back(member_of(field, field.name.view()));
  }
  return members;
}

const std::vector<HprofObjects::Member>& HprofObjects::layout_of(const Class& cls) {
  const auto [entry, is_new] = layouts_.try_emplace(&cls);
  for (const Class* holder = &cls; is_new && holder != nullptr; holder = holder->super) {
    std::ranges::copy(instance_fields_of(*holder), std::back_inserter(entry->second));
  }
  return entry->second;
}

void HprofObjects::write_class(Object* mirror, const Class& cls) {
  const std::vector<Member> statics = statics_of(mirror);
  const std::vector<Member> fields = instance_fields_of(cls);
  const uint64_t reserved = 0;
  const uint16_t constants = 0;
  out_.begin(HprofEntry::kClass, 9 * kWord + 3 * sizeof(uint16_t) +
                                     (statics.size() + fields.size()) * (kWord + 1) +
                                     size_of_values(statics));
  out_.put(encode(mirror), kEmptyTrace, cls.super != nullptr ? *cls.super->mirror_cell : HeapRef::kNull,
           class_loader_of(cls).compressed(), signers_of(cls).compressed(),
           protection_domain_of(cls).compressed(), reserved,
           static_cast<uint32_t>(size_of_values(layout_of(cls))), constants);
  out_.put(static_cast<uint16_t>(statics.size()));
  for (const Member& member : statics) {
    out_.put(member.name, hprof_code_of(member.type));
    write_value(mirror, member);
  }
  out_.put(static_cast<uint16_t>(fields.size()));
  for (const Member& member : fields) out_.put(member.name, hprof_code_of(member.type));
}

void HprofObjects::write_instance(Object* object, const Class& cls) {
  const std::vector<Member>& layout = layout_of(cls);
  const auto size = static_cast<uint32_t>(size_of_values(layout));
  out_.begin(HprofEntry::kInstance, 4 * kWord + size);
  out_.put(encode(object), kEmptyTrace, *cls.mirror_cell, size);
  for (const Member& member : layout) write_value(object, member);
}

// An array of more than 4 GiB is cut short.
void HprofObjects::write_array(Array* array, const Class& cls) {
  const BasicType type = cls.component->primitive_type;
  const size_t element_size = size_in_bytes(type);
  const auto length =
      static_cast<uint32_t>(std::min<size_t>(array->length(), HprofWriter::kLargestEntry / element_size));
  if (type == BasicType::kReference) {
    out_.begin(HprofEntry::kObjectArray, 4 * kWord + length * element_size);
    out_.put(encode(array), kEmptyTrace, length, *cls.mirror_cell);
  } else {
    out_.begin(HprofEntry::kPrimitiveArray, 3 * kWord + 1 + length * element_size);
    out_.put(encode(array), kEmptyTrace, length, hprof_code_of(type));
  }
  out_.put_elements(array->data(type), element_size, length);
}

void HprofObjects::write_value(Object* holder, const Member& member) {
  out_.put_elements(holder->address_of<std::byte>(member.offset), size_in_bytes(member.type), 1);
}

}  // namespace cortado
