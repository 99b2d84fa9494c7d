#include "kinds/particles/material_look.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

#include "base/fingerprint.h"
#include "base/number.h"
#include "base/utf8.h"
#include "formats/legacy/key_values.h"
#include "gate/baseline_text.h"

namespace fx::particles {
namespace {

bool isFor(SurfaceUse use, std::string_view builtIn) {
  const auto has = [&](std::string_view word) { return builtIn.find(word) != std::string_view::npos; };
  if (has("trail") || use == SurfaceUse::Trails) return has("trail") && use == SurfaceUse::Trails;
  // Where a device lacks what the GPU needs, Creator falls back on the CPU and its shader.
  return has("particle") && (use == SurfaceUse::GpuParticles || !has("gpu"));
}

void addToShader(creator::Surface& surface, std::string_view words) {
  if (!words.empty()) surface.shader += fmt::format("{}{}", surface.shader.empty() ? "" : ", ", words);
}

/// Each value within `value`, as "depthStencilState.depthTest=false". The way that it is saved has no say.
void addSettings(const Value& value, const std::string& path, std::set<std::string>& settings) {
  if (value.key == "__type__" || value.key == "__expectedType__") return;
  for (std::size_t i = 0; i < value.children.size(); ++i) {
    const Value& child = value.children[i];
    const std::string step = value.isArray() ? std::to_string(i) : child.key;
    addSettings(child, path.empty() ? step : fmt::format("{}.{}", path, step), settings);
  }
  if (value.text.empty() || value.kind == Value::Kind::Null) return;
  const std::optional<double> number = parseDouble(value.text);
  settings.insert(
      gate::asWord(fmt::format("{}={}", path, number ? formatNumber(*number + 0.0) : value.text)));
}

/// Those that `counts`. Many become a few digits, since they only have to be told apart.
template <typename Counts>
std::string settingsIn(const Value& map, const Counts& counts) {
  constexpr std::size_t kMostBytes = 160;
  std::set<std::string> settings;
  addSettings(map, "", settings);
  std::string words;
  for (const std::string& setting : settings) {
    if (counts(setting)) words += (words.empty() ? "" : " ") + setting;
  }
  return words.size() <= kMostBytes ? words : "values " + hex64(fingerprint(words)).substr(0, 8);
}

/// Not if the blend holds it, if it is about the picture's alpha, or if Creator's shaders have it anyway.
bool isOtherState(std::string_view setting) {
  constexpr std::string_view kUsual[] = {"depthTest=true", "depthWrite=false", "cullMode=0", "blendEq=0",
                                         "priority=128"};
  const std::string_view name = setting.substr(0, setting.find('='));
  const auto isUsual = [&](std::string_view usual) { return setting.ends_with(usual); };
  return !name.ends_with(".blend") && !name.ends_with("blendSrc") && !name.ends_with("blendDst") &&
         name.find("Alpha") == std::string_view::npos && std::ranges::none_of(kUsual, isUsual);
}

/// The numbers that a material gives a property, if they are four.
std::optional<std::array<float, 4>> fourNumbersAt(const Value& values, std::string_view name) {
  const Value* value = values.find(name);
  const std::optional<std::vector<float>> numbers =
      value != nullptr ? creator::uniformNumbers(*value) : std::nullopt;
  if (!numbers || numbers->size() != 4) return std::nullopt;
  return std::array{(*numbers)[0], (*numbers)[1], (*numbers)[2], (*numbers)[3]};
}

/// Takes the texture, its part and the tint from a material's values. `isKnown` if the shader is one of
/// Creator's for particles. Any other is taken to use the same names.
void takeValues(const Value& values, bool isKnown, bool isTinted, creator::Surface& surface) {
  const Value* main = values.find("mainTexture");
  if (main != nullptr) surface.texture = creator::uuidOf(*main);
  for (const Value& value : values.children) {
    if (surface.texture.empty() && !isKnown) surface.texture = creator::uuidOf(value);
  }
  if (surface.texture.empty() && isKnown) surface.texture = creator::kGreyTexture;
  if (const auto tint = fourNumbersAt(values, "tintColor"); tint && isTinted) {
    std::ranges::transform(*tint, surface.look.tint.begin(),
                           [](float each) { return creator::asFloat(std::max(0.0, 2.0 * each)); });
  }
  const auto tiling = fourNumbersAt(values, "mainTiling_Offset");
  if (!tiling) return;
  const auto [width, height, u, v] = *tiling;
  if (u >= 0 && v >= 0 && width > 0 && height > 0 && u + width <= 1 && v + height <= 1) {
    surface.look.subTexture = {u + 0.0F, v + 0.0F, width, height};
    return;
  }
  if (surface.standIn.empty()) surface.standIn = "a texture that its material repeats or mirrors";
  addToShader(surface, fmt::format("tiling [{}, {}, {}, {}]", width, height, u, v));
}

}  // namespace

Blend blendOfBuiltIn(const project::BuiltInAsset& asset, std::size_t technique) {
  constexpr std::array kTechniques{kAdditiveBlend, kAlphaBlend, Blend{gl::kDstColor, gl::kOne},
                                   kAdditiveBlend};
  if (isFor(SurfaceUse::Trails, asset.name)) return technique == 0 ? kAdditiveBlend : kPremultipliedBlend;
  return isFor(SurfaceUse::GpuParticles, asset.name) && technique < kTechniques.size()
             ? kTechniques[technique]
             : kAlphaBlend;
}

Blend withStates(ShaderBlend blend, const Value& states) {
  const Value* state = states.find("blendState");
  const std::span<const Value> targets =
      state != nullptr ? creator::listAt(*state, "targets") : std::span<const Value>();
  const Value target = targets.empty() ? Value() : targets.front();
  for (const auto& [key, factor] :
       {std::pair("blendSrc", &blend.factors.source), std::pair("blendDst", &blend.factors.destination)}) {
    const std::size_t number = parseIndex(creator::textAt(target, key));
    if (number < legacy::kCreatorBlendFactors.size()) *factor = legacy::kCreatorBlendFactors[number];
  }
  const std::string_view on = creator::textAt(target, "blend");
  return (on.empty() ? blend.isOn : on == "true") ? blend.factors : Blend{gl::kOne, gl::kZero};
}

void takeMaterial(const creator::Material& material, ShaderBlend blend, SurfaceUse use, std::string_view path,
                  creator::Surface& surface) {
  constexpr std::size_t kTintedTechniques = 3;
  const creator::MaterialPass& pass = material.pass(0);
  const std::optional<project::BuiltInAsset> builtIn = project::builtInAsset(material.effect);
  const bool isKnown = builtIn && isFor(use, builtIn->name);
  const bool isTinted = material.technique < kTintedTechniques;
  surface.look.blend = withStates(blend, pass.states);
  if (!isKnown || !isTinted) {
    surface.shader =
        fmt::format("{}, technique {}", builtIn ? std::string(builtIn->name) : gate::asWord(material.effect),
                    material.technique);
    surface.standIn = isKnown ? "the second product with alpha that its material's technique takes"
                              : fmt::format("the shader of its material {}", path);
  }
  if (!isKnown) {
    addToShader(surface, settingsIn(pass.values, [](std::string_view) { return true; }));
    addToShader(surface,
                settingsIn(pass.switches, [](std::string_view each) { return !each.ends_with("=false"); }));
  }
  addToShader(surface, settingsIn(pass.states, isOtherState));
  takeValues(pass.values, isKnown, isTinted || !isKnown, surface);
}

void takeBuiltInMaterial(const project::BuiltInAsset& material, SurfaceUse use, creator::Surface& surface) {
  if (isFor(use, material.name)) return;
  surface.shader = material.name;
  surface.standIn = fmt::format("Creator's {}, which is not made for this", material.name);
}

}  // namespace fx::particles
