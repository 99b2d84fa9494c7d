#include "report/report.h"

#include <gtest/gtest.h>

#include "os/paths.h"
#include "support/json.h"
#include "support/memory_project.h"

namespace fx::report {
namespace {

using test::textAt;

constexpr Rule kLoud{"loud", Severity::Error};
constexpr Rule kOdd{"odd", Severity::Warning};

/// A warning without a place, then an error on line 2. The repository starts above the working folder, which
/// is called "game".
class Reports : public testing::Test, public test::MemoryProject {
 protected:
  Reports() {
    report.files = {"a.json", "b.json", "fine.json"};
    report.counts = {.checked = {{"effect", 3}, {"scene", 0}}, .skipped = 1, .waived = 2};
    report.findings = {fileFinding(kOdd, "a.json", "it is odd")};
    // The fire is one code point, two UTF-16 units and two columns of a terminal.
    const SourceText source{"b.json", "{\n\"🔥\": 11}"};
    Reporter(source, report.findings).add(kLoud, {10, 2}, "/volume", "it is loud", "turn it down");
  }

  std::string as(Style style) const { return render(style, report, options); }
  Value json(Style style) const { return test::parseJson(as(style)); }

  Report report{"validate", {}};
  ReportOptions options{.files = &files(), .repository = paths::parent(files().workingFolder())};
  const std::string summary = "3 effects checked, 1 other file skipped: 1 error, 1 warning; 2 waived\n";
};

testing::AssertionResult holds(const std::string& text, std::string_view piece) {
  return testing::AssertionResult(text.find(piece) != std::string::npos) << piece << "\nin\n" << text;
}

TEST_F(Reports, TextMarksThePlaceAndHasTheWorstFirst) {
  EXPECT_EQ(as(Style::Text),
            "b.json:2:6: error[loud]: it is loud\n"
            "    2 | \"🔥\": 11}\n"
            "      |       ^^\n"
            "   help: turn it down\n"
            "a.json: warning[odd]: it is odd\n\n" +
                summary);
}

TEST_F(Reports, JsonSpellsPathsAsTheyWereNamed) {
  const Value root = json(Style::Json);
  for (const auto& [path, text] : {std::pair{"version", "1"},
                                   {"summary/effects", "3"},
                                   {"summary/errors", "1"},
                                   {"findings/0/line", "0"},
                                   {"findings/1/path", "b.json"},
                                   {"findings/1/column", "6"},
                                   {"findings/1/end_column", "8"},
                                   {"findings/1/key", "/volume"},
                                   {"findings/1/help", "turn it down"}}) {
    EXPECT_EQ(textAt(root, path), text) << path;
  }
}

TEST_F(Reports, GithubAndSarifPutErrorsFirstAndCountInUtf16) {
  EXPECT_EQ(as(Style::Github),
            "::error file=game/b.json,line=2,endLine=2,col=7,endColumn=9,title=fxgate loud::"
            "game/b.json: it is loud (help: turn it down)\n"
            "::warning file=game/a.json,title=fxgate odd::game/a.json: it is odd\n" +
                summary);
  const Value log = json(Style::Sarif);
  EXPECT_EQ(textAt(log, "runs/0/results/0/ruleId"), "loud");
  EXPECT_EQ(textAt(log, "runs/0/results/0/locations/0/physicalLocation/region/startColumn"), "7");
  EXPECT_EQ(textAt(log, "runs/0/results/1/locations/0/physicalLocation/region/startLine"), "1");
}

TEST_F(Reports, GitlabHasItsOwnSeverities) {
  const Value issues = json(Style::Gitlab);
  EXPECT_EQ(textAt(issues, "0/severity") + ' ' + textAt(issues, "1/severity"), "minor critical");
  EXPECT_EQ(textAt(issues, "1/location/path") + ':' + textAt(issues, "1/location/lines/begin"),
            "game/b.json:2");
}

TEST_F(Reports, JunitHasACaseForEachFileAndFailsWhatFailsTheRun) {
  EXPECT_TRUE(holds(as(Style::Junit), R"(tests="3" failures="1")"));
  EXPECT_TRUE(holds(as(Style::Junit), R"(file="game/b.json"><failure type="loud" message="it is loud">)"));
  EXPECT_TRUE(holds(as(Style::Junit), R"(file="game/fine.json"></testcase>)"));
  report.failsFrom = Severity::Warning;
  EXPECT_TRUE(holds(as(Style::Junit), R"(tests="3" failures="2")"));
}

TEST_F(Reports, MarkdownThatIsCutKeepsTheErrors) {
  report.findings.insert(report.findings.begin(), 100, Finding(report.findings[0]));
  options.markdownBytes = 1000;
  const std::string text = as(Style::Markdown);
  EXPECT_LE(text.size(), 1000U);
  EXPECT_TRUE(text.starts_with("## fxgate validate: failed\n"));
  EXPECT_TRUE(holds(text, "### 1 error\n\n- **loud** in `game/b.json:2`"));
  EXPECT_TRUE(holds(text, "more findings did not fit"));
}

TEST_F(Reports, WhatIsNotListedIsStillCounted) {
  options.telling.listsFrom = Severity::Error;
  EXPECT_FALSE(holds(as(Style::Text), "odd"));
  EXPECT_TRUE(as(Style::Text).ends_with(summary));
}

TEST_F(Reports, AFingerprintSurvivesAnotherLineAndTellsTwinsApart) {
  const std::string before = textAt(json(Style::Gitlab), "1/fingerprint");
  report.findings[1].location.line = 9;
  report.findings.push_back(report.findings[1]);
  EXPECT_EQ(textAt(json(Style::Gitlab), "1/fingerprint"), before);
  EXPECT_NE(textAt(json(Style::Gitlab), "2/fingerprint"), before);
}

TEST_F(Reports, NoStyleLetsAFileStartALineOrSteerATerminal) {
  const std::string hostile = "x\n::error::forged\r\x1b[2J\xFF";
  report.findings[1].path = report.findings[1].message = report.findings[1].help = hostile;
  report.findings[1].location = {.line = 1, .excerpt = hostile};
  for (const std::string_view name : kStyleNames.all) {
    const std::string text = as(*kStyleNames.parse(name));
    EXPECT_TRUE(holds(text, "forged")) << name;
    for (const char* raw : {"\n::error::", "\r", "\x1b", "\xFF"}) EXPECT_FALSE(holds(text, raw)) << name;
  }
}

TEST_F(Reports, EachStyleEscapesItsOwnMarkup) {
  const std::string markup = "<b>&\"``[a](b) {0} 5%";
  report.findings = {fileFinding(kLoud, "a,b:c #.json", markup)};
  EXPECT_EQ(textAt(json(Style::Json), "findings/0/message"), markup);
  EXPECT_EQ(textAt(json(Style::Gitlab), "0/description"), markup);
  EXPECT_EQ(textAt(json(Style::Sarif), "runs/0/results/0/message/text"), "<b>&\"``\\[a\\](b) {{0}} 5%");
  EXPECT_TRUE(holds(as(Style::Sarif), "\"game/a%2Cb%3Ac%20%23.json\""));
  EXPECT_TRUE(holds(as(Style::Junit), "message=\"&#60;b&#62;&#38;&#34;``"));
  EXPECT_TRUE(holds(as(Style::Github), "file=game/a%2Cb%3Ac #.json,"));
  EXPECT_TRUE(holds(as(Style::Github), " 5%25\n"));
  EXPECT_TRUE(holds(as(Style::Markdown), "``` " + markup + " ```"));
}

}  // namespace
}  // namespace fx::report
