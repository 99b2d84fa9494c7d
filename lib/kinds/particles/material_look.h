#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "formats/creator/material.h"
#include "formats/creator/particles_3d.h"
#include "kinds/particles/kind.h"
#include "project/built_in_assets.h"

/// What a Creator material makes of particles: its blend, and for a 3D component its texture and tint too.
namespace fx::particles {

/// Creator's own shaders for sprites blend by alpha, and those for 3D particles by their technique.
Blend blendOfBuiltIn(const project::BuiltInAsset& asset, std::size_t technique);

/// What a material's first pass makes of its shader's blend.
Blend withStates(ShaderBlend blend, const Value& states);

/// What a material of a 3D component draws. Creator has a shader for each.
enum class SurfaceUse : std::uint8_t { Particles, GpuParticles, Trails };

/// Sets all of `surface` but its material's name. `blend` is that of the shader, and `path` the material's.
void takeMaterial(const creator::Material& material, ShaderBlend blend, SurfaceUse use, std::string_view path,
                  creator::Surface& surface);

/// For a material that comes with Creator, which is drawn like the default one.
void takeBuiltInMaterial(const project::BuiltInAsset& material, SurfaceUse use, creator::Surface& surface);

}  // namespace fx::particles
