#include "kinds/shader/play/verdict.h"

#include <algorithm>
#include <map>
#include <string>

#include "kinds/shader/play/compare.h"
#include "kinds/shader/play/staging.h"

namespace fx::shader {
namespace {

using gate::Comparison;

/// The engine's chunks need not draw as our stand-ins do, so pictures made with one say nothing of the other.
bool haveComparablePictures(const ShaderBaseline& before, const ShaderBaseline& after) {
  if (before.thumbnails.empty() || after.thumbnails.empty() || before.pictured != after.pictured)
    return false;
  return !before.identity || !after.identity || before.identity->hasEngine == after.identity->hasEngine;
}

/// For a baseline of format 1 whose pictures cannot be compared.
void judgeByText(const ShaderBaseline& before, const ShaderBaseline& after, const SourceText* edited,
                 Comparison& comparison) {
  if (before.source == after.source && before.flags == after.flags) {
    comparison.partial = true;
    comparison.notes.emplace_back(
        "the text is the same, but a baseline of format 1 holds its chunks and images only by pictures, "
        "which "
        "were not compared");
    return;
  }
  comparison.verdict = gate::Verdict::Changed;
  if (edited != nullptr)
    comparison.cause = before.source != after.source ? gate::Cause::File : gate::Cause::Settings;
  comparison.notes.emplace_back(
      "one side has only pictures and the other has none, so nothing shows that they are the same");
}

/// Whether `--upgrade` would add to the baseline.
bool holdsLess(const ShaderBaseline& stored, const ShaderBaseline& now) {
  if (!stored.identity || !now.identity) return true;
  const bool lacksPictures = stored.thumbnails.empty() || stored.pictured != now.pictured;
  return (now.identity->hasEngine && !stored.identity->hasEngine) ||
         (lacksPictures && !now.thumbnails.empty()) || stored.images.size() < now.images.size();
}

}  // namespace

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
    judgeStaging(before, after, hasPictures, comparison);
    judgeEdits(*before.identity, *after.identity, edited, comparison);
  } else if (!hasPictures) {
    judgeByText(before, after, edited, comparison);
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

Comparison checkSubject(const ShaderBaseline& stored, const Subject& subject,
                        const std::vector<SetupFlag>& flags) {
  OrFindings<ShaderRecording> recording = play(subject, flags, stored);
  // No new baseline can mend these, so they are not told as a change.
  if (!recording) return gate::unreadable(recording.error());
  ShaderBaseline& now = recording->baseline;
  const std::optional<Finding>& lack = recording->lack;
  const bool lacksChunks = lack && !isLackOfGl(*lack);
  if (stored.identity) {
    if (Findings errors = identify(subject, now); !errors.empty()) return gate::unreadable(std::move(errors));
    // With its `.meta` file a shader loses its materials.
    if (stored.identity->materials && now.identity && !now.identity->materials)
      now.identity->materials.emplace();
  } else if (lacksChunks) {
    return gate::unreadable({*lack});
  }
  Comparison comparison = compareRecordings(stored, now, &subject.shader.source());
  comparison.stale = comparison.stale || stored.flags != now.flags;
  comparison.oldFormat = holdsLess(stored, now);
  if (lacksChunks && !stored.thumbnails.empty()) {
    comparison.partial = true;
    comparison.notes.push_back("no pictures were compared, because " + whyNoPictures(*lack));
  }
  return comparison;
}

Comparison compareSubjects(Subject one, Subject other, const std::vector<SetupFlag>& flags,
                           const gate::CompareOptions& options) {
  alignMaterials(one, other);
  const Material* edited = editedMaterial(other, one);
  ShaderBaseline was{.flags = flagsFor(one, flags)};
  ShaderBaseline is{.flags = flagsFor(other, flags)};
  const OrFindings<DrawPlan> first =
      one.anyPlan(was.flags, edited != nullptr ? one.materialCalled(edited->name) : nullptr);
  if (!first && !one.lacksEditor(first.error())) return gate::unreadable(first.error());
  const OrFindings<DrawPlan> second = other.anyPlan(is.flags, edited);
  if (!second && !other.lacksEditor(second.error())) return gate::unreadable(second.error());
  const render::Timeline timeline = timelineOf(other.shader);
  if (std::optional<Finding> excess = second ? excessOfFrames(*second, timeline.frames) : std::nullopt)
    return gate::unreadable({std::move(*excess)});
  const double color =
      options.tolerance ? (*options.tolerance)[static_cast<std::size_t>(measure::AttributeGroup::Color)] : 0;

  if (Findings errors = identify(one, was); !errors.empty()) return gate::unreadable(std::move(errors));
  if (Findings errors = identify(other, is); !errors.empty()) return gate::unreadable(std::move(errors));

  const bool planned = first && second;
  Comparison comparison =
      planned ? comparePlans({*first, timelineOf(one.shader).fps}, {*second, timeline.fps}, timeline.frames,
                             static_cast<int>(std::clamp<double>(255 * color, kDriverLevels, 255)))
              : gate::unreadable(first ? second.error() : first.error());
  if (comparison.cause == gate::Cause::Unreadable) {
    if (planned && !isLackOfGl(comparison.findings.front())) return comparison;
    comparison = {
        .notes = {"no pictures were compared, because " + whyNoPictures(comparison.findings.front())}};
    judgeStaging(was, is, false, comparison);
  }
  if (!other.allMaterials().empty() && drawsNothing(comparison.findings)) comparison.findings.clear();
  // A tolerance speaks of what was drawn. Of several edits or materials, the pictures may have shown only
  // one.
  const bool tolerated = color > 0 && comparison.verdict == gate::Verdict::Close &&
                         (edited != nullptr || other.allMaterials().size() < 2);
  const SourceText* text = other.ofMaterial ? nullptr : &other.shader.source();
  if (judgeEdits(was.identity.value(), is.identity.value(), text, comparison) == 1 && tolerated)
    comparison.verdict = gate::Verdict::Close;
  // A shader that draws nothing or leaves its bounds fails, however like the other side it is.
  if (!comparison.findings.empty()) comparison.verdict = gate::Verdict::Changed;
  return comparison;
}

void keepPictures(const ShaderBaseline& stored, ShaderBaseline& next) {
  const ShaderIdentity& identity = next.identity.value();
  if (stored.creator != next.creator ||
      (stored.identity && stored.identity->hasEngine != identity.hasEngine) ||
      compareRecordings(stored, next, nullptr).verdict == gate::Verdict::Changed)
    return;
  if (!stored.pictured.empty()) {
    // The material may have been renamed. Of those that set the same, the first is drawn.
    const auto was = digestsByMaterial(stored.identity.value().materials.value_or(Facts()));
    const auto is = digestsByMaterial(identity.materials.value_or(Facts()));
    const auto shown = was.find(stored.pictured);
    const auto same = std::ranges::find_if(
        is, [&](const auto& material) { return shown != was.end() && material.second == shown->second; });
    if (same == is.end()) return;
    next.pictured = same->first;
  }
  next.thumbnails = stored.thumbnails;
}

}  // namespace fx::shader
