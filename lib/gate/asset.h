#pragma once

#include <memory>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "base/word_search.h"
#include "effect/effect_file.h"
#include "os/files.h"
#include "os/once_cache.h"
#include "project/asset_index.h"
#include "project/discovery.h"
#include "project/settings.h"
#include "textures/library.h"

/// From files to assets. Every command loads its inputs here, so all agree on what is ours and what is
/// broken.
namespace fx::gate {

class Kind;
class Workspace;
struct Whole;

/// One thing that commands work on: an effect, a scene, a shader, or one of several in a file. It is parsed
/// but not yet read for any engine, since a baseline may name another one than the run. Copies are cheap.
struct Asset {
  /// Where it was loaded, which must outlive it. That also keeps `kind` alive.
  const Workspace* workspace = nullptr;
  project::InputFile file;
  /// Its name within the file. Empty if it is the whole file.
  std::string part;
  const Kind* kind = nullptr;
  std::shared_ptr<const ParsedFile> parsed;
  /// Whether it is what was recorded of an asset of this kind. Only `diff-frames` takes those as inputs.
  bool isBaseline = false;
  /// Set if it stands for the parts of its file together.
  std::shared_ptr<const Whole> whole;

  const SourceText& source() const { return parsed->wholeSource(); }

  /// Whether nothing of it can be seen. It then has the first kind that takes such files, whatever it was,
  /// and `parsed` says why.
  bool isUnreadable() const { return parsed->syntax == Syntax::Unreadable; }

  /// What reports call it: "fx/hit.plist", or "level.prefab#Torch/Sparks".
  std::string name() const { return withPart(file.path, part); }

  /// The same from the project's root. Baselines and accepted findings go by it.
  std::string id() const { return withPart(file.inProject, part); }

  /// The run's, with its game's engine as the usual target.
  const project::Settings& settings() const;

  /// Makes the findings about its file findings about this part of it. Drivers call it on all that a kind
  /// reports.
  void claim(Findings& findings) const;

  static std::string withPart(const std::string& path, const std::string& part) {
    return part.empty() ? path : path + '#' + part;
  }
};

/// All that plays when a game shows a container, such as a prefab. Only `InputFile::asWhole` gives one, and
/// its asset is only for `Kind::assign`, `lint`, `cost`, `draw` and `preview`.
struct Whole {
  /// At least one, in the order of drawing. Those of the copies of other containers in it are among them.
  std::vector<Asset> parts;
  /// How many others are switched off, or wait to be started.
  std::size_t idle = 0;
  /// Whether this is how to show the file where nobody has chosen.
  bool isPreferred = false;
};

/// What a file turned out to hold.
struct Loaded {
  std::vector<Asset> assets;
  /// It gives none, but may once have: too little of it is left to tell, or it has a baseline. A game's own
  /// data can be in that state too, so it is no error, but the user is to be told.
  bool doubtful = false;
};

/// What the bytes of a container tell without parsing. Other containers ask, since they may hold copies of
/// it.
struct Outline {
  bool mayHoldAssets = false;
  /// The ids of the containers that it holds copies of.
  std::set<std::string> references;
};

/// For a file whose work has run out of memory.
Finding outOfMemory(const std::string& path);
bool isOutOfMemory(const Finding& finding);

/// In the order in which they are asked to recognise a file, and in which reports count them.
using Kinds = std::vector<std::shared_ptr<const Kind>>;

/// Where a run's assets come from, and the settings that they are played under. A comparison has one for each
/// side, with the same kinds. Threads may share it.
class Workspace {
 public:
  /// Takes a line for the user that is no finding.
  using Log = void (*)(const std::string&);

  Workspace(os::Files& files, project::Settings settings, Kinds kinds, Log logger = nullptr);
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;

  os::Files& files() const { return files_; }
  const project::Settings& settings() const { return settings_; }
  /// The same with the engine of the file's game as the usual target.
  const project::Settings& settingsFor(const project::InputFile& file) const {
    return file.game ? byTarget_[static_cast<std::size_t>(file.game->target)] : settings_;
  }
  /// The target of a run on these games, where no baseline has its own. The default if they differ.
  Target targetFor(std::span<const std::shared_ptr<const project::Game>> games) const {
    const std::optional<Target> shared = project::sharedTarget(games);
    return (shared ? byTarget_[static_cast<std::size_t>(*shared)] : settings_).target();
  }
  const project::Games& games() const { return games_; }
  const project::AssetIndex& assetIndex() const { return assetIndex_; }
  const Kinds& kinds() const { return kinds_; }
  textures::TextureLibrary& textures() const { return textures_; }
  /// By absolute path.
  OnceCache<Outline>& outlines() const { return outlines_; }

  void log(const std::string& line) const {
    if (log_ != nullptr) log_(line);
  }

  /// Whether some kind has files that end as `path` does.
  bool hasInputExtension(std::string_view path) const;

  /// The kind that has the ending of `path` among its `containers`; else null.
  const Kind* unpackerOf(std::string_view path) const;

  /// Fails if a file lacks a part that was named, and says which it has.
  Status requireParts(const project::Discovery& found) const;

  /// One file, as if the user had named it.
  project::InputFile fileAt(const std::string& path) const {
    return project::inputFile(files_, settings_, games_, path);
  }

  /// The files at and below `paths` that some kind may recognise.
  Result<project::Discovery> discover(std::span<const std::string> paths) const {
    return discover(paths, settings_);
  }

  /// The same with other folders and patterns than its own.
  Result<project::Discovery> discover(std::span<const std::string> paths,
                                      const project::Settings& settings) const;

  /// The assets in a file: none if it is not ours, such as a sprite sheet. A file that is damaged or cannot
  /// be read still gives one if it may be ours, with the reason among its findings, because a gate must not
  /// pass on what it could not see.
  std::vector<Asset> load(const project::InputFile& file) const { return examine(file).assets; }

  /// The same. Damage can leave nothing that shows what a file was. It is then known as ours by its baseline,
  /// or by the caller's word that it is `expected` to be.
  Loaded examine(const project::InputFile& file, bool expected = false) const;

  /// What stands for a file whose work has run out of memory: one asset that says so to every command.
  std::vector<Asset> starved(const project::InputFile& file) const;

  /// The same for bytes that stand in for the file.
  std::vector<Asset> load(const project::InputFile& file, std::string bytes) const;

  /// The `inProject` of the file that an `Asset::id` belongs to. Names may hold a `#` too, so the files
  /// decide. An id whose file is gone is returned as it is.
  std::string fileOf(const std::string& id) const;

 private:
  /// `parsed` is set if there are no assets.
  struct Reading {
    std::vector<Asset> assets;
    std::shared_ptr<ParsedFile> parsed;
  };

  bool isForeign(const project::InputFile& file, std::string_view bytes) const;
  Reading read(const project::InputFile& file, bool expected) const;
  Reading readBytes(const project::InputFile& file, std::string bytes) const;
  Reading unpack(const Kind& kind, const project::InputFile& file, std::string bytes) const;
  Reading readDocument(const project::InputFile& file, std::string bytes) const;
  Reading readHead(const project::InputFile& file, const std::string& tooLarge) const;
  ParsedFile parse(const project::InputFile& file, std::string bytes) const;
  std::vector<Asset> recognise(const project::InputFile& file,
                               std::shared_ptr<const ParsedFile> parsed) const;
  std::vector<Asset> refuse(const project::InputFile& file, Findings findings) const;
  Findings damageOf(const project::InputFile& file, const std::shared_ptr<ParsedFile>& parsed) const;
  bool isPlainText(const std::string& path) const;

  os::Files& files_;
  project::Settings settings_;
  std::vector<project::Settings> byTarget_;
  project::Games games_;
  project::AssetIndex assetIndex_;
  Kinds kinds_;
  WordSearch signs_;
  /// The endings of the kinds that have no signs.
  std::vector<std::string_view> alwaysParsed_{project::kBaselineExtension};
  Log log_;
  mutable textures::TextureLibrary textures_;
  mutable OnceCache<Outline> outlines_;
};

inline const project::Settings& Asset::settings() const {
  return workspace->settingsFor(file);
}

}  // namespace fx::gate
