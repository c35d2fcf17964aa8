#include "testing/suite/suite.hpp"

#include <gtest/gtest.h>

#include "base/system/temporary_folder.hpp"
#include "testing/project/suite_list.hpp"

namespace gridcast::internal {
namespace {

using NameList = std::vector<std::string>;

NameList namesIn(std::span<const Case> cases) {
  NameList names;
  for (const Case& testCase : cases) names.push_back(testCase.name.text());
  return names;
}

class Project : public testing::Test {
 protected:
  Project() { folder.add(".git", ""); }

  void addScene(const fs::path& name, const std::string& test = "{}") {
    folder.add(name, R"({"map": ["..#"], "player": {"x": 0.5, "y": 0.5}, "resolution": [4, 4],
                         "path": {"poses": [{}, {}]}, "test": )" +
                         test + "}");
  }
  [[nodiscard]] fs::path at(const fs::path& name) const { return resolved(folder.path()) / name; }
  [[nodiscard]] SuiteOptions optionsFor(const fs::path& scenes,
                                        const fs::path& golden = "golden") const {
    return {.places = {.scenes = at(scenes), .golden = at(golden)}, .threads = Threads(1)};
  }
  [[nodiscard]] RunResult run(const SuiteOptions& options) const {
    Suite suite(options);
    ResultsFolder results(at("results"), suite.ownership());
    return suite.run(results, [](const CaseResult& /*result*/) {});
  }

  TemporaryFolder folder;
};

TEST_F(Project, HasACaseForEachVariantAndFrameOfEachScene) {
  addScene("scenes/a/b.JSON", R"({"variants": {"x": {}, "y": {}}, "frames": [1]})");
  addScene("scenes/c.json");
  addScene("scenes/_base.json");
  addScene("scenes/_drafts/d.json");
  const SuiteOptions options = optionsFor("scenes");
  EXPECT_EQ(namesIn(Suite(options).selected()), (NameList{"a/b.x.00001", "a/b.y.00001", "c"}));
}

TEST_F(Project, TakesTheSuiteFromTheFirstRuleThatApplies) {
  addScene("scenes/a/b/c.json");
  addScene("levels/a/c.json");
  SuitePlaces places = optionsFor("scenes/a/b", "far/away").places;
  EXPECT_EQ(findLayout(optionsFor("levels/a/c.json", "far/away").places).suite, at("levels/a"));
  EXPECT_EQ(findLayout(places).suite, at("scenes"));
  folder.add("far/away/gridcast.json", R"({"scenes": ["../../scenes/a"]})");
  EXPECT_EQ(findLayout(places).suite, at("scenes/a"));
  places.suite = at("scenes/a/b");
  EXPECT_EQ(findLayout(places).suite, at("scenes/a/b"));
}

TEST_F(Project, TakesAGoldenFolderInsideAnotherForAPartOfIt) {
  addScene("scenes/a/b.json");
  const Layout layout = findLayout(optionsFor("scenes/a", "golden/a").places);
  EXPECT_EQ(layout.goldenOf(CaseName("a/b")), at("golden/a/b.png"));
  EXPECT_TRUE(layout.covers(CaseName("a/b")));
  EXPECT_FALSE(layout.covers(CaseName("ab")));
}

TEST_F(Project, GivesEachCaseToExactlyOneShard) {
  for (const char* name : {"a", "b", "c", "d", "e"}) addScene(fs::path("scenes") / name += ".json");
  SuiteOptions options = optionsFor("scenes");
  options.filters = {"[b-e]"};
  options.shard = {1, 3};
  EXPECT_EQ(namesIn(Suite(options).selected()), (NameList{"b", "e"}));
  options.shard = {3, 3};
  EXPECT_EQ(namesIn(Suite(options).selected()), NameList{"d"});
}

TEST_F(Project, FindsAsOrphansOnlyTheGoldensThatNoListedSuiteHas) {
  for (const char* name : {"scenes/a.json", "scenes/old.json", "more/m.json"}) addScene(name);
  for (const char* suite : {"scenes", "more"}) {
    SuiteOptions options = optionsFor(suite);
    options.update = true;
    EXPECT_EQ(run(options).outcome(), Outcome::Green);
  }
  EXPECT_EQ(listedSuites(at("golden")), (std::vector{at("scenes"), at("more")}));
  fs::remove(at("scenes/old.json"));
  folder.add("golden/logo.png", "mine");

  const RunResult result = run(optionsFor("scenes"));
  EXPECT_EQ(result.tally(), "1 passed, 0 failed");
  EXPECT_EQ(result.orphans, (std::vector<fs::path>{"logo.png", "old.png"}));
  ASSERT_EQ(result.removals.size(), 1U);
  EXPECT_EQ(result.removals[0].name, "old.png");
}

TEST_F(Project, KeepsABrokenScenesErrorToItsOwnCase) {
  addScene("scenes/a.json");
  folder.add("scenes/b.json", "{");
  const RunResult result = run(optionsFor("scenes"));
  EXPECT_EQ(result.tally(), "0 passed, 0 failed, 1 missing, 1 error");
  EXPECT_EQ(result.outcome(), Outcome::Broken);
}

}  // namespace
}  // namespace gridcast::internal
