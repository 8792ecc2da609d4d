#include "runtime/heap/allocation.h"

#include <chrono>

#include "runtime/heap/collection.h"
#include "runtime/heap/global_handles.h"
#include "tests/runtime/threads/attached_thread.h"
#include "tests/vm_fixture.h"

namespace cortado {
namespace {

class Allocation : public VmTest {
 protected:
  Ref<Array> new_ints(int32_t length) { return must(new_primitive_array(thread, BasicType::kInt, length)); }
};

TEST_F(Allocation, RejectsImpossibleLengths) {
  EXPECT_FALSE(new_primitive_array(thread, BasicType::kInt, -3).ok());
  EXPECT_EQ(take_exception(), "java.lang.NegativeArraySizeException: -3");
  EXPECT_FALSE(new_primitive_array(thread, BasicType::kByte, INT32_MAX).ok());
  EXPECT_EQ(take_exception(), "java.lang.OutOfMemoryError: Requested array size exceeds VM limit");
}

TEST_F(Allocation, ChecksDimensionsBehindAnEmptyOne) {
  const int32_t lengths[] = {0, -1};
  EXPECT_FALSE(new_multi_array(thread, initialized_class("[[I"), lengths).ok());
  EXPECT_EQ(take_exception(), "java.lang.NegativeArraySizeException: -1");
}

TEST_F(Allocation, ClonesOnlyWhatIsCloneable) {
  const Handle<IntArray> array = thread.root(new_ints(3).as<IntArray>());
  array->elements()[2] = 7;
  const Ref<IntArray> copy = must(clone_object(thread, array)).as<IntArray>();
  EXPECT_NE(copy.get(), array.raw());
  EXPECT_EQ(copy->elements().back(), 7);

  EXPECT_FALSE(clone_object(thread, thread.root(must(new_string(thread, "text")))).ok());
  EXPECT_EQ(take_exception(), "java.lang.CloneNotSupportedException: java.lang.String");
}

TEST_F(Allocation, OnlyAStrongGlobalHandleKeepsItsObject) {
  const Handle<Object> strong = new_global_handle(new_ints(5));
  const Handle<Object> weak = new_global_handle(new_ints(6), Strength::kWeak);
  EXPECT_FALSE(is_global_handle(weak.cell(), Strength::kStrong));
  collect_fully(thread);
  EXPECT_EQ(strong.as<Array>()->length(), 5);
  EXPECT_FALSE(weak);
  delete_global_handle(strong);
  delete_global_handle(weak, Strength::kWeak);
}

TEST_F(Allocation, ACollectionWaitsForACriticalSection) {
  std::atomic<bool> is_inside = false;
  const AttachedThread other([&](Thread& self) {
    enter_critical_section(self);
    is_inside = true;
    {
      const SafeScope safe(self);
      std::this_thread::sleep_for(std::chrono::milliseconds(200));
    }
    is_inside = false;
    leave_critical_section(self);
  });
  await(thread, [&] { return is_inside.load(); });
  collect_fully(thread);
  EXPECT_FALSE(is_inside);
}

}  // namespace
}  // namespace cortado
