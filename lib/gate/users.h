#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "gate/driver.h"
#include "usage/usage.h"

/// Asks the games of a run who uses their effects.
namespace fx::gate {

/// Whether it is an effect that a game loads as a file of its own: no component, dump, scene or shader.
bool isEffectFile(const Asset& asset);

struct Users {
  /// By absolute path. An effect outside the games that were scanned is not among them.
  std::map<std::string, usage::EffectUsage> effects;
  std::vector<usage::Loader> loaders;
};

/// Scans each of `games` once.
Users findUsers(const Workspace& workspace, std::span<const std::shared_ptr<const project::Game>> games,
                std::span<const project::InputFile> effects);

}  // namespace fx::gate
