#pragma once

#include <functional>
#include <optional>
#include <span>

#include "base/fingerprint.h"
#include "gate/kind.h"
#include "gate/overrides.h"
#include "os/parallel.h"

/// How commands go through a library: which files, on how many threads, and in what order.
namespace fx::gate {

/// The part of a library that one job of a CI matrix checks. A file's part depends on its path alone, so the
/// jobs agree without knowing of each other.
struct Shard {
  std::uint64_t index = 0;
  std::uint64_t count = 1;

  bool holds(std::string_view inProject) const { return fingerprint(inProject) % count == index; }
};

/// What a command was pointed at.
struct Selection {
  project::Discovery found;
  Shard shard;

  /// Those of `found` that are this job's.
  std::vector<project::InputFile> files() const {
    std::vector<project::InputFile> own = found.files;
    std::erase_if(own, [&](const project::InputFile& file) { return !shard.holds(file.inProject); });
    return own;
  }
};

/// Told the share of the work that is done, from 0 to 1, by one thread at a time. May be empty.
using Progress = std::function<void(double share)>;

inline void tell(const Progress& progress, std::size_t done, std::size_t all) {
  if (progress) progress(static_cast<double>(done) / static_cast<double>(all));
}

/// Names the files that were skipped though `Loaded::doubtful`.
void logDoubtful(const Workspace& workspace, std::span<const std::string> paths);

/// The loop of every command. Loads `files` on the settings' threads and calls `work(file, assets)` there. It
/// returns a vector, whose elements go to `consume` one at a time and in the order of the files, so that
/// output is the same for any number of threads. Returns how many files gave none: those that were skipped.
///
/// A file's assets last only as long as its work, unless a result keeps them, so memory does not grow with
/// the library. If it runs out all the same, `work` is called again, in the end with `Workspace::starved`.
template <typename Work, typename Consume>
std::size_t forEachFile(const Workspace& workspace, std::span<const project::InputFile> files,
                        const Work& work, const Consume& consume, const Progress& progress = {}) {
  std::size_t skipped = 0;
  std::vector<std::string> doubtful;
  os::mapInOrder(
      files.size(), workspace.settings().jobs,
      [&](std::size_t i) {
        Loaded loaded = loadOverridden(workspace, files[i]);
        return std::pair(work(files[i], std::move(loaded.assets)), loaded.doubtful);
      },
      [&](std::size_t i, auto done) {
        skipped += done.first.empty() ? 1 : 0;
        if (done.second) doubtful.push_back(files[i].path);
        for (auto& result : done.first) consume(std::move(result));
        tell(progress, i + 1, files.size());
      },
      [&](std::size_t i) { return std::pair(work(files[i], workspace.starved(files[i])), false); });
  logDoubtful(workspace, doubtful);
  return skipped;
}

/// The same for work on one asset at a time: `work(asset)` returns an optional, which is empty to skip it.
/// Baselines are skipped.
template <typename Work, typename Consume>
std::size_t forEachAsset(const Workspace& workspace, std::span<const project::InputFile> files,
                         const Work& work, const Consume& consume, const Progress& progress = {}) {
  const auto workOnEach = [&](const project::InputFile& /*file*/, const std::vector<Asset>& assets) {
    std::vector<typename std::invoke_result_t<Work, const Asset&>::value_type> results;
    for (const Asset& asset : assets) {
      if (asset.isBaseline) continue;
      if (auto result = work(asset)) results.push_back(*std::move(result));
    }
    return results;
  };
  return forEachFile(workspace, files, workOnEach, consume, progress);
}

}  // namespace fx::gate
