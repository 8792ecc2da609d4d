#include "jni/instances.h"

#include "runtime/heap/allocation.h"
#include "runtime/linking/linking.h"
#include "runtime/loading/loading.h"
#include "runtime/throwables.h"

namespace cortado {

Result<Ref<Object>> instantiate(Thread& thread, Class& cls) {
  if (cls.shape == Shape::kMirror)
    return raise(thread, Throwable::kIllegalAccessException, external_name(cls));
  if (cls.is_array() || cls.is_primitive() || cls.is_interface() || cls.flags.is_abstract()) {
    return raise(thread, Throwable::kInstantiationException, external_name(cls));
  }
  TRY(initialize(thread, cls));
  return new_instance(thread, cls);
}

}  // namespace cortado
