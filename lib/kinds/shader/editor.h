#pragma once

#include <string>

#include "os/files.h"
#include "project/game.h"

/// Finds the Cocos Creator that opens a project on this machine. docs/reference/shaders.md lists the places.
namespace fx::shader {

/// The folder of chunks of the project's custom engine, or else of an installed editor whose version starts
/// with `version`. Empty if there is none. `root` is the project's folder, or empty.
std::string findEditorChunks(const os::Files& files, const std::string& root,
                             const project::EngineVersion& version);

}  // namespace fx::shader
