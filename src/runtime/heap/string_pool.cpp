// The weak pool of interned strings: open addressing, where a string that dies leaves its hash behind
// as a tombstone. Young collections visit only the entries that are listed as young.
#include <algorithm>
#include <bit>
#include <functional>
#include <utility>
#include <vector>

#include "runtime/heap/string_contents.h"
#include "runtime/heap/strings.h"
#include "support/futex_lock.h"
#include "support/image_memory.h"
#include "support/modified_utf8.h"

namespace cortado {
namespace {

class StringPool {
 public:
  // Null if there is none.
  Ref<String> find(const StringContents& contents) {
    const uint32_t hash = hash_of(contents);
    const FutexLock::Guard guard(lock_);
    return string_in(probe(hash, contents));
  }

  Ref<String> intern(Ref<String> string) {
    const StringContents contents = contents_of(string);
    const uint32_t hash = hash_of(contents);
    const FutexLock::Guard guard(lock_);
    if (const Ref<String> existing = string_in(probe(hash, contents))) return existing;
    if (occupied_ * 2 >= entries_.size()) rebuild();
    add({hash, true, string.compressed()});
    return string;
  }

  void visit(RootVisitor& visitor, Collection collection) {
    const auto visit_entry = [&](Entry& entry) {
      if (entry.string != HeapRef::kNull) visitor.visit(&entry.string);
      entry.is_young = entry.string != HeapRef::kNull && visitor.is_young(entry.string);
      return entry.is_young;
    };
    if (collection == Collection::kYoung) {
      std::erase_if(young_, [&](Entry* entry) { return !visit_entry(*entry); });
      return;
    }
    young_.clear();
    for (Entry& entry : entries_) {
      if (visit_entry(entry)) young_.push_back(&entry);
    }
  }

  StringPoolUsage usage() {
    const FutexLock::Guard guard(lock_);
    const size_t strings = entries_.size() - std::ranges::count(entries_, HeapRef::kNull, &Entry::string);
    return {strings, strings * sizeof(Entry), entries_.size() * sizeof(Entry)};
  }

 private:
  static constexpr size_t kMinCapacity = 4096;
  static constexpr uint32_t kNeverUsed = 0;

  struct Entry {
    uint32_t hash : 31 = kNeverUsed;
    bool is_young : 1 = false;
    HeapRef string = HeapRef::kNull;
  };

  static uint32_t hash_of(const StringContents& contents) {
    return std::max<uint32_t>(std::hash<std::string_view>()(contents.bytes) & INT32_MAX, 1);
  }
  static Ref<String> string_in(const Entry& entry) { return static_cast<String*>(decode(entry.string)); }

  Entry& at(size_t position) { return entries_[position & (entries_.size() - 1)]; }

  // The entry with these contents, or else an unused one.
  Entry& probe(uint32_t hash, const StringContents& contents) {
    for (size_t position = hash;; ++position) {
      Entry& entry = at(position);
      if (entry.hash == kNeverUsed) return entry;
      if (entry.hash == hash && string_in(entry) && contents_of(string_in(entry)) == contents) return entry;
    }
  }

  void add(Entry entry) {
    size_t position = entry.hash;
    while (at(position).string != HeapRef::kNull) ++position;
    if (at(position).hash == kNeverUsed) ++occupied_;
    at(position) = entry;
    if (entry.is_young) young_.push_back(&at(position));
  }

  void rebuild() {
    std::vector<Entry> live = std::move(entries_);
    std::erase_if(live, [](const Entry& entry) { return entry.string == HeapRef::kNull; });
    entries_.assign(std::bit_ceil(std::max(kMinCapacity, live.size() * 3)), Entry());
    young_.clear();
    occupied_ = 0;
    for (const Entry& entry : live) add(entry);
  }

  FutexLock lock_;
  std::vector<Entry> entries_{kMinCapacity};
  std::vector<Entry*> young_;
  size_t occupied_ = 0;  // Tombstones included.
};

SAVED_IN_IMAGE Lasting<StringPool> pool;

}  // namespace

Result<Ref<String>> intern_string(Thread& thread, Symbol text) {
  if (is_ascii(text.view())) {
    if (const Ref<String> existing = pool->find({text.view(), Coder::kLatin1})) return existing;
  }
  return pool->intern(TRY(new_string(thread, text.view())));
}

Ref<String> intern_string(Ref<String> string) { return pool->intern(string); }

StringPoolUsage string_pool_usage() { return pool->usage(); }

void visit_interned_strings(RootVisitor& visitor, Collection collection) { pool->visit(visitor, collection); }

}  // namespace cortado
