// Lets a security manager forbid code to name the classes of a package, by way of
// ClassLoader.checkPackageAccess. Without a manager, nothing here calls into Java.
#pragma once

#include <string_view>

#include "object/class.h"
#include "object/loader_data.h"
#include "support/result.h"

namespace cortado {

class Thread;

// Whether code of `domain` may have `cls` from `loader`. Code without a domain may have anything.
Result<void> check_package_access(Thread& thread, LoaderData& loader, Handle<Object> domain, Class& cls);
Result<void> check_package_access(Thread& thread, LoaderData& loader, const Class& user, Class& cls);

// load_class and load_type, for a name that appears in `user`.
Result<Class*> load_class_for(Thread& thread, const Class& user, Symbol name);
Result<Class*> load_type_for(Thread& thread, const Class& user, std::string_view descriptor);

}  // namespace cortado
