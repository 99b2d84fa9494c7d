#pragma once

#include <cstdint>
#include <cstdio>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "base/limits.h"
#include "base/result.h"

/// Reading files and folders. An error's message is the cause alone; the caller names the file.
namespace fx::os {

enum class FileType : std::uint8_t { Missing, File, Folder, Other };

/// Follows links. Devices and pipes are `Other`.
FileType fileType(const std::string& path);

/// Absolute, with links resolved.
std::string workingFolder();

/// Absolute and normal, with the links of its existing parts resolved.
std::string realPath(const std::string& path);

struct ReadError {
  std::string message;
  bool tooLarge = false;
};

/// The whole of a regular file. One larger than `most` is refused unread.
Result<std::string, ReadError> readFile(const std::string& path, std::size_t most = limits::kFileBytes);

/// A regular file, read piece by piece.
class InputStream {
 public:
  static Result<InputStream> open(const std::string& path);

  /// Fills `buffer` as far as the file goes, and returns the count: 0 at the end.
  Result<std::size_t> read(std::span<char> buffer);

 private:
  struct Close {
    void operator()(std::FILE* file) const { std::fclose(file); }
  };

  explicit InputStream(std::FILE* file) : file_(file) {}

  std::unique_ptr<std::FILE, Close> file_;
};

struct FolderEntry {
  std::string name;
  /// What a link points to.
  FileType type = FileType::Missing;
  bool isLink = false;
};

/// Sorted by the bytes of their names.
Result<std::vector<FolderEntry>> listFolder(const std::string& path);

}  // namespace fx::os
