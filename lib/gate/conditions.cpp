#include "gate/conditions.h"

#include "gate/baseline_text.h"

namespace fx::gate {

Conditions::Conditions(const project::Settings& settings)
    : targetChosen(settings.target != project::Settings().target),
      yAxisChosen(settings.yAxis != project::Settings().yAxis),
      target_(settings.target),
      byTarget_(kTargets, settings) {
  for (std::size_t i = 0; i < kTargets; ++i) {
    byTarget_[i].target = static_cast<Target>(i);
    textures_[i] = std::make_unique<textures::TextureLibrary>(byTarget_[i]);
  }
}

Subject Conditions::subject(const project::Input& input) const {
  return {.input = input,
          .settings = settings(),
          .textures = textures(),
          .targetChosen = targetChosen,
          .yAxisChosen = yAxisChosen,
          .simulation = simulation,
          .generator = generator,
          .texturesByTarget = textures_};
}

const Kind* Kinds::of(project::InputKind kind) const {
  if (kind == project::InputKind::Effect || kind == project::InputKind::Dump) return particles.get();
  if (kind == project::InputKind::Scene) return scene.get();
  return kind == project::InputKind::Shader ? shader.get() : nullptr;
}

const Kind* Kinds::of(const project::Input& input) const {
  if (input.kind != project::InputKind::Baseline) return of(input.kind);
  const std::string_view kind = baselineKind(input.content.source);
  if (kind == "scene") return scene.get();
  return kind == "shader" ? shader.get() : particles.get();
}

}  // namespace fx::gate
