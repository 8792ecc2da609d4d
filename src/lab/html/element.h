// Builds HTML and SVG in which text stays text.
//
// Invariant: tags and attribute names are literals of the source, and all else is escaped as it is added.
#pragma once

#include <string>
#include <string_view>

namespace cortado::lab::html {

// Text that is known when the lab is compiled, and so cannot come from a user.
class Literal {
 public:
  consteval Literal(const char* text) : text_(text) {}
  std::string_view view() const { return text_; }

 private:
  std::string_view text_;
};

// Element("td").set("class", "number").text(name)
class Element {
 public:
  explicit Element(Literal tag) : tag_(tag.view()) {}
  Element(Literal tag, Literal css_class) : Element(tag) { set("class", css_class.view()); }

  // A style sheet or script, whose text a browser reads without decoding escapes.
  static Element verbatim(Literal tag, Literal source);

  Element& set(Literal name, std::string_view value);
  Element& set(Literal name, double value);
  Element& text(std::string_view text);
  // Copies the child as it is now.
  Element& add(const Element& child);

  std::string markup() const;

 private:
  std::string_view tag_;
  std::string attributes_;
  std::string content_;
};

// With at most two decimals, which is finer than a pixel.
std::string coordinate(double value);

}  // namespace cortado::lab::html
