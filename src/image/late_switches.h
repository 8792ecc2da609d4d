// Switches of the library that a program may still set with System.setProperty, since a normal boot has not
// read them.
#pragma once

namespace cortado {

// Has their classes read them again at first use. Nothing is running but C++.
void forget_late_switches();

}  // namespace cortado
