#pragma once

#include <fxgate/effect.h>

#include <array>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/finding.h"
#include "base/source.h"
#include "runtime/call_result.h"
#include "sim/player.h"

struct fxgate::Definition::State {
  /// What messages call its file.
  std::string name;
  fx::sim::Definition effect;
  /// For local space, and for world space.
  std::array<std::shared_ptr<const fx::sim::SharedPlans>, 2> plans;
  /// `info` points into these two, and they into `effect`.
  std::vector<const char*> emitters;
  std::vector<fxgate_texture> textures;
  fxgate::Info info{};
};

/// The C API's name for one.
struct fxgate_definition : fxgate::Definition {};

/// From the bytes that a host hands over to something that a player can play.
namespace fx::runtime {

/// Reads a JSON effect file. As in a replay, an error that leaves the simulation defined is no failure.
CallResult<sim::Definition> readDefinition(const std::string& name, std::string_view bytes);

/// For a host to hold, whatever format `effect` came from.
fxgate::Definition hostDefinition(std::string name, sim::Definition effect);

/// A host's bytes as text. Of a file past the limit on size it keeps enough for a parser to refuse it.
SourceText sourceOf(const std::string& name, std::string_view bytes);

/// As `find_texture` first sees it. It points into both arguments.
fxgate_texture textureOf(const Look& look, const char* effect);

/// Those that the host has resolved are compared by handle, so that parts of one atlas are one texture. Files
/// of one name are one only in one folder.
bool isSameTexture(const fxgate_texture& a, const fxgate_texture& b);

/// The errors among `findings`, one a line, as the command line prints them.
std::string errorLines(const Findings& findings);

}  // namespace fx::runtime
