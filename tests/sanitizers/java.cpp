// Takes the place of the JDK's bin/java, because a sanitizer's runtime must come with the program itself.
// As there, libjli does the work. The JDK installs no header for it.
#include <jni.h>

#include <cstddef>

struct JliList {
  char** elements;
  size_t size;
};

extern "C" {
JliList* JLI_List_new(size_t capacity);
void JLI_List_add(JliList* list, char* element);
void JLI_InitArgProcessing(jboolean is_tool, jboolean ignores_argument_files);
jboolean JLI_AddArgsFromEnvVar(JliList* list, const char* variable);
// Null unless the argument is an @file.
JliList* JLI_PreprocessArg(const char* argument, jboolean expands_source_option);
int JLI_Launch(int count, char** arguments, int tool_count, const char** tool_arguments, int class_path_count,
               const char** class_path, const char* full_version, const char* dot_version,
               const char* program, const char* launcher, jboolean is_tool, jboolean expands_wildcards,
               jboolean is_javaw, jint unused);
}

int main(int count, char** arguments) {
  JLI_InitArgProcessing(JNI_FALSE, JNI_FALSE);
  JliList* all = JLI_List_new(count + 1);
  JLI_List_add(all, arguments[0]);
  JLI_AddArgsFromEnvVar(all, "JDK_JAVA_OPTIONS");
  for (int i = 1; i < count; ++i) {
    const JliList* from_file = JLI_PreprocessArg(arguments[i], JNI_TRUE);
    if (from_file == nullptr) JLI_List_add(all, arguments[i]);
    for (size_t word = 0; from_file != nullptr && word < from_file->size; ++word)
      JLI_List_add(all, from_file->elements[word]);
  }
  JLI_List_add(all, nullptr);
  return JLI_Launch(static_cast<int>(all->size - 1), all->elements, 0, nullptr, 0, nullptr, "17", "0.0",
                    "java", "openjdk", JNI_FALSE, JNI_TRUE, JNI_FALSE, 0);
}
