#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "command.h"
#include "gate/kind.h"
#include "render/footage.h"

/// The shader side of each command. In a build without FXGATE_SHADERS, each shader file gets an error that
/// says so.
namespace fx::tools {

/// `options` and --engine.
std::vector<Option> withEngineOption(std::vector<Option> options);

/// The same, with the flags that put a shader on a sprite.
std::vector<Option> withShaderOptions(std::vector<Option> options);

Findings checkShader(const project::Input& input, const project::Settings& settings);

/// The bytes of the file for Creator 3. Empty if an error is added to `findings`.
std::optional<std::string> migrateShader(const project::Input& input, const project::Settings& settings,
                                         Findings& findings);

std::unique_ptr<gate::Kind> shaderKind(const Arguments& arguments);

OrFindings<std::unique_ptr<render::Footage>> shaderFootage(const Arguments& arguments,
                                                           const gate::Subject& subject,
                                                           const render::PictureOptions& options,
                                                           Findings& findings);

}  // namespace fx::tools
