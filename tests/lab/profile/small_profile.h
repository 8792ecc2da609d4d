// A profile that is small enough to add up in one's head.
#pragma once

#include "lab/profile/profile.h"

namespace cortado::lab {

inline Profile small_profile() {
  Profile profile;
  profile.frames = {
      {Tier::kInterpreted, "A.main", "()V", "A.java", 3},
      {Tier::kCompiled, "A.walk", "()V", "A.java", 7},
      {Tier::kInlined, "A.walk", "()V", "A.java", 8},
      {Tier::kNative, "A.<read&>", "()V", "A.java"},
      {Tier::kNone, "[collector]"},
  };
  profile.stacks = {
      {{0, 1}, "compiled code", 1, 0.001},
      {{0, 1, 2}, "compiled code", 4, 0.004},
      {{0, 3}, "natives", 2, 0.002},
      {{0, 1, 4}, "collector", 3, 0.003},
  };
  profile.samples = 10;
  profile.weight = 0.01;
  return profile;
}

}  // namespace cortado::lab
