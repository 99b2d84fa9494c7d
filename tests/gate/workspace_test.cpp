#include <map>

#include "gate/baseline_check.h"
#include "gate/packs.h"
#include "gate/validate.h"

namespace fx::gate {
namespace {

/// Counts how often each of some other files is opened, and refuses those called "locked". For one thread.
class WatchedFiles final : public os::Files {
 public:
  explicit WatchedFiles(Files& inner) : inner_(inner) {}

  std::string workingFolder() const override { return inner_.workingFolder(); }
  os::FileType type(const std::string& path) const override { return inner_.type(path); }
  std::string realPath(const std::string& path) const override { return inner_.realPath(path); }
  Result<std::vector<os::FolderEntry>> list(const std::string& path) const override {
    return inner_.list(path);
  }
  Status inTurn(const std::string&, const std::function<Status()>& work) override { return work(); }

  mutable std::map<std::string, int> opened;

 private:
  Result<std::uint64_t> sizeOf(const std::string& path) const override {
    return std::uint64_t{inner_.read(path)->size()};
  }

  Result<std::unique_ptr<os::FileReader>> readerOf(const std::string& path) const override {
    if (path.ends_with("locked.pack")) return Error{"Permission denied"};
    ++opened[shown(path)];
    return inner_.open(path);
  }

  Protection protectionOf(const std::string&) const override { return Protection::None; }
  Result<std::unique_ptr<os::FileWriter>> writerOf(const std::string& path) override {
    return inner_.create(path);
  }
  Status unlink(const std::string& path) override { return inner_.remove(path); }

  Files& inner_;
};

class Loading : public PackTest {
 protected:
  /// Each asset as "name noun", with "line:rule" for each finding of the parser.
  Lines load(const std::string& path, std::string_view bytes) {
    write(path, bytes);
    Lines lines;
    for (const Asset& asset : workspace.load(workspace.fileAt(path))) {
      std::string& line = lines.emplace_back(asset.name() + ' ' + std::string(asset.kind->traits.noun));
      if (asset.isBaseline) line += " baseline";
      for (const Finding& finding : asset.parsed->findings)
        line += ' ' + std::to_string(finding.location.line) + ':' + std::string(finding.rule->name);
    }
    return lines;
  }

  WatchedFiles watched{files()};
  const Workspace workspace{watched, settings, kinds};
};

TEST_F(Loading, TheFirstKindThatKnowsAFileHasIt) {
  EXPECT_EQ(load("b.pack", R"({"pack": {"A": "", "B": ""}})"), (Lines{"b.pack#A piece", "b.pack#B piece"}));
  EXPECT_EQ(load("b.pack", R"({"pack": {"A": ""}, "crate": {"B": ""}})"), Lines{"b.pack#B crate"});
  EXPECT_EQ(load("b.pack", R"({"frames": {}})"), Lines{});
}

TEST_F(Loading, WhatCannotBeSeenIsNotSkipped) {
  EXPECT_EQ(load("locked.pack", "{}"), Lines{"locked.pack piece 0:file-unreadable"});
  EXPECT_EQ(load("b.pack", "version https://git-lfs.github.com/spec/v1\nsize 9\n"),
            Lines{"b.pack piece 0:file-unreadable"});
  EXPECT_EQ(load("b.pack", std::string(64, '\0')), Lines{"b.pack piece 0:syntax"});
}

TEST_F(Loading, AMergeConflictIsKnownByItsFirstSide) {
  EXPECT_EQ(load("b.pack", "{\n<<<<<<< ours\n\"pack\": {\"A\": \"\"}\n=======\n\"x\": 1\n>>>>>>> theirs\n}"),
            Lines{"b.pack#A piece 2:syntax"});
}

TEST_F(Loading, ABaselineGoesToTheKindThatItNames) {
  EXPECT_EQ(load("b.baseline", "fxgate-baseline 1 piece\nred\nend\n"), Lines{"b.baseline piece baseline"});
  EXPECT_EQ(load("b.txt", "fxgate-baseline 1 piece\nred\nend\n"), Lines{"b.txt piece baseline"});
  EXPECT_EQ(load("b.baseline", "garbled"), Lines{"b.baseline crate baseline"});
}

TEST_F(Loading, AnIdLeadsBackToItsFile) {
  write("C#/b#1.pack", "");
  EXPECT_EQ(workspace.fileOf("fx/a.pack#Two/Sub"), "fx/a.pack");
  EXPECT_EQ(workspace.fileOf("C#/b#1.pack"), "C#/b#1.pack");
  EXPECT_EQ(workspace.fileOf("C#/b#1.pack#Two#2"), "C#/b#1.pack");
  EXPECT_EQ(workspace.fileOf("C#/gone.pack#One"), "C#/gone.pack#One");
}

TEST_F(Loading, ARunReadsAFileOnceForAllItsPartsAndNoOtherFile) {
  write("fx/notes.json", "{}");
  const std::map<std::string, int> once{{"fx/a.pack", 1}};
  validate(workspace, select(workspace), {});
  EXPECT_EQ(std::exchange(watched.opened, {}), once);
  checkBaselines(workspace, select(workspace), {.accepts = {Verdict::Added}}, [](const BaselineResult&) {});
  EXPECT_EQ(watched.opened, once);
}

}  // namespace
}  // namespace fx::gate
