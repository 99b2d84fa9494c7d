#include "kinds/shader/kind.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <span>

#include "base/fingerprint.h"
#include "base/rules/reading.h"
#include "base/rules/shader.h"
#include "base/text.h"
#include "gate/convert/batch.h"
#include "gate/convert/result_check.h"
#include "kinds/shader/check.h"
#include "kinds/shader/glsl/includes.h"
#include "kinds/shader/material_lint.h"
#include "kinds/shader/migrate.h"
#include "kinds/shader/play/baseline.h"
#include "kinds/shader/play/compare.h"
#include "kinds/shader/play/footage.h"
#include "kinds/shader/surroundings.h"
#include "os/paths.h"
#include "project/built_in_assets.h"

namespace fx::shader {
namespace {

using gate::Asset;
using gate::Comparison;

constexpr std::array<std::string_view, 1> kShaderExtensions{".effect"};

constexpr std::array<std::string_view, 1> kMaterialExtensions{".mtl"};
/// Further ones count by what they set.
constexpr std::size_t kMostDrawnMaterials = 16;

/// A shader with what it is drawn with.
struct Subject {
  Asset shader;
  ShaderEnvironment environment;
  /// Absent if it lies in no project that could have any.
  std::optional<std::vector<Material>> materials;
  /// Whether the user named the one material, so that nothing may be drawn in its place.
  bool ofMaterial = false;

  std::span<const Material> allMaterials() const {
    return materials ? std::span(*materials) : std::span<const Material>();
  }

  const Material* materialCalled(std::string_view name) const {
    const auto found = std::ranges::find(allMaterials(), name, &Material::name);
    return found != allMaterials().end() ? &*found : nullptr;
  }

  OrFindings<DrawPlan> plan(std::span<const SetupFlag> flags, const Material* material) const {
    auto made = planDrawing(shader.source(), environment, flags, material);
    if (made) made->framesChosen = shader.settings().replay.frames.has_value();
    return made;
  }

  /// For one picture of it: with `wanted` if that can be drawn, else with the first material that can, else
  /// with a new one.
  OrFindings<DrawPlan> anyPlan(std::span<const SetupFlag> flags, const Material* wanted) const {
    for (std::size_t i = 0; i <= std::min(allMaterials().size(), kMostDrawnMaterials); ++i) {
      const Material* material = i == 0 ? wanted : &allMaterials()[i - 1];
      if (material == nullptr) continue;
      if (OrFindings<DrawPlan> made = plan(flags, material); made || ofMaterial) return made;
    }
    return plan(flags, nullptr);
  }

  bool lacksEditor(const Findings& errors) const {
    return std::ranges::all_of(errors,
                               [&](const Finding& error) { return lacksOnlyEditor(error, environment); });
  }

  OrFindings<ShaderIdentity> identity() const {
    OrFindings<ShaderIdentity> made = identityOf(shader.source(), environment);
    if (made && materials) made->materials = factsOf(*materials, environment);
    return made;
  }
};

/// `flags` with their pictures' absolute paths made relative to the shader's folder, as a baseline stores
/// them.
std::vector<SetupFlag> withRelativePictures(const Subject& subject, std::vector<SetupFlag> flags) {
  for (SetupFlag& flag : flags) {
    const std::string_view picture = pictureIn(flag);
    if (picture.empty()) continue;
    flag.value = flag.value.substr(0, flag.value.size() - picture.size()) +
                 paths::relativeTo(picture, paths::parent(subject.environment.path));
  }
  return flags;
}

/// Whether the shader, under the other kinds of `flags`, has the property or uniform that `set` names. One
/// that cannot be drawn may have it.
bool hasNameOf(const SetupFlag& set, const Subject& subject, std::vector<SetupFlag> flags) {
  std::erase_if(flags, [&](const SetupFlag& flag) { return flag.name == set.name; });
  flags.push_back(set);
  const auto plan = subject.anyPlan(withRelativePictures(subject, flags), nullptr);
  return plan || std::none_of(plan.error().begin(), plan.error().end(), [&](const Finding& finding) {
           return finding.message.starts_with("--set names");
         });
}

/// Those of the run's flags that are for this shader.
std::vector<SetupFlag> flagsFor(const Subject& subject, const std::vector<SetupFlag>& flags) {
  std::vector<SetupFlag> own;
  for (const SetupFlag& flag : flags) {
    if (!flag.onlyIfKnown || hasNameOf(flag, subject, flags)) own.push_back({flag.name, flag.value});
  }
  return withRelativePictures(subject, std::move(own));
}

bool drawsNothing(const Findings& findings) {
  return !findings.empty() && findings.front().rule == &rules::kShaderDrawsNothing;
}

/// The first of `subject`'s materials that sets something else than its namesake in `other`. May be null.
const Material* editedMaterial(const Subject& subject, const Subject& other) {
  for (const Material& material : subject.allMaterials()) {
    const Material* namesake = other.materialCalled(material.name);
    if (namesake != nullptr &&
        factsOf({&material, 1}, subject.environment) != factsOf({namesake, 1}, other.environment))
      return &material;
  }
  return nullptr;
}

/// Two materials that the user named are compared whatever they are called. A copy of a shader outside the
/// project has no materials, so it takes the other side's.
void alignMaterials(Subject& one, Subject& other) {
  if (one.ofMaterial && other.ofMaterial) one.materials.value()[0].name = other.allMaterials()[0].name;
  if (uuidOfShader(one.shader).empty()) one.materials = other.materials;
  if (uuidOfShader(other.shader).empty()) other.materials = one.materials;
}

std::optional<Finding> excessOfFrames(const DrawPlan& plan, std::uint32_t frames) {
  constexpr std::uint32_t kMostFrames = 3600;
  if (frames <= kMostFrames) return std::nullopt;
  return fileFinding(rules::kLimitExceeded, plan.path,
                     fmt::format("a shader is played for at most {} frames, not {}", kMostFrames, frames));
}

render::Timeline timelineOf(const Asset& asset) {
  const measure::ReplayChoices& choices = asset.settings().replay;
  return {choices.fps.value_or(measure::kDefaultFps), choices.frames.value_or(kDefaultShaderFrames)};
}

struct ShaderRecording {
  ShaderBaseline baseline;
  /// Of every pixel of every frame.
  std::uint64_t hash = 0;
  /// Why the baseline has no pictures: this machine has no driver, or the shader needs the editor's chunks.
  std::optional<Finding> lack;
};

/// Adds the frames of one plan to the hash, and takes its thumbnails if they are the first to show anything.
/// Gives what `CheckedRenderer` finds, or what stopped it.
Findings film(const DrawPlan& plan, const std::string& material, ShaderRecording& recording) {
  ShaderBaseline& baseline = recording.baseline;
  if (std::optional<Finding> excess = excessOfFrames(plan, baseline.frames)) return {std::move(*excess)};
  const std::vector<std::uint32_t> kept = referenceFrames(baseline.frames);
  std::map<std::uint32_t, image::Image> thumbnails;
  CheckedRenderer renderer(plan, baseline.fps);
  for (std::uint32_t frame = 1; frame <= baseline.frames; ++frame) {
    const Result<image::Image, Finding> picture = renderer.draw(frame);
    if (!picture) return {picture.error()};
    recording.hash = fingerprint(hex64(image::fingerprintOf(*picture)), recording.hash);
    if (std::binary_search(kept.begin(), kept.end(), frame))
      thumbnails[frame] = thumbnailOf(*picture, kThumbnailSide);
  }
  Findings findings = renderer.findings();
  if (findings.empty() && baseline.thumbnails.empty()) {
    baseline.thumbnails = std::move(thumbnails);
    baseline.pictured = material;
  }
  return findings;
}

/// Draws each material that differs from the others. One may rightly show nothing until the game sets a
/// value, and `validate` tells of one that does not compile. So only if none shows must a new material.
Findings filmAll(const Subject& subject, ShaderRecording& recording) {
  const std::vector<SetupFlag>& flags = recording.baseline.flags;
  const auto digests = digestsByMaterial(factsOf(subject.allMaterials(), subject.environment));
  std::set<std::uint64_t> seen;
  for (const Material& material : subject.allMaterials()) {
    const std::uint64_t digest = digests.at(material.name);
    if (!seen.insert(digest).second) continue;
    const OrFindings<DrawPlan> plan =
        seen.size() <= kMostDrawnMaterials ? subject.plan(flags, &material) : Findings();
    Findings findings = plan ? film(*plan, material.name, recording) : plan.error();
    if (subject.ofMaterial) return findings;
    if (!plan) recording.hash = fingerprint(hex64(digest), recording.hash);
    if (!plan || findings.empty() || drawsNothing(findings)) continue;
    if (!isLackOfGl(findings.front()))
      findings.front().message.insert(0, fmt::format("with {}: ", material.name));
    return findings;
  }
  if (!recording.baseline.thumbnails.empty()) return {};
  const OrFindings<DrawPlan> plan = subject.plan(flags, nullptr);
  return plan ? film(*plan, "", recording) : plan.error();
}

std::string whyNoPictures(const Finding& lack) {
  return isLackOfGl(lack) ? lack.message : fmt::format("it needs the engine's chunk {}", lack.key);
}

/// The same whatever the line ends.
std::uint64_t sourcePrint(const Asset& asset) {
  std::string text = asset.source().text;
  std::erase(text, '\r');
  return fingerprint(text);
}

/// A flag of the command line takes the place of a stored one that sets the same thing.
std::vector<SetupFlag> mergedFlags(std::vector<SetupFlag> stored, const std::vector<SetupFlag>& given) {
  const auto target = [](const SetupFlag& flag) {
    return isOneOf(flag.name, {"--set", "--decay", "--define"})
               ? flag.name + flag.value.substr(0, flag.value.find('='))
               : flag.name;
  };
  for (const SetupFlag& flag : given) {
    const auto same = std::find_if(stored.begin(), stored.end(),
                                   [&](const SetupFlag& s) { return target(s) == target(flag); });
    (same != stored.end() ? *same : stored.emplace_back()) = flag;
  }
  return stored;
}

/// The engine's chunks need not draw as our stand-ins do, so pictures made with one say nothing of the other.
bool haveComparablePictures(const ShaderBaseline& before, const ShaderBaseline& after) {
  if (before.thumbnails.empty() || after.thumbnails.empty() || before.pictured != after.pictured)
    return false;
  return !before.identity || !after.identity || before.identity->hasEngine == after.identity->hasEngine;
}

/// `edited` is the file that `after` was made from, or null.
Comparison compareRecordings(const ShaderBaseline& before, const ShaderBaseline& after,
                             const SourceText* edited) {
  FrameComparer comparer;
  const bool hasPictures = haveComparablePictures(before, after);
  for (const auto& [frame, picture] : before.thumbnails) {
    if (const auto other = after.thumbnails.find(frame); hasPictures && other != after.thumbnails.end())
      comparer.add(frame, picture, other->second);
  }
  Comparison comparison = comparer.result();
  const auto noteSetting = [&](const char* name, std::uint32_t was, std::uint32_t is) {
    if (was == is) return;
    comparison.parameters.push_back({"", name, std::to_string(was), std::to_string(is)});
    comparison.verdict = gate::Verdict::Changed;
  };
  noteSetting("frames", before.frames, after.frames);
  noteSetting("fps", before.fps, after.fps);
  if (comparison.verdict == gate::Verdict::Changed &&
      (!comparison.parameters.empty() || before.flags != after.flags)) {
    comparison.cause = gate::Cause::Settings;
  }
  if (before.identity && after.identity) {
    judgeEdits(*before.identity, *after.identity, edited, comparison);
  } else if (!hasPictures) {
    comparison.verdict = gate::Verdict::Changed;
    comparison.notes.emplace_back(
        "one side has only pictures and the other has none, so nothing shows that they are the same");
  } else if (before.source != after.source && comparison.verdict != gate::Verdict::Changed) {
    comparison.verdict = gate::Verdict::Close;
    comparison.stale = true;
    comparison.notes.emplace_back(
        "a baseline of format 1 holds only pictures, so states, other #if variants and other frames were not "
        "compared");
    if (edited != nullptr) {
      comparison.cause = gate::Cause::File;
      comparison.notes.emplace_back(
          "diff-frames --base REV compares those, and an updated baseline holds them");
    }
  } else if (before.source != after.source && comparison.cause == gate::Cause::Unknown) {
    comparison.cause = gate::Cause::File;
  }
  if (comparison.firstFrame && comparison.cause == gate::Cause::Unknown)
    comparison.notes.emplace_back(
        "the file is the same, so a chunk, a picture or the graphics driver differs");
  return comparison;
}

bool isShaderFile(std::string_view bytes) {
  return decodeSource("", std::string(bytes)).text.find("CCEffect") != std::string::npos;
}

constexpr std::array<convert::ResultKind, 1> kMigratedShader{{{".effect", {"a shader", isShaderFile}}}};

/// The rewritten text is made and verified at once, since it needs no names from other jobs.
class ShaderMigration final : public convert::Job {
 public:
  ShaderMigration(const Asset& asset, const convert::Batch& batch)
      : convert::Job(asset, kMigratedShader), batch_(batch) {
    // A project of Creator 3 may well hold the old shaders that are to be migrated.
    const project::EngineVersion creator = creatorOf(asset);
    const bool isOld = !creator.empty() && dialectOf(creator) == Dialect::Creator2;
    const ShaderEnvironment environment = environmentOf(asset, isOld ? creator : project::EngineVersion());
    Migration migration = shader::migrate(asset.source(), environment);
    outcome.findings = std::move(migration.findings);
    if (!migration.text) return;
    bytes_ = encodeLike(asset.source(), *migration.text);
    isCurrent = hasOutputFormat = *migration.text == asset.source().text;
    hasMeta_ = environmentOf(asset, {}).dialect.has_value();
  }

  std::vector<convert::NewFile> produce() override {
    const os::Files& files = batch_.workspace.files();
    const convert::NewFile result = convert::newFile(products[0].path, bytes_);
    convert::checkResult(batch_.workspace, batch_.out.empty() ? "" : files.realPath(batch_.out), result,
                         outcome);
    if (hasMeta_ && batch_.out.empty()) {
      note("its .meta file stays as Creator 2 wrote it, with the old compiled code",
           "open the project in Creator 3, which writes it anew");
    } else if (hasMeta_ && !files.exists(result.path + ".meta")) {
      note("its .meta file, by which materials find it, is not copied",
           "copy it beside the result to keep their link");
    }
    return {result};
  }

  /// A result bears no sign of us, but an earlier one has nearly all its lines in common with this one.
  std::optional<bool> wrote(std::string_view bytes) const override {
    std::set<std::string_view> ours;
    for (const std::string_view line : split(bytes_, '\n')) ours.insert(trimmed(line));
    const std::vector<std::string_view> lines = split(bytes, '\n');
    const auto foreign =
        std::ranges::count_if(lines, [&](auto line) { return !ours.contains(trimmed(line)); });
    return static_cast<std::size_t>(foreign) * 10 > lines.size() ? std::optional(false) : std::nullopt;
  }

 private:
  void note(std::string message, std::string help) {
    outcome.findings
        .emplace_back(fileFinding(rules::kShaderMigration, file.path, std::move(message), std::move(help)))
        .severity = Severity::Note;
  }

  const convert::Batch& batch_;
  std::string bytes_;
  bool hasMeta_ = false;
};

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

  std::optional<gate::LintResult> lint(const Asset& asset) const override {
    std::vector<Material> materials = surroundings_->materialsOf(asset);
    std::erase_if(materials, [](const Material& material) { return !material.errors.empty(); });
    Findings findings = shader::check(
        asset.source(), surroundings_->withEditor(asset, environmentOf(asset, creatorOf(asset))), materials);
    const bool complete =
        !hasErrors(findings) && std::ranges::count(findings, &rules::kShaderNotCompiled, &Finding::rule) == 0;
    return gate::LintResult{std::move(findings), complete};
  }

  OrFindings<std::vector<gate::NamedHash>> hashes(const Asset& asset) const override {
    const OrFindings<Subject> subject = subjectToShow(asset);
    if (!subject) return subject.error();
    const OrFindings<ShaderRecording> recording = play(*subject, {});
    if (!recording) return recording.error();
    if (const std::optional<Finding>& lack = recording->lack) return Findings{*lack};
    return std::vector<gate::NamedHash>{{.value = recording->hash}};
  }

  OrFindings<std::string> record(const Asset& asset, const SourceText* previous,
                                 Findings& warnings) const override {
    ShaderBaseline stored;
    if (previous != nullptr) {
      if (auto read = readBaseline(*previous)) stored = *std::move(read);
    }
    const OrFindings<Subject> subject = subjectFor(asset, stored.creator);
    if (!subject) return subject.error();
    OrFindings<ShaderRecording> recording = play(*subject, stored);
    if (!recording) return recording.error();
    OrFindings<ShaderIdentity> identity = subject->identity();
    if (!identity) return identity.error();
    if (const std::optional<Finding>& lack = recording->lack) {
      Finding& note = warnings.emplace_back(*lack);
      note.severity = Severity::Note;
      note.message =
          "the baseline holds programs and states, but no pictures, because " + whyNoPictures(*lack);
    }
    if (stored.identity && stored.identity->hasEngine && !identity->hasEngine) {
      warnings
          .emplace_back(
              fileFinding(rules::kShaderNotCompiled, asset.file.path,
                          "without the engine folder, the new baseline no longer holds the engine's chunks",
                          "record it with --engine DIR --update --upgrade"))
          .severity = Severity::Warning;
    }
    recording->baseline.identity = *std::move(identity);
    return writeBaseline(recording->baseline);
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
    OrFindings<ShaderRecording> recording = play(*subject, *stored);
    // No new baseline can mend these, so they are not told as a change.
    if (!recording) return gate::unreadable(recording.error());
    ShaderBaseline& now = recording->baseline;
    const std::optional<Finding>& lack = recording->lack;
    bool lacksWhatIsHere = true;
    if (const std::optional<ShaderIdentity>& was = stored->identity) {
      OrFindings<ShaderIdentity> identity = subject->identity();
      if (!identity) return gate::unreadable(identity.error());
      lacksWhatIsHere =
          (identity->hasEngine && !was->hasEngine) || (stored->thumbnails.empty() && !now.thumbnails.empty());
      // With its `.meta` file a shader loses its materials.
      if (holdsMaterials && !identity->materials) identity->materials.emplace();
      now.identity = *std::move(identity);
    } else if (lack) {
      return gate::unreadable({*lack});
    }
    Comparison comparison = compareRecordings(*stored, now, &asset.source());
    comparison.stale = comparison.stale || stored->flags != now.flags;
    comparison.oldFormat = lacksWhatIsHere;
    if (lack && !isLackOfGl(*lack) && !stored->thumbnails.empty()) {
      comparison.partial = true;
      comparison.notes.push_back("no pictures were compared, because " + whyNoPictures(*lack));
    }
    if (!holdsMaterials && !surroundings_->materialsOf(asset).empty()) {
      comparison.partial = comparison.stale = true;
      comparison.notes.emplace_back("the baseline does not hold its materials yet");
    }
    return comparison;
  }

  OrFindings<render::Footage> draw(const Asset& asset, const render::PictureOptions& options,
                                   Findings& findings) const override {
    const OrFindings<Subject> subject = subjectToShow(asset);
    if (!subject) return subject.error();
    const Material* material = subject->allMaterials().data();
    if (!subject->ofMaterial && material != nullptr) {
      // The one that its baseline would show. Faults are met again below.
      ShaderRecording trial = emptyRecording(*subject, {});
      const bool faulty = !filmAll(*subject, trial).empty();
      material = faulty && trial.baseline.pictured.empty() ? material
                                                           : subject->materialCalled(trial.baseline.pictured);
    }
    OrFindings<DrawPlan> plan = subject->plan(flagsFor(*subject, flags_), material);
    if (!plan) return plan.error();
    const render::Timeline timeline = timelineOf(asset);
    if (std::optional<Finding> excess = excessOfFrames(*plan, timeline.frames))
      return Findings{std::move(*excess)};
    return footageOf(*std::move(plan), timeline, options, findings);
  }

  gate::Preview preview(const Asset& asset, const Asset* other) const override {
    if (asset.isBaseline) {
      OrFinding<ShaderBaseline> baseline = readBaseline(asset.source());
      return baseline ? gate::Preview{illustrationOf(*std::move(baseline))} : gate::Preview();
    }
    OrFindings<Subject> subject = subjectToShow(asset);
    if (!subject) return {};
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
    return std::make_unique<ShaderMigration>(asset, batch);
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
    alignMaterials(*one, *other);
    const Material* edited = editedMaterial(*other, *one);
    const OrFindings<DrawPlan> first =
        one->anyPlan(flagsFor(*one, flags_), edited != nullptr ? one->materialCalled(edited->name) : nullptr);
    if (!first && !one->lacksEditor(first.error())) return gate::unreadable(first.error());
    const OrFindings<DrawPlan> second = other->anyPlan(flagsFor(*other, flags_), edited);
    if (!second && !other->lacksEditor(second.error())) return gate::unreadable(second.error());
    const std::uint32_t frames = timelineOf(after).frames;
    if (std::optional<Finding> excess = second ? excessOfFrames(*second, frames) : std::nullopt)
      return gate::unreadable({std::move(*excess)});
    const double color = options.tolerance
                             ? (*options.tolerance)[static_cast<std::size_t>(measure::AttributeGroup::Color)]
                             : 0;

    const OrFindings<ShaderIdentity> was = one->identity();
    if (!was) return gate::unreadable(was.error());
    const OrFindings<ShaderIdentity> is = other->identity();
    if (!is) return gate::unreadable(is.error());

    const bool drawn = first && second;
    Comparison comparison =
        drawn ? comparePlans({*first, timelineOf(before).fps}, {*second, timelineOf(after).fps}, frames,
                             static_cast<int>(std::clamp<double>(255 * color, kDriverLevels, 255)))
              : gate::unreadable(first ? second.error() : first.error());
    if (comparison.cause == gate::Cause::Unreadable) {
      if (drawn && !isLackOfGl(comparison.findings.front())) return comparison;
      comparison = {
          .notes = {"no pictures were compared, because " + whyNoPictures(comparison.findings.front())}};
    }
    if (!other->allMaterials().empty() && drawsNothing(comparison.findings)) comparison.findings.clear();
    // A tolerance speaks of what was drawn. Of several edits or materials, the pictures may have shown only
    // one.
    const bool tolerated = color > 0 && comparison.verdict == gate::Verdict::Close &&
                           (edited != nullptr || other->allMaterials().size() < 2);
    if (judgeEdits(*was, *is, other->ofMaterial ? nullptr : &after.source(), comparison) == 1 && tolerated)
      comparison.verdict = gate::Verdict::Close;
    // A shader that draws nothing or leaves its bounds fails, however like the other side it is.
    if (!comparison.findings.empty()) comparison.verdict = gate::Verdict::Changed;
    return comparison;
  }

  Comparison compareBaselines(const SourceText& before, const SourceText& after) const override {
    const Result<ShaderBaseline, Finding> first = readBaseline(before);
    const Result<ShaderBaseline, Finding> second = readBaseline(after);
    if (!first || !second) return gate::unreadable({first ? second.error() : first.error()});
    return compareRecordings(*first, *second, nullptr);
  }

  /// What was not asked for is as in `stored`.
  ShaderRecording emptyRecording(const Subject& subject, const ShaderBaseline& stored) const {
    const project::Settings& settings = subject.shader.settings();
    const measure::ReplayChoices choices = settings.replay.over({stored.frames, stored.fps});
    return {{.frames = choices.frames.value(),
             .fps = choices.fps.value(),
             .flags = mergedFlags(stored.flags, flagsFor(subject, flags_)),
             .creator = settings.creator.empty() ? stored.creator : settings.creator,
             .source = sourcePrint(subject.shader)}};
  }

  /// Gives no identity.
  OrFindings<ShaderRecording> play(const Subject& subject, const ShaderBaseline& stored) const {
    ShaderRecording recording = emptyRecording(subject, stored);
    const Findings findings = filmAll(subject, recording);
    if (findings.empty()) return recording;
    if (!isLackOfGl(findings.front()) && !subject.lacksEditor(findings)) return findings;
    recording.lack = findings.front();
    return recording;
  }

  std::vector<SetupFlag> flags_;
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
