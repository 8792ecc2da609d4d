#include "runtime/loading/package_access.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "runtime/known.h"
#include "runtime/loading/loading.h"
#include "runtime/loading/mirrors.h"
#include "runtime/threads/thread.h"

namespace cortado {
namespace {

constinit KnownField<Object> security_manager{known::system, "security"};
constinit KnownMethod check_method{known::class_loader, "checkPackageAccess",
                                   "(Ljava/lang/Class;Ljava/security/ProtectionDomain;)V"};

bool is_policed(const LoaderData& loader) {
  return !loader.is_boot() && security_manager.get(security_manager.statics());
}

Class& element_of(Class& cls) { return cls.is_array() ? element_of(*cls.component) : cls; }

}  // namespace

Result<void> check_package_access(Thread& thread, LoaderData& loader, Handle<Object> domain, Class& cls) {
  Class& element = element_of(cls);
  if (!is_policed(loader) || !domain || element.is_primitive()) return {};

  // The manager's own code may name the class in question, and asking about that would never end.
  static thread_local std::vector<std::pair<LoaderData*, Class*>> open_questions;
  const std::pair question(&loader, &element);
  if (std::ranges::find(open_questions, question) != open_questions.end()) return {};
  open_questions.push_back(question);
  const HandleScope scope(thread);
  const Result<Value> answer =
      check_method.call(thread, {loader.java_loader, thread.root(element.mirror()), domain});
  open_questions.pop_back();
  TRY(answer);
  return {};
}

Result<void> check_package_access(Thread& thread, LoaderData& loader, const Class& user, Class& cls) {
  if (!is_policed(loader)) return {};
  const HandleScope scope(thread);
  return check_package_access(thread, loader, thread.root(protection_domain_of(user)), cls);
}

Result<Class*> load_class_for(Thread& thread, const Class& user, Symbol name) {
  Class* cls = TRY(load_class(thread, *user.loader, name));
  TRY(check_package_access(thread, *user.loader, user, *cls));
  return cls;
}

Result<Class*> load_type_for(Thread& thread, const Class& user, std::string_view descriptor) {
  Class* cls = TRY(load_type(thread, *user.loader, descriptor));
  TRY(check_package_access(thread, *user.loader, user, *cls));
  return cls;
}

}  // namespace cortado
