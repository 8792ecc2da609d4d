#include "lab/explain/explanation.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "lab/explain/summary.h"
#include "lab/files.h"

namespace cortado::lab {
namespace {

uint64_t sum_of_samples(const Json& list) {
  uint64_t sum = 0;
  for (const Json& each : list) sum += each.at("samples").get<uint64_t>();
  return sum;
}

// The lines that have bytecode, without their common indentation.
Json source_of(const Json& method, const SourceFinder& sources) {
  const std::optional<std::string> path = sources.find(method.at("package"), method.at("source_file"));
  Json source = {
      {"file", method.at("source_file")}, {"path", path ? Json(*path) : Json()}, {"lines", Json::object()}};
  if (!path) return source;
  const std::vector<std::string> lines = split_source_lines(read_file(*path));
  std::set<size_t> numbers;
  size_t indentation = std::string::npos;
  for (const Json& bytecode : method.at("bytecode")) {
    const int number = bytecode.at("line");
    if (number < 1 || number > std::ssize(lines)) continue;
    numbers.insert(number);
    indentation = std::min(indentation, lines[number - 1].find_first_not_of(' '));
  }
  for (const size_t number : numbers) {
    const std::string& line = lines[number - 1];
    source["lines"][std::to_string(number)] = line.substr(std::min(indentation, line.size()));
  }
  return source;
}

// One scope of a compilation, with all that is inlined into it.
class Copy {
 public:
  Copy(const Json& compilation, size_t scope)
      : compilation_(compilation), scopes_(compilation.at("scopes")), scope_(scope) {}

  // False for a recursive call that is inlined into the method itself.
  bool is_outermost() const {
    for (size_t id = scope_; id != 0;) {
      id = parent_of(id);
      if (scopes_[id].at("method") == scopes_[scope_].at("method")) return false;
    }
    return true;
  }

  Json describe() const {
    Json copy = {{"compilation", compilation_.at("id")},
                 {"inlined_into", callers()},
                 {"traps", traps()},
                 {"calls", calls()},
                 {"code", code()},
                 {"shown", false}};
    for (const char* field : {"time", "seconds", "cause", "size", "retired"})
      copy[field] = compilation_.at(field);
    const Json& loop = compilation_.at("loop");
    copy["loop"] = loop.is_null() ? Json() : place(loop);
    copy["samples"] = sum_of_samples(copy["code"]);
    return copy;
  }

 private:
  size_t parent_of(size_t id) const { return scopes_[id].at("caller").at("scope"); }

  // The scopes from `id` out to this copy, without that; nothing if `id` lies outside it.
  std::optional<std::vector<size_t>> path_from(size_t id) const {
    std::vector<size_t> path;
    for (; id > scope_; id = parent_of(id)) path.push_back(id);
    return id == scope_ ? std::optional(path) : std::nullopt;
  }

  Json place(const Json& at) const {
    return {{"method", scopes_[at.at("scope").get<size_t>()].at("name")},
            {"bci", at.at("bci")},
            {"line", at.at("line")}};
  }

  Json callers() const {
    Json list = Json::array();
    for (size_t id = scope_; id != 0; id = parent_of(id)) list.push_back(place(scopes_[id].at("caller")));
    return list;
  }

  Json traps() const {
    Json list = Json::array();
    for (const Json& trap : compilation_.at("traps"))
      list.emplace_back(place(trap)).update({{"reason", trap.at("reason")}, {"count", trap.at("count")}});
    return list;
  }

  Json calls() const {
    Json list = Json::array();
    for (Json call : compilation_.at("calls")) {
      const auto path = path_from(call.at("scope"));
      if (!path) continue;
      call["depth"] = path->size();
      call.erase("scope");
      call.erase("method");
      list.push_back(std::move(call));
    }
    return list;
  }

  Json code() const {
    Json list = Json::array();
    for (Json instruction : compilation_.at("code")) {
      const auto path = path_from(instruction.at("scope"));
      if (!path) continue;
      instruction["cold"] = instruction.at("offset") >= compilation_.at("cold_offset");
      instruction["inlined_from"] = path->empty() ? Json() : place(instruction);
      if (!path->empty()) instruction["index"] = scopes_[path->back()].at("caller_index");
      for (const char* field : {"scope", "bci", "line"}) instruction.erase(field);
      list.push_back(std::move(instruction));
    }
    return list;
  }

  const Json& compilation_;
  const Json& scopes_;
  size_t scope_;
};

// Compilations that decide alike on one call share an entry.
void add_caller(Json& callers, const Json& compilation, const Json& call) {
  Json caller = {{"method", compilation.at("scopes").at(call.at("scope").get<size_t>()).at("name")}};
  for (const char* field : {"bci", "line", "inlined", "reason", "dispatch"}) caller[field] = call.at(field);
  const auto known = std::find_if(callers.begin(), callers.end(), [&](Json other) {
    other.erase("compilations");
    return other == caller;
  });
  Json& ids = (known != callers.end() ? *known : callers.emplace_back(caller))["compilations"];
  if (ids.empty() || ids.back() != compilation.at("id")) ids.push_back(compilation.at("id"));
}

}  // namespace

Json explain_methods(const Json& report, const SourceFinder& sources) {
  std::vector<Json> methods = report.at("methods");
  for (Json& method : methods) method["compiled"] = method["callers"] = Json::array();
  for (const Json& compilation : report.at("compilations")) {
    const Json& scopes = compilation.at("scopes");
    for (size_t scope = 0; scope < scopes.size(); ++scope) {
      const int number = scopes[scope].at("method");
      const Copy copy(compilation, scope);
      if (number >= 0 && copy.is_outermost()) methods.at(number)["compiled"].push_back(copy.describe());
    }
    for (const Json& call : compilation.at("calls")) {
      if (const int number = call.at("method"); number >= 0)
        add_caller(methods.at(number)["callers"], compilation, call);
    }
  }

  const auto is_exact = [](const Json& method) { return method.at("exact").get<bool>(); };
  if (std::ranges::any_of(methods, is_exact)) std::erase_if(methods, std::not_fn(is_exact));
  for (Json& method : methods) {
    method["source"] = source_of(method, sources);
    method["interpreted_samples"] = sum_of_samples(method["slot_code"]);
    method["samples"] = method["interpreted_samples"].get<uint64_t>() + sum_of_samples(method["compiled"]);
    for (const char* field : {"exact", "package", "source_file"}) method.erase(field);
  }
  std::ranges::sort(methods, {}, [](const Json& method) {
    return std::tuple(-method.at("samples").get<int64_t>(), method.at("compiled").empty(),
                      method.at("slot_code").empty(), method_title(method));
  });
  return methods;
}

bool choose_shown_code(Json& methods, int compilation) {
  const auto merit = [](const Json& copy) {
    return std::tuple(copy.at("samples").get<uint64_t>(), copy.at("inlined_into").empty(),
                      copy.at("compilation").get<int>());
  };
  bool has_any = false;
  for (Json& method : methods) {
    Json* best = nullptr;
    for (Json& copy : method.at("compiled")) {
      if (compilation != 0 && copy.at("compilation") != compilation) continue;
      copy["shown"] = compilation != 0;
      if (best == nullptr || merit(copy) > merit(*best)) best = &copy;
    }
    if (best != nullptr) (*best)["shown"] = has_any = true;
  }
  return has_any;
}

}  // namespace cortado::lab
