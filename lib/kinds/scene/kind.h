#pragma once

#include <functional>
#include <memory>

#include "gate/kind.h"
#include "kinds/scene/loading.h"

/// Scenes as the commands see them.
namespace fx::scene {

struct KindOptions {
  PlayChoices play;
  /// How many seeds `validate` plays.
  std::uint32_t sweptSeeds = 1;
  /// If set, takes the text of the state in which a run has ended, once its hashes are computed.
  std::function<void(const std::string& text)> saveState;
};

/// Scenes. Their hashes are "logic" and, unless that is turned off, "presentation".
std::unique_ptr<gate::Kind> makeKind(KindOptions options);

}  // namespace fx::scene
