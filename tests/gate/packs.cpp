#include "gate/packs.h"

#include "base/rules/reading.h"
#include "base/text.h"
#include "gate/baseline_text.h"
#include "project/config.h"

namespace fx::gate {
namespace {

constexpr std::array<std::string_view, 1> kPackExtensions{".pack"};

class PackKind final : public Kind {
 public:
  PackKind(std::string_view noun, std::string_view key)
      : Kind({.noun = noun, .extensions = kPackExtensions}), key_(key) {}

  std::vector<std::string> recognise(const ParsedFile& file) const override {
    const Value* pack = file.document.root.find(key_);
    if (pack == nullptr)
      return wholeFileIf(key_ == "pack" && (file.syntax == Syntax::Unreadable || file.contentLost));
    Lines parts;
    for (const Value& member : pack->children) parts.push_back(member.key);
    return parts;
  }

  Findings loadErrors(const Asset& asset) const override {
    if (!asset.parsed->document.complete) return asset.parsed->findings;
    if (!wordOf(asset).text.empty()) return {};
    return {fileFinding(rules::kOutOfRange, asset.file.path, "no word")};
  }

  std::optional<LintResult> lint(const Asset& asset) const override {
    LintResult result{loadErrors(asset)};
    result.complete = result.findings.empty();
    if (!result.complete) return result;
    const Value& word = wordOf(asset);
    if (word.text.starts_with('@')) result.uses = {asset.workspace->fileAt(word.text.substr(1))};
    if (lowerCase(word.text) != word.text) {
      Reporter(asset.source(), result.findings).add(kCapitals, word.span, "word", word.text).fix =
          Fix{word.span, '"' + lowerCase(word.text) + '"', true};
    }
    return result;
  }

  bool isSoundFix(const Asset& /*before*/, const Asset& after, bool /*keepsLook*/) const override {
    if (wordOf(after).text == "saved") {
      EXPECT_TRUE(after.workspace->files().change(after.file.absolute, "{\"pack\": {}}"));
    }
    return wordOf(after).text != "unsound";
  }

  OrFindings<std::string> record(const Asset& asset, const SourceText* /*previous*/,
                                 Findings& /*warnings*/) const override {
    if (Findings errors = loadErrors(asset); !errors.empty()) return errors;
    return baselineText(traits.noun, 1, wordOf(asset).text + '\n');
  }

  Comparison check(const SourceText& baseline, const Asset& asset) const override {
    BaselineReader reader(baseline, traits.noun, 1);
    reader.nextLine();
    const std::string stored(reader.word());
    return reader.fault() ? unreadable({*reader.fault()}) : compareWords(stored, asset);
  }

  OrFindings<render::Footage> draw(const Asset&, const render::PictureOptions&, Findings&) const override {
    return Findings{};
  }

 private:
  const Value& wordOf(const Asset& asset) const {
    return *asset.parsed->document.root.find(key_)->find(asset.part);
  }

  Comparison compareAssets(const Asset& before, const Asset& after, const CompareOptions&) const override {
    return compareWords(wordOf(before).text, after);
  }

  Comparison compareWords(const std::string& before, const Asset& asset) const {
    if (Findings errors = loadErrors(asset); !errors.empty()) return unreadable(std::move(errors));
    const std::string& after = wordOf(asset).text;
    if (lowerCase(before) == lowerCase(after)) return {.stale = before != after};
    if (std::is_permutation(before.begin(), before.end(), after.begin(), after.end()))
      return {.verdict = Verdict::Reshuffled, .cause = Cause::Seed};
    return {.verdict = Verdict::Changed, .cause = Cause::File, .parameters = {{"", "word", before, after}}};
  }

  std::string_view key_;
};

}  // namespace

std::shared_ptr<const Kind> makePackKind(std::string_view noun, std::string_view key) {
  return std::make_shared<PackKind>(noun, key);
}

PackTest::PackTest() : settings(project::defaultSettings(files().workingFolder())) {
  writePack("fx/a.pack", {{"One", "red"}, {"Two/Sub", "blue"}});
}

void PackTest::writePack(const std::string& path,
                         std::initializer_list<std::pair<const char*, const char*>> parts) {
  std::string members;
  for (const auto& [part, word] : parts)
    members += std::string(members.empty() ? "" : ",") + "\n\"" + part + "\": \"" + word + '"';
  write(path, "{\"pack\": {" + members + "\n}}\n");
}

const Workspace& PackTest::open() {
  return *workspaces_.emplace_back(std::make_unique<Workspace>(files(), settings, kinds));
}

}  // namespace fx::gate
