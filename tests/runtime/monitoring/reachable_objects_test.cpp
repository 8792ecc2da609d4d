#include "runtime/monitoring/reachable_objects.h"

#include <set>

#include "runtime/heap/allocation.h"
#include "runtime/threads/safepoint.h"
#include "tests/vm_fixture.h"

namespace cortado {
namespace {

using Reachability = VmTest;

TEST_F(Reachability, DoesNotDependOnTheRoomInTheStack) {
  Class& object_class = *known::object.if_loaded();
  const Handle<Object> garbage = thread.root(must(new_instance(thread, object_class)));
  const Handle<ObjectArray> array = thread.root(must(new_object_array(thread, object_class, 100)));
  for (int32_t index = 0; index < 100; ++index) {
    const Ref<Object> element = must(new_instance(thread, object_class));
    array->store(index, element.get());
  }

  const StoppedWorld world(thread);
  const auto reached_with = [&](size_t stack_capacity) {
    ReachableObjects reachable(stack_capacity);
    reachable.add_root(array.compressed());
    reachable.trace();
    std::set<Object*> objects;
    reachable.for_each([&](Object* object) { objects.insert(object); });
    return objects;
  };
  const std::set<Object*> reached = reached_with(65536);
  EXPECT_TRUE(reached.contains(array->at(99)) && reached.contains(object_class.mirror()));
  EXPECT_FALSE(reached.contains(garbage.raw()));
  EXPECT_TRUE(reached_with(2) == reached);
}

}  // namespace
}  // namespace cortado
