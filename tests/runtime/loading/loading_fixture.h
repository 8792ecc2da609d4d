// For tests that load classes through a RewritingLoader.
#pragma once

#include "runtime/heap/allocation.h"
#include "runtime/loading/class_linkage.h"
#include "tests/vm_fixture.h"

namespace cortado {

class LoadingFixture : public VmTest {
 protected:
  // `own` lists internal names, with blanks between them.
  LoaderData& new_loader(std::string_view own, std::string_view from = "", std::string_view to = "") {
    Class& cls = initialized_class("loading/RewritingLoader");
    const Handle<Object> loader = thread.root(must(new_instance(thread, cls)));
    must(call_java(thread, method_of(cls, "<init>"), {loader, string(own), string(from), string(to)}));
    return loader_data_of(loader.get());
  }

  LoaderData& application_loader() { return *initialized_class("loading/RewritingLoader").loader; }

  Class& load(LoaderData& loader, std::string_view name) {
    return *must(load_class(thread, loader, Symbol::intern(name)));
  }
  Class& load(std::string_view name) { return load(application_loader(), name); }

  // The text of what the operation threw, or nothing.
  template <typename T>
  std::string failure_of(Result<T> result) {
    return result.ok() ? "" : take_exception();
  }
  std::string load_failure(LoaderData& loader, std::string_view name) {
    return failure_of(load_class(thread, loader, Symbol::intern(name)));
  }

  static Method& method_of(Class& cls, std::string_view name) {
    return *cls.find_method(Symbol::intern(name));
  }
  static Field& field_of(Class& cls, std::string_view name) { return *cls.find_field(Symbol::intern(name)); }

  template <typename T>
  static T loader_field(LoaderData& loader, std::string_view name) {
    return loader.java_loader->field<T>(field_of(*loader.java_loader->cls(), name).offset);
  }

 private:
  Handle<String> string(std::string_view text) { return thread.root(must(new_string(thread, text))); }
};

// For messages that go on to name a loader by its identity hash.
inline testing::AssertionResult starts_with(const std::string& text, std::string_view prefix) {
  if (text.starts_with(prefix)) return testing::AssertionSuccess();
  return testing::AssertionFailure() << '"' << text << "\" does not start with \"" << prefix << '"';
}

}  // namespace cortado
