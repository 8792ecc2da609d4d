// What loading and linking keep for a class besides what the collector and machine code read.
//
// Every Class has one, arrays and primitives too.
#pragma once

#include <atomic>

#include "object/class.h"

namespace cortado {

struct ClassLinkage {
  // Set at definition for a hidden nestmate, otherwise by nest_host() in linking/access.h.
  std::atomic<Class*> nest_host{nullptr};
  // Whether @CallerSensitive, @Hidden, @Stable and the like count in this class.
  bool honours_vm_annotations = false;
  // Belongs to invoke/, for its linked call sites.
  std::atomic<void*> dynamic_sites{nullptr};
};

}  // namespace cortado
