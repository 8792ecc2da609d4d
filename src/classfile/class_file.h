// A parsed and format-checked class file (JVMS chapter 4).
//
// Invariant: everything here lives in the parser's arena or points into the class bytes, which the
//            caller keeps alive. Every pool index has the tag that its comment names. What is absent
//            is a null Symbol, kNoCpIndex or an empty span.
// Threads:   immutable once parsed.
#pragma once

#include <cstdint>
#include <span>

#include "classfile/big_endian.h"
#include "classfile/constant_pool.h"
#include "classfile/types.h"
#include "support/symbol.h"

namespace cortado {

// Pool indices read in place: `for (CpIndex index : list)`.
using CpIndexList = std::span<const BigEndian16<CpIndex>>;

// The JDK's annotations that speak to the VM. They count only in privileged classes.
enum class VmAnnotation : uint16_t {
  kCallerSensitive = 1 << 0,
  kHidden = 1 << 1,
  kForceInline = 1 << 2,
  kDontInline = 1 << 3,
  kStable = 1 << 4,
  kLambdaFormCompiled = 1 << 5,
  kIntrinsicCandidate = 1 << 6,
  kScoped = 1 << 7,
  kReservedStackAccess = 1 << 8,
  kContended = 1 << 9,
};

struct VmAnnotations {
  uint16_t bits = 0;

  constexpr bool has(VmAnnotation annotation) const {
    return (bits & static_cast<uint16_t>(annotation)) != 0;
  }
  constexpr void add(VmAnnotation annotation) { bits |= static_cast<uint16_t>(annotation); }
};

// The bodies of the attributes that reflection parses for itself.
struct Annotations {
  Bytes declared;       // RuntimeVisibleAnnotations
  Bytes type;           // RuntimeVisibleTypeAnnotations
  Bytes parameters;     // RuntimeVisibleParameterAnnotations, of a method
  Bytes default_value;  // AnnotationDefault, of a method
};

// Null where there are none, and then reads as empty. A pointer to one shared object would have to be
// relocated in every member of a start-up image.
struct OptionalAnnotations {
  static constexpr Annotations kNone{};

  const Annotations& operator*() const { return present != nullptr ? *present : kNone; }
  const Annotations* operator->() const { return &**this; }

  Annotations* present = nullptr;
};

struct ExceptionHandler {
  Bci start;
  Bci end;  // Exclusive.
  Bci handler;
  CpIndex catch_type;  // Class, or kNoCpIndex for any throwable.

  bool covers(Bci bci) const { return bci >= start && bci < end; }
};

struct LineNumber {
  BigEndian16<Bci> start;
  BigEndian16<uint16_t> line;
};

struct LocalVariable {
  BigEndian16<Bci> start;
  BigEndian16<uint16_t> length;
  BigEndian16<CpIndex> name;        // Utf8
  BigEndian16<CpIndex> descriptor;  // Utf8
  BigEndian16<uint16_t> slot;
};

struct Code {
  uint16_t max_stack = 0;
  uint16_t max_locals = 0;
  Bytes bytes;
  std::span<const ExceptionHandler> handlers;
  std::span<const LineNumber> line_numbers;
  std::span<const LocalVariable> local_variables;
  Bytes stack_map_table;  // The attribute's body, which only the verifier checks.

  // -1 if the class file does not say.
  int32_t line_number_at(Bci bci) const;
  // Null if the class file does not say.
  const LocalVariable* local_variable_at(Bci bci, uint16_t slot) const;
};

// What fields and methods have in common.
struct MemberInfo {
  Symbol name;
  Symbol descriptor;
  OptionalAnnotations annotations{};
  AccessFlags flags;
  VmAnnotations vm_annotations;
  CpIndex signature = kNoCpIndex;  // Utf8
};

struct FieldInfo : MemberInfo {
  CpIndex constant_value = kNoCpIndex;  // Of a static field only; its tag fits the field's type.

  BasicType type() const { return basic_type_of(descriptor.c_str()[0]); }
};

// The parser leaves both items unchecked, because reflection has an exception for bad ones.
struct MethodParameter {
  BigEndian16<CpIndex> name;
  BigEndian16<uint16_t> flags;
};

struct MethodInfo : MemberInfo {
  uint16_t argument_slots = 0;  // Including `this`.
  const Code* code = nullptr;   // Null if abstract or native.
  CpIndexList exceptions;       // Class
  std::span<const MethodParameter> parameters;

  // An attribute without entries is not the same as none.
  bool has_parameters_attribute() const { return parameters.data() != nullptr; }
};

struct InnerClassInfo {
  CpIndex inner;  // Class
  CpIndex outer;  // Class, or kNoCpIndex if the inner class is not a member.
  CpIndex name;   // Utf8, or kNoCpIndex if it is anonymous.
  AccessFlags flags;
};

struct EnclosingMethod {
  CpIndex holder = kNoCpIndex;  // Class, or kNoCpIndex without the attribute.
  CpIndex method = kNoCpIndex;  // NameAndType, or kNoCpIndex within an initialiser.
};

// Only the name, descriptor, annotations and signature apply.
using RecordComponentInfo = MemberInfo;

struct BootstrapMethod {
  CpIndex method;         // MethodHandle
  CpIndexList arguments;  // Loadable entries.
};

struct ClassFile {
  Bytes bytes;
  uint16_t minor_version = 0;
  uint16_t major_version = 0;
  ConstantPool pool;

  AccessFlags flags;
  CpIndex this_class = kNoCpIndex;   // Class
  CpIndex super_class = kNoCpIndex;  // Class, or kNoCpIndex for java/lang/Object.
  Symbol name;
  Symbol super_name;
  CpIndexList interfaces;  // Class

  std::span<const FieldInfo> fields;
  std::span<const MethodInfo> methods;

  CpIndex source_file = kNoCpIndex;  // Utf8
  CpIndex signature = kNoCpIndex;    // Utf8
  OptionalAnnotations annotations{};
  VmAnnotations vm_annotations;

  std::span<const InnerClassInfo> inner_classes;
  EnclosingMethod enclosing_method;
  CpIndex nest_host = kNoCpIndex;    // Class
  CpIndexList nest_members;          // Class
  CpIndexList permitted_subclasses;  // Class
  bool has_record_attribute = false;
  std::span<const RecordComponentInfo> record_components;
  std::span<const BootstrapMethod> bootstrap_methods;

  // An attribute without entries permits no subclass at all.
  bool is_sealed() const { return permitted_subclasses.data() != nullptr; }

  // The text of an optional Utf8 item such as `source_file` or a `signature`; null if absent.
  Symbol optional_utf8(CpIndex index) const { return index == kNoCpIndex ? Symbol() : pool.utf8(index); }

  // Among those that this class declares; null if there is none.
  const FieldInfo* find_field(Symbol field_name, Symbol descriptor) const;
  const MethodInfo* find_method(Symbol method_name, Symbol descriptor) const;
};

}  // namespace cortado
