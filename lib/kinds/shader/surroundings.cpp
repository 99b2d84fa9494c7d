#include "kinds/shader/surroundings.h"

#include <fmt/core.h>
#include <fmt/format.h>

#include <array>
#include <utility>

#include "kinds/shader/editor.h"
#include "os/paths.h"
#include "project/spelling.h"
#include "usage/inventory.h"
#include "usage/mention.h"
#include "usage/tokens.h"

namespace fx::shader {
namespace {

const project::Game* creatorGameOf(const gate::Asset& asset) {
  const project::Game* game = asset.file.game.get();
  const bool holds = game != nullptr && game->engine == project::Engine::Creator &&
                     paths::isInside(asset.file.absolute, paths::join(game->root, "assets"));
  return holds ? game : nullptr;
}

/// Empty if it cannot be read.
std::string metaOf(const ShaderEnvironment& environment) {
  const std::string meta = environment.files->realPath(environment.path + ".meta");
  if (!environment.mayRead(meta) || !project::existsAsSpelt(*environment.files, environment.path + ".meta"))
    return {};
  auto text = environment.files->read(meta);
  return text ? *std::move(text) : std::string();
}

/// Creator 2 has `wrapMode`, and Creator 3 `wrapModeS`.
bool repeatsByMeta(const os::Files& files, const std::string& image) {
  const auto meta = files.peek(image + ".meta", kMostSourceBytes);
  const std::size_t key = meta ? meta->find("\"wrapMode") : std::string::npos;
  if (key == std::string::npos) return false;
  const std::string_view setting = std::string_view(*meta).substr(key);
  return setting.substr(0, setting.find_first_of(",}")).find("repeat") != std::string_view::npos;
}

/// One byte more than a material may have, so that the reader refuses it.
SourceText materialSource(const os::Files& files, const project::InputFile& file) {
  auto bytes = files.peek(file.absolute, creator::kMostMaterialBytes + 1);
  return decodeSource(files.shown(file.absolute), bytes ? *std::move(bytes) : std::string());
}

/// Those that are short enough for the name of a uniform.
std::set<std::string> stringsInScripts(const gate::Workspace& workspace, const project::Game& game) {
  constexpr std::size_t kLongestName = 100;
  const usage::Inventory inventory(workspace.files(), workspace.settings(), workspace.games(), game);
  std::set<std::string> strings;
  for (const usage::Inventory::Source& source : inventory.sources) {
    if (source.notation != usage::Notation::Script || source.isForeign) continue;
    const auto text =
        workspace.files().peek(game.absoluteOf(inventory.paths[source.index]), usage::kMostParsedBytes);
    if (!text) continue;
    for (const usage::Token& token : usage::tokenize(*text, usage::Language::Script)) {
      if (token.isString() && token.text.size() <= kLongestName) strings.emplace(token.text);
    }
  }
  return strings;
}

}  // namespace

project::EngineVersion creatorOf(const gate::Asset& asset) {
  const project::Game* game = creatorGameOf(asset);
  return game != nullptr && asset.settings().creator.empty() ? game->version : asset.settings().creator;
}

ShaderEnvironment environmentOf(const gate::Asset& shader, const project::EngineVersion& creator) {
  os::Files& files = shader.workspace->files();
  const project::InputFile& file = shader.file;
  const project::Settings& settings = shader.settings();
  ShaderEnvironment environment{
      &files,
      paths::join(files.realPath(paths::parent(file.absolute)), paths::fileName(file.absolute)),
      {files.realPath(settings.root), files.realPath(file.namedFolder())},
      settings.engineFolder.empty() ? "" : files.realPath(settings.engineFolder)};
  if (const project::Game* game = creatorGameOf(shader))
    environment.folders.push_back(files.realPath(game->root));
  environment.dialect = creator.empty() ? dialectOfMeta(metaOf(environment)) : dialectOf(creator);
  environment.creator = creator;
  return environment;
}

std::string uuidOfShader(const gate::Asset& shader) {
  const std::vector<std::string> ids = project::uuidsIn(metaOf(environmentOf(shader, {})));
  return ids.empty() ? "" : ids.front();
}

Material materialOf(const gate::Workspace& workspace, const project::InputFile& file,
                    const SourceText& source) {
  Findings findings;
  Reporter reporter(source, findings);
  Material material{creator::readMaterial(reporter), std::string(paths::fileName(file.absolute))};
  material.errors = errorsOf(std::move(findings));
  const os::Files& files = workspace.files();
  for (const creator::MaterialPass& pass : material.passes) {
    for (const Value& value : pass.values.children) {
      for (const Value& item : itemsOf(value)) {
        const std::string id(creator::uuidOf(item));
        if (id.empty() || material.textures.contains(id)) continue;
        const std::string path = workspace.assetIndex().find(file, id);
        material.textures[id] = !path.empty() && project::existsAsSpelt(files, path)
                                    ? MaterialTexture{path, repeatsByMeta(files, path)}
                                    : MaterialTexture();
      }
    }
  }
  return material;
}

ShaderEnvironment Surroundings::withEditor(const gate::Asset& shader, ShaderEnvironment environment) const {
  if (!environment.engineFolder.empty() || environment.creator.empty()) return environment;
  const project::Game* game = creatorGameOf(shader);
  const std::string root = game != nullptr ? game->root : "";
  const std::string version = fmt::format("{}", fmt::join(environment.creator, "."));
  environment.engineFolder = *editors_.get(version + root, [&] {
    std::string chunks = findEditorChunks(*environment.files, root, environment.creator);
    if (!chunks.empty()) {
      shader.workspace->log(
          fmt::format("shaders are compiled with the chunks of Cocos Creator {} in {}; a machine without "
                      "them needs --engine to check as much",
                      version, chunks));
    }
    return chunks;
  });
  return environment;
}

std::vector<Material> Surroundings::materialsOf(const gate::Asset& shader) const {
  const std::string uuid = uuidOfShader(shader);
  if (uuid.empty()) return {};
  const gate::Workspace& workspace = *shader.workspace;
  os::Files& files = workspace.files();
  const auto index = [&](const std::string& folder) {
    constexpr std::array<std::string_view, 1> kEndings{".mtl"};
    // `include` may well name only the shaders.
    project::Settings settings = workspace.settings();
    settings.include.clear();
    FilesByEffect byEffect;
    const auto found = project::discover(files, settings, workspace.games(), {&folder, 1}, kEndings);
    if (!found) return byEffect;
    for (const project::InputFile& file : found->files) {
      const SourceText source = materialSource(files, file);
      Findings ignored;
      Reporter reporter(source, ignored);
      byEffect.emplace(project::unpackedUuid(creator::readMaterial(reporter).effect), file);
    }
    return byEffect;
  };
  std::map<std::string, project::InputFile> byName;
  for (const std::string& folder : workspace.assetIndex().foldersOf(shader.file)) {
    const std::shared_ptr<const FilesByEffect> known = materials_.get(folder, [&] { return index(folder); });
    for (auto [each, end] = known->equal_range(uuid); each != end; ++each) {
      // Copies of a project share their uuids.
      if (workspace.assetIndex().find(each->second, uuid) != shader.file.absolute) continue;
      byName.emplace(paths::relativeTo(each->second.absolute, paths::parent(shader.file.absolute)),
                     each->second);
    }
  }
  std::vector<Material> materials;
  materials.reserve(byName.size());
  for (const auto& [name, file] : byName)
    materials.emplace_back(materialOf(workspace, file, materialSource(files, file))).name = name;
  return materials;
}

bool Surroundings::isNamedByScript(const gate::Asset& shader, const std::string& name) const {
  const project::Game* game = creatorGameOf(shader);
  return game != nullptr &&
         scriptStrings_.get(game->root, [&] { return stringsInScripts(*shader.workspace, *game); })
             ->contains(name);
}

}  // namespace fx::shader
