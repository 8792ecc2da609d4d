// The C names of native methods (JNI specification, "Resolving Native Method Names").
#pragma once

#include <string>
#include <string_view>

namespace cortado {

// Java_p_C_m. The names are modified UTF-8, and the class's is in internal form.
std::string short_jni_name(std::string_view class_name, std::string_view method_name);
// Java_p_C_m__ILjava_lang_String_2, which tells overloads apart.
std::string long_jni_name(std::string_view class_name, std::string_view method_name,
                          std::string_view descriptor);

}  // namespace cortado
