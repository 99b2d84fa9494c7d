#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/source.h"

/// What one file of a game says about effects, before anything is known of the other files. The readers in
/// this folder take any bytes, and report no fault: the files are not ours to judge.
namespace fx::usage {

/// In a name, these stand for the parts that the game computes.
inline constexpr char kAnyText = '\x01';
inline constexpr char kAnyNumber = '\x02';

/// A setting of the file that the game replaces after loading it.
struct Override {
  /// As the game spells it: "setDuration", or "duration" for a property.
  std::string name;
  /// Where it stands: in a `Mention` an offset, and in a `Use` a line.
  std::uint32_t place = 0;
  bool setsTexture = false;
};

struct Mention {
  enum class Role : std::uint8_t {
    /// A string that may reach a load by ways that were not followed.
    Name,
    /// The engine is given it as a particle file.
    Load,
    /// The same as far as can be told, so a file of another kind proves only that the guess was wrong.
    LikelyLoad,
    /// A load that happens only if the file is there.
    GuardedLoad,
    /// With the base `Anywhere`, a table that gives files other names.
    SearchPath,
  };
  /// Where the engine looks for a loaded name.
  enum class Base : std::uint8_t {
    SearchPaths,
    Anywhere,
    StudioSources,
    CreatorResources,
    CreatorBundle,
    CreatorId
  };

  Role role = Role::Name;
  std::string name;
  Span span;
  Base base = Base::SearchPaths;
  /// The constant that a `Name` defines, or that a load takes from another file: "kHit", "res.hit".
  std::string constant;
  /// The function whose parameter a load takes, with the argument's number: "playEffect/0". Or "Fx/this" for
  /// a class that inherits the engine's way to load.
  std::string parameter;
  /// What stands around that parameter in the name.
  std::string before;
  std::string after;
  /// The function may do something else with it.
  bool isConditional = false;
  std::vector<Override> overrides;

  bool loads() const { return role != Role::Name && role != Role::SearchPath; }
};

using Mentions = std::vector<Mention>;

/// Tokens and trees take many times the size of their text. A larger file is read as plain data.
inline constexpr std::size_t kMostParsedBytes = std::size_t{8} << 20;

}  // namespace fx::usage
