#include "gate/diff.h"

#include "gate/packs.h"

namespace fx::gate {
namespace {

class Diffs : public PackTest {
 protected:
  /// Each result as "name verdict".
  Lines diff(const std::string& before, const std::string& after) {
    const Workspace& workspace = open();
    latest = diffPairs(workspace, workspace, *pairPaths(workspace, before, after), {});
    Lines lines;
    for (const DiffResult& result : latest.results)
      lines.push_back(result.name() + ' ' + std::string(kVerdictNames.of(result.comparison.verdict)));
    return lines;
  }

  Diff latest;
};

TEST_F(Diffs, PartsPairByNameAndComeWorstFirst) {
  writePack("old/a.pack", {{"Two/Sub", "green"}, {"Gone", "x"}, {"One", "red"}, {"Mixed", "ab"}});
  writePack("fx/a.pack", {{"One", "red"}, {"Mixed", "ba"}, {"New", "x"}, {"Two/Sub", "blue"}});
  write("fx/other.pack", "{}");
  for (const unsigned jobs : {1U, 4U}) {
    settings.jobs = jobs;
    EXPECT_EQ(diff("old", "fx"),
              (Lines{"fx/a.pack#Two/Sub changed", "fx/a.pack#Gone removed", "fx/a.pack#New added",
                     "fx/a.pack#Mixed reshuffled", "fx/a.pack#One identical"}));
    EXPECT_EQ(latest.skipped, 1U);
  }
}

TEST_F(Diffs, AFileOnOneSideGivesAllItsParts) {
  EXPECT_EQ(diff("/dev/null", "fx/a.pack"), (Lines{"fx/a.pack#One added", "fx/a.pack#Two/Sub added"}));
}

TEST_F(Diffs, LoneAssetsPairWhateverTheyAreCalledUnlessTheirKindsDiffer) {
  writePack("one.pack", {{"Old", "red"}});
  writePack("other.pack", {{"New", "red"}});
  EXPECT_EQ(diff("one.pack", "other.pack"), Lines{"other.pack#New identical"});
  edit("other.pack", "pack", "crate");
  EXPECT_EQ(diff("one.pack", "other.pack"), Lines{"other.pack#New changed"});
}

TEST_F(Diffs, ABaselineMayBeEitherSide) {
  writePack("b.pack", {{"One", "red"}});
  write("b.baseline", "fxgate-baseline 1 piece\ngreen\nend\n");
  diff("b.baseline", "b.pack");
  EXPECT_EQ(latest.results.at(0).comparison.parameters.at(0).before, "green");
  diff("b.pack", "b.baseline");
  EXPECT_EQ(latest.results.at(0).comparison.parameters.at(0).before, "red");
}

}  // namespace
}  // namespace fx::gate
