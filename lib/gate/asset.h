#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "effect/effect_file.h"
#include "os/files.h"
#include "project/discovery.h"
#include "project/settings.h"
#include "textures/library.h"

/// From files to assets. Every command loads its inputs here, so all agree on what is ours and what is
/// broken.
namespace fx::gate {

class Kind;
class Workspace;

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

  const SourceText& source() const { return parsed->source; }

  /// What reports call it: "fx/hit.plist", or "level.prefab#Torch/Sparks".
  std::string name() const { return withPart(file.path, part); }

  /// The same from the project's root. Baselines and accepted findings go by it.
  std::string id() const { return withPart(file.inProject, part); }

  const project::Settings& settings() const;

  static std::string withPart(const std::string& path, const std::string& part) {
    return part.empty() ? path : path + '#' + part;
  }
};

/// In the order in which they are asked to recognise a file, and in which reports count them.
using Kinds = std::vector<std::shared_ptr<const Kind>>;

/// Where a run's assets come from, and the settings that they are played under. A comparison has one for each
/// side, with the same kinds. Threads may share it.
class Workspace {
 public:
  Workspace(os::Files& files, project::Settings settings, Kinds kinds)
      : files_(files),
        settings_(std::move(settings)),
        kinds_(std::move(kinds)),
        textures_(files, settings_) {}
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;

  os::Files& files() const { return files_; }
  const project::Settings& settings() const { return settings_; }
  const Kinds& kinds() const { return kinds_; }
  textures::TextureLibrary& textures() const { return textures_; }

  /// One file, as if the user had named it.
  project::InputFile fileAt(const std::string& path) const {
    return project::inputFile(files_, settings_, path);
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
  std::vector<Asset> load(const project::InputFile& file) const;

  /// The same for bytes that stand in for the file.
  std::vector<Asset> load(const project::InputFile& file, std::string bytes) const;

  /// The `inProject` of the file that an `Asset::id` belongs to. Names may hold a `#` too, so the files
  /// decide. An id whose file is gone is returned as it is.
  std::string fileOf(const std::string& id) const;

 private:
  ParsedFile parse(const project::InputFile& file, std::string bytes) const;
  std::vector<Asset> recognise(const project::InputFile& file,
                               std::shared_ptr<const ParsedFile> parsed) const;
  std::vector<Asset> refuse(const project::InputFile& file, const Rule& rule, std::string message) const;
  std::vector<Asset> loadHead(const project::InputFile& file, const std::string& tooLarge) const;
  bool isPlainText(const std::string& path) const;

  os::Files& files_;
  project::Settings settings_;
  Kinds kinds_;
  mutable textures::TextureLibrary textures_;
};

inline const project::Settings& Asset::settings() const {
  return workspace->settings();
}

}  // namespace fx::gate
