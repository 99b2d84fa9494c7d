#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "base/limits.h"
#include "base/result.h"

/// The interface to files. os/disk_files.h and os/memory_files.h implement it.
namespace fx::os {

enum class FileType : std::uint8_t { Missing, File, Folder, Other };

struct FolderEntry {
  std::string name;
  /// What a link points to.
  FileType type = FileType::Missing;
  bool isLink = false;
};

struct ReadError {
  std::string message;
  bool tooLarge = false;
};

/// A regular file, read piece by piece.
class FileReader {
 public:
  virtual ~FileReader() = default;

  /// Fills `buffer` as far as the file goes, and returns the count: 0 at the end.
  virtual Result<std::size_t> read(std::span<char> buffer) = 0;
};

/// A file that appears whole or not at all. Dropped without `commit`, it leaves nothing.
class FileWriter {
 public:
  virtual ~FileWriter() = default;

  /// A failure is reported by `commit`.
  virtual void write(std::string_view bytes) = 0;

  /// Whether a write has failed, so that further ones are in vain.
  virtual bool failed() const = 0;

  /// Call once.
  virtual Status commit() = 0;
};

/// What an output is. It replaces an existing file only if that is one of the same kind.
struct OutputKind {
  /// With its article: "a frame dump".
  std::string_view noun;
  /// Is given a file that is not empty, cut at `limits::kFileBytes`.
  bool (*recognises)(std::string_view bytes) = nullptr;
  /// Whether such a file may be replaced although the run has read it, as a saved state that it goes on from.
  bool evenIfRead = false;
};

/// For an output that replaces nothing.
inline constexpr OutputKind kNewFile{"empty", [](std::string_view) { return false; }};

/// The only way to files: on the disk for the tool, in memory for tests and for hosts without a disk. Threads
/// may share it.
///
/// Every read and write of a run passes through one object, so this is the guard against harming a user's
/// file. There are two ways to write. An output (`write`, `create`) replaces only an empty file or one of its
/// own kind, and never one that the run has read. `change` is for the options whose job it is to edit a file.
/// Neither replaces a file that is read-only or has hard links. Both write through a symbolic link, so a
/// caller that must stay inside a folder looks at `realPath`. A device or a pipe is written directly.
///
/// Relative paths start at `workingFolder`. The message of a failed read is the cause alone, because the
/// caller knows what the user calls the file. That of a failed write or removal names the file.
class Files {
 public:
  virtual ~Files() = default;

  /// Absolute, with links resolved.
  virtual std::string workingFolder() const = 0;

  /// Follows links. Devices and pipes are `Other`.
  virtual FileType type(const std::string& path) const = 0;

  /// Absolute and normal, with the links of its existing parts resolved.
  virtual std::string realPath(const std::string& path) const = 0;

  /// Sorted by the bytes of their names, so that every machine walks a folder in the same order.
  virtual Result<std::vector<FolderEntry>> list(const std::string& folder) const = 0;

  Result<std::unique_ptr<FileReader>> open(const std::string& path);

  /// The whole of a regular file. One larger than `most` is refused unread.
  Result<std::string, ReadError> read(const std::string& path, std::size_t most = limits::kFileBytes);

  /// At most the first `most` bytes, for a look that does not make the file an input.
  Result<std::string> peek(const std::string& path, std::size_t most = limits::kFileBytes) const;

  /// Takes back one `open` or `read` of a file that has turned out to be no input.
  void dismiss(const std::string& path);

  /// Whether the run has read, changed or expected this file, by any path.
  bool isInput(const std::string& path) const;

  /// Makes a file an input ahead of its use, even if it does not exist. Fails if an output has claimed it.
  Status expect(const std::string& path);

  /// Announces the output that `option` names, so that a refusal can come before the work. If a claimed file
  /// becomes an input later, no output at all is written from then on.
  Status claim(const std::string& path, const OutputKind& kind, std::string_view option);

  /// Forgets the inputs and the claims.
  void startRun();

  /// Why a write would be refused, as the rest of a sentence: "is read-only". Empty if it would not be.
  std::string obstacleToOutput(const std::string& path, const OutputKind& kind) const;
  std::string obstacleToChange(const std::string& path) const;

  /// An output. Makes the folders above `path`. A file that is replaced passes on its permissions.
  Result<std::unique_ptr<FileWriter>> create(const std::string& path, const OutputKind& kind = kNewFile);

  /// A whole output, through `create`.
  Status write(const std::string& path, std::string_view bytes, const OutputKind& kind = kNewFile);

  /// Writes a file whatever it holds: for --fix, --in-place, --accept and --update alone.
  Status change(const std::string& path, std::string_view bytes);

  /// Removes a file that is not read-only, a link, or an empty folder.
  Status remove(const std::string& path);

  /// Calls `work` while no other process does so for `path`, so that reading, editing and writing the file
  /// is one step. Waits for its turn, and leaves nothing behind.
  virtual Status inTurn(const std::string& path, const std::function<Status()>& work) = 0;

  bool exists(const std::string& path) const { return type(path) != FileType::Missing; }

  /// Whether paths start at a drive or a share.
  bool isOnWindows() const;

  /// An absolute path as the user would type it in the working folder.
  std::string shown(std::string_view absolute) const;

  /// For a message: a path as `shown` gives it if it is inside the working folder, and otherwise as it is.
  std::string named(const std::string& path) const;

 protected:
  /// What stands at a path, as far as it matters to a write.
  enum class Protection : std::uint8_t { None, Stream, ReadOnly, HardLinked, BrokenLink };

 private:
  struct Claim {
    std::string path;
    std::string real;
    const OutputKind* kind = nullptr;
    std::string option;
  };

  virtual Result<std::uint64_t> sizeOf(const std::string& path) const = 0;
  virtual Result<std::unique_ptr<FileReader>> readerOf(const std::string& path) const = 0;
  virtual Protection protectionOf(const std::string& path) const = 0;
  virtual Result<std::unique_ptr<FileWriter>> writerOf(const std::string& path) = 0;
  virtual Status unlink(const std::string& path) = 0;

  void countRead(const std::string& path, int times);
  Status checkClaim(const Claim& claim) const;
  Status checkClaims() const;

  /// Made before the work, and so before any other thread starts.
  std::vector<Claim> claims_;
  mutable std::mutex mutex_;
  /// How often each file was read. Resolving links costs system calls, so the paths wait as they were named
  /// until someone asks.
  mutable std::unordered_map<std::string, int> readsAsNamed_;
  mutable std::unordered_map<std::string, int> readsByRealPath_;
};

}  // namespace fx::os
