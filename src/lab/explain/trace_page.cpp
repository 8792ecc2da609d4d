#include <nlohmann/json.hpp>

#include "lab/explain/summary.h"
#include "lab/explain/trace.h"
#include "lab/explain/views.h"
#include "lab/html/page.h"
#include "lab/java_options.h"
#include "support/format.h"

namespace cortado::lab {
namespace {

using html::Element;

constexpr html::Literal kStyle = R"(
main{max-width:70rem}.controls{display:flex;gap:.5rem;margin:1rem 0}.controls input{flex:1}
.panes{display:grid;grid-template-columns:3fr 2fr;gap:1.5rem}.panes>*{min-width:0}
.method{max-height:75vh;overflow:auto}.method div,.step div{font:13px/1.5 var(--mono);white-space:pre}
.step div{white-space:pre-wrap;overflow-wrap:anywhere}.source{color:var(--muted)}
.current{background:#0072b244;font-weight:700}h3{font-size:.9rem;margin:1rem 0 .25rem}
.step section{min-height:7rem}
)";

constexpr html::Literal kScript = R"(
const steps = document.querySelectorAll('.step'), slider = document.querySelector('input');
let shown = steps[0];
function show(index) {
  slider.value = index;
  shown.hidden = true;
  shown = steps[slider.value];
  shown.hidden = false;
  document.querySelector('.current')?.classList.remove('current');
  const line = document.getElementById(shown.dataset.line);
  for (const method of document.querySelectorAll('.method')) method.hidden = method !== line.parentNode;
  line.classList.add('current');
  line.scrollIntoView({block: 'nearest'});
}
const move = by => show(Number(slider.value) + by);
slider.oninput = () => move(0);
document.getElementById('back').onclick = () => move(-1);
document.getElementById('next').onclick = () => move(1);
onkeydown = event => {
  if (event.target !== slider && /^Arrow(Left|Right)$/.test(event.key)) move(event.key === 'ArrowLeft' ? -1 : 1);
};
show(Math.max(0, Number(location.hash.slice(1)) - 1 || 0));
)";

std::string line_id(size_t method, int bci) { return fmt::format("m{}b{}", method, bci); }

Element listing_pane(const Json& method, size_t number) {
  Element pane("div", "method");
  pane.add(Element("p").text(describe_source(method)));
  for (const TraceLine& line : trace_listing(method))
    pane.add((line.bci < 0 ? Element("div", "source") : Element("div").set("id", line_id(number, line.bci)))
                 .text(line.text));
  return pane;
}

Element frame_pane(const StepView& view) {
  Element stack("section");
  stack.add(
      Element("h3").text(view.outcome.empty() ? "Operand stack, top first" : "The method " + view.outcome));
  for (size_t i = view.stack.size(); i-- > 0;) stack.add(Element("div").text(view.stack[i]));
  Element locals("section");
  locals.add(Element("h3").text("Local variables"));
  for (const std::string& local : view.locals) locals.add(Element("div").text(local));
  Element pane("div", "step");
  pane.set("hidden", "").set("data-line", line_id(view.method, view.bci));
  return pane.add(Element("p").text(view.title)).add(stack).add(locals);
}

}  // namespace

std::string trace_page(const Json& document) {
  html::Page page("Stepping " + document.at("pattern").get<std::string>(),
                  join_words(document.at("program")));
  for (const std::string& note : trace_notes(document)) page.problem(note);
  const size_t count = document.at("steps").size();
  if (count == 0) return page.markup();

  Element slider("input");
  slider.set("type", "range")
      .set("max", std::to_string(count - 1))
      .set("value", "0")
      .set("aria-label", "Step");
  page.add(Element("div", "controls")
               .add(Element("button").set("id", "back").text("Back"))
               .add(Element("button").set("id", "next").text("Next"))
               .add(slider));
  Element listings("div");
  for (size_t i = 0; i < document.at("methods").size(); ++i)
    listings.add(listing_pane(document.at("methods")[i], i));
  Element frames("div");
  for (size_t i = 0; i < count; ++i) frames.add(frame_pane(StepView(document, i)));
  return page.style(kStyle).script(kScript).add(Element("div", "panes").add(listings).add(frames)).markup();
}

}  // namespace cortado::lab
