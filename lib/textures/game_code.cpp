#include "textures/game_code.h"

#include <functional>
#include <set>
#include <string_view>

#include "usage/inventory.h"
#include "usage/mention.h"
#include "usage/tokens.h"

namespace fx::textures {
namespace {

/// Adds each string as a path with a slash in front and none behind.
void addStrings(std::string_view code, usage::Notation notation, std::set<std::string, std::less<>>& names) {
  using usage::Language;
  const Language language = notation == usage::Notation::Cpp   ? Language::Cpp
                            : notation == usage::Notation::Lua ? Language::Lua
                                                               : Language::Script;
  for (const usage::Token& token : usage::tokenize(code, language)) {
    const std::size_t first = token.text.find_first_not_of("./");
    if (token.isString() && first != std::string_view::npos)
      names.insert('/' + std::string(token.text.substr(first, token.text.find_last_not_of('/') + 1 - first)));
  }
}

/// Whether one of `names` is the last part of `path`, or the last parts.
bool endsInAny(std::string_view path, const std::set<std::string, std::less<>>& names) {
  for (std::size_t at = 0; at != std::string_view::npos; at = path.find('/', at + 1)) {
    if (names.contains(path.substr(at))) return true;
  }
  return false;
}

}  // namespace

GameCode readGameCode(const os::Files& files, const project::Settings& settings, const project::Games& games,
                      const project::Game& game) {
  // Each is tried with each other one.
  constexpr std::size_t kMostFolders = 256;
  const usage::Inventory inventory(files, settings, games, game);
  GameCode code{.searchPaths = game.resourceFolders};
  std::set<std::string, std::less<>> searched;
  std::set<std::string, std::less<>> resolutions;
  for (const usage::Inventory::Source& source : inventory.sources) {
    if (!usage::isCode(source.notation) || source.isForeign) continue;
    const auto text = files.peek(game.absoluteOf(inventory.paths[source.index]), usage::kMostParsedBytes);
    const auto mentions = [&](std::string_view word) {
      return text && text->find(word) != std::string::npos;
    };
    code.setsTextureNames |= mentions("textureFileName");
    if (mentions("SearchPath")) addStrings(*text, source.notation, searched);
    if (mentions("SearchResolutionsOrder")) addStrings(*text, source.notation, resolutions);
  }
  for (const std::string& folder : inventory.folders) {
    if (endsInAny(folder, searched) && code.searchPaths.size() < kMostFolders)
      code.searchPaths.push_back(game.absoluteOf(folder));
    if (endsInAny(folder, resolutions)) code.resolutionFolders.push_back(game.absoluteOf(folder));
  }
  return code;
}

}  // namespace fx::textures
