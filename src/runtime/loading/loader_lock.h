// Holds the monitor of a class loader that has not registered as parallel capable.
#pragma once

#include "object/loader_data.h"

namespace cortado {

class Thread;

// Its constructor may collect. It does nothing for the boot loader and parallel capable ones.
class LoaderLock {
 public:
  LoaderLock(Thread& thread, const LoaderData& loader);
  ~LoaderLock();
  LoaderLock(const LoaderLock&) = delete;
  LoaderLock& operator=(const LoaderLock&) = delete;

 private:
  Thread& thread_;
  Handle<Object> locked_;
};

}  // namespace cortado
