#include "testing/explain/run_findings.hpp"

#include <gtest/gtest.h>

#include "base/core/hash.hpp"
#include "testing/results/groups.hpp"

namespace gridcast::internal {
namespace {

using Kinds = std::vector<std::string_view>;

constexpr Rect kClock{560, 10, 60, 12};
constexpr Rect kSeconds{612, 10, 8, 12};
constexpr Rect kVersion{4, 340, 40, 10};

RunResult runWithChangesIn(const std::vector<Rect>& bounds) {
  RunResult run;
  for (const Rect area : bounds) {
    run.cases.push_back(
        {.status = Status::Fail,
         .comparison = Comparison{.sizeA = {640, 360}, .sizeB = {640, 360}, .bounds = area},
         .explanation = Explanation{.causes = {{CauseKind::Unknown}}},
         .acceptance = Acceptance{}});
  }
  return run;
}

/// After `addRunFindings`, that of each case's first finding.
Kinds kindsAfterAdding(RunResult& run) {
  addRunFindings(run);
  Kinds kinds;
  for (const CaseResult& result : run.cases) {
    const std::vector<Finding>& findings = result.explanation->findings;
    kinds.push_back(findings.empty() ? "" : nameOf(findings[0].kind));
  }
  return kinds;
}

Kinds kindsForChangesIn(const std::vector<Rect>& bounds) {
  RunResult run = runWithChangesIn(bounds);
  return kindsAfterAdding(run);
}

TEST(RunFindings, ARegionTakesThreePictures) {
  EXPECT_EQ(kindsForChangesIn({kClock, kClock}), Kinds(2, ""));
  EXPECT_EQ(kindsForChangesIn({kClock, kClock, kClock}), Kinds(3, "region"));
}

TEST(RunFindings, ARegionHoldsWhicheverDigitsChanged) {
  RunResult run = runWithChangesIn({kSeconds, kClock, {596, 11, 24, 11}, {570, 14, 3, 2}});
  ASSERT_EQ(kindsAfterAdding(run), Kinds(4, "region"));
  EXPECT_EQ(run.cases[0].explanation->findings[0].text,
            "only a small region changed, the same in 4 pictures: 60 x 12 at (560, 10)");
}

TEST(RunFindings, ALargeRegionIsNone) {
  EXPECT_EQ(kindsForChangesIn(std::vector(5, Rect{0, 0, 320, 180})), Kinds(5, ""));
}

TEST(RunFindings, ACaseWithMoreThanTheRegionStaysOut) {
  const Rect withBugBelow = enclosing(kClock, {580, 50, 5, 5});
  const Rect withBugBeside = enclosing(kClock, {200, 12, 5, 5});
  EXPECT_EQ(kindsForChangesIn({kClock, kClock, kClock, withBugBelow, withBugBeside}),
            (Kinds{"region", "region", "region", "", ""}));
}

TEST(RunFindings, AnObjectThatTravelsIsNoRegion) {
  std::vector<Rect> bounds(20);
  for (int frame = 0; frame < 20; ++frame) bounds[frame] = {100 + 12 * frame, 100, 16, 16};
  EXPECT_EQ(kindsForChangesIn(bounds), Kinds(20, ""));
}

TEST(RunFindings, ScatteredChangesThatMeetByChanceAreNoRegion) {
  std::vector<Rect> bounds(2000);
  for (int i = 0; i < 2000; ++i)
    bounds[i] = {static_cast<int>(hashAt(1, i, 0) % 600), static_cast<int>(hashAt(1, i, 1) % 320),
                 30, 30};
  EXPECT_EQ(kindsForChangesIn(bounds), Kinds(2000, ""));
}

TEST(RunFindings, TwoRegionsAreTwoGroups) {
  RunResult run = runWithChangesIn({kClock, kVersion, kClock, kVersion, kClock, kVersion});
  addRunFindings(run);
  const std::vector<Group> groups = groupsOf(run);
  ASSERT_EQ(groups.size(), 2U);
  EXPECT_EQ(groups[0].title, "the same small region changed, at the top right");
  EXPECT_EQ(groups[1].title, "the same small region changed, at the bottom left");
}

TEST(RunFindings, TheGroupOfARegionDoesNotDependOnWhichCasesRan) {
  RunResult few = runWithChangesIn(std::vector(3, kSeconds));
  RunResult many = runWithChangesIn(std::vector(9, kClock));
  ASSERT_EQ(kindsAfterAdding(few), Kinds(3, "region"));
  addRunFindings(many);
  EXPECT_EQ(groupOf(few.cases[0]).id, groupOf(many.cases[0]).id);
}

TEST(RunFindings, ARegionReplacesOnlyWhatTellsLess) {
  RunResult run = runWithChangesIn(std::vector(6, kClock));
  run.cases[0].explanation->findings = {{FindingKind::Noise}};
  run.cases[1].explanation->findings = {{FindingKind::Other}};
  run.cases[2].explanation->causes = {{CauseKind::Texture}};
  run.cases[3].explanation->findings = {{FindingKind::Edges}};
  run.cases[4].explanation->causes = {{CauseKind::Renderer}};
  EXPECT_EQ(kindsAfterAdding(run), (Kinds{"noise", "other", "", "region", "region", "region"}));
}

TEST(RunFindings, ALaterCallStartsFromTheFindingsOfTheCases) {
  RunResult run = runWithChangesIn(std::vector(3, kClock));
  run.cases[0].explanation->findings = {{FindingKind::Edges}};
  addRunFindings(run);
  EXPECT_EQ(kindsAfterAdding(run), Kinds(3, "region"));
  EXPECT_EQ(run.cases[0].explanation->findings.size(), 1U);
  run.cases.pop_back();
  EXPECT_EQ(kindsAfterAdding(run), (Kinds{"edges", ""}));
}

}  // namespace
}  // namespace gridcast::internal
