#include "os/atomic_file.h"

#include <fmt/core.h>

#include <cerrno>
#include <random>
#include <utility>

#include "os/files.h"
#include "os/leftovers.h"
#include "os/native.h"
#include "os/paths.h"

#ifdef __linux__
#include <fcntl.h>
#include <unistd.h>
#endif

namespace fx::os {
namespace {

Error cannotWrite(const std::string& path, const std::error_code& cause) {
  return {fmt::format("cannot write {}: {}", path, cause.message())};
}

/// /dev/stdout is a link that may lead to a regular file, and must never be replaced.
bool isDevice(const std::string& path) {
  return fileType(path) == FileType::Other || paths::parent(path) == "/dev" || path.starts_with("/dev/fd/");
}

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

}  // namespace

AtomicFile::AtomicFile(std::string path, std::string temporary, std::FILE* file, bool nameless)
    : path_(std::move(path)), temporary_(std::move(temporary)), file_(file), nameless_(nameless) {}

AtomicFile::AtomicFile(AtomicFile&& other) noexcept
    : path_(std::move(other.path_)),
      temporary_(std::exchange(other.temporary_, {})),
      file_(std::exchange(other.file_, nullptr)),
      nameless_(other.nameless_),
      errorNumber_(other.errorNumber_) {}

AtomicFile::~AtomicFile() {
  if (file_ != nullptr) std::fclose(file_);
  if (temporary_.empty()) return;
  std::error_code ignored;
  std::filesystem::remove(nativePath(temporary_), ignored);
  Leftovers().paths.erase(temporary_);
}

Result<AtomicFile> AtomicFile::create(const std::string& path) {
  const auto opened = [&](std::FILE* file, std::string temporary, bool nameless) -> Result<AtomicFile> {
    if (file == nullptr) return cannotWrite(path, {errno, std::generic_category()});
    return AtomicFile(path, std::move(temporary), file, nameless);
  };
  if (isDevice(path)) return opened(openFile(path, "ab"), {}, false);
  const Leftovers leftovers;
  const std::filesystem::path folder = nativePath(path).parent_path();
  std::error_code error;
  if (!folder.empty()) std::filesystem::create_directories(folder, error);
  if (error) return cannotWrite(path, error);
  thread_local std::mt19937_64 names{std::random_device{}()};
  std::string temporary = utf8Path(folder / fmt::format(".fxgate-{:016x}.tmp", names()));
  std::FILE* const nameless = openNameless(folder.empty() ? "." : utf8Path(folder));
  std::FILE* const file = nameless != nullptr ? nameless : openFile(temporary, "wbx");
  if (file != nullptr) leftovers.paths.insert(temporary);
  return opened(file, std::move(temporary), nameless != nullptr);
}

void AtomicFile::write(std::string_view bytes) {
  if (errorNumber_ != 0 || bytes.empty()) return;
  if (std::fwrite(bytes.data(), 1, bytes.size(), file_) != bytes.size()) errorNumber_ = errno;
}

Status AtomicFile::commit() {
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
    std::filesystem::permissions(nativePath(temporary_), replaced.permissions(), error);
  }
  std::filesystem::rename(nativePath(temporary_), nativePath(path_), error);
  if (error) return cannotWrite(path_, error);
  leftovers.paths.erase(std::exchange(temporary_, {}));
  return kOk;
}

Status writeFile(const std::string& path, std::string_view bytes) {
  auto file = AtomicFile::create(path);
  if (!file) return file.error();
  file->write(bytes);
  return file->commit();
}

Status removeFile(const std::string& path) {
  std::error_code error;
  std::filesystem::remove(nativePath(path), error);
  if (error) return Error{fmt::format("cannot remove {}: {}", path, error.message())};
  return kOk;
}

}  // namespace fx::os
