#include "gate/baseline_check.h"

#include "gate/packs.h"

namespace fx::gate {
namespace {

const BaselinePolicy kUpdate{
    .accepts = {Verdict::Identical, Verdict::Reshuffled, Verdict::Added, Verdict::Changed}};
const BaselinePolicy kPrune{.compares = false, .accepts = {Verdict::Removed}};
constexpr const char* kOne = "baselines/fx/a.pack#One.baseline";
constexpr const char* kTwo = "baselines/fx/a.pack#Two/Sub.baseline";

class Baselines : public PackTest {
 protected:
  Baselines() { check(kUpdate); }

  /// All but the quietly identical, each as "name verdict", its findings, and whether the baseline changed.
  Lines check(const BaselinePolicy& policy = {}) {
    const Workspace& workspace = open();
    Lines lines;
    messages.clear();
    checkBaselines(workspace, select(workspace), policy, [&](const BaselineResult& result) {
      std::string tail = result.changedBaseline.empty() ? "" : " on disk";
      for (const Finding& finding : result.findings) {
        tail +=
            ' ' + std::string(kSeverityNames.of(finding.severity)) + ' ' + std::string(finding.rule->name);
        messages += finding.message;
      }
      if (!tail.empty())
        lines.push_back(result.path + ' ' + std::string(kVerdictNames.of(result.comparison->verdict)) + tail);
    });
    return lines;
  }

  /// Of the latest check.
  std::string messages;
};

TEST_F(Baselines, EachPartHasItsOwn) {
  EXPECT_EQ(filesIn("baselines"), (Lines{kOne, kTwo}));
  EXPECT_EQ(read(kTwo), "fxgate-baseline 1 piece\nblue\nend\n");
  EXPECT_EQ(check(), Lines{});
  edit("fx/a.pack", "blue", "green");
  EXPECT_EQ(check(), Lines{"fx/a.pack#Two/Sub changed error replay-changed"});
  EXPECT_EQ(check(kUpdate), Lines{"fx/a.pack#Two/Sub changed on disk"});
  EXPECT_EQ(read(kTwo), "fxgate-baseline 1 piece\ngreen\nend\n");
}

TEST_F(Baselines, APartThatGoesLeavesAnOrphan) {
  writePack("fx/a.pack", {{"One", "red"}});
  settings.include = {"*.pack"};
  EXPECT_EQ(check(), Lines{std::string(kTwo) + " removed error baseline-orphaned"});
  EXPECT_EQ(check(kPrune), Lines{std::string(kTwo) + " removed on disk"});
  EXPECT_EQ(filesIn("baselines"), Lines{kOne});
}

TEST_F(Baselines, AFileThatIsNoLongerOursLeavesAnOrphanForEachPart) {
  write("fx/a.pack", "{}");
  check(kPrune);
  EXPECT_EQ(filesIn("baselines"), Lines{});
}

TEST_F(Baselines, ACheckOfNamedFilesReportsNoOtherBaseline) {
  writePack("fx/b.pack", {{"One", "new"}});
  remove("fx/a.pack");
  arguments = {"fx/b.pack"};
  EXPECT_EQ(check(), Lines{"fx/b.pack#One added error baseline-missing"});
}

TEST_F(Baselines, ABrokenFileKeepsThoseOfItsParts) {
  for (const char* text : {"version https://git-lfs.github.com/spec/v1\n", R"({"pack": {"One": "red", )"}) {
    write("fx/a.pack", text);
    EXPECT_EQ(check(kPrune), Lines{}) << text;
    EXPECT_EQ(check().size(), 1U) << "it fails the check, once";
  }
}

TEST_F(Baselines, AnExcludedFileKeepsThoseOfItsParts) {
  settings.exclude = {"*.pack"};
  EXPECT_EQ(check(kPrune), Lines{});
  EXPECT_EQ(filesIn("baselines"), (Lines{kOne, kTwo}));
}

TEST_F(Baselines, ShardsTogetherReportEachOrphanOnceAndNoLivePart) {
  const Lines names{"C#/b.pack", "fx/c#1.pack", "fx/d.pack", "fx/e.pack"};
  for (const std::string& name : names) writePack(name, {{"Stays", "x"}, {"Goes#2/Sub", "y"}});
  check(kUpdate);
  for (const std::string& name : names) writePack(name, {{"Stays", "x"}});
  remove("fx/a.pack");
  Lines expected{kOne, kTwo};
  for (const std::string& name : names) expected.push_back("baselines/" + name + "#Goes#2/Sub.baseline");
  for (std::string& line : expected) line += " removed error baseline-orphaned";
  std::ranges::sort(expected);
  for (const std::uint64_t count : {1, 2, 3, 7}) {
    Lines all;
    for (shard = {0, count}; shard.index < count; ++shard.index) {
      for (const std::string& line : check()) all.push_back(line);
    }
    std::ranges::sort(all);
    EXPECT_EQ(all, expected) << count;
  }
}

TEST_F(Baselines, OnlyAcceptedVerdictsAreWrittenAndAllowedOnesWarn) {
  writePack("fx/a.pack", {{"One", "der"}, {"Two/Sub", "green"}, {"Three", "new"}});
  EXPECT_EQ(check({.allows = {Verdict::Reshuffled}}),
            (Lines{"fx/a.pack#One reshuffled warning replay-reshuffled",
                   "fx/a.pack#Two/Sub changed error replay-changed",
                   "fx/a.pack#Three added error baseline-missing"}));
  EXPECT_EQ(check({.accepts = {Verdict::Reshuffled}, .allows = {Verdict::Added}}),
            (Lines{"fx/a.pack#One reshuffled on disk", "fx/a.pack#Two/Sub changed error replay-changed",
                   "fx/a.pack#Three added warning baseline-missing"}));
}

TEST_F(Baselines, AnOutdatedOneIsANoteUntilItIsUpdated) {
  edit("fx/a.pack", "red", "RED");
  EXPECT_EQ(check({.accepts = {Verdict::Changed}}), Lines{"fx/a.pack#One identical note baseline-outdated"});
  EXPECT_EQ(check(kUpdate), Lines{"fx/a.pack#One identical on disk"});
  EXPECT_EQ(check(kUpdate), Lines{});
}

TEST_F(Baselines, AnUpdateReplacesADamagedOneButNotALaterOne) {
  edit(kOne, "end\n", "");
  edit(kTwo, "baseline 1", "baseline 2");
  const std::string later = "fx/a.pack#Two/Sub changed error version-unsupported";
  EXPECT_EQ(check(), (Lines{"fx/a.pack#One changed error baseline-damaged", later}));
  EXPECT_EQ(check(kUpdate), (Lines{"fx/a.pack#One changed on disk", later}));
  EXPECT_EQ(read(kTwo), "fxgate-baseline 2 piece\nblue\nend\n");
}

TEST_F(Baselines, WhatCannotBePlayedIsNeverRecorded) {
  writePack("fx/a.pack", {{"One", ""}, {"Two/Sub", "blue"}, {"Three", ""}});
  EXPECT_EQ(check(kUpdate), (Lines{"fx/a.pack#One changed error out-of-range",
                                   "fx/a.pack#Three changed error out-of-range"}));
  EXPECT_EQ(filesIn("baselines"), (Lines{kOne, kTwo}));
}

TEST_F(Baselines, AMovedPartIsComparedWithItsOwnOrphan) {
  writePack("fx/b.pack", {{"One", "red"}, {"Three", "green"}, {"Four", "white"}});
  check(kUpdate);
  remove("fx/b.pack");
  writePack("moved/b.pack", {{"One", "red"}, {"Three", "black"}, {"Four", "white"}});
  check();
  for (const char* words : {"it plays exactly as fx/b.pack#One did", "against fx/b.pack#Three, it is changed",
                            "it plays exactly as fx/b.pack#Four did"}) {
    EXPECT_NE(messages.find(words), std::string::npos) << messages;
  }
}

TEST_F(Baselines, ANewPartIsNotTakenForItsNeighbour) {
  writePack("fx/a.pack", {{"One", "red"}, {"Two/Sub", "blue"}, {"Three", "red"}});
  check();
  EXPECT_EQ(messages, "added: there is no baseline baselines/fx/a.pack#Three.baseline");
}

TEST_F(Baselines, ResultsComeInTheOrderOfTheFilesWithOrphansLast) {
  remove("fx/a.pack");
  Lines expected;
  for (int i = 10; i < 60; ++i) {
    const std::string name = "fx/" + std::to_string(i) + ".pack";
    writePack(name, {{"Z", "z"}, {"A", "a"}});
    for (const char* part : {"#Z", "#A"}) expected.push_back(name + part + " added error baseline-missing");
  }
  for (const std::string orphan : {kOne, kTwo})
    expected.push_back(orphan + " removed error baseline-orphaned");
  for (const unsigned jobs : {1U, 4U}) {
    settings.jobs = jobs;
    EXPECT_EQ(check(), expected) << jobs;
  }
}

}  // namespace
}  // namespace fx::gate
