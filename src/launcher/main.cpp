// bin/cortado: becomes the `java` of the home beside it, jdk/, whose VM is Cortado.
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <climits>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>

namespace {

int fail(const char* what, const std::string& path) {
  std::fprintf(stderr, "cortado: %s: %s: %m\n", what, path.c_str());
  return EXIT_FAILURE;
}

bool asks_for_help(std::string_view argument) {
  return argument == "--help" || argument == "-help" || argument == "-h" || argument == "-?";
}

void run_and_wait(char** arguments) {
  pid_t child = 0;
  if (posix_spawn(&child, arguments[0], nullptr, nullptr, arguments, environ) == 0)
    waitpid(child, nullptr, 0);
}

}  // namespace

int main(int count, char** arguments) {
  char own_path[PATH_MAX] = {};
  if (readlink("/proc/self/exe", own_path, sizeof own_path - 1) < 0) {
    return fail("cannot find itself", "/proc/self/exe");
  }
  std::string_view root = own_path;
  for (int level = 0; level < 2; ++level) root = root.substr(0, root.rfind('/'));
  const std::string home = std::string(root) + "/jdk";

  // A link into the installed JDK, so this also notices if that one is gone.
  const std::string class_library = home + "/lib/modules";
  if (access(class_library.c_str(), R_OK) != 0) {
    return fail("the JDK is missing; install OpenJDK 17 and run link-jdk, beside this program",
                class_library);
  }

  std::string java = home + "/bin/java";
  arguments[0] = java.data();
  if (count == 2 && asks_for_help(arguments[1])) {
    // The JDK describes its launcher's options, and then the VM its own.
    run_and_wait(arguments);
    execl(java.c_str(), java.c_str(), "-Xhelp", nullptr);
  } else {
    execv(java.c_str(), arguments);
  }
  return fail("cannot run the JDK's launcher", java);
}
