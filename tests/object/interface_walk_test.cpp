#include "object/interface_walk.h"

#include <gtest/gtest.h>

#include <vector>

#include "object/class.h"

namespace cortado {
namespace {

using enum InterfaceWalk::Next;

// Each type extends the two that follow it.
struct Lattice {
  explicit Lattice(size_t size) : types(size) {
    for (Class& type : types) addresses.push_back(&type);
    for (size_t i = 0; i < size; ++i)
      types[i].interfaces = std::span(addresses).subspan(i + 1, std::min<size_t>(2, size - i - 1));
  }
  std::string name_of(const Class& type) const { return std::to_string(&type - types.data()); }

  std::vector<Class> types;
  std::vector<Class*> addresses;
};

std::string order_of(InterfaceWalk::Next at_second) {
  const Lattice lattice(5);
  std::string order;
  const auto enter = [&](const Class& type) {
    order += "(" + lattice.name_of(type);
    return &type == &lattice.types[2] ? at_second : kGoAbove;
  };
  const auto leave = [&](const Class& type) { order += lattice.name_of(type) + ")"; };
  if (InterfaceWalk().above(lattice.types[0], enter, leave)) order += " stopped";
  return order;
}

TEST(InterfaceWalk, GoesDepthFirstAndVisitsEachOnce) { EXPECT_EQ(order_of(kGoAbove), "(1(2(3(44)3)2)1)"); }
TEST(InterfaceWalk, ReachesWhatWasSkippedByAnotherPath) { EXPECT_EQ(order_of(kSkipAbove), "(1(2(3(44)3)1)"); }
TEST(InterfaceWalk, Stops) { EXPECT_EQ(order_of(kStop), "(1(2 stopped"); }

TEST(InterfaceWalk, TakesADeepLatticeInOneStepForEachInterface) {
  const Lattice lattice(20'000);
  size_t visits = 0;
  InterfaceWalk().above(lattice.types[0], [&](const Class& /*type*/) {
    ++visits;
    return kGoAbove;
  });
  EXPECT_EQ(visits, 19'999);
}

}  // namespace
}  // namespace cortado
