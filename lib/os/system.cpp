#include "os/system.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <thread>

#include "os/signals.h"

namespace fx::os::sys {
namespace {

struct KnownFault {
  std::errc code;
  std::string_view name;
  const char* message;
};

constexpr auto kKnownFaults = std::to_array<KnownFault>({
    {std::errc::no_such_file_or_directory, "ENOENT", "No such file or directory"},
    {std::errc::permission_denied, "EACCES", "Permission denied"},
    {std::errc::operation_not_permitted, "EPERM", "Operation not permitted"},
    {std::errc::is_a_directory, "EISDIR", "Is a directory"},
    {std::errc::not_a_directory, "ENOTDIR", "Not a directory"},
    {std::errc::directory_not_empty, "ENOTEMPTY", "Directory not empty"},
    {std::errc::file_exists, "EEXIST", "File exists"},
    {std::errc::filename_too_long, "ENAMETOOLONG", "File name too long"},
    {std::errc::too_many_symbolic_link_levels, "ELOOP", "Too many levels of symbolic links"},
    {std::errc::no_space_on_device, "ENOSPC", "No space left on device"},
    {std::errc::file_too_large, "EFBIG", "File too large"},
    {std::errc::read_only_file_system, "EROFS", "Read-only file system"},
    {std::errc::broken_pipe, "EPIPE", "Broken pipe"},
    {std::errc::resource_unavailable_try_again, "EAGAIN", "Resource temporarily unavailable"},
    {std::errc::address_in_use, "EADDRINUSE", "another program is using that port"},
    {kHeldOpen, "ETXTBSY", "another program has it open; close it there"},
});

std::atomic<bool>& closedPipe() {
  static std::atomic<bool> closed = false;
  return closed;
}

}  // namespace

Fault faultOf(std::errc code) {
  const auto known = std::ranges::find(kKnownFaults, code, &KnownFault::code);
  return {code, known != kKnownFaults.end() ? known->message : std::make_error_code(code).message()};
}

Fault faultNamed(std::string_view name, std::string message) {
  const auto known = std::ranges::find(kKnownFaults, name, &KnownFault::name);
  return known != kKnownFaults.end() ? faultOf(known->code) : Fault{std::errc::io_error, std::move(message)};
}

Done write(Handle file, std::string_view bytes) {
  while (!bytes.empty()) {
    const OrFault<std::size_t> count = writeSome(file, bytes);
    if (count) {
      bytes.remove_prefix(*count);
    } else if (count.error().code == std::errc::resource_unavailable_try_again) {
      // Node, as a parent or a neighbour, makes a pipe refuse what does not fit.
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    } else {
      if (count.error().code == std::errc::broken_pipe) closedPipe() = true;
      return count.error();
    }
  }
  return kOk;
}

Done makeFolders(const std::string& path) {
  Done made = makeFolder(path, Visitors::Anyone);
  const std::size_t slash = path.rfind('/');
  if (!made && made.error().code == std::errc::no_such_file_or_directory && slash != std::string::npos) {
    made = makeFolders(path.substr(0, slash));
    if (made) made = makeFolder(path, Visitors::Anyone);
  }
  if (made) return made;
  // Another run may have been quicker.
  const OrFault<Facts> there = factsOf(path);
  if (!there) return made.error().code == std::errc::file_exists ? there.error() : made.error();
  return there->type == FileType::Folder ? Done(kOk) : faultOf(std::errc::not_a_directory);
}

void removeTree(const std::string& path) {
  if (remove(path) || linkTarget(path)) return;
  const auto entries = entriesOf(path);
  if (!entries) return;
  for (const FolderEntry& entry : *entries) removeTree(path + '/' + entry.name);
  static_cast<void>(remove(path));
}

}  // namespace fx::os::sys

void fx::os::endIfPipeClosed() {
  if (!sys::closedPipe()) return;
  static_cast<void>(flushResults());
  sys::endByClosedPipe();
}
