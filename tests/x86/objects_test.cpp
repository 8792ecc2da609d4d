// Allocation, type checks, headers and locks.

#include "runtime/heap/allocation.h"
#include "runtime/threads/monitors.h"
#include "tests/x86/template_fixture.h"

namespace cortado {
namespace {

struct TypedObject {
  Handle<Object> object;
  std::set<std::string> types;  // Of those in kTestedTypes, besides Object.
};

// Level9 is too deep for the display.
constexpr const char* kTestedTypes[] = {"java/lang/Object",     "java/lang/Level0",       "java/lang/Level9",
                                        "java/lang/Comparable", "java/lang/Cloneable",    "[I",
                                        "[Ljava/lang/Object;",  "[Ljava/lang/Comparable;"};

class Objects : public TemplateTest {
 protected:
  // The trial must give a zeroed object of `size` bytes, and take no more and no less from the buffer.
  Object* expect_fresh(Trial& trial, std::string_view class_name, size_t first_zero, size_t size) {
    Object* object = trial.completes().as_ref().get();
    if (object == nullptr) {
      ADD_FAILURE() << "no object";
      return nullptr;
    }
    EXPECT_EQ(object->cls()->name.view(), class_name);
    EXPECT_EQ(object->header(), Object::fresh_header(*object->cls()));
    const std::span bytes(reinterpret_cast<std::byte*>(object), size);
    EXPECT_EQ(std::ranges::count(bytes.subspan(first_zero), std::byte{0}), size - first_zero);
    if (bytes.data() >= thread.tlab.start && bytes.data() < thread.tlab.end) {
      EXPECT_EQ(thread.tlab.top - bytes.data(), size);
    }
    return object;
  }

  std::vector<TypedObject> typed_objects() {
    [[maybe_unused]] static const bool is_defined = [&] {
      for (int i = 0; i < 10; ++i)
        define(ClassBuilder(fmt::format("java/lang/Level{}", i),
                            i > 0 ? fmt::format("java/lang/Level{}", i - 1) : "java/lang/Object")
                   .bytes());
      return true;
    }();
    return {{instance_of("java/lang/Object"), {}},
            {instance_of("java/lang/Level8"), {"java/lang/Level0"}},
            {instance_of("java/lang/Level9"), {"java/lang/Level0", "java/lang/Level9"}},
            {instance_of("java/lang/Integer"), {"java/lang/Comparable"}},
            {evaluate("iconst_0 newarray 10"), {"java/lang/Cloneable", "[I"}},
            {evaluate("iconst_0 anewarray [I"), {"java/lang/Cloneable", "[Ljava/lang/Object;"}},
            {evaluate("iconst_0 anewarray java/lang/String"),
             {"java/lang/Cloneable", "[Ljava/lang/Object;", "[Ljava/lang/Comparable;"}}};
  }

  Handle<Object> mirror_of(const std::string& name) { return evaluate("ldc " + name + ".class"); }
};

TEMPLATE_TEST(Objects, Instances, kNew, kAllocateInstance) {
  check({"new java/lang/Object", ">L", {}},
        [&](Trial& trial) { expect_fresh(trial, "java/lang/Object", 8, 8); });
  check({"new java/lang/Long", ">L", {}},
        [&](Trial& trial) { expect_fresh(trial, "java/lang/Long", 8, 16); });
  const Handle<Object> abstract = mirror_of("java/lang/Number");
  check({"invokevirtual jdk/internal/misc/Unsafe.allocateInstance:(Ljava/lang/Class;)Ljava/lang/Object;",
         "LL>L",
         {{instance_of("jdk/internal/misc/Unsafe"), nullptr},
          {mirror_of("java/lang/Long"), abstract, nullptr}}},
        [&](Trial& trial) {
          if (trial.object(0) == nullptr || trial.object(1) == nullptr)
            return trial.throws("NullPointerException");
          if (trial.object(1) == abstract.raw()) return trial.throws("InstantiationException");
          expect_fresh(trial, "java/lang/Long", 8, 16);
        });
}

TEMPLATE_TEST(Objects, Arrays, kNewArray) {
  struct Kind {
    const char* code;
    const char* name;
    size_t header;
    size_t element;
  };
  constexpr Kind kKinds[] = {
      {"newarray 4", "[Z", 16, 1},  {"newarray 5", "[C", 12, 2},  {"newarray 6", "[F", 12, 4},
      {"newarray 7", "[D", 16, 8},  {"newarray 8", "[B", 16, 1},  {"newarray 9", "[S", 12, 2},
      {"newarray 10", "[I", 12, 4}, {"newarray 11", "[J", 16, 8}, {"anewarray [I", "[[I", 12, 4}};
  for (const Kind& kind : kKinds) {
    check({kind.code, "I>L", {{0, 1, 2, 3, 7, 8, 9, 1001, -1, INT32_MIN}}}, [&](Trial& trial) {
      const int32_t length = trial[0].as_int();
      if (length < 0) return trial.throws("NegativeArraySizeException");
      Object* array = expect_fresh(trial, kind.name, 12, (kind.header + length * kind.element + 7) / 8 * 8);
      EXPECT_TRUE(array != nullptr && static_cast<Array*>(array)->length() == length);
    });
  }
}

TEMPLATE_TEST(Objects, NestedArrays, kNewMultiArray) {
  for (const size_t count : {2, 7}) {
    const std::string name = std::string(count, '[') + "I";
    std::vector<Choices> lengths(count, {1, 2});
    lengths.back() = {0, 3, -1};
    check({fmt::format("multianewarray {} {}", name, count), std::string(count, 'I') + ">L", lengths},
          [&](Trial& trial) {
            if (trial[count - 1].as_int() < 0) return trial.throws("NegativeArraySizeException");
            Object* level = trial.completes().as_ref().get();
            for (size_t i = 0; i < count; ++i) {
              ASSERT_NE(level, nullptr);
              ASSERT_EQ(level->cls()->name.view(), name.substr(i));
              ASSERT_EQ(static_cast<Array*>(level)->length(), trial[i].as_int());
              if (i + 1 < count) level = static_cast<ObjectArray*>(level)->at(trial[i].as_int() - 1);
            }
          });
  }
}

TEMPLATE_TEST(Objects, TypeChecks, kCheckCast, kInstanceOf, kIsInstance, kGetClass) {
  const std::vector<TypedObject> all = typed_objects();
  Choices objects = {nullptr};
  for (const TypedObject& each : all) objects.emplace_back(each.object);
  const auto is_instance = [&](const Object* object, const std::string& type) {
    return std::ranges::any_of(all, [&](const TypedObject& each) {
      return each.object.raw() == object && (type == "java/lang/Object" || each.types.contains(type));
    });
  };
  Choices mirrors = {nullptr, evaluate("getstatic java/lang/Integer.TYPE:Ljava/lang/Class;")};
  for (const std::string type : kTestedTypes) {
    mirrors.emplace_back(mirror_of(type));
    check({"instanceof " + type, "L>I", {objects}},
          [&](Trial& trial) { trial.gives(is_instance(trial.object(0), type)); });
    check({"checkcast " + type, "L>L", {objects}}, [&](Trial& trial) {
      const bool passes = trial.object(0) == nullptr || is_instance(trial.object(0), type);
      passes ? trial.gives(trial.operand(0)) : trial.throws("ClassCastException");
    });
  }
  check({"invokevirtual java/lang/Class.isInstance:(Ljava/lang/Object;)Z", "LL>I", {mirrors, objects}},
        [&](Trial& trial) {
          if (trial.object(0) == nullptr) return trial.throws("NullPointerException");
          trial.gives(
              is_instance(trial.object(1), std::string(trial[0].as_ref<Mirror>()->mirrored()->name.view())));
        });
  check({"invokevirtual java/lang/Object.getClass:()Ljava/lang/Class;", "L>L", {objects}}, [&](Trial& trial) {
    if (trial.object(0) == nullptr) return trial.throws("NullPointerException");
    trial.gives(Handle<Object>(trial.object(0)->cls()->mirror_cell));
  });
}

TEMPLATE_TEST(Objects, Hashes, kIdentityHash) {
  check({"invokestatic java/lang/System.identityHashCode:(Ljava/lang/Object;)I",
         "L>I",
         {{nullptr, instance_of("java/lang/Object")}}},
        [&](Trial& trial) {
          if (trial.object(0) == nullptr) return trial.gives(0);
          // Takes the slow path every other time.
          if (random() % 2 == 0) trial.object(0)->header() &= ~(Header::kHashMask << Header::kHashShift);
          const Value hash = trial.completes();
          EXPECT_NE(hash.bits(), 0U);
          EXPECT_EQ(hash.bits(), trial.object(0)->header() >> Header::kHashShift & Header::kHashMask);
        });
}

TEMPLATE_TEST(Objects, OnlyAnObjectWithAFinalizerIsRegistered, kInitObject) {
  define(ClassBuilder("Finalized").method(kAccProtected, "finalize:()V", "aload_0 pop return").bytes());
  const Handle<Object> finalized = instance_of("Finalized");
  Class& finalizer = initialized_class("java/lang/ref/Finalizer");
  const ByteOffset latest = finalizer.find_field(Symbol::intern("unfinalized"))->offset;
  check({"invokespecial java/lang/Object.<init>:()V", "L>V", {{instance_of("java/lang/Object"), finalized}}},
        [&](Trial& trial) {
          const Handle<Object> before = thread.root(Ref<Object>(finalizer.mirror()->load_ref(latest)));
          trial.completes();
          EXPECT_EQ(finalizer.mirror()->load_ref(latest) != before.raw(), trial.object(0) == finalized.raw());
        });
}

TEMPLATE_TEST(Objects, CurrentThreadAndKeepAlive, kCurrentThread, kKeepAlive) {
  check({"invokestatic java/lang/Thread.currentThread:()Ljava/lang/Thread;", ">L", {}},
        [&](Trial& trial) { trial.gives(Handle<Object>(&thread.java_thread)); });
  check({"dup invokestatic java/lang/ref/Reference.reachabilityFence:(Ljava/lang/Object;)V",
         "L>L",
         {{nullptr, instance_of("java/lang/Object")}}},
        [](Trial& trial) { trial.gives(trial.operand(0)); });
}

// The object is held `depth` times, and after it come none, one or a stack's worth of others.
TEMPLATE_TEST(Objects, Locks, kMonitorEnter, kMonitorExit) {
  const Choices objects = {instance_of("java/lang/Object"), instance_of("java/lang/Object"), nullptr};
  for (const int step : {1, -1}) {
    check({step > 0 ? "monitorenter" : "monitorexit", "L>V", {objects}}, [&](Trial& trial) {
      if (trial.object(0) == nullptr) return trial.throws("NullPointerException");
      const Handle<Object> object = thread.root(trial[0].as_ref());
      int depth = static_cast<int>(random() % 3);
      for (int i = 0; i < depth; ++i) monitor_enter(thread, object);
      std::vector<Handle<Object>> others(random() % 16 == 0 ? LockStack::kCapacity : random() % 2);
      for (Handle<Object>& other : others) monitor_enter(thread, other = instance_of("java/lang/Object"));
      if (depth + step < 0) {
        trial.throws("IllegalMonitorStateException");
      } else {
        trial.completes();
        depth += step;
      }
      for (const Handle<Object>& other : others) must(monitor_exit(thread, other));
      for (; depth > 0; --depth) {
        ASSERT_TRUE(holds_lock(thread, object.get()));
        must(monitor_exit(thread, object));
      }
      EXPECT_FALSE(holds_lock(thread, object.get()));
      EXPECT_EQ(thread.locks.size, 0U);
      EXPECT_NE(object->header() & Header::kLockMask, Header::kThinLocked);
    });
  }
}

}  // namespace
}  // namespace cortado
