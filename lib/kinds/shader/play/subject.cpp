#include "kinds/shader/play/subject.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/rules/reading.h"
#include "kinds/shader/glsl/includes.h"
#include "kinds/shader/play/renderer.h"
#include "kinds/shader/surroundings.h"
#include "os/paths.h"

namespace fx::shader {
namespace {

/// `flags` with their pictures' absolute paths made relative to the shader's folder, as a baseline stores
/// them.
std::vector<SetupFlag> withRelativePictures(const Subject& subject, std::vector<SetupFlag> flags) {
  for (SetupFlag& flag : flags) {
    const std::string_view picture = pictureIn(flag);
    if (picture.empty()) continue;
    flag.value = flag.value.substr(0, flag.value.size() - picture.size()) +
                 paths::relativeTo(picture, paths::parent(subject.environment.path));
  }
  return flags;
}

}  // namespace

const Material* Subject::materialCalled(std::string_view name) const {
  const auto found = std::ranges::find(allMaterials(), name, &Material::name);
  return found != allMaterials().end() ? &*found : nullptr;
}

OrFindings<DrawPlan> Subject::plan(std::span<const SetupFlag> flags, const Material* material) const {
  auto made = planDrawing(shader.source(), environment, flags, material);
  if (made) made->framesChosen = shader.settings().replay.frames.has_value();
  return made;
}

OrFindings<DrawPlan> Subject::anyPlan(std::span<const SetupFlag> flags, const Material* wanted) const {
  for (std::size_t i = 0; i <= std::min(allMaterials().size(), kMostDrawnMaterials); ++i) {
    const Material* material = i == 0 ? wanted : &allMaterials()[i - 1];
    if (material == nullptr) continue;
    if (OrFindings<DrawPlan> made = plan(flags, material); made || ofMaterial) return made;
  }
  return plan(flags, nullptr);
}

bool Subject::lacksEditor(const Findings& errors) const {
  return std::ranges::all_of(errors,
                             [&](const Finding& error) { return lacksOnlyEditor(error, environment); });
}

OrFindings<ShaderIdentity> Subject::identity() const {
  OrFindings<ShaderIdentity> made = identityOf(shader.source(), environment);
  if (made && materials) made->materials = factsOf(*materials, environment);
  return made;
}

bool hasNameOf(const SetupFlag& set, const Subject& subject, std::vector<SetupFlag> flags) {
  std::erase_if(flags, [&](const SetupFlag& flag) { return flag.name == set.name; });
  flags.push_back(set);
  const auto plan = subject.anyPlan(withRelativePictures(subject, flags), nullptr);
  return plan || std::none_of(plan.error().begin(), plan.error().end(), [&](const Finding& finding) {
           return finding.message.starts_with("--set names");
         });
}

std::vector<SetupFlag> flagsFor(const Subject& subject, const std::vector<SetupFlag>& flags) {
  std::vector<SetupFlag> own;
  for (const SetupFlag& flag : flags) {
    if (!flag.onlyIfKnown || hasNameOf(flag, subject, flags)) own.push_back({flag.name, flag.value});
  }
  return withRelativePictures(subject, std::move(own));
}

const Material* editedMaterial(const Subject& subject, const Subject& other) {
  for (const Material& material : subject.allMaterials()) {
    const Material* namesake = other.materialCalled(material.name);
    if (namesake != nullptr &&
        factsOf({&material, 1}, subject.environment) != factsOf({namesake, 1}, other.environment))
      return &material;
  }
  return nullptr;
}

void alignMaterials(Subject& one, Subject& other) {
  if (one.ofMaterial && other.ofMaterial) one.materials.value()[0].name = other.allMaterials()[0].name;
  if (uuidOfShader(one.shader).empty()) one.materials = other.materials;
  if (uuidOfShader(other.shader).empty()) other.materials = one.materials;
}

render::Timeline timelineOf(const gate::Asset& asset) {
  const measure::ReplayChoices& choices = asset.settings().replay;
  return {choices.fps.value_or(measure::kDefaultFps), choices.frames.value_or(kDefaultShaderFrames)};
}

std::optional<Finding> excessOfFrames(const DrawPlan& plan, std::uint32_t frames) {
  constexpr std::uint32_t kMostFrames = 3600;
  if (frames <= kMostFrames) return std::nullopt;
  return fileFinding(rules::kLimitExceeded, plan.path,
                     fmt::format("a shader is played for at most {} frames, not {}", kMostFrames, frames));
}

}  // namespace fx::shader
