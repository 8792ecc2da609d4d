// How messages spell classes, members and loaders. Nothing here collects.
#pragma once

#include <string>
#include <string_view>

#include "object/class.h"

namespace cortado {

// Joins the name of a hidden class to its suffix in Class::name, where a slash would start a package.
inline constexpr char kHiddenSuffixMark = '+';

// "class", "abstract class" or "interface".
std::string_view kind_name(const Class& cls);

// void p.Foo.bar(int, java.lang.String)
std::string describe_method(const Class& holder, Symbol name, Symbol descriptor);
std::string describe_method(const Method& method);
// int, java.lang.String
std::string describe_parameters(Symbol descriptor);

// 'bootstrap', 'app', or p.MyLoader @1b6d3586.
std::string describe_loader(const LoaderData& loader);
// p.Foo is in unnamed module of loader 'app'
std::string describe_origin(const Class& cls);
// The same for two classes, in one clause if they share a module.
std::string describe_origins(const Class& one, const Class& other);

}  // namespace cortado
