#include "project/game.h"

#include <fmt/core.h>
#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "base/number.h"
#include "base/text.h"
#include "effect/json/parser.h"
#include "os/paths.h"
#include "os/revision_files.h"
#include "project/glob.h"
#include "project/spelling.h"

namespace fx::project {
namespace {

/// A folder that may be a project's root.
class Candidate {
 public:
  Candidate(const os::Files& files, const std::string& root)
      : files_(files), root_(root), today_(os::RevisionFiles::unmirrored(root)) {}

  bool has(std::string_view name) const { return existsAsSpelt(files_, today_, name); }
  bool hasAny(std::initializer_list<std::string_view> names) const {
    return std::ranges::any_of(names, [&](std::string_view name) { return has(name); });
  }

  /// Empty if the file is not there.
  SourceText text(std::string_view name) const {
    constexpr std::size_t kMostBytes = std::size_t{1} << 20;
    auto bytes = has(name) ? files_.peek(paths::join(today_, name), kMostBytes) : std::string();
    return decodeSource(std::string(name), bytes ? *std::move(bytes) : std::string());
  }

  /// As far as it parses: a merge conflict further down must not change the engine.
  Value json(std::string_view name) const {
    const SourceText source = text(name);
    Findings ignored;
    Reporter reporter(source, ignored);
    return json::parse(reporter).root;
  }

  Game game(Engine engine, EngineVersion version, std::initializer_list<std::string_view> resources) const {
    Game made{.engine = engine, .version = std::move(version), .root = root_};
    for (const std::string_view folder : resources) {
      if (has(folder)) made.resourceFolders.push_back(paths::join(root_, folder));
    }
    return made;
  }

 private:
  const os::Files& files_;
  const std::string& root_;
  std::string today_;
};

std::string_view textUnder(const Value* object, std::string_view key) {
  const Value* member = object != nullptr ? object->find(key) : nullptr;
  return member != nullptr ? std::string_view(member->text) : std::string_view();
}

/// Whether a name in the text starts with one of the words.
bool mentions(const SourceText& source, std::initializer_list<std::string_view> words) {
  const std::string& text = source.text;
  return std::ranges::any_of(words, [&](std::string_view word) {
    std::size_t at = text.find(word);
    while (at != std::string::npos && at > 0 && text[at - 1] >= '_' && text[at - 1] <= 'z')
      at = text.find(word, at + 1);
    return at != std::string::npos;
  });
}

std::optional<Game> creatorIn(const Candidate& folder) {
  if (!folder.has("assets")) return std::nullopt;
  const auto of = [&](std::string_view stated, std::uint32_t major) {
    const EngineVersion version = versionIn(stated);
    return folder.game(Engine::Creator, !version.empty() ? version : EngineVersion{major}, {"assets"});
  };
  const Value package = folder.json("package.json");
  if (const Value* creator = package.find("creator"); !textUnder(creator, "version").empty())
    return of(textUnder(creator, "version"), 3);
  // Any npm package has a version. The first Creators of the third line added a uuid.
  if (package.find("uuid") != nullptr)
    return of(textUnder(&package, "version").starts_with("3.") ? textUnder(&package, "version") : "", 3);
  const Value project = folder.json("project.json");
  if (textUnder(&project, "engine").starts_with("cocos")) return of(textUnder(&project, "version"), 2);
  return std::nullopt;
}

std::optional<Game> axmolIn(const Candidate& folder) {
  for (const std::string_view name : {".axproj.json", ".ax-project.json"}) {
    if (!folder.has(name)) continue;
    const Value project = folder.json(name);
    return folder.game(Engine::Axmol, versionIn(textUnder(&project, "engine_version")),
                       {"Content", "Resources"});
  }
  if (!folder.has(".axproj") && !(folder.has("Content") && folder.has("Source/AppDelegate.cpp")))
    return std::nullopt;
  const std::string properties = folder.text(".axproj").text;
  const std::size_t stated = std::min(properties.find("engine_version"), properties.size());
  return folder.game(Engine::Axmol, versionIn(split(properties.substr(stated), '\n').front()),
                     {"Content", "Content/res"});
}

/// The engine's own word beats the project's, which stays as it was when the engine is upgraded.
EngineVersion cocos2dxVersionIn(const Candidate& folder) {
  constexpr std::string_view kMacro = "#define COCOS2D_VERSION 0x00";
  for (const std::string_view engine :
       {"cocos2d", "cocos2d-x", "frameworks/cocos2d-x", "libs", ".", "..", "../.."}) {
    for (const std::string_view header : {"cocos/cocos2d.h", "cocos2dx/include/cocos2d.h"}) {
      const std::string text = folder.text(paths::join(engine, header)).text;
      const std::size_t at = text.find(kMacro);
      if (at == std::string::npos) continue;
      // 0x00031702 is 3.17.2.
      const auto digits =
          static_cast<std::uint32_t>(parseInteger(text.substr(at + kMacro.size(), 6)).value_or(0));
      if (digits != 0) return {digits / 10'000, digits / 100 % 100, digits % 100};
    }
  }
  const Value project = folder.json(".cocos-project.json");
  if (EngineVersion stated = versionIn(textUnder(&project, "engine_version")); !stated.empty()) return stated;
  for (const std::string_view name : {"Classes/AppDelegate.cpp", "sources/AppDelegate.cpp"}) {
    const SourceText start = folder.text(name);
    if (mentions(start, {"sharedDirector"}) && !mentions(start, {"Director::getInstance"})) return {2};
  }
  return {};
}

std::optional<Game> cocos2dxIn(const Candidate& folder) {
  const auto isScripted = [&] {
    return folder.hasAny({"src/main.lua", "scripts/main.lua"})
               ? !mentions(folder.text("src/main.lua"), {"love."})
               : folder.json("project.json").find("project_type") != nullptr;
  };
  const auto isCompiled = [&] {
    return folder.hasAny({"Classes", "cocos2d/cocos", "proj.android", "proj.win32", "proj.ios_mac"}) &&
           !folder.has("Classes/AppDelegate.m");
  };
  if (!folder.hasAny({".cocos-project.json", "frameworks/runtime-src", "frameworks/cocos2d-x"}) &&
      !(folder.has("res") && isScripted()) && !(folder.has("Resources") && isCompiled()))
    return std::nullopt;
  Game game = folder.game(Engine::Cocos2dx, cocos2dxVersionIn(folder), {"Resources", "res"});
  // A scripted game is packed with its root, and names "res/fire.plist" or adds that folder.
  if (folder.has("res") || game.resourceFolders.empty()) game.resourceFolders.push_back(game.root);
  return game;
}

std::optional<Game> solar2dIn(const Candidate& folder) {
  if (!folder.has("main.lua")) return std::nullopt;
  // LÖVE and the Lua games of Cocos2d-x start with a main.lua too.
  const bool ofOthers =
      folder.has("conf.lua") ||
      mentions(folder.text("main.lua"), {"love.", "cc.", "CCFileUtils", "__G__TRACKBACK__"});
  if (ofOthers && !folder.has("build.settings")) return std::nullopt;
  return folder.game(Engine::Solar2D, {}, {"."});
}

/// The first version of an engine that each target stands for. The last row that fits counts.
struct TargetSince {
  Engine engine;
  std::array<std::uint32_t, 3> since;
  Target target;
};
constexpr auto kTargetsSince = std::to_array<TargetSince>({
    {Engine::Cocos2dx, {0, 0, 0}, Target::Cocos2dx2},
    {Engine::Cocos2dx, {3, 0, 0}, Target::Cocos2dx3},
    {Engine::Cocos2dx, {4, 0, 0}, Target::Cocos2dx4},
    {Engine::Axmol, {0, 0, 0}, Target::Axmol},
    {Engine::Creator, {0, 0, 0}, Target::Creator2Old},
    {Engine::Creator, {2, 4, 4}, Target::Creator2},
    {Engine::Creator, {3, 0, 0}, Target::Creator3Old},
    {Engine::Creator, {3, 8, 4}, Target::Creator3},
});

/// A project that does not state its version in full is an early one, since the later tools write it.
Target targetOf(const Game& game) {
  EngineVersion version = game.version.empty() ? EngineVersion{3} : game.version;
  version.resize(3);
  Target target = ReadOptions().target;
  for (const TargetSince& row : kTargetsSince) {
    if (row.engine == game.engine && !std::ranges::lexicographical_compare(version, row.since))
      target = row.target;
  }
  return target;
}

/// Folders of a game, from its root, that hold copies of its files or other people's.
constexpr auto kCreatorCaches =
    std::to_array<std::string_view>({"library", "temp", "local", "build", "native"});
constexpr auto kBuildOutput = std::to_array<std::string_view>({"/build",
                                                               "/build_*",
                                                               "/build-*",
                                                               "/*-build",
                                                               "/cmake-build-*",
                                                               "/bin",
                                                               "/publish",
                                                               "/simulator",
                                                               "/runtime",
                                                               "**/proj.*/**/assets",
                                                               "**/proj.*/**/build",
                                                               "**/proj.*/**/bin",
                                                               "**/*Debug.win32",
                                                               "**/*Release.win32",
                                                               "**/*.app",
                                                               "**/proj.*/**/Debug",
                                                               "**/proj.*/**/Release",
                                                               "**/build/intermediates",
                                                               "/out/build",
                                                               "/dist"});
/// What an engine's own tree has beside the games that Cocos2d-x 2 keeps in it.
constexpr auto kEngineSamples = std::to_array<std::string_view>(
    {"samples", "tests", "template", "templates", "tools", "cocos", "cocos2dx", "core", "extensions",
     "external", "scripting", "CocosDenshion"});

bool isEngineTree(const Candidate& folder) {
  return folder.hasAny({"cocos/cocos2d.h", "cocos2dx/include/cocos2d.h", "core/axmol.h", "axmol/axmol.h"});
}

}  // namespace

EngineVersion versionIn(std::string_view text) {
  const auto isDigit = [](char c) { return c >= '0' && c <= '9'; };
  std::size_t start = 1;
  while (start + 1 < text.size() &&
         !(isDigit(text[start - 1]) && text[start] == '.' && isDigit(text[start + 1])))
    ++start;
  if (start + 1 >= text.size()) return {};
  while (start > 0 && isDigit(text[start - 1])) --start;
  const std::string_view dotted = text.substr(start, text.find_first_not_of("0123456789.", start) - start);
  EngineVersion version;
  for (const std::string_view part : split(dotted, '.')) {
    if (version.size() < 3 && !part.empty() && part.size() < 6)
      version.push_back(static_cast<std::uint32_t>(parseInteger(part).value_or(0)));
  }
  return version;
}

EngineVersion creatorVersion(std::string_view text) {
  EngineVersion version;
  for (const std::string_view part : split(text, '.')) {
    const std::int64_t number = parseInteger(part).value_or(-1);
    if (number < 0 || number > 999) return {};
    version.push_back(static_cast<std::uint32_t>(number));
  }
  return version.size() <= 3 && (version[0] == 2 || version[0] == 3) ? version : EngineVersion();
}

std::string Game::name() const {
  return fmt::format("{}{}{}", kEngineNames.of(engine), version.empty() ? "" : " ", fmt::join(version, "."));
}

std::string Game::absoluteOf(std::string_view within) const {
  return std::string(root).append(within.substr(root.ends_with('/') && !within.empty() ? 1 : 0));
}

std::string Game::withinOf(std::string_view absolute) const {
  return absolute == root ? "" : std::string(absolute.substr(root.size() - (root.ends_with('/') ? 1 : 0)));
}

std::optional<Target> sharedTarget(std::span<const std::shared_ptr<const Game>> games) {
  const auto agrees = [&](const auto& game) { return game->target == games.front()->target; };
  return !games.empty() && std::ranges::all_of(games, agrees) ? std::optional(games.front()->target)
                                                              : std::nullopt;
}

std::shared_ptr<const Game> Games::around(const std::string& folder) const {
  return *byFolder_.get(folder, [&]() -> std::shared_ptr<const Game> {
    const std::string above = paths::parent(folder);
    const Candidate candidate(files_, folder);
    // A submodule's .git is a file.
    const bool isTop = above == folder || candidate.has(".git/HEAD");
    std::shared_ptr<const Game> outer = isTop ? nullptr : around(above);
    // The other engines' signs also occur within a game: its native part, or its own main.lua.
    for (const auto recognise : {creatorIn, axmolIn, cocos2dxIn, solar2dIn}) {
      if (std::optional<Game> game = recognise(candidate)) {
        game->target = targetOf(*game);
        return std::make_shared<const Game>(*std::move(game));
      }
      if (outer) break;
    }
    return outer;
  });
}

FolderRole Games::roleOf(const std::string& folder) const {
  const std::string above = paths::parent(folder);
  const std::string_view name = paths::fileName(folder);
  // The pipelines keep fxgate's own source in the repository, and its tests are full of broken effects.
  if (name == "fxgate" && Candidate(files_, folder).has("include/fxgate")) return FolderRole::NotTheGames;
  if (std::ranges::count(kEngineSamples, name) > 0 && isEngineTree({files_, above}))
    return FolderRole::NotTheGames;
  const std::shared_ptr<const Game> game = around(above);
  if (!game) return name == "node_modules" ? FolderRole::Aside : FolderRole::Source;
  if (around(folder) != game) return FolderRole::Source;
  if (game->engine == Engine::Creator) {
    if (above != game->root || name == "assets") return FolderRole::Source;
    return name == "node_modules" || std::ranges::count(kCreatorCaches, name) > 0 ? FolderRole::NotTheGames
                                                                                  : FolderRole::Aside;
  }
  const std::string way = paths::relativeTo(folder, game->root);
  const auto isOutput = [&](std::string_view pattern) { return matchesGlob(pattern, way); };
  if (name == "node_modules" || std::ranges::any_of(kBuildOutput, isOutput)) return FolderRole::NotTheGames;
  const Candidate candidate(files_, folder);
  const bool isForeign = candidate.hasAny({"CMakeCache.txt", "include/cocos2d.h"}) ||
                         (name != "libs" && isEngineTree(candidate)) || way == "frameworks/cocos2d-html5";
  return isForeign ? FolderRole::NotTheGames : FolderRole::Source;
}

}  // namespace fx::project
