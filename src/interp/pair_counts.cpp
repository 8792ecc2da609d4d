#include "interp/pair_counts.h"

#include <algorithm>
#include <cstdio>
#include <numeric>
#include <vector>

#include "support/format.h"

namespace cortado {
namespace {

constinit uint64_t counts[kOpCount * kOpCount] = {};

}  // namespace

void emit_pair_count(Emitter& as, Op first, const Gp& next) {
  as.movzx(x86::eax, MEMBER(next, Instruction, form.op));
  as.mov(x86::rcx, reinterpret_cast<uintptr_t>(&counts[static_cast<size_t>(first) * kOpCount]));
  as.inc(x86::qword_ptr(x86::rcx, x86::rax, 3));
}

void print_pair_counts() {
  std::vector<size_t> pairs(std::size(counts));
  std::iota(pairs.begin(), pairs.end(), 0);
  std::ranges::sort(pairs, std::greater(), [](size_t pair) { return counts[pair]; });
  for (const size_t pair : pairs) {
    if (counts[pair] == 0) break;
    fmt::print("pair {} {} {}\n", op_name(static_cast<Op>(pair / kOpCount)),
               op_name(static_cast<Op>(pair % kOpCount)), counts[pair]);
  }
  std::fflush(stdout);
}

}  // namespace cortado
