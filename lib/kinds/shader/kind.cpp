#include "kinds/shader/kind.h"

#include <algorithm>

#include "base/fingerprint.h"
#include "kinds/shader/play/baseline.h"
#include "kinds/shader/play/compare.h"
#include "kinds/shader/play/illustration.h"
#include "kinds/shader/play/subject.h"

namespace fx::shader {
namespace {

using gate::Comparison;
using gate::Subject;

struct ShaderRecording {
  ShaderBaseline baseline;
  /// Of every pixel of every frame.
  std::uint64_t hash = 0;
  Findings findings;
};

/// The same whatever the line ends.
std::uint64_t sourcePrint(const Subject& subject) {
  std::string text = subject.input.content.source.text;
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

Comparison compareThumbnails(const ShaderBaseline& before, const ShaderBaseline& after) {
  FrameComparer comparer;
  for (const auto& [frame, picture] : before.thumbnails) {
    if (const auto other = after.thumbnails.find(frame); other != after.thumbnails.end())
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
  if (comparison.verdict != gate::Verdict::Changed) return comparison;
  if (!comparison.parameters.empty() || before.flags != after.flags) {
    comparison.cause = gate::Cause::Settings;
  } else if (before.source != after.source) {
    comparison.cause = gate::Cause::File;
  } else {
    comparison.notes.emplace_back(
        "the file is the same, so a chunk, a picture or the graphics driver differs");
  }
  return comparison;
}

class ShaderKind : public gate::Kind {
 public:
  explicit ShaderKind(std::vector<SetupFlag> flags) : flags_(std::move(flags)) {}

  bool hasStats() const override { return false; }

  OrFindings<std::vector<gate::NamedHash>> hashes(const Subject& subject) const override {
    const OrFindings<ShaderRecording> recording = play(subject, {});
    if (!recording) return recording.error();
    if (!recording->findings.empty()) return recording->findings;
    return std::vector<gate::NamedHash>{{.value = recording->hash}};
  }

  OrFindings<std::string> record(const Subject& subject, const SourceText* previous) const override {
    ShaderBaseline stored;
    if (previous != nullptr) {
      if (auto read = readBaseline(*previous)) stored = *std::move(read);
    }
    const OrFindings<ShaderRecording> recording = play(subject, stored);
    if (!recording) return recording.error();
    if (!recording->findings.empty()) return recording->findings;
    return writeBaseline(recording->baseline);
  }

  Comparison check(const SourceText& baseline, const Subject& subject) const override {
    const Result<ShaderBaseline, Finding> stored = readBaseline(baseline);
    if (!stored) return gate::unreadable({stored.error()});
    const OrFindings<ShaderRecording> recording = play(subject, *stored);
    if (!recording) return gate::unreadable(recording.error());
    // No new baseline can mend these, so they are not told as a change.
    if (!recording->findings.empty()) return gate::unreadable(recording->findings);
    Comparison comparison = compareThumbnails(*stored, recording->baseline);
    comparison.stale = stored->flags != recording->baseline.flags;
    return comparison;
  }

  Comparison compare(const Subject& before, const Subject& after,
                     const gate::CompareOptions& options) const override {
    const OrFindings<DrawPlan> first = drawPlanOf(before, flagsFor(before, flags_));
    if (!first) return gate::unreadable(first.error());
    const OrFindings<DrawPlan> second = drawPlanOf(after, flagsFor(after, flags_));
    if (!second) return gate::unreadable(second.error());
    const std::uint32_t frames = after.settings.replay.frames.value_or(kDefaultShaderFrames);
    if (std::optional<Finding> excess = excessOfFrames(*second, frames))
      return gate::unreadable({std::move(*excess)});
    const double color = options.tolerance
                             ? (*options.tolerance)[static_cast<std::size_t>(measure::AttributeGroup::Color)]
                             : 0;
    const auto fpsOf = [](const Subject& side) {
      return side.settings.replay.fps.value_or(measure::kDefaultFps);
    };
    Comparison comparison =
        comparePlans({*first, fpsOf(before)}, {*second, fpsOf(after)}, frames,
                     static_cast<int>(std::clamp<double>(255 * color, kDriverLevels, 255)));
    if (comparison.verdict == gate::Verdict::Changed && comparison.cause == gate::Cause::Unknown &&
        sourcePrint(before) != sourcePrint(after)) {
      comparison.cause = gate::Cause::File;
    }
    // A shader that draws nothing or leaves its bounds fails, however like the other side it is.
    if (!comparison.findings.empty()) comparison.verdict = gate::Verdict::Changed;
    return comparison;
  }

  Comparison compareBaselines(const SourceText& before, const SourceText& after) const override {
    const Result<ShaderBaseline, Finding> first = readBaseline(before);
    const Result<ShaderBaseline, Finding> second = readBaseline(after);
    if (!first || !second) return gate::unreadable({first ? second.error() : first.error()});
    return compareThumbnails(*first, *second);
  }

  std::optional<gate::Illustration> illustrate(const Subject& subject) const override {
    if (subject.input.kind == project::InputKind::Baseline) {
      Result<ShaderBaseline, Finding> baseline = readBaseline(subject.input.content.source);
      return baseline ? std::optional(illustrationOf(*std::move(baseline))) : std::nullopt;
    }
    OrFindings<DrawPlan> plan = drawPlanOf(subject, flagsFor(subject, flags_));
    const measure::ReplayChoices& choices = subject.settings.replay;
    if (!plan) return std::nullopt;
    return illustrationOf(*std::move(plan), choices.frames.value_or(kDefaultShaderFrames),
                          choices.fps.value_or(measure::kDefaultFps));
  }

 private:
  /// What was not asked for is as in `stored`.
  OrFindings<ShaderRecording> play(const Subject& subject, const ShaderBaseline& stored) const {
    const measure::ReplayChoices& choices = subject.settings.replay;
    ShaderRecording recording{{choices.frames.value_or(stored.frames), choices.fps.value_or(stored.fps),
                               mergedFlags(stored.flags, flagsFor(subject, flags_)), sourcePrint(subject)}};
    ShaderBaseline& baseline = recording.baseline;
    const OrFindings<DrawPlan> plan = drawPlanOf(subject, baseline.flags);
    if (!plan) return plan.error();
    if (std::optional<Finding> excess = excessOfFrames(*plan, baseline.frames))
      return Findings{std::move(*excess)};
    const std::vector<std::uint32_t> kept = referenceFrames(baseline.frames);
    CheckedRenderer renderer(*plan, baseline.fps);
    for (std::uint32_t frame = 1; frame <= baseline.frames; ++frame) {
      const Result<image::Image, Finding> picture = renderer.draw(frame);
      if (!picture) return Findings{picture.error()};
      recording.hash = fingerprint(hex64(image::fingerprintOf(*picture)), recording.hash);
      if (std::binary_search(kept.begin(), kept.end(), frame))
        baseline.thumbnails[frame] = thumbnailOf(*picture, kThumbnailSide);
    }
    recording.findings = renderer.findings();
    return recording;
  }

  std::vector<SetupFlag> flags_;
};

}  // namespace

std::unique_ptr<gate::Kind> makeKind(std::vector<SetupFlag> flags) {
  return std::make_unique<ShaderKind>(std::move(flags));
}

}  // namespace fx::shader
