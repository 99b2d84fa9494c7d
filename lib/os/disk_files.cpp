#include "os/disk_files.h"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <random>
#include <thread>

#include "base/text.h"
#include "base/utf8.h"
#include "os/leftovers.h"
#include "os/paths.h"
#include "os/system.h"

namespace fx::os {
namespace {

/// A virus scanner or an indexer holds a file for a moment, and an editor for good.
template <typename Attempt>
auto withPatience(const Attempt& attempt) {
  for (int pause = 10;; pause *= 2) {
    auto outcome = attempt();
    if (outcome || outcome.error().code != sys::kHeldOpen || pause > 320) return outcome;
    std::this_thread::sleep_for(std::chrono::milliseconds(pause));
  }
}

class DiskReader final : public FileReader {
 public:
  explicit DiskReader(sys::Handle file) : file_(file) {}
  DiskReader(const DiskReader&) = delete;
  DiskReader& operator=(const DiskReader&) = delete;
  ~DiskReader() override { static_cast<void>(sys::close(file_)); }

  Result<std::size_t> read(std::span<char> buffer) override {
    std::size_t filled = 0;
    while (filled < buffer.size()) {
      const sys::OrFault<std::size_t> count = sys::readSome(file_, buffer.subspan(filled));
      if (!count) return Error{count.error().message};
      if (*count == 0) break;
      filled += *count;
    }
    return filled;
  }

 private:
  sys::Handle file_;
};

Error cannotWrite(const std::string& path, const sys::Fault& cause) {
  return {fmt::format("cannot write {}: {}", DiskFiles().named(path), cause.message)};
}

/// With its slash, or empty. Unlike `paths::parent` it keeps a `..`, which may follow a link.
std::string folderAsNamed(const std::string& path) {
  return path.substr(0, path.rfind('/') + 1);
}

/// /dev/stdout is a link that may lead on to a regular file, which the shell has opened and which must never
/// be replaced. So links are followed one at a time.
bool isStream(const Files& files, std::string path) {
  constexpr int kMostLinks = 40;
  if (files.type(path) == FileType::Other) return true;
  for (int link = 0; link < kMostLinks; ++link) {
    const std::string folder = paths::parent(paths::normal(path));
    if (folder == "/dev" || folder == "/dev/fd" || folder == "/proc/self/fd") return true;
    const std::optional<std::string> target = sys::linkTarget(path);
    if (!target) break;
    path = paths::isAbsolute(*target) ? *target : folderAsNamed(path) + *target;
  }
  return false;
}

/// Some of these names could be made, but no other program could then open or delete the file.
sys::Done checkNamesForWindows(const std::string& path) {
  const std::string_view names = std::string_view(path).substr(paths::isAbsolute(path) ? path.find('/') : 0);
  for (const std::string_view name : split(names, '/')) {
    // Windows would call such a name missing. It counts in UTF-16.
    std::size_t length = 0;
    for (std::size_t at = 0; at < name.size();) length += nextCodePoint(name, at) > 0xFFFF ? 2 : 1;
    if (length > 255) return sys::faultOf(std::errc::filename_too_long);
    if (name == "." || name == ".." || paths::isPortableName(name)) continue;
    return sys::Fault{
        std::errc::invalid_argument,
        fmt::format("Windows forbids the name {}; a name may not hold \\ : * ? \" < > |, end in a "
                    "dot or a space, or be that of a device such as CON, AUX or NUL",
                    inQuotes(name))};
  }
  return kOk;
}

sys::Done makeWayFor(const Files& files, const std::string& path) {
  if (sys::Done named = files.isOnWindows() ? checkNamesForWindows(path) : kOk; !named) return named;
  std::string folder = folderAsNamed(path);
  if (folder.empty() || files.type(folder) == FileType::Folder) return kOk;
  folder.pop_back();
  return sys::makeFolders(folder);
}

std::uint64_t randomName() {
  thread_local std::mt19937_64 names{(std::uint64_t{std::random_device{}()} << 32) | std::random_device{}()};
  return names();
}

/// Writes under a hidden name beside the destination, and renames. Where Linux allows, the file has no name
/// until it is whole, so that not even a kill leaves a part of it. Without a `temporary` name it writes in
/// place, to a device.
class DiskWriter final : public FileWriter {
 public:
  DiskWriter(std::string path, std::string temporary, sys::Handle file, bool nameless)
      : path_(std::move(path)), temporary_(std::move(temporary)), file_(file), nameless_(nameless) {}
  DiskWriter(const DiskWriter&) = delete;
  DiskWriter& operator=(const DiskWriter&) = delete;

  ~DiskWriter() override {
    if (isOpen_) static_cast<void>(sys::close(file_));
    if (temporary_.empty()) return;
    static_cast<void>(sys::remove(temporary_));
    Leftovers().paths.erase(temporary_);
  }

  void write(std::string_view bytes) override {
    constexpr std::size_t kMostWaiting = std::size_t{1} << 15;
    if (waiting_.size() + bytes.size() < kMostWaiting) {
      waiting_ += bytes;
      return;
    }
    send(waiting_);
    waiting_.clear();
    send(bytes);
  }

  bool failed() const override { return !state_; }

  Status commit() override {
    // A pipe may keep this waiting, which must not hold off an interruption.
    send(waiting_);
    const Leftovers leftovers;
    if (nameless_ && state_) {
      // A new file takes its own name at once. Only a rename can replace one.
      state_ = sys::giveName(file_, path_);
      if (state_) {
        leftovers.paths.erase(std::exchange(temporary_, {}));
      } else if (state_.error().code == std::errc::file_exists) {
        state_ = sys::giveName(file_, temporary_);
      }
    }
    isOpen_ = false;
    if (const sys::Done closed = sys::close(file_); state_) state_ = closed;
    if (state_ && !temporary_.empty()) state_ = withPatience([&] { return sys::replace(temporary_, path_); });
    if (!state_) return cannotWrite(path_, state_.error());
    leftovers.paths.erase(std::exchange(temporary_, {}));
    return kOk;
  }

 private:
  void send(std::string_view bytes) {
    if (state_) state_ = sys::write(file_, bytes);
  }

  std::string path_;
  std::string temporary_;
  sys::Handle file_;
  bool nameless_;
  bool isOpen_ = true;
  std::string waiting_;
  sys::Done state_ = kOk;
};

}  // namespace

std::string DiskFiles::workingFolder() const {
  return sys::workingFolder();
}

FileType DiskFiles::type(const std::string& path) const {
  const sys::OrFault<sys::Facts> facts = sys::factsOf(path);
  return facts ? facts->type : FileType::Missing;
}

std::string DiskFiles::realPath(const std::string& path) const {
  for (std::size_t end = path.size();;) {
    const sys::OrFault<std::string> real = sys::resolved(end == 0 ? "." : path.substr(0, end));
    if (real) return end == path.size() ? *real : paths::join(*real, "./" + path.substr(end));
    const bool isMissing = real.error().code == std::errc::no_such_file_or_directory ||
                           real.error().code == std::errc::not_a_directory;
    const std::size_t shorter = end < 2 ? 0 : path.rfind('/', end - 2) + 1;
    if (!isMissing || end == 0 || (shorter == 0 && paths::isAbsolute(path))) break;
    end = shorter;
  }
  return paths::join(workingFolder(), path);
}

Result<std::vector<FolderEntry>> DiskFiles::list(const std::string& folder) const {
  auto entries = sys::entriesOf(folder);
  if (!entries) return Error{entries.error().message};
  for (FolderEntry& entry : *entries) {
    if (entry.isLink) entry.type = type(folder + '/' + entry.name);
  }
  std::ranges::sort(*entries, {}, &FolderEntry::name);
  return *std::move(entries);
}

Result<std::uint64_t> DiskFiles::sizeOf(const std::string& path) const {
  const sys::OrFault<sys::Facts> facts = sys::factsOf(path);
  if (!facts) return Error{facts.error().message};
  if (facts->type == FileType::Folder) return Error{sys::faultOf(std::errc::is_a_directory).message};
  if (facts->type != FileType::File) return Error{"not a regular file"};
  return facts->size;
}

Result<std::unique_ptr<FileReader>> DiskFiles::readerOf(const std::string& path) const {
  // Opening a named pipe would wait for a writer.
  if (const Result<std::uint64_t> regular = sizeOf(path); !regular) return regular.error();
  const sys::OrFault<sys::Handle> file = withPatience([&] { return sys::open(path, sys::Opening::Read); });
  if (!file) return Error{file.error().message};
  return {std::make_unique<DiskReader>(*file)};
}

Files::Protection DiskFiles::protectionOf(const std::string& path) const {
  if (isStream(*this, path)) return Protection::Stream;
  const FileType found = type(path);
  if (found == FileType::Missing && sys::linkTarget(path)) return Protection::BrokenLink;
  const sys::Guards guards = found == FileType::File ? sys::guardsOf(path) : sys::Guards();
  if (guards.readOnly) return Protection::ReadOnly;
  return guards.hardLinked ? Protection::HardLinked : Protection::None;
}

Result<std::unique_ptr<FileWriter>> DiskFiles::writerOf(const std::string& path) {
  if (isStream(*this, path)) {
    const sys::OrFault<sys::Handle> stream = sys::open(path, sys::Opening::Append);
    if (!stream) return cannotWrite(path, stream.error());
    return {std::make_unique<DiskWriter>(path, "", *stream, false)};
  }
  const std::string target = sys::linkTarget(path) ? realPath(path) : path;
  const Leftovers leftovers;
  if (const sys::Done made = makeWayFor(*this, target); !made) return cannotWrite(path, made.error());
  const std::string folder = folderAsNamed(target);
  std::string temporary = fmt::format("{}.fxgate-{:016x}.tmp", folder, randomName());
  const sys::OrFault<sys::Handle> nameless = sys::open(folder + '.', sys::Opening::Nameless);
  const sys::OrFault<sys::Handle> file = nameless ? nameless : sys::open(temporary, sys::Opening::New);
  if (!file) return cannotWrite(path, file.error());
  leftovers.paths.insert(temporary);
  return {std::make_unique<DiskWriter>(target, std::move(temporary), *file, static_cast<bool>(nameless))};
}

Status DiskFiles::inTurn(const std::string& path, const std::function<Status()>& work) {
  const std::string real = realPath(path);
  Status status = kOk;
  sys::Done held = makeWayFor(*this, real);
  if (held) held = sys::whileHolding(folderAsNamed(real) + ".fxgate-lock.tmp", [&] { status = work(); });
  return held ? status : cannotWrite(path, held.error());
}

Status DiskFiles::unlink(const std::string& path) {
  const sys::Done removed = withPatience([&] { return sys::remove(path); });
  if (removed || removed.error().code == std::errc::no_such_file_or_directory) return kOk;
  return Error{fmt::format("cannot remove {}: {}", named(path), removed.error().message)};
}

Result<TemporaryFolder> TemporaryFolder::create() {
  const std::string path =
      paths::join(DiskFiles().realPath(sys::temporaryFolder()), fmt::format("fxgate-{:016x}", randomName()));
  const Leftovers leftovers;
  const sys::Done made = sys::makeFolder(path, sys::Visitors::OnlyOwner);
  if (!made) return Error{"cannot make a temporary folder: " + made.error().message};
  return TemporaryFolder(*leftovers.paths.insert(path).first);
}

// NOLINTNEXTLINE(bugprone-exception-escape): a Result throws only if it is read untested.
TemporaryFolder::~TemporaryFolder() {
  if (path_.empty()) return;
  const Leftovers leftovers;
  sys::removeTree(path_);
  leftovers.paths.erase(path_);
}

}  // namespace fx::os
