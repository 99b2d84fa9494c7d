#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "gate/asset.h"
#include "kinds/shader/read/material.h"
#include "os/once_cache.h"

/// What a shader takes from the project around it: its Creator, an editor's chunks, its materials and
/// scripts.
namespace fx::shader {

/// The Creator that the user chose, or else that of the project whose asset it is. Empty if there is neither.
project::EngineVersion creatorOf(const gate::Asset& asset);

/// For that Creator; with none, the `.meta` file and the content decide. It has only an engine folder that
/// the user named.
ShaderEnvironment environmentOf(const gate::Asset& shader, const project::EngineVersion& creator);

/// The uuid by which materials name it. Empty without a `.meta` file.
std::string uuidOfShader(const gate::Asset& shader);

/// Reads a `.mtl` file, and finds its textures.
Material materialOf(const gate::Workspace& workspace, const project::InputFile& file,
                    const SourceText& source);

/// Looks for each project's editor, materials and scripts once. Threads may share it.
class Surroundings {
 public:
  /// With the chunks of the editor that this machine has for it, unless the user named an engine. The log
  /// tells of each such editor, since another machine may lack it.
  ShaderEnvironment withEditor(const gate::Asset& shader, ShaderEnvironment environment) const;

  /// Those in its project that name it, whatever paths the run was given, by their names.
  std::vector<Material> materialsOf(const gate::Asset& shader) const;

  /// Whether a script of its project has `name` in quotes, as it must to set a uniform.
  bool isNamedByScript(const gate::Asset& shader, const std::string& name) const;

 private:
  using FilesByEffect = std::multimap<std::string, project::InputFile>;

  mutable OnceCache<std::string> editors_;
  mutable OnceCache<FilesByEffect> materials_;
  mutable OnceCache<std::set<std::string>> scriptStrings_;
};

}  // namespace fx::shader
