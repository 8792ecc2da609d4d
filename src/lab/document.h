// The JSON document in which a command gives its results. docs/lab.md lists the fields.
//
// Users store these, so a change that an older reader would misread needs a new format number.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

namespace cortado::lab {

struct Program;
using Json = nlohmann::json;

inline constexpr int kDocumentFormat = 1;

// Has the fields that every command shares: format, command, vm and program.
Json new_document(const std::string& command, const Program& program);

// Bytes that are not UTF-8 become U+FFFD.
std::string to_text(const Json& document);

// Any JSON file, such as one that the VM wrote. Throws Error.
Json read_json(const std::string& path);

// A stored document of this command. Throws Error if it is anything else, or of a newer format.
Json read_document(const std::string& path, const std::string& command);

}  // namespace cortado::lab
