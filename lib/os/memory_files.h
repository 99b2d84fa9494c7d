#pragma once

#include <map>

#include "os/files.h"

/// The implementation of `Files` for tests, and for hosts without a disk.
namespace fx::os {

/// Files that exist only in this object. There are no links or permissions, and a folder exists while a file
/// lies below it.
class MemoryFiles final : public Files {
 public:
  /// `Ignored` is as on Windows and macOS, for the letters A to Z: a name keeps its first spelling.
  enum class Case : std::uint8_t { Counts, Ignored };

  /// `workingFolder` is absolute, and exists even while it is empty.
  explicit MemoryFiles(std::string workingFolder, Case letterCase = Case::Counts)
      : workingFolder_(std::move(workingFolder)), case_(letterCase) {}

  std::string workingFolder() const override;
  FileType type(const std::string& path) const override;
  std::string realPath(const std::string& path) const override;
  Result<std::vector<FolderEntry>> list(const std::string& folder) const override;
  Status inTurn(const std::string& path, const std::function<Status()>& work) override;

 private:
  Result<std::uint64_t> sizeOf(const std::string& path) const override;
  Result<std::unique_ptr<FileReader>> readerOf(const std::string& path) const override;
  Protection protectionOf(const std::string& /*path*/) const override { return Protection::None; }
  Result<std::unique_ptr<FileWriter>> writerOf(const std::string& path) override;
  Status unlink(const std::string& path) override;

  class Writer;

  /// Null if there is no such file. A reader keeps the bytes that it began with.
  std::shared_ptr<const std::string> bytesOf(const std::string& path) const;

  std::string workingFolder_;
  Case case_;
  std::mutex turn_;
  mutable std::mutex contentMutex_;
  std::map<std::string, std::shared_ptr<const std::string>> content_;
};

}  // namespace fx::os
