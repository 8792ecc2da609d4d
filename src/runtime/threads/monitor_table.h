// Finds the Monitor of an object whose header says "inflated", by way of its identity hash.
//
// Every collection starts by deflating the idle monitors. That frees those of dead objects, and
// gives a lock that is no longer contended its fast path back; the few that remain are roots.
//
// Threads: lookups take no lock and reach no safepoint; entries leave only while the world is stopped.
#pragma once

#include "object/ref.h"
#include "support/function_ref.h"

namespace cortado {

class Monitor;
class Thread;

// None of these collects.
Monitor& monitor_of_inflated(Thread& thread, Ref<Object> object);
// Whatever the state of the object's lock.
Monitor& inflate(Thread& thread, Ref<Object> object);
void for_each_monitor(FunctionRef<void(Monitor&)> action);

// With the world stopped, and before the collector touches any header.
void deflate_idle_monitors();

}  // namespace cortado
