// What a command of cortado-lab is. It puts its results in one JSON document, and its table, its
// page and its exit status are all read from that.
#pragma once

#include <string>
#include <variant>
#include <vector>

#include "lab/document.h"
#include "lab/program.h"

namespace cortado::lab {

struct Option {
  // "--budget"; or without dashes, such as "pattern", a required word before the program.
  std::string name;
  std::string value_name;  // "SECONDS"; empty for a switch.
  std::string help;
  // Holds the default. A bool is a switch, a vector may be repeated, and a number is not negative.
  std::variant<bool*, int*, double*, std::string*, std::vector<std::string>*> variable;
};

class Command {
 public:
  virtual ~Command() = default;

  virtual std::string summary() const = 0;

  // Those beside --json, --html and --timeout, which every command has.
  virtual std::vector<Option> options() = 0;

  // Comes before run() if --json or --html will show more than the text does.
  virtual void ask_for_details() {}

  // Adds the results to `document`, which has the common fields. After Ctrl-C (see interrupted())
  // it adds what it has so far. Throws Error.
  virtual void run(const Program& program, Json& document) = 0;

  // What is printed without --json.
  virtual std::string text(const Json& document) const = 0;

  // The self-contained page that --html writes.
  virtual std::string page(const Json& document) const;

  // 1 if the document reports a failure.
  virtual int exit_status(const Json& /*document*/) const { return 0; }
};

}  // namespace cortado::lab
