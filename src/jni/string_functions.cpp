// JNI's access to strings. Native code always gets a copy, since most strings are not kept as UTF-16.
#include <algorithm>
#include <cstdlib>
#include <vector>

#include "jni/function_table.h"
#include "runtime/heap/string_contents.h"
#include "runtime/heap/strings.h"
#include "runtime/throwables.h"
#include "support/modified_utf8.h"

namespace cortado {
namespace {

void copy_chars(Ref<String> string, jsize start, jsize length, jchar* out) {
  const auto [bytes, coder] = contents_of(string);
  if (coder == Coder::kLatin1) {
    std::copy_n(reinterpret_cast<const uint8_t*>(bytes.data()) + start, length, out);
  } else {
    std::copy_n(reinterpret_cast<const jchar*>(bytes.data()) + start, length, out);
  }
}

// Calls `action` with part of a string as modified UTF-8, which for ASCII takes no copy.
template <typename Action>
auto with_utf8(Ref<String> string, jsize start, jsize length, Action action) {
  const auto [bytes, coder] = contents_of(string);
  if (coder == Coder::kLatin1 && is_ascii(bytes.substr(start, length)))
    return action(bytes.substr(start, length));
  std::vector<jchar> chars(length);
  copy_chars(string, start, length, chars.data());
  return action(to_modified_utf8(chars));
}

char* copy_terminated(std::string_view text, char* out) {
  out[text.copy(out, text.size())] = 0;
  return out;
}

Result<Ref<String>> from_utf16(Thread& thread, const jchar* chars, jsize length) {
  if (length < 0) return raisef(thread, Throwable::kNegativeArraySizeException, "{}", length);
  return new_string(thread, std::u16string_view(reinterpret_cast<const char16_t*>(chars), length));
}

Result<Ref<String>> from_utf8(Thread& thread, const char* text) {
  if (text == nullptr) return Ref<String>();
  return new_string(thread, text);
}

jsize length_in_chars(Thread& /*thread*/, Handle<String> string) { return length_of(string.get()); }

jsize length_in_utf8(Thread& /*thread*/, Handle<String> string) {
  return with_utf8(string.get(), 0, length_of(string.get()), [](std::string_view text) {
    return static_cast<jsize>(std::min<size_t>(text.size(), INT32_MAX));
  });
}

const jchar* get_chars(Thread& /*thread*/, Handle<String> string, jboolean* is_copy) {
  const jsize length = length_of(string.get());
  auto* chars = static_cast<jchar*>(std::malloc((static_cast<size_t>(length) + 1) * sizeof(jchar)));
  if (chars == nullptr) return nullptr;
  copy_chars(string.get(), 0, length, chars);
  chars[length] = 0;
  if (is_copy != nullptr) *is_copy = JNI_TRUE;
  return chars;
}

const char* get_utf8(Thread& /*thread*/, Handle<String> string, jboolean* is_copy) {
  if (!string) return nullptr;
  if (is_copy != nullptr) *is_copy = JNI_TRUE;
  return with_utf8(string.get(), 0, length_of(string.get()), [](std::string_view text) {
    auto* copy = static_cast<char*>(std::malloc(text.size() + 1));
    return copy != nullptr ? copy_terminated(text, copy) : nullptr;
  });
}

template <typename T>
void release_copy(JNIEnv* /*env*/, jstring /*string*/, const T* copy) {
  std::free(const_cast<T*>(copy));
}

Result<void> check_region(Thread& thread, Handle<String> string, jsize start, jsize length) {
  if (start >= 0 && length >= 0 && start <= length_of(string.get()) - length) return {};
  return raise(thread, Throwable::kStringIndexOutOfBoundsException);
}

Result<void> get_region(Thread& thread, Handle<String> string, jsize start, jsize length, jchar* out) {
  TRY(check_region(thread, string, start, length));
  copy_chars(string.get(), start, length, out);
  return {};
}

// Callers count on a terminator, though the specification promises none.
Result<void> get_utf8_region(Thread& thread, Handle<String> string, jsize start, jsize length, char* out) {
  TRY(check_region(thread, string, start, length));
  if (out == nullptr) return {};
  with_utf8(string.get(), start, length, [&](std::string_view text) { return copy_terminated(text, out); });
  return {};
}

}  // namespace

void add_string_functions(FunctionTable& table) {
  table.NewString = jni_function<from_utf16>;
  table.NewStringUTF = jni_function<from_utf8>;
  table.GetStringLength = jni_function<length_in_chars>;
  table.GetStringUTFLength = jni_function<length_in_utf8>;
  table.GetStringChars = table.GetStringCritical = jni_function<get_chars>;
  table.ReleaseStringChars = table.ReleaseStringCritical = release_copy<jchar>;
  table.GetStringUTFChars = jni_function<get_utf8>;
  table.ReleaseStringUTFChars = release_copy<char>;
  table.GetStringRegion = jni_function<get_region>;
  table.GetStringUTFRegion = jni_function<get_utf8_region>;
}

}  // namespace cortado
