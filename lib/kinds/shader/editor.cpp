#include "kinds/shader/editor.h"

#include <fmt/core.h>
#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <utility>
#include <vector>

#include "effect/json/parser.h"
#include "kinds/shader/glsl/includes.h"
#include "kinds/shader/read/render_state.h"
#include "os/console.h"
#include "os/paths.h"

namespace fx::shader {
namespace {

/// Null if the file is not there.
Value preferencesIn(const os::Files& files, const std::string& folder, std::string_view name) {
  if (folder.empty()) return {};
  auto bytes = files.peek(paths::join(folder, name), kMostSourceBytes);
  if (!bytes) return {};
  const SourceText source = decodeSource({}, *std::move(bytes));
  Findings ignored;
  Reporter reporter(source, ignored);
  return json::parse(reporter).root;
}

std::string pathIn(const Value* map, std::string_view key) {
  const Value* path = memberOf(map, key);
  return path != nullptr ? paths::withSlashes(path->text) : "";
}

/// The project's preferences win over the user's. Empty if they leave the editor its own engine.
std::string customEngine(const os::Files& files, const std::string& root, const std::string& home,
                         const project::EngineVersion& version) {
  const std::string user = home.empty() ? "" : paths::join(home, ".CocosCreator");
  if (version[0] < 3) {
    Value chosen = preferencesIn(files, root, "local/settings.json");
    if (isOn(chosen.find("use-global-engine-setting"), true))
      chosen = preferencesIn(files, user, "profiles/settings.json");
    return isOn(chosen.find("use-default-js-engine"), true) ? "" : pathIn(&chosen, "js-engine-path");
  }
  for (const std::string& folder : {root, user}) {
    const Value all = preferencesIn(files, folder, "profiles/v2/packages/engine.json");
    const Value* ofVersion = memberOf(all.find("engine"), fmt::format("{}", fmt::join(version, "")));
    if (const Value* chosen = memberOf(ofVersion, "javascript"))
      return isOn(chosen->find("builtin"), true) ? "" : pathIn(chosen, "custom");
  }
  return {};
}

/// Each with its folder.
using Editors = std::vector<std::pair<project::EngineVersion, std::string>>;

/// The Dashboard lists them wherever they were installed, by their programs or bundles.
void addListedEditors(const os::Files& files, const std::string& home, Editors& editors) {
  const Value list = preferencesIn(files, home, ".Cocos/profiles/editor.json");
  for (const Value* lines : {list.find("editor"), memberOf(list.find("config"), "editor")}) {
    if (lines == nullptr) continue;
    for (const Value& line : lines->children) {
      for (const Value& editor : line.children) {
        const std::string file = pathIn(&editor, "file");
        editors.emplace_back(project::versionIn(pathIn(&editor, "version")),
                             paths::extension(file) == ".exe" ? paths::parent(file) : file);
      }
    }
  }
}

void addUsualEditors(const os::Files& files, const std::string& home, Editors& editors) {
  const std::string data = paths::withSlashes(os::environment("ProgramData").value_or("C:/ProgramData"));
  for (const std::string& shelf : std::vector<std::string>{
           data + "/cocos/editors/Creator", "C:/CocosDashboard/resources/.editors/Creator",
           home + "/Applications/Cocos/Creator", "/Applications/Cocos/Creator",
           "/Applications/CocosCreator/Creator"}) {
    // Without drives, "C:" would be a folder of the project.
    if (files.realPath(shelf).starts_with('/') != shelf.starts_with('/')) continue;
    const auto entries = files.list(shelf);
    if (!entries) continue;
    for (const os::FolderEntry& entry : *entries)
      editors.emplace_back(project::versionIn(entry.name), paths::join(shelf, entry.name));
  }
}

}  // namespace

std::string findEditorChunks(const os::Files& files, const std::string& root,
                             const project::EngineVersion& version) {
  // The chunks change from one minor version to the next.
  if (version.size() < 2) return {};
  const std::string home =
      paths::withSlashes(os::environment("USERPROFILE").value_or(os::environment("HOME").value_or("")));
  Editors editors;
  addListedEditors(files, home, editors);
  addUsualEditors(files, home, editors);
  std::ranges::stable_sort(editors, std::greater(), &Editors::value_type::first);
  editors.emplace(editors.begin(), version, customEngine(files, root, home, version));
  for (const auto& [installed, folder] : editors) {
    if (folder.empty() || std::ranges::mismatch(version, installed).in1 != version.end()) continue;
    const std::string chunks = chunksOfEngine(files, paths::join(root, folder), dialectOf(version));
    if (!chunks.empty()) return files.realPath(chunks);
  }
  return {};
}

}  // namespace fx::shader
