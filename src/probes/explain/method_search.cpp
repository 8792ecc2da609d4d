#include "probes/explain/method_search.h"

#include <algorithm>
#include <set>

#include "classfile/descriptor.h"
#include "support/format.h"
#include "support/nearest_name.h"

namespace cortado {
namespace {

std::string suggest(std::string_view misspelt, const std::set<std::string>& candidates) {
  NearestName nearest(misspelt);
  for (const std::string& candidate : candidates) nearest.consider(candidate);
  return nearest.suggestion();
}

std::string some_of(const std::set<std::string>& names) {
  constexpr size_t kMost = 12;
  std::string text;
  size_t count = 0;
  for (const std::string& name : names) {
    if (count == kMost) return text + fmt::format(" and {} more", names.size() - kMost);
    text += (count++ == 0 ? "" : ", ") + name;
  }
  return text;
}

}  // namespace

Match match(const MethodPattern& pattern, const MethodName& method) {
  if (pattern.matches(method)) return Match::kExact;
  std::string dotted(method.holder);
  std::ranges::replace(dotted, '$', '/');
  for (size_t start = 0;; ++start) {
    for (const std::string_view holder : {method.holder, std::string_view(dotted)}) {
      if (pattern.matches({holder.substr(start), method.name, method.descriptor})) return Match::kAbbreviated;
    }
    start = dotted.find('/', start);
    if (start == std::string::npos) return Match::kNone;
  }
}

std::string explain_mismatch(const MethodPattern& pattern, const std::vector<MethodName>& methods) {
  const std::string holder = to_binary_name(pattern.holder);
  std::set<std::string> classes;
  std::set<std::string> names;
  std::set<std::string> descriptors;
  for (const MethodName& method : methods) {
    classes.insert(to_binary_name(method.holder));
    if (holder.find('.') == std::string::npos)
      classes.emplace(method.holder.substr(method.holder.rfind('/') + 1));
    if (match({pattern.holder, "*", ""}, method) == Match::kNone) continue;
    names.emplace(method.name);
    if (match({pattern.holder, pattern.name, ""}, method) != Match::kNone)
      descriptors.emplace(method.descriptor);
  }
  if (names.empty()) return fmt::format("the program loaded no class {}{}", holder, suggest(holder, classes));
  if (!descriptors.empty())
    return fmt::format("the descriptors of {}.{} are {}", holder, pattern.name, some_of(descriptors));
  const std::string suggestion = suggest(pattern.name, names);
  return fmt::format("{} has no method {}{}", holder, pattern.name,
                     suggestion.empty() ? "; it declares " + some_of(names) : suggestion);
}

}  // namespace cortado
