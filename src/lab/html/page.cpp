#include "lab/html/page.h"

#include "lab/html/theme.h"

namespace cortado::lab::html {
namespace {

Element table_row(Literal cell_tag, const std::vector<std::string>& cells, size_t columns,
                  size_t text_columns) {
  Element row("tr");
  for (size_t i = 0; i < cells.size(); ++i) {
    Element cell(cell_tag);
    const bool spans = i + 1 == cells.size() && cells.size() < columns;
    if (spans) cell.set("colspan", static_cast<double>(columns - i));
    if (spans || i < text_columns) cell.set("class", "text");
    row.add(cell.text(cells[i]));
  }
  return row;
}

}  // namespace

Element data_table(const std::vector<std::string>& header, const std::vector<std::vector<std::string>>& rows,
                   size_t text_columns) {
  Element table("table", "data");
  table.add(table_row("th", header, header.size(), text_columns));
  for (const auto& row : rows) table.add(table_row("td", row, header.size(), text_columns));
  return Element("div", "scroll").add(table);
}

Page::Page(std::string_view title, std::string_view subtitle) {
  head_.add(Element("meta").set("charset", "utf-8"));
  head_.add(Element("meta").set("name", "viewport").set("content", "width=device-width,initial-scale=1"));
  head_.add(Element("meta")
                .set("http-equiv", "Content-Security-Policy")
                .set("content", "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'"));
  head_.add(Element("title").text(title));
  style(kChartStyle).style(kPageStyle);
  main_.add(Element("h1").text(title)).add(Element("p", "subtitle").text(subtitle));
}

Page& Page::style(Literal css) {
  head_.add(Element::verbatim("style", css));
  return *this;
}

Page& Page::script(Literal javascript) {
  scripts_.push_back(Element::verbatim("script", javascript));
  return *this;
}

Page& Page::wide() { return style("main{max-width:none}"); }

Page& Page::heading(std::string_view text) { return add(Element("h2").text(text)); }

Page& Page::paragraph(std::string_view text) { return add(Element("p").text(text)); }

Page& Page::problem(std::string_view summary, std::string_view detail) {
  Element box("div", "problem");
  box.text(summary);
  if (!detail.empty()) box.add(Element("pre").text(detail));
  return add(box);
}

Page& Page::table(const std::vector<std::string>& header, const std::vector<std::vector<std::string>>& rows,
                  size_t text_columns) {
  return add(data_table(header, rows, text_columns));
}

Page& Page::add(const Element& element) {
  main_.add(element);
  return *this;
}

std::string Page::markup() const {
  Element body("body");
  body.add(main_);
  for (const Element& script : scripts_) body.add(script);
  return "<!DOCTYPE html>\n" + Element("html").set("lang", "en").add(head_).add(body).markup() + "\n";
}

}  // namespace cortado::lab::html
