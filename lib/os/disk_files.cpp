#include "os/disk_files.h"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <random>

#include "os/leftovers.h"
#include "os/native.h"
#include "os/paths.h"

#ifdef _WIN32
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>
#else
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

namespace fx::os {
namespace {

FileType typeOf(const std::filesystem::file_status& status) {
  if (std::filesystem::is_regular_file(status)) return FileType::File;
  if (std::filesystem::is_directory(status)) return FileType::Folder;
  return std::filesystem::exists(status) ? FileType::Other : FileType::Missing;
}

class DiskReader final : public FileReader {
 public:
  explicit DiskReader(std::FILE* file) : file_(file) {}
  DiskReader(const DiskReader&) = delete;
  DiskReader& operator=(const DiskReader&) = delete;
  ~DiskReader() override { std::fclose(file_); }

  Result<std::size_t> read(std::span<char> buffer) override {
    const std::size_t count = std::fread(buffer.data(), 1, buffer.size(), file_);
    if (std::ferror(file_) != 0) return Error{std::generic_category().message(errno)};
    return count;
  }

 private:
  std::FILE* file_;
};

Error cannotWrite(const std::string& path, const std::error_code& cause) {
  return {fmt::format("cannot write {}: {}", path, cause.message())};
}

/// /dev/stdout is a link that may lead on to a regular file, which the shell has opened and which must never
/// be replaced. So links are followed one at a time.
bool isStream(const Files& files, std::string path) {
  constexpr int kMostLinks = 40;
  if (files.type(path) == FileType::Other) return true;
  std::error_code error;
  for (int link = 0; link < kMostLinks && !error; ++link) {
    const std::string folder = paths::parent(paths::normal(path));
    if (folder == "/dev" || folder == "/dev/fd" || folder == "/proc/self/fd") return true;
    const std::filesystem::path target = std::filesystem::read_symlink(nativePath(path), error);
    path = utf8Path(nativePath(path).parent_path() / target);
  }
  return false;
}

std::error_code lastError() {
  return {errno, std::generic_category()};
}

#ifdef _WIN32
/// The read-only attribute shows in the permissions, and an owner is inherited from the folder.
bool mayWriteTo(const std::string& /*path*/) {
  return true;
}

void keepOwner(const std::string& /*from*/, const std::string& /*to*/) {}

/// Holds a file that nobody else can open, and that the system deletes when it is closed.
Result<Status, std::error_code> whileHolding(const std::string& lock, const std::function<Status()>& work) {
  // A file that is being deleted denies access for a moment, and a read-only folder for good.
  for (int denials = 0;; Sleep(10)) {
    const HANDLE file = CreateFileW(nativePath(lock).c_str(), GENERIC_WRITE, 0, nullptr, OPEN_ALWAYS,
                                    FILE_FLAG_DELETE_ON_CLOSE, nullptr);
    if (file != INVALID_HANDLE_VALUE) {
      const std::unique_ptr<void, decltype(&CloseHandle)> held(file, &CloseHandle);
      return work();
    }
    const DWORD cause = GetLastError();
    if (cause != ERROR_SHARING_VIOLATION && (cause != ERROR_ACCESS_DENIED || ++denials > 100))
      return std::error_code(static_cast<int>(cause), std::system_category());
  }
}
#else
/// A rename would replace even another user's file.
bool mayWriteTo(const std::string& path) {
  return ::access(path.c_str(), W_OK) == 0 || errno != EACCES;
}

/// As far as this user may. Root in a container must not take the files of a mounted project from their
/// owner.
void keepOwner(const std::string& from, const std::string& to) {
  struct stat status {};
  if (::stat(from.c_str(), &status) != 0 || ::chown(to.c_str(), status.st_uid, status.st_gid) == 0) return;
  [[maybe_unused]] const int group = ::chown(to.c_str(), static_cast<uid_t>(-1), status.st_gid);
}

/// The system's lock ends with the process, so a file that a kill has left behind holds nobody up. The holder
/// removes the file before it lets go; whoever then wakes up with a file that has lost its name starts again.
Result<Status, std::error_code> whileHolding(const std::string& lock, const std::function<Status()>& work) {
  while (true) {
    const int descriptor = ::open(lock.c_str(), O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
    if (descriptor < 0) return lastError();
    const std::unique_ptr<const int, void (*)(const int*)> closer(&descriptor,
                                                                  [](const int* held) { ::close(*held); });
    // Where the file system has no locks, one run alone must still work.
    while (::flock(descriptor, LOCK_EX) != 0 && errno == EINTR) continue;
    struct stat held {};
    struct stat named {};
    if (::fstat(descriptor, &held) != 0) return lastError();
    if (::lstat(lock.c_str(), &named) != 0 || named.st_ino != held.st_ino) continue;
    Leftovers().paths.insert(lock);
    const std::unique_ptr<const std::string, void (*)(const std::string*)> remover(
        &lock, [](const std::string* path) {
          const Leftovers leftovers;
          ::unlink(path->c_str());
          leftovers.paths.erase(*path);
        });
    return work();
  }
}
#endif

#ifdef __linux__
/// A file that vanishes with the process unless it is given a name. Null where the system has no such files.
std::FILE* openNameless(const std::string& folder) {
  if (::access("/proc/self/fd", X_OK) != 0) return nullptr;
  const int descriptor = ::open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
  if (descriptor < 0) return nullptr;
  std::FILE* file = ::fdopen(descriptor, "wb");
  if (file == nullptr) ::close(descriptor);
  return file;
}

bool giveName(std::FILE* file, const std::string& path) {
  const std::string self = fmt::format("/proc/self/fd/{}", ::fileno(file));
  return ::linkat(AT_FDCWD, self.c_str(), AT_FDCWD, path.c_str(), AT_SYMLINK_FOLLOW) == 0;
}
#else
std::FILE* openNameless(const std::string& /*folder*/) {
  return nullptr;
}

bool giveName(std::FILE* /*file*/, const std::string& /*path*/) {
  return false;
}
#endif

/// Writes under a hidden name beside the destination, and renames. Where Linux allows, the file has no name
/// until it is whole, so that not even a kill leaves a part of it. Without a `temporary` name it writes in
/// place, to a device.
class DiskWriter final : public FileWriter {
 public:
  DiskWriter(std::string path, std::string temporary, std::FILE* file, bool nameless)
      : path_(std::move(path)), temporary_(std::move(temporary)), file_(file), nameless_(nameless) {}
  DiskWriter(const DiskWriter&) = delete;
  DiskWriter& operator=(const DiskWriter&) = delete;

  ~DiskWriter() override {
    if (file_ != nullptr) std::fclose(file_);
    if (temporary_.empty()) return;
    std::error_code ignored;
    std::filesystem::remove(nativePath(temporary_), ignored);
    Leftovers().paths.erase(temporary_);
  }

  void write(std::string_view bytes) override {
    if (errorNumber_ != 0 || bytes.empty()) return;
    if (std::fwrite(bytes.data(), 1, bytes.size(), file_) != bytes.size()) errorNumber_ = errno;
  }

  bool failed() const override { return errorNumber_ != 0; }

  Status commit() override {
    // A pipe may keep this waiting, which must not hold off an interruption.
    if (std::fflush(file_) != 0 && errorNumber_ == 0) errorNumber_ = errno;
    const Leftovers leftovers;
    if (nameless_ && errorNumber_ == 0) {
      // A new file takes its own name at once. Only a rename can replace one.
      if (giveName(file_, path_)) {
        leftovers.paths.erase(std::exchange(temporary_, {}));
      } else if (errno != EEXIST || !giveName(file_, temporary_)) {
        errorNumber_ = errno;
      }
    }
    if (std::fclose(std::exchange(file_, nullptr)) != 0 && errorNumber_ == 0) errorNumber_ = errno;
    if (errorNumber_ != 0) return cannotWrite(path_, {errorNumber_, std::generic_category()});
    if (temporary_.empty()) return kOk;
    std::error_code error;
    const auto replaced = std::filesystem::symlink_status(nativePath(path_), error);
    if (std::filesystem::is_regular_file(replaced)) {
      keepOwner(path_, temporary_);
      std::filesystem::permissions(nativePath(temporary_), replaced.permissions(), error);
    }
    std::filesystem::rename(nativePath(temporary_), nativePath(path_), error);
    if (error) return cannotWrite(path_, error);
    leftovers.paths.erase(std::exchange(temporary_, {}));
    return kOk;
  }

 private:
  std::string path_;
  std::string temporary_;
  std::FILE* file_;
  bool nameless_;
  int errorNumber_ = 0;
};

}  // namespace

std::string DiskFiles::workingFolder() const {
  std::error_code ignored;
  return utf8Path(std::filesystem::current_path(ignored));
}

FileType DiskFiles::type(const std::string& path) const {
  std::error_code ignored;
  return typeOf(std::filesystem::status(nativePath(path), ignored));
}

std::string DiskFiles::realPath(const std::string& path) const {
  std::error_code error;
  const std::filesystem::path absolute = std::filesystem::absolute(nativePath(path), error);
  const std::filesystem::path real = std::filesystem::weakly_canonical(absolute, error);
  return paths::normal(utf8Path(error ? absolute : real));
}

Result<std::vector<FolderEntry>> DiskFiles::list(const std::string& folder) const {
  std::vector<FolderEntry> entries;
  std::error_code error;
  for (std::filesystem::directory_iterator it(nativePath(folder), error), end; !error && it != end;
       it.increment(error)) {
    std::error_code ignored;
    // is_regular_file answers from the listing itself, where status asks the disk again.
    const FileType type = it->is_regular_file(ignored) ? FileType::File : typeOf(it->status(ignored));
    entries.push_back({utf8Path(it->path().filename()), type, it->is_symlink(ignored)});
  }
  if (error) return Error{error.message()};
  std::sort(entries.begin(), entries.end(), [](const auto& a, const auto& b) { return a.name < b.name; });
  return entries;
}

Result<std::uint64_t> DiskFiles::sizeOf(const std::string& path) const {
  std::error_code error;
  const std::uint64_t size = std::filesystem::file_size(nativePath(path), error);
  if (error) return Error{error == std::errc::not_supported ? "not a regular file" : error.message()};
  return size;
}

Result<std::unique_ptr<FileReader>> DiskFiles::readerOf(const std::string& path) const {
  // Opening a named pipe would wait for a writer.
  if (type(path) == FileType::Other) return Error{"not a regular file"};
  std::FILE* file = openFile(path, "rb");
  if (file == nullptr) return Error{std::generic_category().message(errno)};
  // Callers read large pieces, which a buffer would only copy.
  std::setvbuf(file, nullptr, _IONBF, 0);
  return {std::make_unique<DiskReader>(file)};
}

Files::Protection DiskFiles::protectionOf(const std::string& path) const {
  if (isStream(*this, path)) return Protection::Stream;
  const std::filesystem::path native = nativePath(path);
  std::error_code error;
  const std::filesystem::file_status status = std::filesystem::status(native, error);
  if (!std::filesystem::exists(status))
    return std::filesystem::is_symlink(native, error) ? Protection::BrokenLink : Protection::None;
  if (!std::filesystem::is_regular_file(status)) return Protection::None;
  // The system would let root write anything, so the permissions are asked too.
  using std::filesystem::perms;
  if ((status.permissions() & perms::owner_write) == perms::none || !mayWriteTo(path))
    return Protection::ReadOnly;
  return std::filesystem::hard_link_count(native, error) > 1 && !error ? Protection::HardLinked
                                                                       : Protection::None;
}

Result<std::unique_ptr<FileWriter>> DiskFiles::writerOf(const std::string& path) {
  const bool stream = isStream(*this, path);
  std::error_code error;
  const std::string target =
      !stream && std::filesystem::is_symlink(nativePath(path), error) ? realPath(path) : path;
  const auto opened = [&](std::FILE* file, std::string temporary,
                          bool nameless) -> Result<std::unique_ptr<FileWriter>> {
    if (file == nullptr) return cannotWrite(path, lastError());
    return {std::make_unique<DiskWriter>(target, std::move(temporary), file, nameless)};
  };
  if (stream) return opened(openFile(path, "ab"), {}, false);
  const Leftovers leftovers;
  const std::filesystem::path folder = nativePath(target).parent_path();
  error.clear();
  if (!folder.empty()) std::filesystem::create_directories(folder, error);
  if (error) return cannotWrite(path, error);
  thread_local std::mt19937_64 names{std::random_device{}()};
  std::string temporary = utf8Path(folder / fmt::format(".fxgate-{:016x}.tmp", names()));
  std::FILE* const nameless = openNameless(folder.empty() ? "." : utf8Path(folder));
  std::FILE* const file = nameless != nullptr ? nameless : openFile(temporary, "wbx");
  if (file != nullptr) leftovers.paths.insert(temporary);
  return opened(file, std::move(temporary), nameless != nullptr);
}

Status DiskFiles::inTurn(const std::string& path, const std::function<Status()>& work) {
  const std::string folder = paths::parent(realPath(path));
  std::error_code error;
  std::filesystem::create_directories(nativePath(folder), error);
  const auto done = whileHolding(paths::join(folder, ".fxgate-lock.tmp"), work);
  return done ? *done : cannotWrite(path, error ? error : done.error());
}

Status DiskFiles::unlink(const std::string& path) {
  std::error_code error;
  std::filesystem::remove(nativePath(path), error);
  if (error) return Error{fmt::format("cannot remove {}: {}", path, error.message())};
  return kOk;
}

Result<TemporaryFolder> TemporaryFolder::create() {
  std::error_code error;
  const std::filesystem::path parent = std::filesystem::temp_directory_path(error);
  std::random_device random;
  const Leftovers leftovers;
  while (!error) {
    const std::filesystem::path path = parent / ("fxgate-" + std::to_string(random()));
    if (!std::filesystem::create_directory(path, error)) continue;
    std::filesystem::permissions(path, std::filesystem::perms::owner_all, error);
    return TemporaryFolder(*leftovers.paths.insert(DiskFiles().realPath(utf8Path(path))).first);
  }
  return Error{"cannot make a temporary folder: " + error.message()};
}

TemporaryFolder::~TemporaryFolder() {
  if (path_.empty()) return;
  const Leftovers leftovers;
  std::error_code ignored;
  std::filesystem::remove_all(nativePath(path_), ignored);
  leftovers.paths.erase(path_);
}

}  // namespace fx::os
