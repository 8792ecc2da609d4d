#include "lab/html/element.h"

#include <boost/algorithm/string/replace.hpp>
#include <boost/nowide/utf/convert.hpp>
#include <cmath>

#include "support/format.h"

namespace cortado::lab::html {
namespace {

// A program's output need not be UTF-8, and a Java name may hold the two characters that XML forbids.
std::string well_formed(std::string_view bytes) {
  std::string text = boost::nowide::utf::convert_string<char>(bytes.data(), bytes.data() + bytes.size());
  for (const char* forbidden : {"\uFFFE", "\uFFFF"}) boost::replace_all(text, forbidden, "\uFFFD");
  return text;
}

void append_escaped(std::string& out, std::string_view text) {
  for (const char c : well_formed(text)) {
    switch (c) {
      case '&': out += "&amp;"; break;
      case '<': out += "&lt;"; break;
      case '>': out += "&gt;"; break;
      case '"': out += "&quot;"; break;
      case '\'': out += "&#39;"; break;
      case '\n':
      case '\t': out += c; break;
      default:
        // XML has no way to write a control character, and a Java name may hold one.
        if (static_cast<unsigned char>(c) < ' ') {
          out += "\uFFFD";
        } else {
          out += c;
        }
    }
  }
}

bool has_no_end_tag(std::string_view tag) {
  return tag == "meta" || tag == "br" || tag == "hr" || tag == "input" || tag == "col" || tag == "wbr";
}

}  // namespace

Element Element::verbatim(Literal tag, Literal source) {
  Element element(tag);
  element.content_ = source.view();
  return element;
}

Element& Element::set(Literal name, std::string_view value) {
  attributes_ += fmt::format(" {}=\"", name.view());
  append_escaped(attributes_, value);
  attributes_ += '"';
  return *this;
}

Element& Element::set(Literal name, double value) { return set(name, coordinate(value)); }

Element& Element::text(std::string_view text) {
  append_escaped(content_, text);
  return *this;
}

Element& Element::add(const Element& child) {
  content_ += child.markup();
  return *this;
}

std::string Element::markup() const {
  if (has_no_end_tag(tag_)) return fmt::format("<{}{}>", tag_, attributes_);
  return fmt::format("<{0}{1}>{2}</{0}>", tag_, attributes_, content_);
}

// Adding zero turns -0 into 0.
std::string coordinate(double value) { return fmt::format("{}", std::round(value * 100) / 100 + 0.0); }

}  // namespace cortado::lab::html
