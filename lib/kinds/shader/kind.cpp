#include "kinds/shader/kind.h"

#include <fmt/core.h>

#include <algorithm>
#include <mutex>
#include <optional>
#include <span>

#include "base/rules/shader.h"
#include "gate/convert/job.h"
#include "kinds/shader/check.h"
#include "kinds/shader/material_lint.h"
#include "kinds/shader/migration_job.h"
#include "kinds/shader/panel.h"
#include "kinds/shader/play/footage.h"
#include "kinds/shader/play/verdict.h"
#include "kinds/shader/stage.h"
#include "kinds/shader/surroundings.h"
#include "os/paths.h"
#include "project/built_in_assets.h"

namespace fx::shader {
namespace {

using gate::Asset;
using gate::Comparison;

constexpr std::array<std::string_view, 1> kShaderExtensions{".effect"};

constexpr std::array<std::string_view, 1> kMaterialExtensions{".mtl"};

/// That something is done without pictures, because of a `ShaderRecording::lack`.
Finding noteOfLack(Finding lack, std::string_view what) {
  lack.severity = Severity::Note;
  lack.message = fmt::format("{}, because {}", what, whyNoPictures(lack));
  return lack;
}

class ShaderKind : public gate::Kind {
 public:
  ShaderKind(std::string_view noun, std::span<const std::string_view> extensions, bool plainText,
             std::vector<SetupFlag> flags, std::shared_ptr<const Surroundings> surroundings)
      : Kind({.noun = noun,
              .extensions = extensions,
              .plainText = plainText,
              .hasStats = false,
              .keepsAssignments = true}),
        surroundings_(std::move(surroundings)),
        flags_(std::move(flags)) {}

  std::vector<std::string> recognise(const ParsedFile& file) const override {
    return wholeFileIf(file.syntax == Syntax::Text &&
                       paths::extension(file.source.path) == kShaderExtensions[0]);
  }

  Result<Asset, UnknownName> assign(const Asset& asset, const Assignment& assignment) const override {
    const bool known = std::any_of(flags_.begin(), flags_.end(), [&](const SetupFlag& flag) {
      // A picture's path has been made absolute.
      const std::string value = pictureIn(flag).empty() ? assignment.value : std::string(pictureIn(flag));
      if (flag.name != "--set" || flag.value != assignment.name + '=' + value || asset.isBaseline)
        return false;
      const OrFindings<Subject> subject = subjectOf(asset);
      return !subject || hasNameOf(flag, *subject, flags_);
    });
    if (!known) return UnknownName{};
    return asset;
  }

  gate::Panel panel(const Asset& asset, const gate::StageOptions& options) const override {
    const OrFindings<Subject> subject = asset.isBaseline ? Findings() : subjectToShow(asset);
    return subject ? panelOf(*subject, flagsFor(*subject, flags_), options.trials) : gate::Panel();
  }

  OrFindings<std::unique_ptr<gate::Stage>> stage(const Asset& asset,
                                                 const gate::StageOptions& options) const override {
    if (asset.isBaseline) return Kind::stage(asset, options);
    const OrFindings<Subject> subject = subjectToShow(asset);
    return subject ? stageOf(*subject, flagsFor(*subject, flags_), options.trials) : subject.error();
  }

  std::optional<gate::LintResult> lint(const Asset& asset) const override {
    std::vector<Material> materials = surroundings_->materialsOf(asset);
    std::erase_if(materials, [](const Material& material) { return !material.errors.empty(); });
    Findings findings = shader::check(
        asset.source(), surroundings_->withEditor(asset, environmentOf(asset, creatorOf(asset))), materials);
    std::erase_if(findings, [&](const Finding& finding) {
      return finding.rule == &rules::kShaderUniformUnset &&
             surroundings_->isNamedByScript(asset, finding.key);
    });
    const bool complete =
        !hasErrors(findings) && std::ranges::count(findings, &rules::kShaderNotCompiled, &Finding::rule) == 0;
    return gate::LintResult{std::move(findings), complete};
  }

  OrFindings<std::vector<gate::NamedHash>> hashes(const Asset& asset) const override {
    const OrFindings<Subject> subject = subjectToShow(asset);
    if (!subject) return subject.error();
    OrFindings<ShaderRecording> recording = play(*subject, flags_, {});
    if (!recording) return recording.error();
    const std::optional<Finding>& lack = recording->lack;
    if (!lack) return std::vector<gate::NamedHash>{{.value = recording->hash}};
    const std::optional<Finding> noGl = isLackOfGl(*lack) ? lack : lackOfEglLibrary(asset.file.path);
    if (!noGl) return Findings{*lack};
    if (Findings errors = identify(*subject, recording->baseline); !errors.empty()) return errors;
    std::call_once(toldOfHashes_, [&] {
      asset.workspace->log(noGl->message +
                           "; a hash marked #programs is of programs, states and materials, not of pixels");
    });
    return std::vector<gate::NamedHash>{{"programs", hashWithoutPictures(recording->baseline)}};
  }

  OrFindings<std::string> record(const Asset& asset, const SourceText* previous,
                                 Findings& warnings) const override {
    ShaderBaseline stored;
    if (previous != nullptr) {
      if (auto read = readBaseline(*previous)) stored = *std::move(read);
    }
    const OrFindings<Subject> subject = subjectFor(asset, stored.creator);
    if (!subject) return subject.error();
    OrFindings<ShaderRecording> recording = play(*subject, flags_, stored);
    if (!recording) return recording.error();
    ShaderBaseline& next = recording->baseline;
    if (Findings errors = identify(*subject, next); !errors.empty()) return errors;
    if (const std::optional<Finding>& lack = recording->lack) {
      keepPictures(stored, next);
      if (next.thumbnails.empty()) {
        Finding& note = warnings.emplace_back(
            noteOfLack(*lack, "the baseline holds programs and states, but no pictures"));
        if (!stored.thumbnails.empty()) note.severity = Severity::Warning;
        if (isLackOfGl(note))
          note.help =
              "every build accepts it; one that draws adds pictures with replay-hash --update --upgrade";
      }
    }
    if (stored.identity && stored.identity->hasEngine && !next.identity.value().hasEngine) {
      warnings
          .emplace_back(
              fileFinding(rules::kShaderNotCompiled, asset.file.path,
                          "without the engine folder, the new baseline no longer holds the engine's chunks",
                          "record it with --engine DIR --update --upgrade"))
          .severity = Severity::Warning;
    }
    return writeBaseline(next);
  }

  Comparison check(const SourceText& baseline, const Asset& asset) const override {
    const Result<ShaderBaseline, Finding> stored = readBaseline(baseline);
    if (!stored) return gate::unreadable({stored.error()});
    const bool holdsMaterials = stored->identity && stored->identity->materials;
    // An earlier format is played as it was recorded: the project has no say.
    const OrFindings<Subject> subject = holdsMaterials
                                            ? subjectFor(asset, stored->creator)
                                            : Subject{asset, environmentOf(asset, asset.settings().creator)};
    if (!subject) return gate::unreadable(subject.error());
    Comparison comparison = checkSubject(*stored, *subject, flags_);
    if (comparison.cause != gate::Cause::Unreadable && !holdsMaterials &&
        !surroundings_->materialsOf(asset).empty()) {
      comparison.partial = comparison.stale = true;
      comparison.notes.emplace_back("the baseline does not hold its materials yet");
    }
    return comparison;
  }

  OrFindings<render::Footage> draw(const Asset& asset, const render::PictureOptions& options,
                                   Findings& findings) const override {
    const OrFindings<Subject> subject = subjectToShow(asset);
    if (!subject) return subject.error();
    OrFindings<DrawPlan> plan = subject->plan(flagsFor(*subject, flags_), picturedMaterial(*subject, flags_));
    if (!plan && !subject->lacksEditor(plan.error())) return plan.error();
    const auto leftOut = [](const Finding& lack) { return Findings{noteOfLack(lack, "it is not drawn")}; };
    // Before the chunks, which would not help then.
    if (const std::optional<Finding> noGl = lackOfEglLibrary(asset.file.path)) return leftOut(*noGl);
    if (!plan) return asset.file.namedDirectly ? plan.error() : leftOut(plan.error().front());
    const render::Timeline timeline = timelineOf(asset);
    if (std::optional<Finding> excess = excessOfFrames(*plan, timeline.frames))
      return Findings{std::move(*excess)};
    OrFindings<render::Footage> footage = footageOf(*std::move(plan), timeline, options, findings);
    if (!footage && isLackOfGl(footage.error().front())) return leftOut(footage.error().front());
    return footage;
  }

  gate::Preview preview(const Asset& asset, const Asset* other) const override {
    if (asset.isBaseline) {
      OrFinding<ShaderBaseline> baseline = readBaseline(asset.source());
      return baseline ? gate::Preview{illustrationOf(*std::move(baseline))} : gate::Preview();
    }
    OrFindings<Subject> subject = subjectToShow(asset);
    if (!subject || lackOfEglLibrary(asset.file.path)) return {};
    const Material* material = nullptr;
    if (other != nullptr && other->isBaseline) {
      if (const auto baseline = readBaseline(other->source()))
        material = subject->materialCalled(baseline->pictured);
    } else if (OrFindings<Subject> beside = other != nullptr ? subjectOf(*other) : Findings()) {
      alignMaterials(*subject, *beside);
      material = editedMaterial(*subject, *beside);
    }
    OrFindings<DrawPlan> plan = subject->anyPlan(flagsFor(*subject, flags_), material);
    return plan ? gate::Preview{illustrationOf(*std::move(plan), timelineOf(asset))} : gate::Preview();
  }

  std::unique_ptr<convert::Job> migrate(const Asset& asset, convert::Batch& batch) const override {
    return migrationJob(asset, batch);
  }

 protected:
  /// Never with an editor that was only found, so that every machine gives one verdict.
  virtual OrFindings<Subject> subjectOf(const Asset& asset) const { return subjectFor(asset, {}); }

  const std::shared_ptr<const Surroundings> surroundings_;

 private:
  /// `recorded` is the Creator that was chosen for its baseline, or empty.
  OrFindings<Subject> subjectFor(const Asset& asset, const project::EngineVersion& recorded) const {
    const bool chosen = recorded.empty() || !asset.settings().creator.empty();
    Subject subject{asset, environmentOf(asset, chosen ? creatorOf(asset) : recorded)};
    if (!subject.environment.creator.empty() || !uuidOfShader(asset).empty())
      subject.materials = surroundings_->materialsOf(asset);
    for (const Material& material : subject.allMaterials()) {
      if (!material.errors.empty()) return material.errors;
    }
    return subject;
  }

  /// With this machine's editor, if it cannot be drawn without.
  OrFindings<Subject> subjectToShow(const Asset& asset) const {
    OrFindings<Subject> subject = subjectOf(asset);
    if (!subject || subject->environment.creator.empty()) return subject;
    if (const auto plan = subject->anyPlan({}, nullptr); !plan && subject->lacksEditor(plan.error()))
      subject->environment = surroundings_->withEditor(subject->shader, subject->environment);
    return subject;
  }

  Comparison compareAssets(const Asset& before, const Asset& after,
                           const gate::CompareOptions& options) const override {
    OrFindings<Subject> one = subjectOf(before);
    if (!one) return gate::unreadable(one.error());
    OrFindings<Subject> other = subjectOf(after);
    if (!other) return gate::unreadable(other.error());
    return compareSubjects(*std::move(one), *std::move(other), flags_, options);
  }

  Comparison compareBaselines(const SourceText& before, const SourceText& after) const override {
    const Result<ShaderBaseline, Finding> first = readBaseline(before);
    const Result<ShaderBaseline, Finding> second = readBaseline(after);
    if (!first || !second) return gate::unreadable({first ? second.error() : first.error()});
    return compareRecordings(*first, *second, nullptr);
  }

  std::vector<SetupFlag> flags_;
  mutable std::once_flag toldOfHashes_;
};

/// A material stands for its shader, drawn with it alone.
class MaterialKind final : public ShaderKind {
 public:
  MaterialKind(std::vector<SetupFlag> flags, std::shared_ptr<const Surroundings> surroundings,
               MaterialFiles taken)
      : ShaderKind("material", std::span(kMaterialExtensions).first(taken == MaterialFiles::All ? 1 : 0),
                   false, std::move(flags), std::move(surroundings)),
        taken_(taken) {}

  /// The materials of a Wavefront model have the same ending.
  std::vector<std::string> recognise(const ParsedFile& file) const override {
    if (taken_ == MaterialFiles::None || paths::extension(file.source.path) != kMaterialExtensions[0])
      return {};
    if (file.syntax != Syntax::Json && !file.contentLost &&
        file.source.text.find("cc.Material") == std::string::npos)
      return {};
    if (taken_ == MaterialFiles::All) return wholeFileIf(true);
    Findings ignored;
    Reporter reporter(file.source, ignored);
    return wholeFileIf(!project::builtInAsset(creator::readMaterial(reporter).effect));
  }

  std::optional<gate::LintResult> lint(const Asset& asset) const override {
    return lintMaterial(asset, *surroundings_);
  }

  std::unique_ptr<convert::Job> migrate(const Asset& /*asset*/, convert::Batch& /*batch*/) const override {
    return nullptr;
  }

 private:
  OrFindings<Subject> subjectOf(const Asset& asset) const override {
    Material material = materialOf(*asset.workspace, asset.file, asset.source());
    if (!material.errors.empty()) return material.errors;
    const Result<Asset> shader = shaderOf(asset, material);
    if (!shader)
      return Findings{fileFinding(rules::kMaterialEffect, asset.file.path, shader.error().message)};
    return Subject{*shader, environmentOf(*shader, creatorOf(*shader)), std::vector{std::move(material)},
                   true};
  }

  MaterialFiles taken_;
};

}  // namespace

gate::Kinds makeKinds(const std::vector<SetupFlag>& flags, MaterialFiles materials) {
  const auto surroundings = std::make_shared<const Surroundings>();
  return {std::make_shared<ShaderKind>("shader", kShaderExtensions, true, flags, surroundings),
          std::make_shared<MaterialKind>(flags, surroundings, materials)};
}

}  // namespace fx::shader
