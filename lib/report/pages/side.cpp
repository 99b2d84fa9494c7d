#include "report/pages/side.h"

#include <algorithm>

#include "kinds/particles/contender.h"

namespace fx::pages {
namespace {

/// The baseline of an effect or a dump, if the subject is one.
std::optional<particles::Baseline> baselineIn(const gate::Subject& subject) {
  if (subject.input.kind != project::InputKind::Baseline) return std::nullopt;
  auto stored = particles::openContender(subject.input.content.source);
  return stored ? std::optional(std::move(stored->known)) : std::nullopt;
}

Side particleSide(const gate::Subject& subject, const particles::Premises* stored) {
  auto contender = particles::openContender(subject, stored, particles::Length::Baselines);
  if (!contender) return {};
  Side side{.playback = measure::Playback{std::move(contender->source), contender->settings()}};
  if (const auto& effect = contender->effect; effect && subject.input.content.effect) {
    Findings forValidate;
    side.materials = render::materialsOf(*effect, subject.textures.resolve(subject.input, forValidate));
    side.lacksTexture = std::ranges::any_of(side.materials, [](const render::EmitterMaterial& material) {
      return !material.texture && material.look.texture.kind != TextureName::Kind::None;
    });
  }
  return side;
}

Side sideBeside(const gate::Kinds& kinds, const gate::Subject& subject, const gate::Subject& other) {
  const gate::Kind* kind = kinds.of(subject.input);
  if (kind == nullptr) return {};
  const bool isBaseline = subject.input.kind == project::InputKind::Baseline;
  if (kind != kinds.particles.get()) {
    Side side{.illustration = kind->illustrate(subject)};
    if (isBaseline) return side;
    if (auto playback = kind->open(subject)) side.playback = *std::move(playback);
    return side;
  }
  std::optional<particles::Baseline> baseline = baselineIn(isBaseline ? subject : other);
  if (!isBaseline) return particleSide(subject, baseline ? &baseline->premises : nullptr);
  if (!baseline) return {};
  return {.still = Still{std::move(baseline->trace.frames), std::move(baseline->sample),
                         baseline->premises.settings.fps}};
}

}  // namespace

double Side::fps() const {
  if (illustration) return illustration->fps;
  if (playback) return playback->settings.fps;
  return still ? still->fps : measure::kDefaultFps;
}

double Side::seconds() const {
  if (illustration) return illustration->frames / fps();
  if (playback) return playback->settings.frames / fps();
  return still ? static_cast<double>(still->frames.size()) / fps() : 0;
}

double timelineFps(std::span<const Side> sides) {
  return (sides.front().seconds() > 0 ? sides.front() : sides.back()).fps();
}

Side sideOf(const gate::Kinds& kinds, const gate::Subject& subject) {
  return sideBeside(kinds, subject, subject);
}

std::array<Side, 2> sidesOf(const gate::Differ& differ, const gate::FilePair& files) {
  const gate::LoadedPair loaded = differ.load(files);
  const project::Input absent;
  const gate::Subject before = differ.before.subject(loaded.before ? *loaded.before : absent);
  const gate::Subject after = differ.after.subject(loaded.after ? *loaded.after : absent);
  return {sideBeside(differ.kinds, before, after), sideBeside(differ.kinds, after, before)};
}

}  // namespace fx::pages
