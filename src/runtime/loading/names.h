// How messages spell classes, members and loaders. Nothing here collects.
#pragma once

#include <string>
#include <string_view>

#include "object/class.h"

namespace cortado {

// With dots for slashes.
std::string external_name(std::string_view internal_name);
// A field descriptor, or V, as source code spells it: int, java.lang.String[].
std::string source_type_name(std::string_view descriptor);

// void p.Foo.bar(int, java.lang.String)
std::string describe_method(const Class& holder, Symbol name, Symbol descriptor);
std::string describe_method(const Method& method);

// 'bootstrap', 'app', or p.MyLoader @1b6d3586.
std::string describe_loader(const LoaderData& loader);
// p.Foo is in unnamed module of loader 'app'
std::string describe_origin(const Class& cls);
// The same for two classes, in one clause if they share a module.
std::string describe_origins(const Class& one, const Class& other);

}  // namespace cortado
