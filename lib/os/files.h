#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <string_view>
#include <unordered_set>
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

/// The only way to files: on the disk for the tool, in memory for tests and for hosts without a disk. Since
/// every read and write of a run passes through one object, it can tell whether an output would replace an
/// input. Threads may share it.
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

  /// Creates the folders above `path`. A link at `path` is replaced, not followed. A file that is replaced
  /// passes on its permissions. A device or a pipe, such as /dev/stdout, is written directly.
  virtual Result<std::unique_ptr<FileWriter>> create(const std::string& path) = 0;

  /// Removes a file, or an empty folder.
  virtual Status remove(const std::string& path) = 0;

  Result<std::unique_ptr<FileReader>> open(const std::string& path);

  /// The whole of a regular file. One larger than `most` is refused unread.
  Result<std::string, ReadError> read(const std::string& path, std::size_t most = limits::kFileBytes);

  /// A whole file, through `create`.
  Status write(const std::string& path, std::string_view bytes);

  /// Whether `open` or `read` has had this file, by any path.
  bool wasRead(const std::string& path) const;

  bool exists(const std::string& path) const { return type(path) != FileType::Missing; }

  /// An absolute path as the user would type it in the working folder.
  std::string shown(std::string_view absolute) const;

 private:
  virtual Result<std::uint64_t> sizeOf(const std::string& path) const = 0;
  virtual Result<std::unique_ptr<FileReader>> readerOf(const std::string& path) const = 0;

  mutable std::mutex mutex_;
  /// As they were named. Resolving links costs system calls, so it waits until someone asks.
  std::unordered_set<std::string> read_;
};

}  // namespace fx::os
