// Signals that Java code handles, through jdk.internal.misc.Signal.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "support/result.h"

namespace cortado {

class Thread;

// Makes SIGPIPE and SIGXFSZ harmless, so that the failing call reports the error. Needs no thread.
void install_signal_handling();

// The two alternatives at boot. The first has the dispatcher thread run `action` at each SIGQUIT. The
// second, for -Xrs, refuses Java handlers for the signals that ask for shutdown.
void handle_quit_signal(void (*action)(Thread& thread));
void reduce_signal_usage();

// The number for a name such as INT.
std::optional<int> find_signal(std::string_view name);

// The library's encoding. Any other value is the address of a native handler.
enum class SignalAction : intptr_t { kRefused = -1, kDefault = 0, kIgnore = 1, kDispatchToJava = 2 };

// Returns the action that was in force. The first Java handler starts the dispatcher thread.
Result<SignalAction> register_signal(Thread& thread, int number, SignalAction action);
// False if the signal is one that asks for shutdown and the process was told to ignore it.
bool raise_signal(int number);

}  // namespace cortado
