#include "formats/creator/particle_component.h"
#include "formats/creator/field_paths.h"

namespace fx::creator {

ParticleClass particleClassOf(const Value& fields, bool isCreator2) {
  const std::string_view type = textAt(fields, "__type__");
  if (!type.starts_with(kParticleClass)) return ParticleClass::None;
  const std::string_view ending = type.substr(kParticleClass.size());
  if (ending == "2D") return ParticleClass::Flat;
  if (!ending.empty())
    return ending == "3D" || ending == "Component" ? ParticleClass::Spatial : ParticleClass::None;
  const auto has = [&](std::string_view bare) { return fieldOf(fields, bare) != nullptr; };
  if (has("capacity") || has("startLifetime")) return ParticleClass::Spatial;
  return isCreator2 || has("totalParticles") || has("life") || has("custom") ? ParticleClass::Flat
                                                                             : ParticleClass::Spatial;
}

std::optional<bool> ParticleComponent::flag(std::string_view bare) const {
  const Value* field = fieldOf(fields, bare);
  if (field == nullptr) return std::nullopt;
  return field->text == "true" || field->text == "1";
}

}  // namespace fx::creator
