#include "lab/compare/compare_page.h"

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "lab/files.h"
#include "tests/run_command.h"

namespace cortado::lab {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr const char* kDocument = R"({
  "program": ["<script>"], "method": "A.<script>", "stop": "budget", "seconds": 3, "compared_output": true,
  "settings": [
    {"label": "slow <script>", "failure": null, "samples": [{}, {}],
     "time": {"value": 2, "low": 1.9, "high": 2.1}, "speedup": {"value": 1, "low": 1, "high": 1}},
    {"label": "quick <script>", "failure": null, "samples": [{}, {}],
     "time": {"value": 0.5, "low": null, "high": null}, "speedup": {"value": 4, "low": 3, "high": 5},
     "warmup": {"steady_runs": 1, "curve": [[0.1, 0.9], [0.5, 0.5]], "steady_from": 0.2},
     "timeline": {"compilations": [{"time": 0.25, "seconds": 0.002}], "collections": [],
                  "heap": [{"time": 0, "eden": 0, "survivor": 0, "old": 0},
                           {"time": 1, "eden": 10485760, "survivor": 0, "old": 0}]}},
    {"label": "bad", "failure": {"kind": "failed", "message": "failed with status 1\n<script>"},
     "samples": [], "time": null, "speedup": null}],
  "per_method": [{"method": "A.<script>", "seconds": [1.5, 0.25], "speedup": 6, "total_speedup": 7},
                 {"method": "A.rare", "descriptor": "(I)V", "seconds": [0.5, 0], "speedup": null, "total_speedup": 2},
                 {"method": "A.rare", "descriptor": "(J)V", "seconds": [0.5, 0], "speedup": null, "total_speedup": 2}],
  "baseline": [{"label": "<script>", "time": null, "change": null, "verdict": "unknown"}]})";

TEST(ComparePage, ShowsEachPartOfTheDocument) {
  const std::string page = compare_page(Json::parse(kDocument));
  for (const char* part :
       {R"(width="80%")", "<td>500 ms</td><td>4.00×</td><td>3.00 to 5.00</td>",
        "bad failed with status 1<pre>", "1 of 2 timed processes reached", R"(class="rule" x1="40%")",
        R"(class="c3" d="M500,)", "1 compilation in 2.00 ms and no collection", R"(class="area c2")",
        "<td>1.50 s</td><td>250 ms</td><td>6.00</td><td>7.00</td>", ">A.rare(J)V<", "too few samples",
        "<td>unknown</td>"}) {
    EXPECT_THAT(page, HasSubstr(part));
  }
  EXPECT_THAT(page, Not(HasSubstr("<script>")));
}

TEST(ComparePage, SaysWhenThereIsNoSteadyState) {
  Json document = Json::parse(kDocument);
  document["settings"][1]["warmup"]["steady_from"] = nullptr;
  EXPECT_THAT(compare_page(document), HasSubstr("which did not"));
  EXPECT_THAT(compare_page(document), Not(HasSubstr("steady from here")));
}

TEST(ComparePage, DrawsTimesWhenTheFirstSettingFailed) {
  Json document = Json::parse(kDocument);
  document["settings"][0] = document["settings"][2];
  document["settings"][1]["speedup"] = nullptr;
  EXPECT_THAT(compare_page(document), HasSubstr(">500 ms</text>"));
}

TEST(ComparePage, IsWrittenByTheCommand) {
  const TemporaryFolder folder;
  const Outcome outcome = run_command(CORTADO_LAB " compare --budget 0 --html " + folder.file("page") +
                                      " -cp " CORTADO_TEST_CLASSES " Swept");
  ASSERT_EQ(outcome.status, 0) << outcome;
  EXPECT_THAT(read_file(folder.file("page")), HasSubstr("<h2>Heap: template JIT</h2>"));
}

}  // namespace
}  // namespace cortado::lab
