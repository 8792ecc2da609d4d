// The templates by topic, and the pieces that topics share. For this folder only.
#pragma once

#include "x86/emitter.h"
#include "x86/operands.h"

namespace cortado {

using Template = void(Emitter& as, Operands& op);

// integer_templates.cpp
Template emit_move, emit_integer_arithmetic, emit_integer_division, emit_shift, emit_integer_negation,
    emit_long_compare, emit_integer_branch, emit_integer_conversion, emit_integer_abs, emit_min_or_max,
    emit_multiply_high, emit_bit_operation, emit_return;

// float_templates.cpp
Template emit_float_arithmetic, emit_float_mask, emit_float_remainder, emit_float_sign, emit_float_compare,
    emit_float_branch, emit_conversion_to_float, emit_conversion_from_float, emit_sqrt, emit_fma;

// memory_templates.cpp
Template emit_load_root, emit_get_field, emit_put_field, emit_array_length, emit_array_load, emit_array_store,
    emit_fence, emit_unsafe_get, emit_unsafe_put, emit_unsafe_atomic;

// object_templates.cpp
Template emit_new, emit_new_array, emit_new_multi_array, emit_allocate_instance, emit_init_object,
    emit_get_class, emit_identity_hash, emit_monitor_enter, emit_monitor_exit, emit_current_thread,
    emit_throw, emit_catch;

// type_templates.cpp
Template emit_unlinked_cast, emit_check_cast, emit_instance_of, emit_is_instance;
// Sets the zero flag if the object, which is not null, is an instance of the class.
void emit_instance_test(Emitter& as, const Gp& object, const Class& cls);
// Whether the class in eax is a subtype of that in ecx: sets the zero flag if so. Changes edx.
void emit_subtype_test(Emitter& as);
// Looks up `key` for the class in eax, with two probes inline. A hit goes on with the answer in edx; a
// miss jumps to `miss`.
void emit_lookup(Emitter& as, const Operand& key, const Label& miss);

// call_templates.cpp
Template emit_call_direct, emit_call_leaf, emit_call_native, emit_call_virtual, emit_call_interface,
    emit_cached_call, emit_invoke_basic, emit_link_to;

// probe_templates.cpp
Template emit_count_bytecode, emit_count_call, emit_step;

// The instruction's constant, where that is an address and no operand.
void emit_load_pointer(Emitter& as, Operands& op, const Gp& to);
// Gives the instruction's result, of its type.
void emit_load(Emitter& as, Operands& op, const Mem& address);
// The 32 bits at the address that a word of the instruction holds.
void emit_load_through(Emitter& as, const Gp& to, const Operand& address);
// A field whose offset is a word of the instruction. May use rcx.
Mem field_at(Emitter& as, const Gp& reference, const Operand& offset, uint32_t size);

}  // namespace cortado
