#include <algorithm>

#include "fuzz/targets.h"
#include "gate/accepted.h"
#include "project/config.h"
#include "project/glob.h"
#include "project/toml.h"

namespace fx::fuzz {
namespace {

/// Patterns also stand in for paths, so that the fuzzer chooses both.
void matchPatterns(const std::vector<std::string>& patterns) {
  for (const std::string& pattern : patterns) {
    project::matchesGlob(pattern, "Resources/fx/skins/aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa/火.plist");
    project::matchesGlob(pattern, patterns.back());
  }
}

bool runToml(std::string_view bytes) {
  const SourceText source = decodeSource("fxgate.toml", std::string(bytes));
  Findings findings;
  Reporter reporter(source, findings);
  const Document document = project::parseToml(reporter);
  requireSound(findings, source);
  require(document.complete || hasErrors(findings), "a refusal has a reason");
  if (!document.complete) return false;

  // The folders that the seeds name.
  for (const char* file : {"images/a", "engine/a"}) scratchFile(file, "");
  const Result<project::Settings> settings =
      project::readSettings(files(), scratchFile("fxgate.toml", bytes));
  if (!settings) return false;
  matchPatterns(settings->include);
  matchPatterns(settings->exclude);
  for (const project::Waiver& waiver : settings->waivers) matchPatterns(waiver.paths);
  return true;
}

bool runAccepted(std::string_view bytes) {
  const auto accepted = gate::AcceptedFindings::read(files(), scratchFile("accepted.json", bytes));
  if (!accepted) return false;
  requireSound(accepted->staleFindings([](const auto&) { return true; }), {});
  const std::string text = accepted->text();
  const auto copy = gate::AcceptedFindings::read(files(), scratchFile("accepted.json", text));
  require(copy && copy->text() == text, "accepted findings are written the same again", text);
  return true;
}

}  // namespace

Fuzzer settingsFuzzer() {
  return {
      "settings", [] { return filesIn({"tests/fixtures"}, {"fxgate.toml"}); },
      [](std::string_view bytes) { return bytes.starts_with('{') ? runAccepted(bytes) : runToml(bytes); }};
}

}  // namespace fx::fuzz
