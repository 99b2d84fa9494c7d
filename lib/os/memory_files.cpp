#include "os/memory_files.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "os/paths.h"

namespace fx::os {
namespace {

constexpr const char* kNoSuchFile = "No such file or directory";

class MemoryReader final : public FileReader {
 public:
  explicit MemoryReader(std::shared_ptr<const std::string> bytes) : bytes_(std::move(bytes)) {}

  Result<std::size_t> read(std::span<char> buffer) override {
    const std::size_t count = bytes_->copy(buffer.data(), buffer.size(), offset_);
    offset_ += count;
    return count;
  }

 private:
  std::shared_ptr<const std::string> bytes_;
  std::size_t offset_ = 0;
};

/// What the paths below an absolute folder start with.
std::string prefixOf(const std::string& folder) {
  return folder.ends_with('/') ? folder : folder + '/';
}

}  // namespace

class MemoryFiles::Writer final : public FileWriter {
 public:
  Writer(MemoryFiles& files, std::string path) : files_(files), path_(std::move(path)) {}

  void write(std::string_view bytes) override { bytes_ += bytes; }
  bool failed() const override { return false; }

  Status commit() override {
    const std::scoped_lock lock(files_.contentMutex_);
    files_.content_[path_] = std::make_shared<const std::string>(std::move(bytes_));
    return kOk;
  }

 private:
  MemoryFiles& files_;
  std::string path_;
  std::string bytes_;
};

std::string MemoryFiles::workingFolder() const {
  return workingFolder_;
}

std::string MemoryFiles::realPath(const std::string& path) const {
  std::string real = paths::join(workingFolder_, path);
  if (case_ == Case::Counts) return real;
  const std::string wanted = lowerCase(real) + '/';
  const auto spellAs = [&](const std::string& known) {
    const std::string lower = lowerCase(known) + '/';
    const auto same = static_cast<std::size_t>(std::ranges::mismatch(wanted, lower).in1 - wanted.begin());
    if (same > 0) known.copy(real.data(), wanted.rfind('/', same - 1));
  };
  spellAs(workingFolder_);
  const std::scoped_lock lock(contentMutex_);
  for (const auto& [known, bytes] : content_) spellAs(known);
  return real;
}

FileType MemoryFiles::type(const std::string& path) const {
  if (bytesOf(path)) return FileType::File;
  const std::string prefix = prefixOf(realPath(path));
  const std::scoped_lock lock(contentMutex_);
  const auto first = content_.lower_bound(prefix);
  const bool holdsFile = first != content_.end() && first->first.starts_with(prefix);
  return holdsFile || prefixOf(workingFolder_).starts_with(prefix) ? FileType::Folder : FileType::Missing;
}

Result<std::vector<FolderEntry>> MemoryFiles::list(const std::string& folder) const {
  if (type(folder) != FileType::Folder) return Error{kNoSuchFile};
  const std::string prefix = prefixOf(realPath(folder));
  // The order of whole paths is not that of names: "a.b" comes before "a/b".
  std::map<std::string, FileType> types;
  const std::scoped_lock lock(contentMutex_);
  for (auto it = content_.lower_bound(prefix); it != content_.end() && it->first.starts_with(prefix); ++it) {
    const std::string rest = it->first.substr(prefix.size());
    const std::size_t slash = rest.find('/');
    types[rest.substr(0, slash)] = slash == std::string::npos ? FileType::File : FileType::Folder;
  }
  std::vector<FolderEntry> entries;
  entries.reserve(types.size());
  for (const auto& [name, type] : types) entries.push_back({name, type});
  return entries;
}

Result<std::unique_ptr<FileWriter>> MemoryFiles::writerOf(const std::string& path) {
  const std::string real = realPath(path);
  for (std::size_t end = real.find('/', 1); end != std::string::npos; end = real.find('/', end + 1)) {
    if (bytesOf(real.substr(0, end)))
      return Error{fmt::format("cannot write {}: Not a directory", named(path))};
  }
  return {std::make_unique<Writer>(*this, real)};
}

Status MemoryFiles::inTurn(const std::string& /*path*/, const std::function<Status()>& work) {
  const std::scoped_lock lock(turn_);
  return work();
}

Status MemoryFiles::unlink(const std::string& path) {
  if (type(path) == FileType::Folder)
    return Error{fmt::format("cannot remove {}: Directory not empty", named(path))};
  const std::string real = realPath(path);
  const std::scoped_lock lock(contentMutex_);
  content_.erase(real);
  return kOk;
}

std::shared_ptr<const std::string> MemoryFiles::bytesOf(const std::string& path) const {
  const std::string real = realPath(path);
  const std::scoped_lock lock(contentMutex_);
  const auto found = content_.find(real);
  return found == content_.end() ? nullptr : found->second;
}

Result<std::uint64_t> MemoryFiles::sizeOf(const std::string& path) const {
  if (const auto bytes = bytesOf(path)) return std::uint64_t{bytes->size()};
  return Error{kNoSuchFile};
}

Result<std::unique_ptr<FileReader>> MemoryFiles::readerOf(const std::string& path) const {
  if (auto bytes = bytesOf(path)) return {std::make_unique<MemoryReader>(std::move(bytes))};
  return Error{kNoSuchFile};
}

}  // namespace fx::os
