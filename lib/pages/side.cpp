#include "pages/side.h"

#include <algorithm>

#include "replay/contender.h"

namespace fx::pages {
namespace {

/// The baseline of an effect or a dump, if the subject is one.
std::optional<replay::Baseline> baselineIn(const replay::Subject& subject) {
  if (subject.input.kind != project::InputKind::Baseline) return std::nullopt;
  auto stored = replay::openContender(subject.input.content.source);
  return stored ? std::optional(std::move(stored->known)) : std::nullopt;
}

Side particleSide(const replay::Subject& subject, const replay::Premises* stored) {
  auto contender = replay::openContender(subject, stored, replay::Length::Baselines);
  if (!contender) return {};
  Side side{.playback = replay::Playback{std::move(contender->source), contender->settings()}};
  if (const auto& effect = contender->effect; effect && subject.input.content.effect) {
    Findings forValidate;
    side.materials = render::materialsOf(*effect, subject.textures.resolve(subject.input, forValidate));
    side.lacksTexture = std::ranges::any_of(side.materials, [](const render::Material& material) {
      return !material.texture && material.look.texture.kind != TextureName::Kind::None;
    });
  }
  return side;
}

Side sideBeside(const replay::Kinds& kinds, const replay::Subject& subject, const replay::Subject& other) {
  const replay::Kind* kind = kinds.of(subject.input);
  if (kind == nullptr) return {};
  const bool isBaseline = subject.input.kind == project::InputKind::Baseline;
  if (kind != kinds.particles.get()) {
    Side side{.illustration = kind->illustrate(subject)};
    if (isBaseline) return side;
    if (auto playback = kind->open(subject)) side.playback = *std::move(playback);
    return side;
  }
  std::optional<replay::Baseline> baseline = baselineIn(isBaseline ? subject : other);
  if (!isBaseline) return particleSide(subject, baseline ? &baseline->premises : nullptr);
  if (!baseline) return {};
  return {.still = Still{std::move(baseline->trace.frames), std::move(baseline->sample),
                         baseline->premises.settings.fps}};
}

}  // namespace

double Side::fps() const {
  if (illustration) return illustration->fps;
  if (playback) return playback->settings.fps;
  return still ? still->fps : replay::kDefaultFps;
}

double Side::seconds() const {
  if (illustration) return illustration->frames / fps();
  if (playback) return playback->settings.frames / fps();
  return still ? static_cast<double>(still->frames.size()) / fps() : 0;
}

double timelineFps(std::span<const Side> sides) {
  return (sides.front().seconds() > 0 ? sides.front() : sides.back()).fps();
}

Side sideOf(const replay::Kinds& kinds, const replay::Subject& subject) {
  return sideBeside(kinds, subject, subject);
}

std::array<Side, 2> sidesOf(const replay::Differ& differ, const replay::FilePair& files) {
  const replay::LoadedPair loaded = differ.load(files);
  const project::Input absent;
  const replay::Subject before = differ.before.subject(loaded.before ? *loaded.before : absent);
  const replay::Subject after = differ.after.subject(loaded.after ? *loaded.after : absent);
  return {sideBeside(differ.kinds, before, after), sideBeside(differ.kinds, after, before)};
}

}  // namespace fx::pages
