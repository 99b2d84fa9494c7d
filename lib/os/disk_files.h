#pragma once

#include <utility>

#include "os/files.h"

/// The implementation of `Files` that the tool runs on.
namespace fx::os {

/// The files of this machine.
class DiskFiles final : public Files {
 public:
  std::string workingFolder() const override;
  FileType type(const std::string& path) const override;
  std::string realPath(const std::string& path) const override;
  Result<std::vector<FolderEntry>> list(const std::string& folder) const override;
  Status inTurn(const std::string& path, const std::function<Status()>& work) override;

 private:
  Result<std::uint64_t> sizeOf(const std::string& path) const override;
  Result<std::unique_ptr<FileReader>> readerOf(const std::string& path) const override;
  Protection protectionOf(const std::string& path) const override;
  Result<std::unique_ptr<FileWriter>> writerOf(const std::string& path) override;
  Status unlink(const std::string& path) override;
};

/// A new folder in the system's place for them, which only this user can enter. It goes with this object.
class TemporaryFolder {
 public:
  static Result<TemporaryFolder> create();

  TemporaryFolder(TemporaryFolder&& other) noexcept : path_(std::exchange(other.path_, {})) {}
  TemporaryFolder& operator=(TemporaryFolder&&) = delete;
  ~TemporaryFolder();  // NOLINT(bugprone-exception-escape)

  /// Absolute, with links resolved.
  const std::string& path() const { return path_; }

 private:
  explicit TemporaryFolder(std::string path) : path_(std::move(path)) {}

  std::string path_;
};

}  // namespace fx::os
