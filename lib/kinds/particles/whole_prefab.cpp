#include "kinds/particles/whole_prefab.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <tuple>
#include <utility>

#include "base/limits.h"
#include "base/number.h"
#include "base/rules/component.h"
#include "base/rules/reading.h"
#include "formats/any_format.h"
#include "formats/creator/particle_component.h"
#include "kinds/particles/components.h"
#include "kinds/particles/edit_reach.h"
#include "kinds/particles/placing.h"
#include "measure/effect_source.h"
#include "measure/joined_source.h"
#include "render/particle_footage.h"

namespace fx::particles {
namespace {

constexpr std::size_t kMostPlayedTogether = 256;
/// Some seconds.
constexpr double kMostEffortTogether = 3e9;

/// A prefab's root is often saved inactive, for the game to switch on.
bool isSwitchedOn(const creator::ParticleComponent& component) {
  for (const creator::Node* node = component.node.get(); node->parent; node = node->parent.get()) {
    if (!node->isActive) return false;
  }
  return component.flag("enabled").value_or(true);
}

bool startsByItself(const creator::ParticleComponent& component) {
  return component.flag(component.isSpatial() ? "playOnAwake" : "playOnLoad").value_or(true);
}

/// The world from back to front, and the interface over it. Equals go by the tree of nodes.
auto drawingRankOf(const creator::ParticleComponent& component) {
  std::vector<std::size_t> inTree;
  for (const creator::Node* node = component.node.get(); node != nullptr; node = node->parent.get())
    inTree.push_back(node->order);
  std::reverse(inTree.begin(), inTree.end());
  const bool isInWorld = component.isSpatial() && !component.node->isInInterface;
  const double depth = isInWorld ? creator::worldPositionOf(*component.node)[2] : 0;
  return std::tuple(!isInWorld, std::isfinite(depth) ? depth : 0, std::move(inTree));
}

Finding tooMuchTogether(const gate::Asset& asset, std::string_view what) {
  return fileFinding(rules::kLimitExceeded, asset.file.path, fmt::format("together its components {}", what),
                     "split it into smaller prefabs, or name one component as FILE#Root/Child");
}

measure::ReplaySettings usualReplayOf(const PlacedPart& part) {
  return measure::replaySettings(part.asset.settings().replay, part.effect);
}

/// Whether so many frames of them all are within the limit on work.
bool areAffordable(std::span<const PlacedPart> parts, const measure::ReplaySettings& settings) {
  constexpr double kSlight = kMostEffortTogether / kMostPlayedTogether / 2;
  double effort = 0;
  for (std::size_t i = 0; i < parts.size() && effort <= kMostEffortTogether; ++i) {
    const Effect& effect = parts[i].effect;
    const double atMost = sim::EffortMeter(effect, settings.fps).foreseen(settings.frames);
    effort += atMost <= kSlight
                  ? atMost
                  : measure::forecastOf(effect, settings.fps, settings.frames, kMostEffortTogether)
                        .effortOf(settings.frames);
  }
  return effort <= kMostEffortTogether;
}

/// How many frames a part needs, given its usual replay.
using LengthOfPart = std::uint32_t (*)(const Effect&, const measure::ReplaySettings&);

std::uint32_t framesToShow(const Effect& effect, const measure::ReplaySettings& usual) {
  return framesToRecord({effect, usual});
}

std::uint32_t framesToPeak(const Effect& effect, const measure::ReplaySettings& usual) {
  return measure::peakReplayOf(effect, usual).settings.frames;
}

/// As long as the longest needs. With a `screen` it is in pixels, and otherwise in the parts' own units.
OrFinding<measure::Playback> playedTogether(std::span<const PlacedPart> parts, LengthOfPart lengthOf,
                                            std::optional<measure::ScreenSize> screen) {
  const gate::Asset& first = parts.front().asset;
  std::uint64_t capacity = 0;
  for (const PlacedPart& part : parts) capacity += capacityOf(part.effect);
  if (capacity > limits::kParticles)
    return tooMuchTogether(
        first, fmt::format("have room for more than the limit of {} particles", limits::kParticles));
  measure::ReplaySettings settings = usualReplayOf(parts.front());
  if (!settings.framesChosen) {
    // The search for a length is work too.
    const bool maySearch = areAffordable(parts, settings);
    for (const PlacedPart& part : parts.first(maySearch ? parts.size() : 0))
      settings.frames = std::max(settings.frames, lengthOf(part.effect, usualReplayOf(part)));
    if (!maySearch || !areAffordable(parts, settings)) {
      Finding refusal = tooMuchTogether(first, fmt::format("take more than the limit of {} particle steps",
                                                           roughNumber(kMostEffortTogether)));
      refusal.help =
          fmt::format("pass --frames {} or another length, which lifts this limit", settings.frames);
      return refusal;
    }
  }
  std::vector<std::unique_ptr<measure::FrameSource>> sources;
  for (const PlacedPart& part : parts) {
    measure::ReplaySettings own = settings;
    own.seed = settings.seed.value_or(part.effect.seed) + part.seedOffset;
    const creator::Placement placement = screen ? onScreen(part.placement, *screen) : part.placement;
    sources.push_back(placedPlayback(first.file.path, part.effect, placement, own).source);
  }
  return measure::Playback{std::make_unique<measure::JoinedSource>(first.file.path, std::move(sources)),
                           settings};
}

bool areAllInMetres(std::span<const PlacedPart> parts) {
  return std::ranges::all_of(parts, [](const PlacedPart& part) { return part.placement.isInMetres; });
}

/// Where metres and pixels meet, all is in pixels.
OrFinding<measure::Playback> shownTogether(std::span<const PlacedPart> parts) {
  const measure::ScreenSize screen = project::screenOf(parts.front().asset.settings().profile);
  return playedTogether(parts, framesToShow, areAllInMetres(parts) ? std::nullopt : std::optional(screen));
}

std::vector<render::EmitterMaterial> materialsOfAll(std::span<const PlacedPart> parts) {
  std::vector<render::EmitterMaterial> materials;
  for (const PlacedPart& part : parts)
    std::ranges::move(render::materialsOf(part.effect, part.textures), std::back_inserter(materials));
  return materials;
}

}  // namespace

void arrangeWhole(gate::Unpacked& unpacked) {
  using Part = gate::Unpacked::Part;
  std::vector<Part>& parts = unpacked.parts;
  const auto failing = [](bool (*test)(const creator::ParticleComponent&)) {
    return [test](const Part& part) { return !test(*part.parsed->component); };
  };
  unpacked.idle = std::erase_if(parts, failing(isSwitchedOn));
  // If none starts by itself, a script starts them all.
  if (!std::ranges::all_of(parts, failing(startsByItself)))
    unpacked.idle += std::erase_if(parts, failing(startsByItself));
  unpacked.prefersWhole =
      std::ranges::any_of(parts, [](const Part& part) { return part.parsed->component->isSpatial(); });
  if (parts.size() <= kMostPlayedTogether)
    std::ranges::stable_sort(parts, {},
                             [](const Part& part) { return drawingRankOf(*part.parsed->component); });
}

void addCaveatsOfPicture(const EffectFile& file, Findings& findings) {
  if (const auto& component = file.parsed().component)
    std::ranges::copy(component->faults, std::back_inserter(findings));
  std::ranges::copy_if(file.findings, std::back_inserter(findings),
                       [](const Finding& finding) { return finding.rule == &rules::kComponentStandIn; });
}

std::optional<PlacedPart> placedPartOf(const gate::Asset& component, Findings& findings) {
  const measure::ReplayChoices& choices = component.settings().replay;
  const EffectFile file = formats::readEffect(component.parsed, choices.readOptions());
  std::optional<PlacedPart> part;
  Findings own = file.effect ? Findings() : errorsOf(file.findings);
  if (file.effect) {
    part = PlacedPart{component, *file.effect, texturesOf(component, file, choices.readOptions(), own),
                      creator::placementOf(file)};
    part->effect.generator = choices.generator.value_or(part->effect.generator);
    part->textures.resize(part->effect.emitters.size());
    addCaveatsOfPicture(file, own);
    gate::softenForPictures(own);
  }
  component.claim(own);
  std::ranges::move(own, std::back_inserter(findings));
  return part;
}

std::vector<PlacedPart> placedPartsOf(const gate::Asset& whole, Findings& findings) {
  // The runs of one part take neighbouring seeds.
  constexpr std::uint32_t kSeedsApart = 1'000'003;
  const std::vector<gate::Asset>& components = whole.whole->parts;
  std::vector<PlacedPart> parts;
  if (components.size() > kMostPlayedTogether) {
    findings.push_back(tooMuchTogether(
        whole, fmt::format("number {}, and the limit is {}", components.size(), kMostPlayedTogether)));
    return parts;
  }
  for (std::uint32_t i = 0; i < components.size(); ++i) {
    if (std::optional<PlacedPart> part = placedPartOf(components[i], findings))
      parts.emplace_back(*std::move(part)).seedOffset = i * kSeedsApart;
  }
  return parts;
}

OrFinding<measure::Cost> costAlone(const PlacedPart& part, measure::ScreenSize screen, std::uint32_t seeds) {
  return placedCost(part.asset.file.path, part.effect, part.placement, part.textures, usualReplayOf(part),
                    screen, seeds);
}

OrFinding<measure::Cost> costTogether(std::span<const PlacedPart> parts, measure::ScreenSize screen,
                                      std::uint32_t seeds) {
  const OrFinding<measure::Playback> playback = playedTogether(parts, framesToPeak, screen);
  if (!playback) return playback.error();
  Effect all;
  std::vector<image::Texture> textures;
  for (const PlacedPart& part : parts) {
    std::ranges::copy(part.effect.emitters, std::back_inserter(all.emitters));
    std::ranges::copy(part.textures, std::back_inserter(textures));
  }
  measure::CostMeter meter(all, textures, screen);
  // Each component has a vertex buffer of its own.
  meter.shareNoDrawCalls();
  OrFinding<measure::Cost> cost = measure::measureCost(*playback->source, meter, playback->settings, seeds);
  if (cost && cost->bounds && areAllInMetres(parts)) {
    const auto zoom = static_cast<float>(pixelsAUnit(parts.front().placement, screen));
    for (Vec3* corner : {&cost->bounds->min, &cost->bounds->max}) {
      for (float& place : *corner) place /= zoom;
    }
  }
  return cost;
}

OrFindings<measure::Cost> costOfWhole(const gate::Asset& whole, std::uint32_t seeds) {
  Findings findings;
  const std::vector<PlacedPart> parts = placedPartsOf(whole, findings);
  if (parts.size() < whole.whole->parts.size()) return errorsOf(std::move(findings));
  const measure::ScreenSize screen = project::screenOf(whole.settings().profile);
  OrFinding<measure::Cost> cost = costTogether(parts, screen, seeds);
  for (std::size_t i = 0; cost && i < parts.size(); ++i) {
    const PlacedPart& part = parts[i];
    const OrFinding<measure::Cost> alone =
        measure::measureCost(whole.file.path, part.effect, part.textures, usualReplayOf(part), screen, seeds);
    if (!alone) return Findings{alone.error()};
    cost->suggestedCapacity += alone->suggestedCapacity;
  }
  return orFindings(cost);
}

OrFindings<render::Footage> drawWhole(const gate::Asset& whole, const render::PictureOptions& options,
                                      Findings& findings) {
  Findings own;
  const std::vector<PlacedPart> parts = placedPartsOf(whole, own);
  if (parts.empty()) return own;
  std::ranges::move(own, std::back_inserter(findings));
  OrFinding<measure::Playback> playback = shownTogether(parts);
  if (!playback) return Findings{playback.error()};
  return render::particleFootage(*std::move(playback), materialsOfAll(parts), options);
}

gate::Preview previewOfWhole(const gate::Asset& whole) {
  Findings findings;
  const std::vector<PlacedPart> parts = placedPartsOf(whole, findings);
  if (parts.empty()) return {};
  OrFinding<measure::Playback> playback = shownTogether(parts);
  if (!playback) return {};
  gate::Preview shown{.playback = *std::move(playback), .materials = materialsOfAll(parts)};
  shown.lacksTexture = std::ranges::any_of(shown.materials, [](const render::EmitterMaterial& material) {
    return material.look.texture.kind != TextureName::Kind::None && !material.texture;
  });
  return shown;
}

}  // namespace fx::particles
