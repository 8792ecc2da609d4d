// Classes, instances and arrays as HPROF describes them. An object's identifier is its HeapRef.
//
// Threads: the world is stopped for as long as it exists.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "object/class.h"
#include "runtime/monitoring/hprof_writer.h"

namespace cortado {

class HprofObjects {
 public:
  // Every object names the stack trace of its allocation, which is this empty one.
  static constexpr uint32_t kEmptyTrace = 1;

  explicit HprofObjects(HprofWriter& out) : out_(out) {}

  // Null unless the object is the mirror of a class, interface or array type.
  static const Class* class_described_by(Object* object);

  // Writes the string at its first use, which must come before the heap segments.
  uint32_t string_id(std::string_view text);
  // Must come before the heap segments too.
  void declare_class(Object* mirror);
  uint32_t serial_of(const Class& cls) const { return serials_.at(&cls); }

  void write(Object* object);

 private:
  struct Member {
    uint32_t name;
    BasicType type;
    ByteOffset offset;
  };

  Member member_of(const Field& field, std::string_view name);
  std::vector<Member> statics_of(Object* mirror);
  std::vector<Member> instance_fields_of(const Class& cls);
  // Its own fields first, then those of each superclass.
  const std::vector<Member>& layout_of(const Class& cls);

  void write_class(Object* mirror, const Class& cls);
  void write_instance(Object* object, const Class& cls);
  void write_array(Array* array, const Class& cls);
  void write_value(Object* holder, const Member& member);

  HprofWriter& out_;
  std::unordered_map<std::string, uint32_t> strings_;
  std::unordered_map<const Class*, uint32_t> serials_;
  std::unordered_map<const Class*, std::vector<Member>> layouts_;
};

}  // namespace cortado
