#include "os/files.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "os/paths.h"

namespace fx::os {
namespace {

constexpr const char* kIsAnInput = "is an input of this run";

Error refusedWrite(const std::string& path, std::string_view obstacle) {
  return {fmt::format("cannot write {}: it {}", path, obstacle)};
}

Result<std::string> firstBytes(const Result<std::unique_ptr<FileReader>>& reader, std::uint64_t most) {
  if (!reader) return reader.error();
  std::string bytes(static_cast<std::size_t>(most), '\0');
  const auto count = (*reader)->read(bytes);
  if (!count) return count.error();
  bytes.resize(*count);
  return bytes;
}

Status writeWhole(const Result<std::unique_ptr<FileWriter>>& writer, std::string_view bytes) {
  if (!writer) return writer.error();
  (*writer)->write(bytes);
  return (*writer)->commit();
}

}  // namespace

Result<std::unique_ptr<FileReader>> Files::open(const std::string& path) {
  auto reader = readerOf(path);
  if (reader) countRead(path, 1);
  return reader;
}

Result<std::string, ReadError> Files::read(const std::string& path, std::size_t most) {
  const Result<std::uint64_t> size = sizeOf(path);
  if (!size) return ReadError{size.error().message};
  if (*size > most)
    return ReadError{fmt::format("the file has {} bytes; the limit is {}", *size, most), true};
  Result<std::string> bytes = firstBytes(readerOf(path), *size);
  if (!bytes) return ReadError{bytes.error().message};
  countRead(path, 1);
  return *std::move(bytes);
}

Result<std::string> Files::peek(const std::string& path, std::size_t most) const {
  const Result<std::uint64_t> size = sizeOf(path);
  if (!size) return size.error();
  return firstBytes(readerOf(path), std::min<std::uint64_t>(*size, most));
}

void Files::countRead(const std::string& path, int times) {
  const std::scoped_lock lock(mutex_);
  readsAsNamed_[path] += times;
}

void Files::dismiss(const std::string& path) {
  countRead(path, -1);
}

bool Files::isInput(const std::string& path) const {
  const std::string real = realPath(path);
  const std::scoped_lock lock(mutex_);
  for (const auto& [named, times] : std::exchange(readsAsNamed_, {})) {
    if (times != 0) readsByRealPath_[realPath(named)] += times;
  }
  const auto found = readsByRealPath_.find(real);
  return found != readsByRealPath_.end() && found->second > 0;
}

Status Files::expect(const std::string& path) {
  countRead(path, 1);
  return checkClaims();
}

Status Files::claim(const std::string& path, const OutputKind& kind, std::string_view option) {
  if (protectionOf(path) == Protection::Stream) return kOk;
  Claim made{path, realPath(path), &kind, std::string(option)};
  for (const Claim& other : claims_) {
    if (other.real != made.real) continue;
    return Error{other.option == option ? fmt::format("{} names {} twice", option, path)
                                        : fmt::format("{} and {} both name {}", other.option, option, path)};
  }
  return checkClaim(claims_.emplace_back(std::move(made)));
}

Status Files::checkClaim(const Claim& claim) const {
  const bool awaited = !exists(claim.path) && isInput(claim.path);
  const std::string obstacle = awaited ? kIsAnInput : obstacleToOutput(claim.path, *claim.kind);
  if (obstacle.empty()) return kOk;
  return Error{fmt::format("{} would overwrite {}, which {}", claim.option, claim.path, obstacle)};
}

Status Files::checkClaims() const {
  for (const Claim& claim : claims_) {
    if (!isInput(claim.path)) continue;
    if (Status status = checkClaim(claim); !status) return status;
  }
  return kOk;
}

void Files::startRun() {
  const std::scoped_lock lock(mutex_);
  claims_.clear();
  readsAsNamed_.clear();
  readsByRealPath_.clear();
}

std::string Files::obstacleToChange(const std::string& path) const {
  if (type(path) == FileType::Folder) return "is a folder";
  switch (protectionOf(path)) {
    case Protection::ReadOnly:
      return "is read-only";
    case Protection::HardLinked:
      // A new file would part it from its other names, and writing in place could leave it half done.
      return "has another name, by a hard link";
    case Protection::BrokenLink:
      return "is a link that leads to no file";
    case Protection::None:
    case Protection::Stream:
      break;
  }
  return {};
}

std::string Files::obstacleToOutput(const std::string& path, const OutputKind& kind) const {
  if (type(path) == FileType::File && protectionOf(path) != Protection::Stream) {
    const Result<std::string> bytes = peek(path);
    if (!bytes) return "cannot be read: " + bytes.error().message;
    const bool own = !bytes->empty() && kind.recognises(*bytes);
    if (!(own && kind.evenIfRead) && isInput(path)) return kIsAnInput;
    if (!own && !bytes->empty()) return fmt::format("is not {}", kind.noun);
  }
  return obstacleToChange(path);
}

Result<std::unique_ptr<FileWriter>> Files::create(const std::string& path, const OutputKind& kind) {
  if (const Status claimed = checkClaims(); !claimed) return claimed.error();
  if (const std::string obstacle = obstacleToOutput(path, kind); !obstacle.empty())
    return refusedWrite(named(path), obstacle);
  return writerOf(path);
}

Status Files::write(const std::string& path, std::string_view bytes, const OutputKind& kind) {
  return writeWhole(create(path, kind), bytes);
}

Status Files::change(const std::string& path, std::string_view bytes) {
  if (const std::string obstacle = obstacleToChange(path); !obstacle.empty())
    return refusedWrite(named(path), obstacle);
  countRead(path, 1);
  return writeWhole(writerOf(path), bytes);
}

Status Files::remove(const std::string& path) {
  if (protectionOf(path) == Protection::ReadOnly)
    return Error{fmt::format("cannot remove {}: it is read-only", named(path))};
  return unlink(path);
}

std::string Files::named(const std::string& path) const {
  return paths::isInside(path, workingFolder()) ? shown(path) : path;
}

bool Files::isOnWindows() const {
  const std::string folder = workingFolder();
  return folder.starts_with("//") || (paths::isAbsolute(folder) && !folder.starts_with('/'));
}

std::string Files::shown(std::string_view absolute) const {
  return paths::relativeTo(absolute, workingFolder());
}

}  // namespace fx::os
