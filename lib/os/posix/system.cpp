#include "os/system.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <memory>

#include "os/leftovers.h"

namespace fx::os::sys {
namespace {

Fault lastFault() {
  return faultOf(static_cast<std::errc>(errno));
}

Done outcomeOf(int returned) {
  return returned == 0 ? Done(kOk) : lastFault();
}

template <typename Call>
OrFault<std::size_t> countOf(const Call& call) {
  while (true) {
    if (const ssize_t count = call(); count >= 0) return static_cast<std::size_t>(count);
    if (errno != EINTR) return lastFault();
  }
}

FileType typeOfMode(mode_t mode) {
  return S_ISREG(mode) ? FileType::File : S_ISDIR(mode) ? FileType::Folder : FileType::Other;
}

/// -1 where the system has no such files.
int openNameless([[maybe_unused]] const std::string& folder) {
#ifdef O_TMPFILE
  if (::access("/proc/self/fd", X_OK) == 0)
    return ::open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
#endif
  errno = ENOTSUP;
  return -1;
}

}  // namespace

OrFault<Facts> factsOf(const std::string& path) {
  struct stat status {};
  if (::stat(path.c_str(), &status) != 0) return lastFault();
  return Facts{typeOfMode(status.st_mode), static_cast<std::uint64_t>(status.st_size)};
}

Guards guardsOf(const std::string& path) {
  struct stat status {};
  if (::stat(path.c_str(), &status) != 0) return {};
  // A rename would replace even another user's file.
  const bool denied = ::access(path.c_str(), W_OK) != 0 && errno == EACCES;
  return {.readOnly = denied || (status.st_mode & S_IWUSR) == 0, .hardLinked = status.st_nlink > 1};
}

std::optional<std::string> linkTarget(const std::string& path) {
  std::array<char, PATH_MAX> target{};
  const ssize_t size = ::readlink(path.c_str(), target.data(), target.size());
  return size < 0 ? std::nullopt : std::optional(std::string(target.data(), static_cast<std::size_t>(size)));
}

OrFault<std::string> resolved(const std::string& path) {
  std::array<char, PATH_MAX> real{};
  if (::realpath(path.c_str(), real.data()) == nullptr) return lastFault();
  return std::string(real.data());
}

OrFault<std::vector<FolderEntry>> entriesOf(const std::string& folder) {
  const std::unique_ptr<DIR, int (*)(DIR*)> listing(::opendir(folder.c_str()), &::closedir);
  if (!listing) return lastFault();
  std::vector<FolderEntry> entries;
  while (true) {
    errno = 0;
    const dirent* entry = ::readdir(listing.get());
    if (entry == nullptr) return errno == 0 ? OrFault<decltype(entries)>(std::move(entries)) : lastFault();
    const std::string_view name = entry->d_name;
    if (name == "." || name == "..") continue;
    struct stat status {};
    status.st_mode = static_cast<mode_t>(DTTOIF(entry->d_type));
    if (entry->d_type == DT_UNKNOWN)
      ::fstatat(::dirfd(listing.get()), entry->d_name, &status, AT_SYMLINK_NOFOLLOW);
    const bool isLink = S_ISLNK(status.st_mode);
    entries.push_back({std::string(name), isLink ? FileType::Missing : typeOfMode(status.st_mode), isLink});
  }
}

std::string workingFolder() {
  std::array<char, PATH_MAX> folder{};
  return ::getcwd(folder.data(), folder.size()) != nullptr ? folder.data() : "";
}

std::string temporaryFolder() {
  for (const char* name : {"TMPDIR", "TMP", "TEMP"}) {
    if (std::string folder = variable(name); !folder.empty()) return folder;
  }
  return "/tmp";
}

Done makeFolder(const std::string& path, Visitors visitors) {
  return outcomeOf(::mkdir(path.c_str(), visitors == Visitors::Anyone ? 0777 : 0700));
}

Done remove(const std::string& path) {
  return outcomeOf(std::remove(path.c_str()));
}

Done replace(const std::string& from, const std::string& to) {
  if (struct stat old{}; ::lstat(to.c_str(), &old) == 0 && S_ISREG(old.st_mode)) {
    // Root in a container must not take the files of a mounted project from their owner.
    for (const uid_t owner : {old.st_uid, static_cast<uid_t>(-1)}) {
      if (::chown(from.c_str(), owner, old.st_gid) == 0) break;
    }
    ::chmod(from.c_str(), old.st_mode & 07777);
  }
  return outcomeOf(std::rename(from.c_str(), to.c_str()));
}

/// The system's lock ends with the process, so a file that a kill has left behind holds nobody up. The holder
/// removes the file before it lets go; whoever then wakes up with a file that has lost its name starts again.
Done whileHolding(const std::string& lock, const std::function<void()>& work) {
  while (true) {
    const int descriptor = ::open(lock.c_str(), O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
    if (descriptor < 0) return lastFault();
    const std::unique_ptr<const int, void (*)(const int*)> closer(&descriptor,
                                                                  [](const int* held) { ::close(*held); });
    // Where the file system has no locks, one run alone must still work.
    while (::flock(descriptor, LOCK_EX) != 0 && errno == EINTR) continue;
    struct stat held {};
    struct stat named {};
    if (::fstat(descriptor, &held) != 0) return lastFault();
    if (::lstat(lock.c_str(), &named) != 0 || named.st_ino != held.st_ino) continue;
    const PassingFile passing(lock);
    work();
    return kOk;
  }
}

OrFault<Handle> open(const std::string& path, Opening opening) {
  const int writing = O_WRONLY | O_CREAT | (opening == Opening::New ? O_EXCL : O_APPEND);
  const int descriptor =
      opening == Opening::Nameless
          ? openNameless(path)
          : ::open(path.c_str(), O_CLOEXEC | (opening == Opening::Read ? O_RDONLY : writing), 0666);
  if (descriptor < 0) return lastFault();
  return descriptor;
}

Done giveName(Handle nameless, const std::string& path) {
  const std::string self = "/proc/self/fd/" + std::to_string(nameless);
  return outcomeOf(::linkat(AT_FDCWD, self.c_str(), AT_FDCWD, path.c_str(), AT_SYMLINK_FOLLOW));
}

Done close(Handle file) {
  return outcomeOf(::close(static_cast<int>(file)));
}

OrFault<std::size_t> readSome(Handle file, std::span<char> buffer) {
  return countOf([&] { return ::read(static_cast<int>(file), buffer.data(), buffer.size()); });
}

OrFault<std::size_t> writeSome(Handle file, std::string_view bytes) {
  return countOf([&] { return ::write(static_cast<int>(file), bytes.data(), bytes.size()); });
}

Handle handleOf(Stream stream) {
  return stream == Stream::Out ? STDOUT_FILENO : STDERR_FILENO;
}

bool isTerminal(Handle file) {
  return ::isatty(static_cast<int>(file)) != 0;
}

std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

}  // namespace fx::os::sys
