#include "kinds/shader/play/recording.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/fingerprint.h"
#include "kinds/shader/play/compare.h"
#include "kinds/shader/play/staging.h"

namespace fx::shader {
namespace {

/// The same whatever the line ends.
std::uint64_t sourcePrint(const gate::Asset& asset) {
  std::string text = asset.source().text;
  std::erase(text, '\r');
  return fingerprint(text);
}

ShaderRecording emptyRecording(const Subject& subject, const std::vector<SetupFlag>& flags,
                               const ShaderBaseline& stored) {
  const project::Settings& settings = subject.shader.settings();
  const measure::ReplayChoices choices = settings.replay.over({stored.frames, stored.fps});
  return {{.frames = choices.frames.value(),
           .fps = choices.fps.value(),
           .flags = mergedFlags(stored.flags, flagsFor(subject, flags)),
           .creator = settings.creator.empty() ? stored.creator : settings.creator,
           .source = sourcePrint(subject.shader)}};
}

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
      thumbnails[frame] = image::thumbnailOf(*picture, kThumbnailSide);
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

}  // namespace

OrFindings<ShaderRecording> play(const Subject& subject, const std::vector<SetupFlag>& flags,
                                 const ShaderBaseline& stored) {
  ShaderRecording recording = emptyRecording(subject, flags, stored);
  const Findings findings = filmAll(subject, recording);
  if (findings.empty()) return recording;
  if (!isLackOfGl(findings.front()) && !subject.lacksEditor(findings)) return findings;
  recording.lack = findings.front();
  return recording;
}

Findings identify(const Subject& subject, ShaderBaseline& baseline) {
  OrFindings<ShaderIdentity> identity = subject.identity();
  if (!identity) return identity.error();
  baseline.identity = *std::move(identity);
  addImageDigests(subject.environment, baseline);
  return {};
}

std::uint64_t hashWithoutPictures(const ShaderBaseline& baseline) {
  const ShaderIdentity& identity = baseline.identity.value();
  std::uint64_t hash = fingerprint(fmt::format("{} {}", baseline.frames, baseline.fps), identity.programs);
  for (const auto& [key, fact] : identity.states)
    hash = fingerprint(fact.text, fingerprint(key.name, fingerprint(key.place, hash)));
  // Neither the names of materials count, nor copies.
  std::set<std::uint64_t> materials;
  for (const auto& [name, digest] : digestsByMaterial(identity.materials.value_or(Facts())))
    materials.insert(digest);
  for (const std::uint64_t digest : materials) hash = fingerprint(hex64(digest), hash);
  return fingerprint(hex64(stagingDigest(baseline)), hash);
}

const Material* picturedMaterial(const Subject& subject, const std::vector<SetupFlag>& flags) {
  const Material* first = subject.allMaterials().data();
  if (subject.ofMaterial || first == nullptr) return first;
  ShaderRecording trial = emptyRecording(subject, flags, {});
  // Whoever draws it meets the faults again.
  const bool faulty = !filmAll(subject, trial).empty();
  return faulty && trial.baseline.pictured.empty() ? first : subject.materialCalled(trial.baseline.pictured);
}

std::string whyNoPictures(const Finding& lack) {
  return isLackOfGl(lack) ? lack.message : fmt::format("it needs the engine's chunk {}", lack.key);
}

}  // namespace fx::shader
