#include "support/asymmetric_fence.h"

#include <linux/membarrier.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "support/check.h"

namespace cortado {
namespace {

bool membarrier(membarrier_cmd command) noexcept { return syscall(SYS_membarrier, command, 0, 0) == 0; }

}  // namespace

// Registering takes milliseconds once a process has a second thread, so it is done as the library loads.
const bool kKernelFencesAllThreads = membarrier(MEMBARRIER_CMD_REGISTER_PRIVATE_EXPEDITED);

void heavy_fence() {
  std::atomic_thread_fence(std::memory_order_seq_cst);
  if (kKernelFencesAllThreads) CHECK(membarrier(MEMBARRIER_CMD_PRIVATE_EXPEDITED));
}

}  // namespace cortado
