#pragma once

#include <optional>
#include <vector>

#include "gate/kind.h"
#include "image/texture.h"
#include "kinds/particles/kind.h"

/// The particle components of Creator's prefabs and scenes, with the plists, sprite frames, materials and
/// other prefabs that they name.
namespace fx::particles {

/// `Kind::unpack`.
std::optional<gate::Unpacked> unpackComponents(const gate::Workspace& workspace,
                                               const project::InputFile& file,
                                               const std::shared_ptr<SourceText>& source,
                                               ShaderBlendReader blendOfShader);

/// `wanted`, unless the asset is a component and that engine has none.
Target targetOf(const gate::Asset& asset, Target wanted);

/// Why a component cannot be replayed on the target that an option chose. None for other assets.
Findings refusalOfTarget(const gate::Asset& asset);

/// `TextureLibrary::resolve` for any effect. A component may have its plist's texture, or none.
std::vector<image::Texture> texturesOf(const gate::Asset& asset, const EffectFile& file, ReadOptions reading,
                                       Findings& findings);

/// Corrects the findings of a component, which were made as for a plist. What is wrong with its own plist is
/// left to be said once, there.
void reviewForComponent(const gate::Asset& asset, gate::LintResult& result);

}  // namespace fx::particles
