#include "support/hotspot_flags.h"

#include "support/flags.h"
#include "support/text.h"

namespace cortado {
namespace {

struct Group {
  // A name with a sign matches only that setting. The first group that matches decides.
  std::string_view names;
  std::string_view instead;
};

constexpr Group kGroups[] = {
    {"UnlockDiagnosticVMOptions UnlockExperimentalVMOptions IgnoreUnrecognizedVMOptions +TieredCompilation "
     "+UseCompressedOops +UseCompressedClassPointers +UseContainerSupport -UseBiasedLocking -UsePerfData "
     "-OmitStackTraceInFastThrow "
     "-DisableExplicitGC -UseGCOverheadLimit +DisableAttachMechanism +PerfDisableSharedMem "
     "+StackTraceInThrowable -FlightRecorder -EnableDynamicAgentLoading",
     ""},
    {"UseSerialGC UseParallelGC UseG1GC UseZGC UseShenandoahGC UseEpsilonGC UseConcMarkSweepGC "
     "ConcGCThreads MaxGCPauseMillis GCTimeRatio G1HeapRegionSize G1ReservePercent "
     "InitiatingHeapOccupancyPercent ParallelRefProcEnabled UseStringDeduplication UseAdaptiveSizePolicy "
     "ExplicitGCInvokesConcurrent UseGCOverheadLimit SoftRefLRUPolicyMSPerMB TargetSurvivorRatio UseNUMA "
     "G1NewSizePercent G1MaxNewSizePercent G1HeapWastePercent G1MixedGCCountTarget G1PeriodicGCInterval "
     "G1MixedGCLiveThresholdPercent G1RSetUpdatingPauseTimePercent AdaptiveSizePolicyWeight "
     "ScavengeBeforeFullGC UseCondCardMark",
     "its own generational stop-the-world collector is used"},
    {"DisableExplicitGC", "System.gc() always collects"},
    {"MinRAMPercentage MinHeapSize SoftMaxHeapSize "
     "MinHeapFreeRatio MaxHeapFreeRatio AlwaysPreTouch UseContainerSupport",
     "the heap is sized by -Xms and -Xmx, or else from the machine"},
    {"UseLargePages", "-XX:+UseTransparentHugePages is used"},
    {"UseCompressedOops UseCompressedClassPointers ObjectAlignmentInBytes", "references always take 32 bits"},
    {"CompressedClassSpaceSize", "class metadata grows as needed up to -XX:MaxMetaspaceSize"},
    {"UseJVMCICompiler EnableJVMCI "
     "TieredCompilation CICompilerCount BackgroundCompilation InitialCodeCacheSize SegmentedCodeCache "
     "UseCodeCacheFlushing Tier3InvocationThreshold Tier4InvocationThreshold CompileThresholdScaling",
     "its own tiers are used; see -XX:TieredStopAtLevel and -XX:CompileThreshold"},
    {"CompileOnly "
     "DoEscapeAnalysis EliminateAllocations UseSuperWord OptimizeStringConcat",
     "its compiler makes its own choices; see -XX:-Inline and -XX:-UseIntrinsics"},
    {"SharedArchiveFile ArchiveClassesAtExit",
     "it has a start-up image of its own, which holds only the JDK"},
    {"StringTableSize", "the table of interned strings grows as needed"},
    {"AutoBoxCacheMax", "the library reads -Djava.lang.Integer.IntegerCache.high"},
    {"PrintCommandLineFlags PrintVMOptions", "-XX:+PrintFlagsFinal prints the flags"},
    {"PrintWarnings DisplayVMOutputToStderr", "notices always go to standard error"},
    {"EnableDynamicAgentLoading DisableAttachMechanism", "no tool can attach"},
    {"FlightRecorder FlightRecorderOptions", "there is no Flight Recorder"},
    {"UseBiasedLocking", "locks are never biased"},
    {"OmitStackTraceInFastThrow StackTraceInThrowable MaxJavaStackTraceDepth",
     "every exception gets its stack trace"},
    {"CrashOnOutOfMemoryError OnOutOfMemoryError",
     "an OutOfMemoryError is simply thrown; see -XX:+ExitOnOutOfMemoryError"},
    {"OnError CreateCoredumpOnCrash", "a fatal error is reported in -XX:ErrorFile"},
    {"UsePerfData NativeMemoryTracking PreserveFramePointer DebugNonSafepoints",
     "HotSpot's monitoring tools do not apply; see -XX:+PerfMap"},
};

}  // namespace

std::optional<std::string_view> what_replaces_hotspot_flag(std::string_view setting) {
  for (const Group& group : kGroups) {
    for (std::string_view names = group.names; !names.empty();) {
      const std::string_view name = take_until(names, ' ');
      if (name == setting || name == flag_name_in(setting)) return group.instead;
    }
  }
  return std::nullopt;
}

std::vector<std::string_view> hotspot_flag_names() {
  std::vector<std::string_view> all;
  for (const Group& group : kGroups) {
    for (std::string_view names = group.names; !names.empty();) {
      all.push_back(flag_name_in(take_until(names, ' ')));
    }
  }
  return all;
}

}  // namespace cortado
