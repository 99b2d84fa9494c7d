#include "kinds/shader/kind.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/fingerprint.h"
#include "base/rules/reading.h"
#include "base/rules/shader.h"
#include "base/text.h"
#include "gate/convert/batch.h"
#include "gate/convert/result_check.h"
#include "kinds/shader/check.h"
#include "kinds/shader/migrate.h"
#include "kinds/shader/play/baseline.h"
#include "kinds/shader/play/compare.h"
#include "kinds/shader/play/footage.h"
#include "os/paths.h"

namespace fx::shader {
namespace {

using gate::Asset;
using gate::Comparison;

constexpr std::array<std::string_view, 1> kShaderExtensions{".effect"};

/// Reads the `.meta` file beside it.
ShaderEnvironment environmentOf(const Asset& asset) {
  os::Files& files = asset.workspace->files();
  const project::InputFile& file = asset.file;
  const project::Settings& settings = asset.settings();
  ShaderEnvironment environment{
      &files,
      paths::join(files.realPath(paths::parent(file.absolute)), paths::fileName(file.absolute)),
      {files.realPath(settings.root), files.realPath(file.namedFolder())},
      settings.engineFolder.empty() ? "" : files.realPath(settings.engineFolder)};
  const std::string meta = files.realPath(environment.path + ".meta");
  if (!environment.mayRead(meta)) return environment;
  if (const auto text = files.read(meta)) environment.dialect = dialectOfMeta(*text);
  return environment;
}

/// `flags` with their pictures' absolute paths made relative to the asset's folder, as a baseline stores
/// them.
std::vector<SetupFlag> withRelativePictures(const Asset& asset, std::vector<SetupFlag> flags) {
  for (SetupFlag& flag : flags) {
    const std::string_view picture = pictureIn(flag);
    if (picture.empty()) continue;
    const std::string folder = paths::parent(environmentOf(asset).path);
    flag.value =
        flag.value.substr(0, flag.value.size() - picture.size()) + paths::relativeTo(picture, folder);
  }
  return flags;
}

/// Whether the shader, under the other kinds of `flags`, has the property or uniform that `set` names. One
/// that cannot be drawn may have it.
bool hasNameOf(const SetupFlag& set, const Asset& asset, std::vector<SetupFlag> flags) {
  std::erase_if(flags, [&](const SetupFlag& flag) { return flag.name == set.name; });
  flags.push_back(set);
  const auto plan = planDrawing(asset.source(), environmentOf(asset), withRelativePictures(asset, flags));
  return plan || std::none_of(plan.error().begin(), plan.error().end(), [&](const Finding& finding) {
           return finding.message.starts_with("--set names");
         });
}

/// Those of the run's flags that are for this shader.
std::vector<SetupFlag> flagsFor(const Asset& asset, const std::vector<SetupFlag>& flags) {
  std::vector<SetupFlag> own;
  for (const SetupFlag& flag : flags) {
    if (!flag.onlyIfKnown || hasNameOf(flag, asset, flags)) own.push_back({flag.name, flag.value});
  }
  return withRelativePictures(asset, std::move(own));
}

OrFindings<DrawPlan> drawPlanOf(const Asset& asset, std::span<const SetupFlag> flags) {
  auto plan = planDrawing(asset.source(), environmentOf(asset), flags);
  if (plan) plan->framesChosen = asset.settings().replay.frames.has_value();
  return plan;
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
  /// Why the baseline has no pictures.
  std::optional<Finding> lackOfGl;
};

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
  if (before.thumbnails.empty() || after.thumbnails.empty()) return false;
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
    const ShaderEnvironment environment = environmentOf(asset);
    Migration migration = shader::migrate(asset.source(), environment);
    outcome.findings = std::move(migration.findings);
    if (!migration.text) return;
    bytes_ = encodeLike(asset.source(), *migration.text);
    isCurrent = hasOutputFormat = *migration.text == asset.source().text;
    hasMeta_ = environment.dialect.has_value();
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

class ShaderKind final : public gate::Kind {
 public:
  explicit ShaderKind(std::vector<SetupFlag> flags)
      : Kind({.noun = "shader",
              .extensions = kShaderExtensions,
              .plainText = true,
              .hasStats = false,
              .keepsAssignments = true}),
        flags_(std::move(flags)) {}

  std::vector<std::string> recognise(const ParsedFile& file) const override {
    return wholeFileIf(file.syntax == Syntax::Text &&
                       paths::extension(file.source.path) == kShaderExtensions[0]);
  }

  Result<Asset, UnknownName> assign(const Asset& asset, const Assignment& assignment) const override {
    const bool known = std::any_of(flags_.begin(), flags_.end(), [&](const SetupFlag& flag) {
      // A picture's path has been made absolute.
      const std::string value = pictureIn(flag).empty() ? assignment.value : std::string(pictureIn(flag));
      return flag.name == "--set" && flag.value == assignment.name + '=' + value && !asset.isBaseline &&
             hasNameOf(flag, asset, flags_);
    });
    if (!known) return UnknownName{};
    return asset;
  }

  std::optional<gate::LintResult> lint(const Asset& asset) const override {
    Findings findings = shader::check(asset.source(), environmentOf(asset));
    const bool complete = !hasErrors(findings);
    return gate::LintResult{std::move(findings), complete};
  }

  OrFindings<std::vector<gate::NamedHash>> hashes(const Asset& asset) const override {
    const OrFindings<ShaderRecording> recording = play(asset, {});
    if (!recording) return recording.error();
    if (const std::optional<Finding>& lack = recording->lackOfGl) return Findings{*lack};
    return std::vector<gate::NamedHash>{{.value = recording->hash}};
  }

  OrFindings<std::string> record(const Asset& asset, const SourceText* previous,
                                 Findings& warnings) const override {
    ShaderBaseline stored;
    if (previous != nullptr) {
      if (auto read = readBaseline(*previous)) stored = *std::move(read);
    }
    OrFindings<ShaderRecording> recording = play(asset, stored);
    if (!recording) return recording.error();
    OrFindings<ShaderIdentity> identity = identityOf(asset.source(), environmentOf(asset));
    if (!identity) return identity.error();
    if (const std::optional<Finding>& lack = recording->lackOfGl) {
      Finding& note = warnings.emplace_back(*lack);
      note.severity = Severity::Note;
      note.message = "the baseline holds programs and states, but no pictures, because " + note.message;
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
    OrFindings<ShaderRecording> recording = play(asset, *stored);
    // No new baseline can mend these, so they are not told as a change.
    if (!recording) return gate::unreadable(recording.error());
    ShaderBaseline& now = recording->baseline;
    bool lacksWhatIsHere = true;
    if (const std::optional<ShaderIdentity>& was = stored->identity) {
      OrFindings<ShaderIdentity> identity = identityOf(asset.source(), environmentOf(asset));
      if (!identity) return gate::unreadable(identity.error());
      lacksWhatIsHere =
          (identity->hasEngine && !was->hasEngine) || (stored->thumbnails.empty() && !now.thumbnails.empty());
      now.identity = *std::move(identity);
    } else if (const std::optional<Finding>& lack = recording->lackOfGl) {
      return gate::unreadable({*lack});
    }
    Comparison comparison = compareRecordings(*stored, now, &asset.source());
    comparison.stale = comparison.stale || stored->flags != now.flags;
    comparison.oldFormat = lacksWhatIsHere;
    return comparison;
  }

  OrFindings<render::Footage> draw(const Asset& asset, const render::PictureOptions& options,
                                   Findings& findings) const override {
    OrFindings<DrawPlan> plan = drawPlanOf(asset, flagsFor(asset, flags_));
    if (!plan) return plan.error();
    const render::Timeline timeline = timelineOf(asset);
    if (std::optional<Finding> excess = excessOfFrames(*plan, timeline.frames))
      return Findings{std::move(*excess)};
    return footageOf(*std::move(plan), timeline, options, findings);
  }

  gate::Preview preview(const Asset& asset, const Asset* /*other*/) const override {
    if (asset.isBaseline) {
      OrFinding<ShaderBaseline> baseline = readBaseline(asset.source());
      return baseline ? gate::Preview{illustrationOf(*std::move(baseline))} : gate::Preview();
    }
    OrFindings<DrawPlan> plan = drawPlanOf(asset, flagsFor(asset, flags_));
    return plan ? gate::Preview{illustrationOf(*std::move(plan), timelineOf(asset))} : gate::Preview();
  }

  std::unique_ptr<convert::Job> migrate(const Asset& asset, convert::Batch& batch) const override {
    return std::make_unique<ShaderMigration>(asset, batch);
  }

 private:
  Comparison compareAssets(const Asset& before, const Asset& after,
                           const gate::CompareOptions& options) const override {
    const OrFindings<DrawPlan> first = drawPlanOf(before, flagsFor(before, flags_));
    if (!first) return gate::unreadable(first.error());
    const OrFindings<DrawPlan> second = drawPlanOf(after, flagsFor(after, flags_));
    if (!second) return gate::unreadable(second.error());
    const std::uint32_t frames = timelineOf(after).frames;
    if (std::optional<Finding> excess = excessOfFrames(*second, frames))
      return gate::unreadable({std::move(*excess)});
    const double color = options.tolerance
                             ? (*options.tolerance)[static_cast<std::size_t>(measure::AttributeGroup::Color)]
                             : 0;

    const OrFindings<ShaderIdentity> was = identityOf(before.source(), environmentOf(before));
    if (!was) return gate::unreadable(was.error());
    const OrFindings<ShaderIdentity> is = identityOf(after.source(), environmentOf(after));
    if (!is) return gate::unreadable(is.error());

    Comparison comparison =
        comparePlans({*first, timelineOf(before).fps}, {*second, timelineOf(after).fps}, frames,
                     static_cast<int>(std::clamp<double>(255 * color, kDriverLevels, 255)));
    if (comparison.cause == gate::Cause::Unreadable) {
      if (!isLackOfGl(comparison.findings.front())) return comparison;
      comparison = {.notes = {"no pictures were compared, because " + comparison.findings.front().message}};
    }
    const bool tolerated = color > 0 && comparison.verdict == gate::Verdict::Close;
    // A tolerance speaks of what was drawn. Of several edits, the pictures may have shown only one.
    if (judgeEdits(*was, *is, &after.source(), comparison) == 1 && tolerated)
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

  /// Gives no identity. What was not asked for is as in `stored`.
  OrFindings<ShaderRecording> play(const Asset& asset, const ShaderBaseline& stored) const {
    const measure::ReplayChoices choices = asset.settings().replay.over({stored.frames, stored.fps});
    ShaderRecording recording{{.frames = choices.frames.value(),
                               .fps = choices.fps.value(),
                               .flags = mergedFlags(stored.flags, flagsFor(asset, flags_)),
                               .source = sourcePrint(asset)}};
    ShaderBaseline& baseline = recording.baseline;
    const OrFindings<DrawPlan> plan = drawPlanOf(asset, baseline.flags);
    if (!plan) return plan.error();
    if (std::optional<Finding> excess = excessOfFrames(*plan, baseline.frames))
      return Findings{std::move(*excess)};
    const std::vector<std::uint32_t> kept = referenceFrames(baseline.frames);
    CheckedRenderer renderer(*plan, baseline.fps);
    for (std::uint32_t frame = 1; frame <= baseline.frames; ++frame) {
      const Result<image::Image, Finding> picture = renderer.draw(frame);
      if (!picture && isLackOfGl(picture.error())) {
        recording.lackOfGl = picture.error();
        return recording;
      }
      if (!picture) return Findings{picture.error()};
      recording.hash = fingerprint(hex64(image::fingerprintOf(*picture)), recording.hash);
      if (std::binary_search(kept.begin(), kept.end(), frame))
        baseline.thumbnails[frame] = thumbnailOf(*picture, kThumbnailSide);
    }
    if (Findings findings = renderer.findings(); !findings.empty()) return findings;
    return recording;
  }

  std::vector<SetupFlag> flags_;
};

}  // namespace

std::unique_ptr<gate::Kind> makeKind(std::vector<SetupFlag> flags) {
  return std::make_unique<ShaderKind>(std::move(flags));
}

}  // namespace fx::shader
