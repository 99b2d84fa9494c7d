#include "gate/accepted.h"
#include "gate/packs.h"

namespace fx::gate {
namespace {

class Validate : public PackTest {
 protected:
  Validate() { writePack("fx/a.pack", {{"One", "RED"}, {"Two/Sub", "Blue"}}); }

  /// Each asset as its id, with "line:severity" for each finding.
  Lines run(const FixChoice& fixes = {}) {
    workspace = &open();
    selection = select(*workspace);
    latest = validate(*workspace, selection, fixes);
    Lines lines;
    for (const Validated& asset : latest.assets) {
      std::string& line = lines.emplace_back(asset.id);
      for (const Finding& finding : asset.lint.findings)
        line += ' ' + std::to_string(finding.location.line) + ':' +
                std::string(kSeverityNames.of(finding.severity));
    }
    return lines;
  }

  void acceptAll() {
    run();
    AcceptedFindings accepted;
    for (const Validated& asset : latest.assets) {
      for (const Finding& finding : asset.lint.findings) accepted.add(asset, finding);
    }
    write("accepted.json", accepted.text());
  }

  /// The ids with a finding that is not accepted, then the messages about stale entries.
  Lines unaccepted() {
    run();
    AcceptedFindings accepted = *AcceptedFindings::read(files(), "accepted.json");
    Lines lines;
    for (const Validated& asset : latest.assets) {
      for (const bool taken : accepted.take(asset)) {
        if (!taken) lines.push_back(asset.id);
      }
    }
    for (const Finding& stale : accepted.staleFindings(coveredBy(latest, *workspace, selection)))
      lines.push_back(stale.message);
    return lines;
  }

  const Workspace* workspace = nullptr;
  Selection selection;
  Validation latest;
};

TEST_F(Validate, ReportsByPartAndSkipsWhatIsNotOurs) {
  write("fx/other.pack", "{}");
  write("fx/kept.baseline", "fxgate-baseline 1 piece\nred\nend\n");
  EXPECT_EQ(run(), (Lines{"fx/a.pack#One 2:warning", "fx/a.pack#Two/Sub 3:warning"}));
  EXPECT_EQ(latest.skipped, 2U);
}

TEST_F(Validate, SeveritiesAndWaiversOfAFileHoldForItsParts) {
  writePack("fx/b.pack", {{"One", "RED"}});
  settings.severities = {{&kCapitals, Severity::Error}};
  settings.waivers = {{{"fx/a.pack"}, {&kCapitals}}};
  EXPECT_EQ(run(), (Lines{"fx/a.pack#One", "fx/a.pack#Two/Sub", "fx/b.pack#One 2:error"}));
  EXPECT_EQ(latest.assets[1].waived, 1U);
}

TEST_F(Validate, FixesInTwoPartsGoIntoOneFile) {
  const std::string before = read("fx/a.pack");
  run({.keepingLook = true, .preview = true});
  EXPECT_EQ(read("fx/a.pack"), before);
  EXPECT_NE(latest.assets[0].patch.find("+\"One\": \"red\",\n"), std::string::npos);
  EXPECT_NE(latest.assets[0].patch.find("+\"Two/Sub\": \"blue\"\n"), std::string::npos);
  EXPECT_EQ(latest.assets[1].patch, "");

  EXPECT_EQ(run({.rules = {&kCapitals}}), (Lines{"fx/a.pack#One", "fx/a.pack#Two/Sub"}));
  EXPECT_EQ(latest.assets[0].fixed + latest.assets[1].fixed, 2U);
  EXPECT_EQ(read("fx/a.pack"), "{\"pack\": {\n\"One\": \"red\",\n\"Two/Sub\": \"blue\"\n}}\n");
}

TEST_F(Validate, AFixThatHarmsAnyPartLeavesTheFileAlone) {
  edit("fx/a.pack", "Blue", "UNSOUND");
  const std::string before = read("fx/a.pack");
  EXPECT_EQ(run({.keepingLook = true}), (Lines{"fx/a.pack#One 2:warning", "fx/a.pack#Two/Sub 3:warning"}));
  EXPECT_EQ(read("fx/a.pack"), before);
}

TEST_F(Validate, AFixLeavesAFileThatWasSavedMeanwhile) {
  writePack("fx/a.pack", {{"One", "SAVED"}});
  run({.keepingLook = true});
  EXPECT_EQ(read("fx/a.pack"), "{\"pack\": {}}");
  EXPECT_EQ(latest.assets[0].fixed, 0U);
  EXPECT_TRUE(std::ranges::any_of(latest.assets[0].lint.findings, [](const Finding& finding) {
    return finding.rule->name == "fix-failed" &&
           finding.message.find("changed meanwhile") != std::string::npos;
  }));
}

TEST_F(Validate, WhatIsOnlyUsedIsCheckedOnceAndNeverFixed) {
  writePack("level.pack", {{"Left", "@fx/a.pack"}, {"Right", "@fx/a.pack"}});
  arguments = {"level.pack"};
  EXPECT_EQ(run({.keepingLook = true}), (Lines{"level.pack#Left", "level.pack#Right",
                                               "fx/a.pack#One 2:warning", "fx/a.pack#Two/Sub 3:warning"}));
}

TEST_F(Validate, AFindingIsAcceptedForItsPartAlone) {
  edit("fx/a.pack", "Blue", "blue");
  acceptAll();
  writePack("fx/a.pack", {{"Two/Sub", "blue"}, {"One", "RED"}});
  EXPECT_EQ(unaccepted(), Lines{}) << "its line plays no part";
  writePack("fx/a.pack", {{"One", "red"}, {"Two/Sub", "BLUE"}});
  EXPECT_EQ(unaccepted(), (Lines{"fx/a.pack#Two/Sub", "fx/a.pack#One no longer has capitals at word"}));
}

TEST_F(Validate, AnEntryIsStaleInOneShardWhenItsPartHasGone) {
  writePack("C#/b.pack", {{"Stays", "X"}, {"Goes", "Y"}});
  acceptAll();
  writePack("C#/b.pack", {{"Stays", "X"}});
  Lines all;
  for (shard = {0, 3}; shard.index < shard.count; ++shard.index) {
    for (const std::string& line : unaccepted()) all.push_back(line);
  }
  EXPECT_EQ(all, Lines{"C#/b.pack#Goes no longer has capitals at word"});
}

TEST_F(Validate, AnEntryIsNotStaleWhileItsFileIsBrokenOrLeftOut) {
  acceptAll();
  write("fx/a.pack", "");
  EXPECT_EQ(unaccepted(), Lines{"fx/a.pack"});
  settings.exclude = {"fx/a.pack"};
  EXPECT_EQ(unaccepted(), Lines{});
  remove("fx/a.pack");
  EXPECT_EQ(unaccepted().size(), 2U);
}

}  // namespace
}  // namespace fx::gate
