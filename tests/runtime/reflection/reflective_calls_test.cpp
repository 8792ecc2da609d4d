#include "runtime/reflection/reflective_calls.h"

#include "runtime/heap/allocation.h"
#include "runtime/reflection/boxing.h"
#include "runtime/reflection/reflected_members.h"
#include "tests/vm_fixture.h"

namespace cortado {
namespace {

class ReflectiveCallsTest : public VmTest {
 protected:
  Handle<Object> member(std::string_view class_name, std::string_view name) {
    return thread.root(
        must(reflect_method(thread, *initialized_class(class_name).find_method(Symbol::intern(name)))));
  }
  Handle<Object> construct(std::string_view class_name) {
    return thread.root(must(invoke_reflected_constructor(thread, member(class_name, "<init>"), nullptr)));
  }
};

TEST_F(ReflectiveCallsTest, WidensArgumentsAndBoxesTheResult) {
  const Handle<ObjectArray> arguments =
      thread.root(must(new_object_array(thread, *known::object.if_loaded(), 1)));
  const Ref<Object> three = must(box(thread, BasicType::kShort, 3));
  arguments->store(0, three.get());
  const Ref<Object> result =
      must(invoke_reflected_method(thread, member("Reflected", "half"), nullptr, arguments));
  EXPECT_EQ(must(unbox_argument(thread, thread.root(result), BasicType::kDouble)).as_double(), 1.5);
}

TEST_F(ReflectiveCallsTest, SelectsByTheReceiver) {
  const Ref<Object> name = must(
      invoke_reflected_method(thread, member("Reflected", "name"), construct("Reflected$Derived"), nullptr));
  EXPECT_EQ(to_modified_utf8(name.as<String>()), "derived");
}

TEST_F(ReflectiveCallsTest, WrapsOnlyWhatTheMethodThrows) {
  const Handle<Object> fail = member("Reflected", "fail");
  EXPECT_FALSE(invoke_reflected_method(thread, fail, construct("Reflected"), nullptr).ok());
  EXPECT_EQ(take_exception(), "java.lang.reflect.InvocationTargetException");
  EXPECT_FALSE(invoke_reflected_method(thread, fail, construct("java/lang/Object"), nullptr).ok());
  EXPECT_EQ(take_exception(),
            "java.lang.IllegalArgumentException: object is not an instance of declaring class");
  EXPECT_FALSE(invoke_reflected_method(thread, member("Reflected", "half"), nullptr, nullptr).ok());
  EXPECT_EQ(take_exception(), "java.lang.IllegalArgumentException: wrong number of arguments");
}

TEST_F(ReflectiveCallsTest, RefusesToConstructAnAbstractClass) {
  EXPECT_FALSE(invoke_reflected_constructor(thread, member("java/lang/Number", "<init>"), nullptr).ok());
  EXPECT_EQ(take_exception(), "java.lang.InstantiationException: java.lang.Number");
}

}  // namespace
}  // namespace cortado
