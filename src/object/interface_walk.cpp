#include "object/interface_walk.h"

#include <vector>

#include "object/class.h"

namespace cortado {

bool InterfaceWalk::above(const Class& cls, FunctionRef<Next(Class&)> enter,
                          FunctionRef<void(Class&)> leave) {
  // For each level below the current one, its interfaces from the one that was entered.
  std::vector<std::span<Class*>> path;
  for (std::span<Class*> rest = cls.interfaces; !rest.empty() || !path.empty();) {
    if (rest.empty()) {
      rest = path.back();
      path.pop_back();
      leave(*rest[0]);
    } else if (Class& interface = *rest[0]; is_first_visit(interface)) {
      const Next next = enter(interface);
      if (next == Next::kStop) return true;
      if (next == Next::kGoAbove && !interface.interfaces.empty()) {
        path.push_back(rest);
        rest = interface.interfaces;
        continue;
      }
      if (next == Next::kGoAbove) leave(interface);
    }
    rest = rest.subspan(1);
  }
  return false;
}

bool InterfaceWalk::is_first_visit(const Class& interface) {
  for (const Class*& visited : first_visited_) {
    if (visited == &interface) return false;
    if (visited == nullptr) {
      visited = &interface;
      return true;
    }
  }
  return later_visited_.insert(&interface).second;
}

}  // namespace cortado
