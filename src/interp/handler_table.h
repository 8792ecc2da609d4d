// The handlers that have been generated, by their runs.
//
// Entries lie in the order of their making, behind a small index. So a program that needs only the first
// few of a start-up image's handlers touches few pages.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "code/code_cache.h"
#include "interp/run.h"

namespace cortado {

class HandlerTable {
 public:
  struct Entry {
    Run run;
    CodeAddress handler;
  };

  // Zero if there is none.
  CodeAddress find(const Run& run) const;
  void add(const Run& run, CodeAddress handler);

  std::span<const Entry> entries() const { return entries_; }
  // So that later additions do not copy the table.
  void reserve(size_t count);

 private:
  void enter(uint32_t number);

  std::vector<Entry> entries_;
  std::vector<uint32_t> index_;  // Open addressing: the top of the hash over the entry's number from 1.
};

}  // namespace cortado
