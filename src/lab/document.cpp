#include "lab/document.h"

#include <nlohmann/json.hpp>

#include "lab/error.h"
#include "lab/files.h"
#include "lab/program.h"

namespace cortado::lab {

Json new_document(const std::string& command, const Program& program) {
  return {{"format", kDocumentFormat},
          {"command", command},
          {"vm", "Cortado " CORTADO_VERSION},
          {"program", program.given}};
}

std::string to_text(const Json& document) {
  return document.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

Json read_json(const std::string& path) {
  try {
    return Json::parse(read_file(path));
  } catch (const Json::exception& error) {
    throw Error("{} is not JSON: {}", path, error.what());
  }
}

Json read_document(const std::string& path, const std::string& command) {
  Json document = read_json(path);
  if (!document.contains("format") || !document["format"].is_number_unsigned() || document["format"] == 0)
    throw Error("{} is not a document of cortado-lab: it has no format number", path);
  if (document["format"] > kDocumentFormat) {
    throw Error("{} has format {}, which is newer than this cortado-lab's {}", path,
                document["format"].dump(), kDocumentFormat);
  }
  if (document["command"] != command)
    throw Error("{} was not written by `cortado-lab {} --json`", path, command);
  return document;
}

}  // namespace cortado::lab
