#include "shader/kind.h"

#include <algorithm>

#include "base/fingerprint.h"
#include "shader/play/baseline.h"
#include "shader/play/frame_comparer.h"
#include "shader/play/illustration.h"
#include "shader/play/subject.h"

namespace fx::shader {
namespace {

using replay::Comparison;
using replay::Outcome;
using replay::Subject;

struct Recording {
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
    comparison.verdict = replay::Verdict::Changed;
  };
  noteSetting("frames", before.frames, after.frames);
  noteSetting("fps", before.fps, after.fps);
  if (comparison.verdict != replay::Verdict::Changed) return comparison;
  if (!comparison.parameters.empty() || before.flags != after.flags) {
    comparison.cause = replay::Cause::Settings;
  } else if (before.source != after.source) {
    comparison.cause = replay::Cause::File;
  } else {
    comparison.notes.emplace_back(
        "the file is the same, so a chunk, a picture or the graphics driver differs");
  }
  return comparison;
}

class ShaderKind : public replay::Kind {
 public:
  explicit ShaderKind(std::vector<SetupFlag> flags) : flags_(std::move(flags)) {}

  bool hasStats() const override { return false; }

  Outcome<std::vector<replay::NamedHash>> hashes(const Subject& subject) const override {
    const Outcome<Recording> recording = play(subject, {});
    if (!recording) return recording.error();
    if (!recording->findings.empty()) return recording->findings;
    return std::vector<replay::NamedHash>{{.value = recording->hash}};
  }

  Outcome<std::string> record(const Subject& subject, const SourceText* previous) const override {
    ShaderBaseline stored;
    if (previous != nullptr) {
      if (auto read = readBaseline(*previous)) stored = *std::move(read);
    }
    const Outcome<Recording> recording = play(subject, stored);
    if (!recording) return recording.error();
    if (!recording->findings.empty()) return recording->findings;
    return writeBaseline(recording->baseline);
  }

  Comparison check(const SourceText& baseline, const Subject& subject) const override {
    const Result<ShaderBaseline, Finding> stored = readBaseline(baseline);
    if (!stored) return replay::unreadable({stored.error()});
    const Outcome<Recording> recording = play(subject, *stored);
    if (!recording) return replay::unreadable(recording.error());
    // No new baseline can mend these, so they are not told as a change.
    if (!recording->findings.empty()) return replay::unreadable(recording->findings);
    Comparison comparison = compareThumbnails(*stored, recording->baseline);
    comparison.stale = stored->flags != recording->baseline.flags;
    return comparison;
  }

  Comparison compare(const Subject& before, const Subject& after,
                     const replay::CompareOptions& options) const override {
    const Outcome<Show> first = showOf(before, flagsFor(before, flags_));
    if (!first) return replay::unreadable(first.error());
    const Outcome<Show> second = showOf(after, flagsFor(after, flags_));
    if (!second) return replay::unreadable(second.error());
    const std::uint32_t frames = after.settings.replay.frames.value_or(kDefaultShaderFrames);
    if (std::optional<Finding> excess = excessOfFrames(*second, frames))
      return replay::unreadable({std::move(*excess)});
    const double color =
        options.tolerance ? (*options.tolerance)[static_cast<std::size_t>(replay::Group::Color)] : 0;
    const auto fpsOf = [](const Subject& side) {
      return side.settings.replay.fps.value_or(replay::kDefaultFps);
    };
    Comparison comparison =
        compareShows({*first, fpsOf(before)}, {*second, fpsOf(after)}, frames,
                     static_cast<int>(std::clamp<double>(255 * color, kDriverLevels, 255)));
    if (comparison.verdict == replay::Verdict::Changed && comparison.cause == replay::Cause::Unknown &&
        sourcePrint(before) != sourcePrint(after)) {
      comparison.cause = replay::Cause::File;
    }
    // A shader that draws nothing or leaves its bounds fails, however like the other side it is.
    if (!comparison.findings.empty()) comparison.verdict = replay::Verdict::Changed;
    return comparison;
  }

  Comparison compareBaselines(const SourceText& before, const SourceText& after) const override {
    const Result<ShaderBaseline, Finding> first = readBaseline(before);
    const Result<ShaderBaseline, Finding> second = readBaseline(after);
    if (!first || !second) return replay::unreadable({first ? second.error() : first.error()});
    return compareThumbnails(*first, *second);
  }

  std::optional<replay::Illustration> illustrate(const Subject& subject) const override {
    if (subject.input.kind == project::InputKind::Baseline) {
      Result<ShaderBaseline, Finding> baseline = readBaseline(subject.input.content.source);
      return baseline ? std::optional(illustrationOf(*std::move(baseline))) : std::nullopt;
    }
    Outcome<Show> show = showOf(subject, flagsFor(subject, flags_));
    const project::ReplayChoices& choices = subject.settings.replay;
    if (!show) return std::nullopt;
    return illustrationOf(*std::move(show), choices.frames.value_or(kDefaultShaderFrames),
                          choices.fps.value_or(replay::kDefaultFps));
  }

 private:
  /// What was not asked for is as in `stored`.
  Outcome<Recording> play(const Subject& subject, const ShaderBaseline& stored) const {
    const project::ReplayChoices& choices = subject.settings.replay;
    Recording recording{{choices.frames.value_or(stored.frames), choices.fps.value_or(stored.fps),
                         mergedFlags(stored.flags, flagsFor(subject, flags_)), sourcePrint(subject)}};
    ShaderBaseline& baseline = recording.baseline;
    const Outcome<Show> show = showOf(subject, baseline.flags);
    if (!show) return show.error();
    if (std::optional<Finding> excess = excessOfFrames(*show, baseline.frames))
      return Findings{std::move(*excess)};
    const std::vector<std::uint32_t> kept = referenceFrames(baseline.frames);
    Trial trial(*show, baseline.fps);
    for (std::uint32_t frame = 1; frame <= baseline.frames; ++frame) {
      const Result<image::Image, Finding> picture = trial.draw(frame);
      if (!picture) return Findings{picture.error()};
      recording.hash = fingerprint(hex64(image::fingerprintOf(*picture)), recording.hash);
      if (std::binary_search(kept.begin(), kept.end(), frame))
        baseline.thumbnails[frame] = thumbnailOf(*picture, kThumbnailSide);
    }
    recording.findings = trial.findings();
    return recording;
  }

  std::vector<SetupFlag> flags_;
};

}  // namespace

std::unique_ptr<replay::Kind> makeKind(std::vector<SetupFlag> flags) {
  return std::make_unique<ShaderKind>(std::move(flags));
}

}  // namespace fx::shader
