// The style sheets of pages and of charts.
#pragma once

#include "lab/html/element.h"

namespace cortado::lab::html {

// The colours are Okabe and Ito's, which readers with any common colour blindness tell apart.
constexpr Literal kChartStyle = R"(
:root{color-scheme:light dark;--paper:#fff;--panel:#f4f5f7;--ink:#1c2128;--muted:#59636e;--rule:#dfe3e8;
--bad:#b3400a;--c0:#0072b2;--c1:#d55e00;--c2:#009e73;--c3:#cc79a7;--c4:#e69f00;--c5:#56b4e9;--c6:#7d858f;
--c7:#a39a00;--mono:ui-monospace,"DejaVu Sans Mono",Menlo,monospace;background:var(--paper);color:var(--ink);
font:15px/1.5 system-ui,sans-serif}
@media(prefers-color-scheme:dark){:root{--paper:#14171c;--panel:#1e232a;--ink:#e4e8ed;--muted:#9aa4b0;
--rule:#2f363f;--bad:#ff9a62;--c0:#3d9be0;--c1:#f07f2e;--c2:#22b98c;--c5:#9bd6f7;--c7:#f0e442}}
.c0{color:var(--c0)}.c1{color:var(--c1)}.c2{color:var(--c2)}.c3{color:var(--c3)}
.c4{color:var(--c4)}.c5{color:var(--c5)}.c6{color:var(--c6)}.c7{color:var(--c7)}
.plot,.plot svg{overflow:visible}
.plot text{font-size:12px;fill:currentColor;font-variant-numeric:tabular-nums}
.plot .tick{fill:var(--muted)}.plot .name{font-size:13px}.plot .strong{font-weight:600}
.plot .failed{fill:var(--bad)}
.plot .halo{paint-order:stroke;stroke:var(--paper);stroke-width:4px;stroke-linejoin:round}
.plot line,.plot path{stroke:currentColor;fill:none;vector-effect:non-scaling-stroke}
.plot rect,.plot circle{fill:currentColor}
.plot .grid{stroke:var(--rule)}.plot .rule{stroke:var(--muted);stroke-dasharray:4 3}
.plot .curve{stroke-width:1.75;stroke-linejoin:round}.plot .interval{stroke-width:1.5}
.plot .area{fill:currentColor;stroke:none;opacity:.85}
)";

constexpr Literal kPageStyle = R"(
body{margin:0}main{max-width:52rem;margin:0 auto;padding:1.75rem 1rem 3rem}
h1{font-size:1.45rem;line-height:1.25;margin:0;font-weight:650}
h2{font-size:1.05rem;margin:2.25rem 0 .25rem;font-weight:650}
h1,h2,p,.problem{overflow-wrap:anywhere}p{margin:.25rem 0 .75rem;color:var(--muted)}
code,pre,.subtitle{font-family:var(--mono);font-size:.85rem}
figure{margin:.5rem 0 1rem;overflow:auto hidden}figure>svg{display:block}
.scroll{overflow-x:auto;margin:.75rem 0}
table.data{border-collapse:collapse;width:100%;font-size:.875rem;font-variant-numeric:tabular-nums}
.data th{color:var(--muted);font-weight:500}
.data th,.data td{padding:.3rem 0 .3rem 1rem;border-bottom:1px solid var(--rule);text-align:right;white-space:nowrap}
.data .text{text-align:left;white-space:normal;overflow-wrap:anywhere;min-width:9rem}
@media(max-width:30rem){table.data{font-size:.75rem}.data th,.data td{padding-left:.5rem}
.data th{white-space:normal}.data .text{min-width:6rem}}
.data tr>:first-child{padding-left:0}
.problem{border-left:3px solid var(--bad);background:var(--panel);padding:.5rem .75rem;margin:.75rem 0}
.problem pre{margin:.25rem 0 0;white-space:pre-wrap;color:var(--muted)}
)";

}  // namespace cortado::lab::html
