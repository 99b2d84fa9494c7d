#include "os/files.h"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>

#include "os/native.h"
#include "os/paths.h"

namespace fx::os {
namespace {

FileType typeOf(const std::filesystem::file_status& status) {
  if (std::filesystem::is_regular_file(status)) return FileType::File;
  if (std::filesystem::is_directory(status)) return FileType::Folder;
  return std::filesystem::exists(status) ? FileType::Other : FileType::Missing;
}

}  // namespace

FileType fileType(const std::string& path) {
  std::error_code ignored;
  return typeOf(std::filesystem::status(nativePath(path), ignored));
}

std::string workingFolder() {
  std::error_code ignored;
  return utf8Path(std::filesystem::current_path(ignored));
}

std::string realPath(const std::string& path) {
  std::error_code error;
  const std::filesystem::path absolute = std::filesystem::absolute(nativePath(path), error);
  const std::filesystem::path real = std::filesystem::weakly_canonical(absolute, error);
  return paths::normal(utf8Path(error ? absolute : real));
}

Result<std::string, ReadError> readFile(const std::string& path, std::size_t most) {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(nativePath(path), error);
  if (error) return ReadError{error == std::errc::not_supported ? "not a regular file" : error.message()};
  if (size > most) return ReadError{fmt::format("the file has {} bytes; the limit is {}", size, most), true};
  auto stream = InputStream::open(path);
  if (!stream) return ReadError{stream.error().message};
  std::string bytes(static_cast<std::size_t>(size), '\0');
  const auto count = stream->read(bytes);
  if (!count) return ReadError{count.error().message};
  bytes.resize(*count);
  return bytes;
}

Result<InputStream> InputStream::open(const std::string& path) {
  // Opening a named pipe would wait for a writer.
  if (fileType(path) == FileType::Other) return Error{"not a regular file"};
  std::FILE* file = openFile(path, "rb");
  if (file == nullptr) return Error{std::generic_category().message(errno)};
  std::setvbuf(file, nullptr, _IONBF, 0);
  return InputStream(file);
}

Result<std::size_t> InputStream::read(std::span<char> buffer) {
  const std::size_t count = std::fread(buffer.data(), 1, buffer.size(), file_.get());
  if (std::ferror(file_.get()) != 0) return Error{std::generic_category().message(errno)};
  return count;
}

Result<std::vector<FolderEntry>> listFolder(const std::string& path) {
  std::vector<FolderEntry> entries;
  std::error_code error;
  for (std::filesystem::directory_iterator it(nativePath(path), error), end; !error && it != end;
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

}  // namespace fx::os
