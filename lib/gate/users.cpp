#include "gate/users.h"

#include <algorithm>
#include <iterator>

#include "formats/any_format.h"
#include "os/paths.h"

namespace fx::gate {

bool isEffectFile(const Asset& asset) {
  const std::string ending = paths::extension(asset.file.path);
  // Of a file that cannot be read, nothing shows that it is an effect.
  return (ending == ".plist" || ending == ".pex" || ending == ".json" || ending == ".xml") &&
         asset.part.empty() && !asset.isUnreadable() && !asset.parsed->contentLost &&
         formats::isEffect(*asset.parsed);
}

Users findUsers(const Workspace& workspace, std::span<const std::shared_ptr<const project::Game>> games,
                std::span<const project::InputFile> effects) {
  Users users;
  for (const auto& game : games) {
    std::vector<std::string> own;
    for (const project::InputFile& file : effects) {
      if (file.game == game) own.push_back(file.absolute);
    }
    usage::GameUsage found = usage::scanGame(workspace.files(), workspace.settings(), workspace.games(),
                                             workspace.assetIndex(), *game, own);
    for (std::size_t i = 0; i < own.size(); ++i) users.effects.emplace(own[i], std::move(found.effects[i]));
    std::ranges::move(found.loaders, std::back_inserter(users.loaders));
  }
  return users;
}

}  // namespace fx::gate
