#include <algorithm>
#include <nlohmann/json.hpp>

#include "lab/explain/listing.h"
#include "lab/explain/summary.h"
#include "lab/explain/views.h"
#include "lab/html/page.h"
#include "lab/java_options.h"
#include "support/format.h"

namespace cortado::lab {
namespace {

using html::Element;

// Beside those that the terminal shows.
constexpr size_t kMostFoldedListings = 20;

constexpr html::Literal kStyle = R"(
h2{font-family:var(--mono)}h3{font-size:.9rem;margin:1.25rem 0 0}
table.data{width:auto}.data .text{min-width:0;overflow-wrap:normal}
details{margin:1rem 0}summary{cursor:pointer;font-weight:600;overflow-wrap:anywhere}
.listing{border-collapse:collapse;width:100%;font:12px/1.45 var(--mono)}
.listing th{text-align:left;font:500 .875rem system-ui,sans-serif;color:var(--muted);padding:.6rem .6rem .3rem}
.listing td{vertical-align:top;padding:1px .6rem;border-left:1px solid var(--rule)}
.listing td:first-child{border-left:0}.listing .line td{border-top:1px solid var(--rule)}
.listing tr:hover td{background:var(--panel)}
.listing div{white-space:pre-wrap;overflow-wrap:break-word;padding-left:4ch;text-indent:-4ch;min-width:18ch}
.listing .counted{padding-left:11ch;text-indent:-11ch;min-width:30ch;
background:linear-gradient(90deg,#d55e0055 var(--heat,0%),transparent 0)}
.count{display:inline-block;width:5ch;margin-right:1ch;text-align:right;text-indent:0;font-weight:700}
.comment{color:var(--muted)}.label{color:var(--c0)}.from{color:var(--c2)}
)";

Element counted_line(uint64_t samples, uint64_t most_samples) {
  Element line("div", "counted");
  if (samples > 0)
    line.set("style", fmt::format("--heat:{}%", std::max<uint64_t>(100 * samples / most_samples, 1)));
  return line.add(Element("span", "count").text(samples > 0 ? std::to_string(samples) : ""));
}

Element machine_cell(const std::vector<MachineLine>& lines, uint64_t most_samples) {
  Element cell("td");
  for (const MachineLine& line : lines) {
    Element text("span");
    if (line.kind != MachineLine::Kind::kInstruction)
      text.set("class", line.kind == MachineLine::Kind::kLabel ? "label" : "from");
    Element shown = counted_line(line.samples, most_samples).add(text.text(line.text));
    if (!line.comment.empty()) shown.add(Element("span", "comment").text("  ; " + line.comment));
    cell.add(shown);
  }
  return cell;
}

Element listing_table(const Json& method, const Json& compiled) {
  const std::vector<ListingRow> listing = list_method(method, compiled);
  uint64_t most_samples = 1;
  for (const ListingRow& row : listing) {
    most_samples = std::max(most_samples, row.samples);
    for (const MachineLine& line : row.machine_code) most_samples = std::max(most_samples, line.samples);
  }
  Element header("tr");
  for (const char* name : {"Source", "Bytecode", "Samples, slot code"}) header.add(Element("th").text(name));
  if (!compiled.is_null()) header.add(Element("th").text("Samples, machine code"));
  Element table("table", "listing");
  if (!listing.empty()) table.add(header);
  for (const ListingRow& row : listing) {
    if (!row.heading.empty()) table.add(Element("tr").add(Element("th").set("colspan", 4).text(row.heading)));
    Element bytecode("td");
    for (const std::string& each : row.bytecode) bytecode.add(Element("div").text(each));
    Element line("tr");
    if (!row.source.empty()) line.set("class", "line");
    line.add(Element("td").add(Element("div").text(row.source))).add(bytecode);
    line.add(Element("td").add(counted_line(row.samples, most_samples).text(row.slot_code)));
    if (!compiled.is_null()) line.add(machine_cell(row.machine_code, most_samples));
    table.add(line);
  }
  return Element("div", "scroll").add(table);
}

Element summary_section(const Summary& summary) {
  Element section("section");
  if (summary.rows.empty()) return section;
  return section.add(Element("h3").text(summary.title))
      .add(html::data_table(summary.header, summary.rows, summary.header.size()));
}

void add_method(html::Page& page, const Json& document, const Json& method) {
  page.heading(method_title(method));
  for (const std::string& line : describe_method(document, method)) page.paragraph(line);
  for (const Summary& summary : summarize_method(method)) page.add(summary_section(summary));
  std::vector<const Json*> copies;
  for (const Json& compiled : method.at("compiled")) copies.push_back(&compiled);
  std::ranges::sort(copies, std::greater(), [](const Json* copy) {
    return std::tuple(copy->at("shown").get<bool>(), copy->at("samples").get<uint64_t>(), copy);
  });
  if (copies.empty()) page.add(listing_table(method, nullptr));
  size_t folded = 0;
  for (const Json* copy : copies) {
    Element details("details");
    if (copy->at("shown") == true)
      details.set("open", "");
    else if (++folded > kMostFoldedListings)
      break;
    details.add(Element("summary").text(compiled_title(*copy))).add(summary_section(summarize_calls(*copy)));
    page.add(details.add(listing_table(method, *copy)));
  }
}

}  // namespace

std::string explanation_page(const Json& document, size_t most_methods) {
  html::Page page("Explaining " + document.at("pattern").get<std::string>(),
                  join_words(document.at("program")));
  page.wide().style(kStyle);
  if (!document.at("failure").is_null())
    page.problem("The program did not succeed.", failure_text(document.at("failure")));
  const Json& methods = document.at("methods");
  if (methods.size() > 1) page.add(summary_section(summarize_matches(document)));
  for (size_t i = 0; i < std::min(methods.size(), most_methods); ++i) add_method(page, document, methods[i]);
  return page.markup();
}

}  // namespace cortado::lab
