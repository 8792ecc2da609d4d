#include "x86/templates.h"

#include "x86/template_parts.h"

namespace cortado {
namespace {

Template* template_of(Form form) {
  const bool is_float = is_floating_point(form.type);
  switch (form.op) {
    case Op::kUnlinked: return [](Emitter& as, Operands& op) { as.jmp(op.relink()); };
    case Op::kUnlinkedCast: return emit_unlinked_cast;
    case Op::kMove: return emit_move;
    case Op::kLoadRoot: return emit_load_root;

    case Op::kAdd:
    case Op::kSub:
    case Op::kMul: return is_float ? emit_float_arithmetic : emit_integer_arithmetic;
    case Op::kAnd: return is_float ? emit_float_mask : emit_integer_arithmetic;
    case Op::kOr:
    case Op::kXor: return emit_integer_arithmetic;
    case Op::kDiv: return is_float ? emit_float_arithmetic : emit_integer_division;
    case Op::kRem: return is_float ? emit_float_remainder : emit_integer_division;
    case Op::kNeg: return is_float ? emit_float_sign : emit_integer_negation;
    case Op::kAbs: return is_float ? emit_float_sign : emit_integer_abs;
    case Op::kShl:
    case Op::kShr:
    case Op::kUshr:
    case Op::kRotateLeft:
    case Op::kRotateRight: return emit_shift;
    case Op::kCompare: return is_float ? emit_float_compare : emit_long_compare;
    case Op::kFromInt:
    case Op::kFromLong: return is_float ? emit_conversion_to_float : emit_integer_conversion;
    case Op::kFromFloat:
    case Op::kFromDouble: return is_float ? emit_conversion_to_float : emit_conversion_from_float;
    case Op::kSqrt: return emit_sqrt;
    case Op::kFma: return emit_fma;
    case Op::kMin:
    case Op::kMax: return emit_min_or_max;
    case Op::kMultiplyHigh: return emit_multiply_high;
    case Op::kBitCount:
    case Op::kLeadingZeros:
    case Op::kTrailingZeros:
    case Op::kReverseBytes: return emit_bit_operation;

    case Op::kBranch: return is_float ? emit_float_branch : emit_integer_branch;
    case Op::kGoto: return [](Emitter& /*as*/, Operands& op) { op.jump(); };
    case Op::kTableSwitch:
    case Op::kLookupSwitch: return [](Emitter& /*as*/, Operands& op) { op.jump_by_key(); };
    case Op::kReturn: return emit_return;
    case Op::kThrow: return emit_throw;
    case Op::kCatch: return emit_catch;

    case Op::kGetField:
    case Op::kGetStatic: return emit_get_field;
    case Op::kPutField:
    case Op::kPutStatic: return emit_put_field;
    case Op::kArrayLength: return emit_array_length;
    case Op::kArrayLoad: return emit_array_load;
    case Op::kArrayStore: return emit_array_store;
    case Op::kFence: return emit_fence;
    case Op::kUnsafeGet: return emit_unsafe_get;
    case Op::kUnsafePut: return emit_unsafe_put;
    case Op::kUnsafeCompareAndSet:
    case Op::kUnsafeCompareAndExchange:
    case Op::kUnsafeGetAndAdd: return emit_unsafe_atomic;

    case Op::kNew: return emit_new;
    case Op::kNewArray: return emit_new_array;
    case Op::kNewMultiArray: return emit_new_multi_array;
    case Op::kAllocateInstance: return emit_allocate_instance;
    case Op::kInitObject: return emit_init_object;
    case Op::kGetClass: return emit_get_class;
    case Op::kIdentityHash: return emit_identity_hash;
    case Op::kMonitorEnter: return emit_monitor_enter;
    case Op::kMonitorExit: return emit_monitor_exit;
    case Op::kCurrentThread: return emit_current_thread;
    // Being an input keeps the object live until here.
    case Op::kKeepAlive: return [](Emitter& /*as*/, Operands& /*op*/) {};
    case Op::kCheckCast: return emit_check_cast;
    case Op::kInstanceOf: return emit_instance_of;
    case Op::kIsInstance: return emit_is_instance;

    case Op::kCallDirect:
    case Op::kCallWithAppendix: return emit_call_direct;
    case Op::kCallLeaf: return emit_call_leaf;
    case Op::kCallNative: return emit_call_native;
    case Op::kCallVirtual: return emit_call_virtual;
    case Op::kCallInterface: return emit_call_interface;
    case Op::kCachedVirtual:
    case Op::kCachedInterface: return emit_cached_call;
    case Op::kInvokeBasic: return emit_invoke_basic;
    case Op::kLinkToDirect:
    case Op::kLinkToVirtual:
    case Op::kLinkToInterface: return emit_link_to;

    case Op::kCountBytecode: return emit_count_bytecode;
    case Op::kCountCall: return emit_count_call;
    case Op::kStep: return emit_step;
  }
  UNREACHABLE();
}

}  // namespace

void emit_template(Emitter& as, Operands& op) { template_of(op.form())(as, op); }

}  // namespace cortado
