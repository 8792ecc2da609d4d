#include "classfile/null_message.h"

#include "classfile/descriptor.h"
#include "classfile/stack_origins.h"
#include "support/format.h"

namespace cortado {
namespace {

using Text = std::optional<std::string>;

// How many steps of an expression such as a.b[c].d are spelt out.
constexpr int kMaxDetail = 5;

constexpr std::string_view kLangPackage = "java.lang.";

std::string holder_name(const ConstantPool& pool, const MemberRef& member) {
  const std::string name = to_binary_name(pool.class_name(member.holder).view());
  const bool is_familiar = name == "java.lang.Object" || name == "java.lang.String";
  return is_familiar ? name.substr(kLangPackage.size()) : name;
}

// Unlike a holder's, these names are shortened by their start, which takes in StringBuilder too.
std::string parameter_type_name(std::string_view descriptor) {
  const std::string name = to_source_type_name(descriptor);
  const bool is_familiar = name.starts_with("java.lang.Object") || name.starts_with("java.lang.String");
  return is_familiar ? name.substr(kLangPackage.size()) : name;
}

std::string method_name(const ConstantPool& pool, const MemberRef& method) {
  std::string parameters;
  for (const TypeDescriptor parameter : Parameters(method.descriptor.view())) {
    parameters += (parameters.empty() ? "" : ", ") + parameter_type_name(parameter.text);
  }
  return fmt::format("{}.{}({})", holder_name(pool, method), method.name, parameters);
}

bool is_between(Opcode opcode, Opcode first, Opcode last) { return opcode >= first && opcode <= last; }
bool is_call(Opcode opcode) { return is_between(opcode, Opcode::k_invokevirtual, Opcode::k_invokeinterface); }

// `first` is the instruction of the same family for int arrays.
std::string_view element_name(Opcode opcode, Opcode first) {
  constexpr std::string_view kNames[] = {"int",    "long",         "float", "double",
                                         "object", "byte/boolean", "char",  "short"};
  return kNames[static_cast<int>(opcode) - static_cast<int>(first)];
}

Text failed_action(const ConstantPool& pool, const Bytecode& bytecode) {
  const Opcode opcode = bytecode.opcode();
  if (is_between(opcode, Opcode::k_iaload, Opcode::k_saload)) {
    return fmt::format("load from {} array", element_name(opcode, Opcode::k_iaload));
  }
  if (is_between(opcode, Opcode::k_iastore, Opcode::k_sastore)) {
    return fmt::format("store to {} array", element_name(opcode, Opcode::k_iastore));
  }
  const auto member = [&] { return pool.member_ref(bytecode.pool_index()); };
  switch (opcode) {
    case Opcode::k_arraylength: return "read the array length";
    case Opcode::k_athrow: return "throw exception";
    case Opcode::k_monitorenter: return "enter synchronized block";
    case Opcode::k_monitorexit: return "exit synchronized block";
    case Opcode::k_getfield: return fmt::format("read field \"{}\"", member().name);
    case Opcode::k_putfield: return fmt::format("assign field \"{}\"", member().name);
    case Opcode::k_invokevirtual:
    case Opcode::k_invokespecial:
    case Opcode::k_invokeinterface:
      if (member().name.view() == "<init>") return std::nullopt;
      return fmt::format("invoke \"{}\"", method_name(pool, member()));
    default: return std::nullopt;
  }
}

// Writes the values on the stack as the source code might have.
class ExpressionWriter {
 public:
  ExpressionWriter(const MethodInfo& method, const ConstantPool& pool, const StackOrigins& origins)
      : method_(method), pool_(pool), origins_(origins) {}

  Text operand(Bci user, size_t depth, int detail) const {
    const std::optional<Bytecode> origin = origins_.origin(user, depth);
    if (!origin || detail == 0) return std::nullopt;
    const Opcode opcode = origin->opcode();
    const auto member = [&] { return pool_.member_ref(origin->pool_index()); };
    if (origin->info().reads_local()) return variable(*origin, user);
    if (is_call(opcode)) return method_name(pool_, member());
    if (is_between(opcode, Opcode::k_iconst_m1, Opcode::k_iconst_5))
      return std::to_string(origin->immediate());
    switch (opcode) {
      case Opcode::k_aconst_null: return "null";
      case Opcode::k_bipush:
      case Opcode::k_sipush: return std::to_string(origin->immediate());
      case Opcode::k_getstatic: return fmt::format("{}.{}", holder_name(pool_, member()), member().name);
      case Opcode::k_getfield: {
        const Text object = operand(origin->bci(), 0, detail - 1);
        return fmt::format("{}{}", object ? *object + "." : "", member().name);
      }
      case Opcode::k_iaload:
      case Opcode::k_aaload:
        return fmt::format("{}[{}]", operand(origin->bci(), 1, detail - 1).value_or("<array>"),
                           operand(origin->bci(), 0, detail).value_or("..."));
      default: return std::nullopt;
    }
  }

 private:
  std::string variable(const Bytecode& load, Bci user) const {
    const uint16_t local = load.local_index();
    if (const LocalVariable* named = method_.code->local_variable_at(load.bci(), local)) {
      return std::string(pool_.utf8_text(named->name));
    }
    const Text name = origins_.is_untouched(user, local) ? parameter(local) : std::nullopt;
    return name.value_or(fmt::format("<local{}>", local));
  }

  Text parameter(uint16_t local) const {
    uint32_t end = method_.flags.is_static() ? 0 : 1;
    if (local < end) return "this";
    int position = 0;
    for (const TypeDescriptor parameter : Parameters(method_.descriptor.view())) {
      ++position;
      end += parameter.type == BasicType::kLong || parameter.type == BasicType::kDouble ? 2 : 1;
      if (local < end) return fmt::format("<parameter{}>", position);
    }
    return std::nullopt;
  }

  const MethodInfo& method_;
  const ConstantPool& pool_;
  const StackOrigins& origins_;
};

}  // namespace

Text explain_null_pointer(const MethodInfo& method, const ConstantPool& pool, Bci bci) {
  if (method.code == nullptr) return std::nullopt;
  const Bytecode bytecode(method.code->bytes, bci);
  const Text action = failed_action(pool, bytecode);
  if (!action) return std::nullopt;

  // Each of those instructions dereferences its deepest operand.
  const StackOrigins origins(*method.code, pool, bci);
  const size_t depth = origins.popped_slots(bytecode) - 1;
  const std::optional<Bytecode> origin = origins.origin(bci, depth);
  const Text culprit = ExpressionWriter(method, pool, origins).operand(bci, depth, kMaxDetail);
  if (!origin || !culprit) return fmt::format("Cannot {}", *action);
  return fmt::format("Cannot {} because {}\"{}\" is null", *action,
                     is_call(origin->opcode()) ? "the return value of " : "", *culprit);
}

}  // namespace cortado
