#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "effect/target.h"
#include "os/files.h"
#include "os/once_cache.h"

/// Recognises a game's project by the files that its engine's tools leave. docs/reference/projects.md has the
/// signs.
namespace fx::project {

enum class Engine : std::uint8_t { Cocos2dx, Axmol, Creator, Solar2D };
inline constexpr Names<Engine, 4> kEngineNames{{"Cocos2d-x", "Axmol", "Cocos Creator", "Solar2D"}};

/// Such as {3, 8, 5}. As long as the project states it, so it may be {2} or empty.
using EngineVersion = std::vector<std::uint32_t>;

/// The first numbers with dots in `text`: {3, 17, 2} for "cocos2d-x-3.17.2". Empty if it has none.
EngineVersion versionIn(std::string_view text);

/// The same for a Creator that the user names: "2", "3.6" or "3.8.5". Empty for any other text.
EngineVersion creatorVersion(std::string_view text);

/// One game's project. A repository may hold several. Paths are absolute.
struct Game {
  Engine engine = Engine::Cocos2dx;
  EngineVersion version;
  Target target = ReadOptions().target;
  std::string root;
  /// Where the engine starts to look for a file that the game names, before code adds search paths.
  std::vector<std::string> resourceFolders;

  /// "Cocos Creator 3.8.5".
  std::string name() const;

  /// From a path within the game, which is "/res/a.plist" or empty, to an absolute one, and back. A root
  /// such as "X:/" ends in a slash of its own.
  std::string absoluteOf(std::string_view within) const;
  std::string withinOf(std::string_view absolute) const;
};

/// The target of all of them. Empty if they differ, or there is none.
std::optional<Target> sharedTarget(std::span<const std::shared_ptr<const Game>> games);

/// What a folder is to the game around it.
enum class FolderRole : std::uint8_t {
  /// It may hold the game's effects, code or data. So may any folder outside a game.
  Source,
  /// The engine loads nothing from it: in a Creator project, all but `assets`.
  Aside,
  /// A cache, build output, or the engine itself with its samples.
  NotTheGames,
};

/// Looks at each folder once, and at today's files even for a git revision, as the settings are today's too.
/// Threads may share it.
class Games {
 public:
  explicit Games(const os::Files& files) : files_(files) {}

  /// The game that an absolute folder belongs to, or null. The search ends at the top of a repository.
  std::shared_ptr<const Game> around(const std::string& folder) const;

  /// For a walk that is about to enter an absolute folder from its parent.
  FolderRole roleOf(const std::string& folder) const;

 private:
  const os::Files& files_;
  mutable OnceCache<std::shared_ptr<const Game>> byFolder_;
};

}  // namespace fx::project
