// One self-contained page: it makes no request, and follows the reader's light or dark scheme.
//
// A style sheet may use var(--ink), --muted, --rule, --paper, --panel, --bad, --mono, and the
// colour-blind-safe --c0 to --c7. The classes c0 to c7 set `color` to those.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "lab/html/element.h"

namespace cortado::lab::html {

// What Page::table adds.
Element data_table(const std::vector<std::string>& header, const std::vector<std::vector<std::string>>& rows,
                   size_t text_columns);

class Page {
 public:
  // `subtitle` is set as code: the program's command line, for example.
  Page(std::string_view title, std::string_view subtitle);

  Page& style(Literal css);
  // Runs once the whole page is there. Give it data through attributes.
  Page& script(Literal javascript);
  // Lets the content take the window's width.
  Page& wide();

  Page& heading(std::string_view text);
  Page& paragraph(std::string_view text);
  // Stands out as a failure, and keeps the line breaks of `detail`.
  Page& problem(std::string_view summary, std::string_view detail = {});
  // The first `text_columns` are aligned left, and the rest, as numbers, right. The last cell of a
  // short row spans the remaining columns.
  Page& table(const std::vector<std::string>& header, const std::vector<std::vector<std::string>>& rows,
              size_t text_columns = 1);
  Page& add(const Element& element);

  std::string markup() const;

 private:
  Element head_{"head"};
  Element main_{"main"};
  std::vector<Element> scripts_;
};

}  // namespace cortado::lab::html
