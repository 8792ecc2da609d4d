#include "probes/profiler/profile.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <tuple>
#include <utility>

#include "object/class_group.h"
#include "object/method_area.h"
#include "probes/profiler/stack_sample.h"
#include "runtime/loading/loading.h"
#include "slotcode/slot_code.h"
#include "support/format.h"
#include "support/modified_utf8.h"

namespace cortado {
namespace {

using Kind = Step::Kind;

// No low address has this bit. The rest of such a subject is the id of a name.
constexpr uint32_t kIsNamed = 1U << 31;

constexpr std::string_view kKindNames[] = {"interpreted", "compiled", "inlined",   "native",    "class",
                                           "activity",    "",         "truncated", "unwalkable"};
constexpr std::string_view kActivityNames[] = {"interpreter", "compiled code", "compiler",
                                               "collector",   "natives",       "runtime"};

// Null if the step points to none.
const Class* class_of(const Step& step) {
  if ((step.subject & kIsNamed) != 0) return nullptr;
  if (step.is_method()) return from_low_address<Method>(step.subject)->holder;
  return step.kind == Kind::kClass ? from_low_address<Class>(step.subject) : nullptr;
}

bool is_unreached(const CallTree::Node& node) {
  const Class* cls = node.is_made ? class_of(node.step()) : nullptr;
  return cls != nullptr && !cls->group->is_reached;
}

std::string source_name(const Class& cls) {
  return cls.is_array() ? source_name(*cls.component) + "[]" : to_utf8(external_name(cls));
}

NamedStep name_of(const Step& step) {
  NamedStep named{kKindNames[static_cast<size_t>(step.kind)]};
  if (step.kind == Kind::kActivity) named.name = kActivityNames[step.subject];
  if (const Class* cls = class_of(step)) named.holder = source_name(*cls);
  if (!step.is_method()) return named;

  const Method& method = *from_low_address<Method>(step.subject);
  named.name = to_utf8(method.name.view());
  named.descriptor = to_utf8(method.descriptor.view());
  const ClassFile& file = *method.holder->file;
  if (file.source_file != kNoCpIndex) named.file = to_utf8(file.pool.utf8(file.source_file).view());
  if (step.kind != Kind::kNative && method.info != nullptr && method.info->code != nullptr) {
    const Bci bci = method.slot_code.load()->origins[step.position].bci;
    named.line = std::max(method.info->code->line_number_at(bci), 0);
  }
  return named;
}

std::string to_json(const NamedStep& step) {
  const nlohmann::json object = {{"kind", step.kind}, {"class", step.holder},          {"name", step.name},
                                 {"file", step.file}, {"descriptor", step.descriptor}, {"line", step.line}};
  return object.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace

uint32_t Profile::most_frames() const { return stacks_.is_crowded() ? 1 : StackSample::kMostFrames; }

void Profile::add(const StackSample& sample, uint64_t weight) {
  stacks_.add(sample.steps(), weight);
  if (sample.steps()[0].kind != Kind::kActivity) return;
  if (const std::optional<Step>& instruction = sample.instruction())
    instructions_.add({&*instruction, 1}, weight);
}

void Profile::name_unreached() {
  for (CallTree::Node& node : stacks_.nodes()) {
    if (is_unreached(node)) node.subject = kIsNamed | name_id_of(node.step());
  }
  for (CallTree::Node& node : instructions_.nodes()) {
    if (is_unreached(node)) node.subject = kIsNamed;
  }
}

LeafSamples Profile::leaf_samples() const {
  LeafSamples leaves;
  for (const CallTree::Node& node : instructions_.nodes()) {
    if (!node.is_made) continue;
    const Step step = node.step();
    if (step.kind == Kind::kMachineCode) {
      leaves.compiled[{step.subject, step.position}] += node.samples;
    } else if (step.subject != kIsNamed) {
      leaves.interpreted[{from_low_address<Method>(step.subject), step.position}] += node.samples;
    }
  }
  return leaves;
}

uint32_t Profile::name_id_of(const Step& step) {
  if ((step.subject & kIsNamed) != 0) return step.subject - kIsNamed;
  const auto [entry, is_new] = name_ids_.try_emplace(name_of(step), names_.size());
  if (is_new) names_.push_back(&entry->first);
  return entry->second;
}

void Profile::write_json(std::FILE* file, const Summary& summary) {
  // Unlike fmt::print, this leaves a failure in the file's error flag.
  const auto write = [file](const std::string& text) { std::fputs(text.c_str(), file); };
  write(fmt::format(R"({{"unit":"{}","interval":{},"process_cpu_nanos":{},"most_frames":{},"nodes":[)",
                    summary.unit, summary.interval, summary.process_cpu_nanos, StackSample::kMostFrames));
  std::map<std::tuple<Kind, uint32_t, uint32_t>, uint32_t> known_ids;
  const char* separator = "\n";
  for (const CallTree::Node& node : stacks_.nodes()) {
    // The root has the samples for which there was no room.
    const bool is_made = node.is_made;
    const Step step = is_made ? node.step() : Step{Kind::kUnwalkable};
    const auto [known, is_new] = known_ids.try_emplace({step.kind, step.subject, step.position});
    if (is_new) known->second = name_id_of(step);
    write(fmt::format("{}[{},{},{},{}]", std::exchange(separator, ",\n"), is_made ? node.parent : 0,
                      known->second, node.samples.load(), node.weight.load()));
  }
  write(R"(],"frames":[)");
  separator = "\n";
  for (const NamedStep* name : names_) write(std::exchange(separator, ",\n") + to_json(*name));
  write("]}\n");
}

}  // namespace cortado
