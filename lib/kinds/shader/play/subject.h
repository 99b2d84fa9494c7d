#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "gate/asset.h"
#include "kinds/shader/identity.h"
#include "kinds/shader/play/draw_plan.h"
#include "render/footage.h"

/// What is played: a shader with its materials, and those of the run's flags that are meant for it.
namespace fx::shader {

/// Further ones count by what they set.
inline constexpr std::size_t kMostDrawnMaterials = 16;

/// A shader with what it is drawn with.
struct Subject {
  gate::Asset shader;
  ShaderEnvironment environment;
  /// Absent if it lies in no project that could have any.
  std::optional<std::vector<Material>> materials;
  /// Whether the user named the one material, so that nothing may be drawn in its place.
  bool ofMaterial = false;

  std::span<const Material> allMaterials() const {
    return materials ? std::span(*materials) : std::span<const Material>();
  }

  /// May be null.
  const Material* materialCalled(std::string_view name) const;

  OrFindings<DrawPlan> plan(std::span<const SetupFlag> flags, const Material* material) const;

  /// For one picture of it: with `wanted` if that can be drawn, else with the first material that can, else
  /// with a new one.
  OrFindings<DrawPlan> anyPlan(std::span<const SetupFlag> flags, const Material* wanted) const;

  /// Whether the editor's chunks would mend all these errors of a plan.
  bool lacksEditor(const Findings& errors) const;

  OrFindings<ShaderIdentity> identity() const;
};

/// Whether the shader, under the other kinds of `flags`, has the property or uniform that `set` names. One
/// that cannot be drawn may have it.
bool hasNameOf(const SetupFlag& set, const Subject& subject, std::vector<SetupFlag> flags);

/// Those of the run's flags that are for this shader, as a baseline stores them.
std::vector<SetupFlag> flagsFor(const Subject& subject, const std::vector<SetupFlag>& flags);

/// The first of `subject`'s materials that sets something else than its namesake in `other`. May be null.
const Material* editedMaterial(const Subject& subject, const Subject& other);

/// Two materials that the user named are compared whatever they are called. A copy of a shader outside the
/// project has no materials, so it takes the other side's.
void alignMaterials(Subject& one, Subject& other);

render::Timeline timelineOf(const gate::Asset& asset);

std::optional<Finding> excessOfFrames(const DrawPlan& plan, std::uint32_t frames);

}  // namespace fx::shader
