// -XX:TraceMethod: the frame before each bytecode. docs/probes.md gives the records.
#include <atomic>
#include <cstdio>
#include <nlohmann/json.hpp>
#include <set>

#include "classfile/bytecode_printer.h"
#include "probes/method_names.h"
#include "probes/probes.h"
#include "probes/stepping/value_text.h"
#include "runtime/execution/commanded_methods.h"
#include "runtime/execution/probed_methods.h"
#include "runtime/heap/strings.h"
#include "runtime/known.h"
#include "runtime/observer.h"
#include "runtime/threads/thread.h"
#include "support/flags.h"
#include "support/format.h"
#include "support/futex_lock.h"
#include "support/host.h"
#include "support/modified_utf8.h"

namespace cortado {
namespace {

using Json = nlohmann::ordered_json;

constinit KnownField<String> thread_name{known::thread, "name"};

// The ids of the thread's stepped activations, from the outermost.
constinit thread_local std::vector<uint64_t>* activations = nullptr;

std::string name_of(const Thread& thread) {
  const Ref<Object> java_thread = decode(thread.java_thread);
  const Ref<String> name = java_thread ? thread_name.get(java_thread) : nullptr;
  return name ? escaped(to_modified_utf8(name)) : "";
}

// The JVM computes with a boolean or a char as an int; only a declaration says more.
Json describe(const TypedValue& value, BasicType declared = BasicType::kVoid) {
  if (value.type == BasicType::kVoid) return {{"type", "unset"}};
  const BasicType type = computational_type(declared) == value.type ? declared : value.type;
  return {{"type", java_name(type)}, {"value", value_text(type, value.value)}};
}

Json describe_locals(const SteppedFrame& frame) {
  const ConstantPool& pool = frame.method.holder->file->pool;
  Json locals = Json::array();
  for (uint32_t index = 0; index < frame.locals.size();
       index += std::max(slot_count(frame.locals[index].type), 1U)) {
    Json local = {{"index", index}};
    BasicType declared = BasicType::kVoid;
    if (const LocalVariable* variable = frame.method.info->code->local_variable_at(frame.bci, index)) {
      local["name"] = escaped(pool.utf8(variable->name).view());
      declared = basic_type_of(pool.utf8(variable->descriptor).c_str()[0]);
    }
    local.update(describe(frame.locals[index], declared));
    locals.push_back(std::move(local));
  }
  return locals;
}

Json describe_bytecode(const Method& method, const Bytecode& bytecode) {
  return {{"bci", raw(bytecode.bci())},
          {"line", method.info->code->line_number_at(bytecode.bci())},
          {"bytecode", to_text(bytecode, method.holder->file->pool)}};
}

void add_listing(Json& record, const Method& method) {
  const ClassFile& file = *method.holder->file;
  if (file.source_file != kNoCpIndex)
    record["source_file"] = to_utf8(file.pool.utf8(file.source_file).view());
  for (const Bytecode bytecode : Bytecodes(method.info->code->bytes))
    record["listing"].push_back(describe_bytecode(method, bytecode));
}

std::string entries_text(const Json& entries) {
  std::string text;
  for (const Json& entry : entries) {
    if (!text.empty()) text += ", ";
    if (entry.contains("index")) text += entry.value("name", entry["index"].dump()) + "=";
    text += entry.value("value", "unset");
  }
  return text;
}

std::string line_of(const Json& record) {
  const std::string event = record["event"];
  if (event == "cut")
    return fmt::format("The trace ends here, after -XX:TraceMethodSteps={}\n", record["steps"].dump());
  const std::string prefix =
      fmt::format("[{}] {} #{} depth {}", record.value("thread", ""), record.value("method", ""),
                  record["activation"].dump(), record["depth"].dump());
  if (event != "step")
    return fmt::format("{} {}s{}\n", prefix, event,
                       record.contains("value") ? " " + record.value("value", "") : "");
  return fmt::format("{} line {:<3} {:>3}: {:<14} locals [{}] stack [{}]\n", prefix, record["line"].dump(),
                     record["bci"].dump(), record.value("bytecode", ""), entries_text(record["locals"]),
                     entries_text(record["stack"]));
}

class StepRecorder final : public MethodStepper, public Observer {
 public:
  StepRecorder(MethodPattern pattern, std::FILE* file) : pattern_(std::move(pattern)), file_(file) {}

  bool steps(const Method& method) const override { return pattern_.matches(name_for_commands(method)); }
  bool is_listening() const override { return !is_cut_; }

  void on_step(Thread& thread, const SteppedFrame& frame) override {
    const FutexLock::Guard guard(lock_);
    if (is_cut_) return;
    switch (frame.kind) {
      case StepPoint::Kind::kEntry: return activations->push_back(++activation_count_);
      case StepPoint::Kind::kBytecode: return record_step(thread, frame);
      case StepPoint::Kind::kThrowing: return record_end("throw", thread, frame, BasicType::kReference);
    }
  }

  void on_thread_start(Thread& /*thread*/) override { activations = new std::vector<uint64_t>; }
  void on_thread_end(Thread& /*thread*/) override { delete std::exchange(activations, nullptr); }

  void on_exit(Thread& /*thread*/) override {
    const FutexLock::Guard guard(lock_);
    if (activation_count_ == 0) {
      print_message(stderr, fmt::format("-XX:TraceMethod={} matched no method whose bytecode ran\n",
                                        flags().TraceMethod));
      if (file_ != nullptr) write({{"event", "no_match"}, {"pattern", flags().TraceMethod}});
    }
    if (file_ != nullptr && std::ferror(file_) != 0)
      print_message(stderr, fmt::format("Could not write all of {}\n", flags().TraceMethodFile));
  }

 private:
  static Json begin_record(std::string_view event, const Thread& thread, const Method& method) {
    return {{"event", event},
            {"thread", name_of(thread)},
            {"activation", activations->back()},
            {"depth", activations->size()},
            {"method", display_name(method)},
            {"descriptor", to_utf8(method.descriptor.view())}};
  }

  void record_step(const Thread& thread, const SteppedFrame& frame) {
    if (step_count_++ == flags().TraceMethodSteps) {
      is_cut_ = true;
      return write({{"event", "cut"}, {"steps", flags().TraceMethodSteps}});
    }
    const Method& method = frame.method;
    const Bytecode bytecode(method.info->code->bytes, frame.bci);
    Json record = begin_record("step", thread, method);
    record.update(describe_bytecode(method, bytecode));
    record["locals"] = describe_locals(frame);
    record["stack"] = Json::array();
    for (const TypedValue& entry : frame.stack) record["stack"].push_back(describe(entry));
    if (listed_methods_.insert(display_name(method).append(method.descriptor.view())).second)
      add_listing(record, method);
    write(record);
    if (is_return(bytecode.opcode())) record_end("return", thread, frame, method.return_type);
  }

  void record_end(std::string_view event, const Thread& thread, const SteppedFrame& frame, BasicType type) {
    Json record = begin_record(event, thread, frame.method);
    if (type != BasicType::kVoid) record.update(describe(frame.stack.back(), type));
    write(record);
    activations->pop_back();
  }

  // Each record is flushed, so the trace is there whatever ends the process.
  void write(const Json& record) const {
    if (file_ == nullptr) return print_message(stdout, line_of(record));
    std::fputs((record.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n").c_str(), file_);
    std::fflush(file_);
  }

  MethodPattern pattern_;
  std::FILE* file_;  // Null for text.
  FutexLock lock_;
  std::atomic<bool> is_cut_{false};
  uint64_t step_count_ = 0;
  uint64_t activation_count_ = 0;
  std::set<std::string> listed_methods_;
};

}  // namespace

bool start_stepping(std::string& error) {
  if (flags().TraceMethod.empty()) {
    if (!flags().TraceMethodFile.empty()) error = "-XX:TraceMethodFile needs -XX:TraceMethod=Class.method";
    return flags().TraceMethodFile.empty();
  }
  MethodPattern pattern;
  if (const std::optional<std::string> problem = pattern.parse(flags().TraceMethod)) {
    error = fmt::format("Invalid -XX:TraceMethod={}: {}", flags().TraceMethod, *problem);
    return false;
  }
  std::FILE* file = nullptr;
  if (!flags().TraceMethodFile.empty()) {
    file = open_probe_file(std::string(flags().TraceMethodFile), "we", error);
    if (file == nullptr) return false;
  }
  auto* recorder = new StepRecorder(std::move(pattern), file);
  method_stepper = recorder;
  add_observer(*recorder);
  return true;
}

}  // namespace cortado
