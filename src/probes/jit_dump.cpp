// -XX:+JitDump: generated code with its source lines, in the jitdump format that `perf inject --jit` reads.
#include <elf.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdio>

#include "code/compiled_method.h"
#include "object/class.h"
#include "probes/method_names.h"
#include "probes/probes.h"
#include "probes/record_bytes.h"
#include "runtime/observer.h"
#include "slotcode/slot_code.h"
#include "support/flags.h"
#include "support/format.h"
#include "support/futex_lock.h"
#include "support/modified_utf8.h"
#include "support/os.h"

namespace cortado {
namespace {

constexpr uint32_t kMagic = 0x4a695444;
constexpr uint32_t kVersion = 1;
constexpr uint32_t kFileHeaderSize = 40;
constexpr uint32_t kRecordHeaderSize = 16;

enum class RecordKind : uint32_t { kCodeLoad = 0, kDebugInfo = 2 };

// As in java/lang/String.java; empty if the class names none.
std::string source_path(const Class& cls) {
  const Symbol file = cls.file->optional_utf8(cls.file->source_file);
  if (!file) return {};
  const std::string_view name = cls.name.view();
  return to_utf8(fmt::format("{}{}", name.substr(0, name.rfind('/') + 1), file));
}

class JitDump final : public Observer {
 public:
  explicit JitDump(std::FILE* file) : file_(file) {
    RecordBytes header;
    header.add(kMagic, kVersion, kFileHeaderSize, uint32_t{EM_X86_64}, uint32_t{0}, getpid(),
               monotonic_nanos(), uint64_t{0});
    flush(header);
  }

  void on_stub(uint32_t start, uint32_t size, std::string_view name) override {
    const FutexLock::Guard guard(lock_);
    write_code(start, size, name);
  }

  // perf gives the lines to the code that comes next.
  void on_compiled(const CompilationEvent& event) override {
    const FutexLock::Guard guard(lock_);
    write_lines(event.code);
    write_code(event.code.entry(), event.code.instructions_size, display_name(event.code.method()));
  }

 private:
  void write_lines(const CompiledMethod& code) {
    RecordBytes lines;
    uint64_t count = 0;
    for (const CodePosition& position : code.positions) {
      const Method& method = *code.scopes[position.scope].method;
      if (method.info == nullptr || method.info->code == nullptr) continue;
      const Bci bci = position.index == CodePosition::kPrologue
                          ? Bci{}
                          : method.slot_code.load()->origins[position.index].bci;
      const int32_t line = method.info->code->line_number_at(bci);
      const std::string path = source_path(*method.holder);
      if (line <= 0 || path.empty()) continue;
      lines.add(uint64_t{code.entry() + position.code_offset}, line, uint32_t{0}).add_string(path);
      ++count;
    }
    if (count != 0)
      write(RecordKind::kDebugInfo, RecordBytes().add(uint64_t{code.entry()}, count).append(lines));
  }

  void write_code(uint64_t start, uint64_t size, std::string_view name) {
    RecordBytes body;
    body.add(getpid(), gettid(), start, start, size, ++loads_).add_string(name);
    write(RecordKind::kCodeLoad, body.append({reinterpret_cast<const char*>(start), size}));
  }

  void write(RecordKind kind, const RecordBytes& body) {
    flush(RecordBytes().add(kind, kRecordHeaderSize + body.size(), monotonic_nanos()).append(body));
  }

  void flush(std::string_view bytes) {
    std::fwrite(bytes.data(), 1, bytes.size(), file_);
    std::fflush(file_);
  }

  FutexLock lock_;
  std::FILE* file_;
  uint64_t loads_ = 0;
};

}  // namespace

bool start_jit_dump(std::string& error) {
  if (!flags().JitDump) return true;
  const std::string path = fmt::format("jit-{}.dump", getpid());
  std::FILE* file = open_probe_file(path, "w+e", error);
  if (file == nullptr) return false;
  // perf learns of the file by seeing it mapped as code.
  if (mmap(nullptr, page_size(), PROT_READ | PROT_EXEC, MAP_PRIVATE, fileno(file), 0) == MAP_FAILED) {
    error = fmt::format("Cannot map {} as code; run in a folder that is not mounted noexec", path);
    return false;
  }
  keeps_code_positions = true;
  add_observer(*new JitDump(file));
  return true;
}

}  // namespace cortado
