// The flame graph's style and script. They are read both as HTML and as XML, so they hold no < and no &.
#pragma once

#include "lab/html/element.h"

namespace cortado::lab {

constexpr html::Literal kFlameStyle = R"(
#flame{font:12px system-ui,sans-serif;background:#fff;color-scheme:light}
#flame text{fill:#1c2128}
#flame .box{cursor:pointer}#flame .box rect{stroke:#fff;stroke-width:1}#flame .box:hover rect{stroke:#1c2128}
#flame .interpreted{fill:#f2b950}#flame .compiled{fill:#4cc3a1}#flame .inlined{fill:#a5e3d0}
#flame .native{fill:#8ccbf0}#flame .other{fill:#cfd3d9}
#flame .match rect{fill:#e879c0}#flame .caller{opacity:.55}
#flame textarea{font:inherit;resize:none;overflow:hidden;white-space:pre;box-sizing:border-box;width:100%;height:22px}
)";

constexpr html::Literal kFlameScript = R"(
(() => {
  const graph = document.getElementById('flame');
  const status = graph.querySelector('.status');
  const search = graph.querySelector('textarea');
  const boxes = [...graph.querySelectorAll('.box')].map(node => ({
    node, start: +node.dataset.start, end: +node.dataset.end, depth: +node.dataset.depth,
    name: node.querySelector('text').textContent, about: node.querySelector('title').textContent}));
  let resting = status.textContent;
  const hint = resting;

  function zoom(to) {
    const percent = weight => 100 * weight / (to.end - to.start) + '%';
    for (const box of boxes) {
      const start = Math.max(box.start, to.start), end = Math.min(box.end, to.end);
      box.node.style.display = end > start ? '' : 'none';
      box.node.classList.toggle('caller', to.depth > box.depth);
      box.node.setAttribute('x', percent(start - to.start));
      box.node.setAttribute('width', percent(Math.max(end - start, 0)));
    }
    fitLabels();
  }

  // A narrow box drops the package, then the class, then its label.
  function fitLabels() {
    const width = graph.getBoundingClientRect().width;
    for (const box of boxes) {
      const room = parseFloat(box.node.getAttribute('width')) / 100 * width / 6.8;
      const parts = box.name.startsWith('[') ? [box.name] : box.name.split('.');
      const label = [box.name, parts.slice(-2).join('.')].find(each => room > each.length) ?? parts.at(-1);
      box.node.querySelector('text').textContent = room > 3 ? label : '';
    }
  }

  function find() {
    const wanted = search.value.trim().toLowerCase();
    let matched = 0, countedTo = 0;
    // Callers come before their callees, so each stack counts once.
    for (const box of boxes) {
      const matches = wanted != '' ? box.name.toLowerCase().includes(wanted) : false;
      box.node.classList.toggle('match', matches);
      if (matches ? box.start >= countedTo : false) {
        matched += box.end - box.start;
        countedTo = box.end;
      }
    }
    resting = wanted == '' ? hint : 'Matched ' + (100 * matched / boxes[0].end).toFixed(1) + '% of all';
    status.textContent = resting;
  }

  for (const box of boxes) {
    box.node.addEventListener('click', () => zoom(box));
    box.node.addEventListener('mouseenter', () => status.textContent = box.about);
    box.node.addEventListener('mouseleave', () => status.textContent = resting);
  }
  search.addEventListener('input', find);
  search.addEventListener('keydown', event => event.key == 'Enter' ? event.preventDefault() : null);
  window.addEventListener('resize', fitLabels);
  fitLabels();
})();
)";

}  // namespace cortado::lab
