// A fatal fault leaves one report that names its cause, and then ends the process by its signal.
#include <gtest/gtest.h>

#include <csignal>
#include <sstream>
#include <vector>

#include "tests/support/scratch_folder.h"
#include "tests/vm/java_command.h"

namespace cortado {
namespace {

constexpr const char* kUsersFault = "The crash is in the program's native code";
constexpr const char* kVmsFault = "This is a fault of Cortado, unless";

class CrashReport : public testing::Test {
 protected:
  // Also checks what holds for every crash.
  void crash(const std::string& how, int signal, const std::string& options = "") {
    outcome_ = run(how, options);
    EXPECT_EQ(outcome_.status, 128 + signal) << outcome_;
    const std::vector<std::filesystem::path> files(std::filesystem::directory_iterator(folder_.path()), {});
    ASSERT_EQ(files.size(), 1) << outcome_;
    EXPECT_TRUE(outcome_.output.ends_with("The report is in " + canonical(files[0]).string() + "\n"))
        << outcome_;
    name_ = files[0].filename();
    report_ = (std::ostringstream() << std::ifstream(files[0]).rdbuf()).str();
    std::filesystem::remove(files[0]);
    EXPECT_TRUE(
        has({"\nRegisters:\n", " rip ", "\nThreads:\n", "\nFlags:\n", "\nAddress space:\n", "[stack]"}));
  }

  // A sanitizer's handler would come first, and end the process. With one arena, malloc has one lock.
  Outcome run(const std::string& how, const std::string& options) const {
    return java(
        options + " Crashes '" CORTADO_CRASHING_LIBRARY "' " + how,
        "cd '" + folder_.path() +
            "'; ulimit -c 0; for tool in ASAN TSAN UBSAN; do eval export ${tool}_OPTIONS=\\$${tool}_OPTIONS:"
            "handle_segv=0:handle_sigbus=0:handle_sigfpe=0; done; MALLOC_ARENA_MAX=1 exec ");
  }

  // In this order.
  testing::AssertionResult has(std::initializer_list<std::string> pieces) const {
    size_t at = 0;
    for (const std::string& piece : pieces) {
      at = report_.find(piece, at);
      if (at == std::string::npos)
        return testing::AssertionFailure() << "no \"" << piece << "\" in\n" << report_;
    }
    return testing::AssertionSuccess();
  }

  ScratchFolder folder_;
  Outcome outcome_;
  std::string name_;
  std::string report_;
};

TEST_F(CrashReport, NamesTheLibraryTheFunctionAndTheNativeMethod) {
  crash("write", SIGSEGV, "-Xmx77m");
  EXPECT_TRUE(name_.starts_with("cortado_err_pid") && name_.ends_with(".log")) << name_;
  EXPECT_TRUE(report_.starts_with(outcome_.output.substr(0, outcome_.output.find("The report is in"))));
  EXPECT_TRUE(has({"SIGSEGV at address 0x10\n", kUsersFault, "libvm_test_crashing.so\n", "write_wildly()+0x",
                   "Native method: Crashes.crash\n", "\nCode:", "=> 0x", "mov byte ptr [", "\nThreads:\n=>",
                   "\"main\"", "\"Finalizer\"", "eden", "0 young and 1 full collections", "loaded library /",
                   "full collection System.gc()", "\nCommand line:", " -Xmx77m ", "MaxHeapSize=80740352\n"}));
}

TEST_F(CrashReport, BlamesNativeCodeForEachOfItsMistakes) {
  const std::pair<std::string, int> mistakes[] = {{"libc", SIGSEGV},  {"divide", SIGFPE},   {"trap", SIGILL},
                                                  {"abort", SIGABRT}, {"bus", SIGBUS},      {"jump", SIGSEGV},
                                                  {"smash", SIGSEGV}, {"together", SIGSEGV}};
  for (const auto& [how, signal] : mistakes) {
    SCOPED_TRACE(how);
    crash(how, signal);
    EXPECT_TRUE(has({kUsersFault, "libvm_test_crashing.so\n", "Native method: Crashes.crash\n",
                     "Java native  Crashes.crash\n  interpreted  Crashes."}));
  }
}

TEST_F(CrashReport, InterleavesNativeAndJavaFramesInEveryTier) {
  for (const std::string mode : {"-Xint", "-Xcomp"}) {
    crash("nested", SIGSEGV, mode);
    EXPECT_TRUE(has({"\nStack:", "Java_Crashes_crash+0x", "Java native  Crashes.crash\n",
                     "Crashes.calledBack(Crashes.java:", "Java_Crashes_callBack+0x",
                     "Java native  Crashes.callBack\n", "Crashes.main(Crashes.java:", "JavaMain+0x"}));
    EXPECT_FALSE(has({"the walk ends here"}));
  }
}

TEST_F(CrashReport, SurvivesAnOverflowOfTheNativeStack) {
  crash("recurse", SIGSEGV);
  EXPECT_TRUE(
      has({"the native stack has overflowed", "recurse(int)", "more native frames", "Crashes.main("}));
}

TEST_F(CrashReport, SurvivesTheLossOfTheJavaFrames) {
  crash("smash-java", SIGSEGV);
  EXPECT_TRUE(has({kUsersFault, "smash_stack", "the walk ends here"}));
}

#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)  // Those replace malloc.
TEST_F(CrashReport, DoesWithoutMallocIfThatIsLocked) {
  crash("free-twice", SIGABRT);
  EXPECT_TRUE(has({kUsersFault, "Crashes.main(", "(no memory)"}));
}
#endif

TEST_F(CrashReport, ComesFromAThreadThatIsNotAttached) {
  crash("unattached", SIGSEGV);
  EXPECT_TRUE(has({kUsersFault, "write_wildly", ", not attached"}));
}

TEST_F(CrashReport, PointsToTheCallerOfAJniFunction) {
  crash("bad-argument", SIGSEGV);
  EXPECT_TRUE(has({"Check the arguments", "Native method: Crashes.crash\n"}));
}

TEST_F(CrashReport, NamesTheCallerOfUnsafe) {
  const std::string blame = "A bad address was given to Unsafe by Crashes.";
  crash("unsafe", SIGSEGV);
  EXPECT_TRUE(has({"address 0x18", blame + "peek(Crashes.java:", "inlined      Crashes.peek(Crashes.java:",
                   "compiled     Crashes.peekOften(Crashes.java:", "ago  compiled Crashes.peekOften"}));
  crash("unsafe", SIGSEGV, "-Xint");
  EXPECT_TRUE(has({blame + "peek(Crashes.java:", "interpreted  Crashes.peekOften(Crashes.java:"}));
  for (const std::string how : {"unsafe-fill", "unsafe-copy"}) {
    crash(how, SIGSEGV);
    EXPECT_TRUE(has({blame + "main(Crashes.java:"}));
  }
}

TEST_F(CrashReport, TellsOfAFailedCheckAndSkipsWhatIsCorrupt) {
  crash("damaged-heap", SIGABRT, "-XX:+VerifyHeap -XX:ErrorFile=crash-%p-%%.txt");
  EXPECT_TRUE(
      has({"fatal error: corrupt heap", kVmsFault, "Crashes.main(", "\"(unreadable)\"", "\"Finalizer\""}));
  const size_t process = report_.find("  process ") + 10;
  EXPECT_EQ(name_, "crash-" + report_.substr(process, report_.find(',', process) - process) + "-%.txt");
}

TEST_F(CrashReport, IsNotWrittenThroughALink) {
  const ScratchFolder other;
  const std::string precious = other.write("precious", "kept");
  std::filesystem::create_symlink(precious, other.path() + "/soft");
  std::filesystem::create_hard_link(precious, other.path() + "/hard");
  for (const std::string link : {"/soft", "/hard"})
    crash("write", SIGSEGV, "-XX:ErrorFile=" + other.path() + link);
  EXPECT_EQ(std::filesystem::file_size(precious), 4);
}

TEST_F(CrashReport, GoesToTheTemporaryFolderIfTheWorkingOneTakesNoFiles) {
  const Outcome outcome = java("Crashes '" CORTADO_CRASHING_LIBRARY "' abort",
                               "ulimit -c 0; cd /proc; TMPDIR='" + folder_.path() + "' exec ");
  EXPECT_TRUE(outcome.mentions("The report is in " + folder_.path() + "/cortado_err_pid")) << outcome;
}

TEST_F(CrashReport, IsNotWrittenForAFatalErrorThatExplainsItself) {
  EXPECT_EQ(run("give-up", ""),
            (Outcome{128 + SIGABRT, "cortado: fatal error: FATAL ERROR in native method: on purpose\n"}));
  EXPECT_TRUE(std::filesystem::is_empty(folder_.path()));
}

}  // namespace
}  // namespace cortado
