#include "os/files.h"

#include <fmt/core.h>

#include <algorithm>

#include "os/paths.h"

namespace fx::os {

Result<std::unique_ptr<FileReader>> Files::open(const std::string& path) {
  auto reader = readerOf(path);
  const std::scoped_lock lock(mutex_);
  if (reader) read_.insert(path);
  return reader;
}

Result<std::string, ReadError> Files::read(const std::string& path, std::size_t most) {
  const Result<std::uint64_t> size = sizeOf(path);
  if (!size) return ReadError{size.error().message};
  if (*size > most)
    return ReadError{fmt::format("the file has {} bytes; the limit is {}", *size, most), true};
  const auto reader = open(path);
  if (!reader) return ReadError{reader.error().message};
  std::string bytes(static_cast<std::size_t>(*size), '\0');
  const auto count = (*reader)->read(bytes);
  if (!count) return ReadError{count.error().message};
  bytes.resize(*count);
  return bytes;
}

Status Files::write(const std::string& path, std::string_view bytes) {
  const auto writer = create(path);
  if (!writer) return writer.error();
  (*writer)->write(bytes);
  return (*writer)->commit();
}

bool Files::wasRead(const std::string& path) const {
  const std::string real = realPath(path);
  const std::scoped_lock lock(mutex_);
  return std::any_of(read_.begin(), read_.end(),
                     [&](const std::string& read) { return realPath(read) == real; });
}

std::string Files::shown(std::string_view absolute) const {
  return paths::relativeTo(absolute, workingFolder());
}

}  // namespace fx::os
