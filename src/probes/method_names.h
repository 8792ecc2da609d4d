// How probes name a method to people and to other tools.
#pragma once

#include <string>

namespace cortado {

class Class;
struct Field;
struct Method;

// As in java.lang.String.charAt, in UTF-8 and without control characters.
std::string display_name(const Method& method);
std::string display_name(const Class& cls);
std::string display_name(const Field& field);
std::string display_descriptor(const Method& method);

}  // namespace cortado
