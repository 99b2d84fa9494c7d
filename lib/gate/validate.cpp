#include "gate/validate.h"

#include <map>
#include <unordered_map>

#include "base/rules/lint.h"
#include "gate/patch.h"
#include "gate/policy.h"
#include "kinds/particles/lint/checks.h"
#include "os/atomic_file.h"
#include "os/files.h"
#include "os/parallel.h"
#include "os/paths.h"

namespace fx::gate {
namespace {

/// One fix can uncover another, and overlapping ones take turns.
constexpr int kMostFixRounds = 10;

class Validator {
 public:
  Validator(const project::Settings& settings, const ValidateOptions& options)
      : settings_(settings), options_(options), textures_(settings) {}

  Validated check(const project::InputFile& file, bool mayFix) {
    project::Input input = project::loadInput(file, settings_);
    Validated outcome = examine(input);
    if (mayFix && options_.fixes.any()) return mend(std::move(input), std::move(outcome));
    return outcome;
  }

  /// Adds what only the files together show.
  void addNameClashes(std::vector<Validated>& outcomes) const {
    std::unordered_map<std::string_view, Validated*> byPath;
    for (Validated& outcome : outcomes) byPath[outcome.file.absolute] = &outcome;
    for (textures::NameClash& clash : textures_.nameClashes()) {
      const auto found = byPath.find(clash.file.absolute);
      if (found == byPath.end()) continue;
      Validated& outcome = *found->second;
      outcome.findings.push_back(std::move(clash.finding));
      settle(outcome);
    }
  }

 private:
  void settle(Validated& outcome) const {
    outcome.waived += applyPolicy(settings_, outcome.file.inProject, outcome.findings);
    sortByPlace(outcome.file.path, outcome.findings);
  }

  void examineEffect(const project::Input& input, Findings& findings) {
    const std::vector<image::Texture> textures = textures_.resolve(input, findings);
    particles::LintedEffect subject(input, textures, settings_, findings);
    particles::checkSettings(subject);
    particles::checkColors(subject);
    particles::checkValueRange(subject);
    particles::checkVisibility(subject);
    particles::checkFrameRate(subject);
    particles::checkPools(subject);
    particles::checkAppearance(subject);
    particles::checkBudget(subject);
  }

  void examineScene(const project::Input& input, Validated& outcome) const {
    scene::GateOptions gate = options_.scenes;
    gate.profile = allowanceFor(settings_, input.file.inProject).profile;
    const scene::GateResult result = scene::validateScene(input, settings_, gate);
    outcome.findings = input.content.findings;
    outcome.findings.insert(outcome.findings.end(), result.findings.begin(), result.findings.end());
    outcome.complete = !result.effects.empty();
    for (const project::Input& effect : result.effects) outcome.effects.push_back(effect.file);
  }

  Validated examine(const project::Input& input) {
    Validated outcome{.file = input.file, .kind = input.kind};
    if (input.kind == project::InputKind::Effect) {
      outcome.findings = input.content.findings;
      outcome.complete = input.content.effect.has_value();
      if (outcome.complete) examineEffect(input, outcome.findings);
    }
    if (input.kind == project::InputKind::Scene) examineScene(input, outcome);
    if (input.kind == project::InputKind::Shader) {
      outcome.findings = options_.checkShader(input, settings_);
      outcome.complete = !hasErrors(outcome.findings);
    }
    if (input.content.source.encoding == Encoding::Binary) {
      for (Finding& finding : outcome.findings) finding.fix.reset();
    }
    settle(outcome);
    return outcome;
  }

  /// `outcome` is that of `input`. If the file cannot be written, it stays, with the reason added.
  Validated mend(project::Input input, Validated outcome) {
    const SourceText original = input.content.source;
    Validated mended = outcome;
    std::size_t fixed = 0;
    for (int round = 0; round < kMostFixRounds; ++round) {
      const Edit edit = applyFixes(input.content.source, mended.findings, options_.fixes);
      if (edit.count == 0) break;
      project::Input next = project::loadInput(input.file, encodeLike(original, edit.text), settings_);
      if (!isSoundEdit(input, next, edit.keepsLook)) break;
      input = std::move(next);
      mended = examine(input);
      fixed += edit.count;
    }
    if (fixed == 0) return outcome;
    const std::string& text = input.content.source.text;
    if (options_.preview) {
      const std::string marks = original.encoding == Encoding::Utf8 ? original.byteOrderMarks : "";
      const std::string path = paths::relativeTo(input.file.absolute, os::workingFolder());
      mended.patch = unifiedDiff(path, marks + original.text, marks + text);
    } else if (const Status written = rewrite(input.file, original, text); !written) {
      outcome.findings.push_back(fileFinding(rules::kFixFailed, input.file.path, written.error().message));
      settle(outcome);
      return outcome;
    }
    mended.fixed = fixed;
    return mended;
  }

  static Status rewrite(const project::InputFile& file, const SourceText& original, std::string_view text) {
    const auto bytes = os::readFile(file.absolute);
    if (!bytes || *bytes != encodeLike(original, original.text)) {
      return Error{"the file has changed meanwhile, or holds broken UTF-16 that a fix would lose"};
    }
    // Through a link, which must stay one.
    return os::writeFile(os::realPath(file.absolute), encodeLike(original, text));
  }

  const project::Settings& settings_;
  const ValidateOptions& options_;
  textures::TextureLibrary textures_;
};

/// Sorted, and each once.
std::vector<project::InputFile> effectsBeyond(std::span<const project::InputFile> library,
                                              const std::vector<Validated>& outcomes,
                                              const project::Settings& settings) {
  std::map<std::string_view, const project::InputFile*> played;
  for (const Validated& outcome : outcomes) {
    for (const project::InputFile& effect : outcome.effects) played.emplace(effect.absolute, &effect);
  }
  for (const project::InputFile& file : library) played.erase(file.absolute);
  std::vector<project::InputFile> beyond;
  for (const auto& [absolute, file] : played) {
    if (project::isSelected(file->inProject, settings)) beyond.push_back(*file);
  }
  return beyond;
}

}  // namespace

std::vector<Validated> validate(std::span<const project::InputFile> files,
                                std::span<const project::InputFile> library,
                                const project::Settings& settings, const ValidateOptions& options) {
  Validator validator(settings, options);
  std::vector<Validated> outcomes;
  const auto checkAll = [&](std::span<const project::InputFile> batch, bool mayFix) {
    os::mapInOrder(
        batch.size(), settings.jobs, [&](std::size_t i) { return validator.check(batch[i], mayFix); },
        [&](std::size_t, Validated outcome) { outcomes.push_back(std::move(outcome)); });
  };
  checkAll(files, true);
  checkAll(effectsBeyond(library, outcomes, settings), false);
  validator.addNameClashes(outcomes);
  return outcomes;
}

}  // namespace fx::gate
