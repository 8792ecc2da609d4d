#include "lab/html/page.h"

#include <gtest/gtest.h>

#include <type_traits>

namespace cortado::lab::html {
namespace {

static_assert(!std::is_constructible_v<Element, std::string>, "a tag must be a literal");

TEST(Element, EscapesTextAndAttributes) {
  EXPECT_EQ(Element("p").set("title", "\"a\" & 'b'").text("</p><init>&lt;").markup(),
            "<p title=\"&quot;a&quot; &amp; &#39;b&#39;\">&lt;/p&gt;&lt;init&gt;&amp;lt;</p>");
}

TEST(Element, ReplacesWhatXmlCannotHold) {
  EXPECT_EQ(Element("text").text(std::string("a\0\x1b\tü\n", 7)).markup(), "<text>a\uFFFD\uFFFD\tü\n</text>");
}

TEST(Element, WritesOnlyUtf8ThatXmlAllows) {
  EXPECT_EQ(Element("text").set("id", "\xff<").text("\uFFFE\uFFFF\U0001F600\xe2\x82").markup(),
            "<text id=\"\uFFFD&lt;\">\uFFFD\uFFFD\U0001F600\uFFFD</text>");
}

TEST(Element, NestsWithoutEscapingTwice) {
  EXPECT_EQ(Element("p", "x").add(Element("b").text("&")).add(Element("br")).markup(),
            "<p class=\"x\"><b>&amp;</b><br></p>");
}

TEST(Element, WritesShortNumbers) {
  EXPECT_EQ(Element("rect").set("x", 1.0 / 3).set("y", -0.001).set("width", 20).markup(),
            "<rect x=\"0.33\" y=\"0\" width=\"20\"></rect>");
}

TEST(Page, KeepsEveryTextAsText) {
  const std::string name = "<script>";
  Page page(name, name);
  page.heading(name).paragraph(name).problem(name, name).table({name}, {{name}});
  EXPECT_EQ(page.markup().find(name), std::string::npos);
  page.script("a < b");
  EXPECT_TRUE(page.markup().ends_with("</main><script>a < b</script></body></html>\n"));
}

TEST(Page, ForbidsRequests) {
  EXPECT_NE(Page("", "").markup().find("default-src &#39;none&#39;"), std::string::npos);
}

TEST(Page, SpansTheLastCellOfAShortRow) {
  const std::string markup = Page("", "").table({"a", "b", "c"}, {{"x", "failed"}}).markup();
  EXPECT_NE(markup.find("<td colspan=\"2\" class=\"text\">failed</td>"), std::string::npos);
}

}  // namespace
}  // namespace cortado::lab::html
