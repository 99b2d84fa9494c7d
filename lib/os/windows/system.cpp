#include "os/system.h"

#include <algorithm>

#include "base/text.h"
#include "os/paths.h"
#include "os/windows/win32.h"

namespace fx::os::sys {
namespace {

using win32::lastFault;
using win32::nativePath;

/// No other program is held up by a run, and an interruption can delete what is still being written.
constexpr DWORD kShareAll = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

HANDLE nativeHandle(Handle file) {
  return reinterpret_cast<HANDLE>(file);  // NOLINT(performance-no-int-to-ptr)
}

Done outcomeOf(BOOL succeeded) {
  return succeeded != FALSE ? Done(kOk) : lastFault();
}

DWORD pieceOf(std::size_t size) {
  return static_cast<DWORD>(std::min<std::size_t>(size, 1 << 24));
}

/// Follows links, and works for folders and for files that are held open.
win32::OwnedHandle openToAsk(const std::wstring& native, DWORD access = 0) {
  return win32::owned(CreateFileW(native.c_str(), access, kShareAll, nullptr, OPEN_EXISTING,
                                  FILE_FLAG_BACKUP_SEMANTICS, nullptr));
}

OrFault<std::string> finalPathOf(const std::string& path) {
  const win32::OwnedHandle file = openToAsk(nativePath(path));
  if (!file) return lastFault();
  const std::wstring final = win32::textFrom(
      [&](wchar_t* buffer, DWORD room) { return GetFinalPathNameByHandleW(file.get(), buffer, room, 0); });
  if (final.empty()) return lastFault();
  return win32::portablePath(final);
}

using Search = std::unique_ptr<void, decltype(&FindClose)>;

Search search(const std::wstring& pattern, WIN32_FIND_DATAW& first) {
  const HANDLE handle =
      FindFirstFileExW(pattern.c_str(), FindExInfoBasic, &first, FindExSearchNameMatch, nullptr, 0);
  return {handle == INVALID_HANDLE_VALUE ? nullptr : handle, &FindClose};
}

/// Junctions count. The files that OneDrive keeps are reparse points too, but stand for themselves. Wine
/// gives a link no tag.
FolderEntry entryOf(const WIN32_FIND_DATAW& found) {
  const bool isLink = (found.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0 &&
                      (found.dwReserved0 == 0 || IsReparseTagNameSurrogate(found.dwReserved0));
  const bool isFolder = (found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0;
  return {fromWide(found.cFileName),
          isLink     ? FileType::Missing
          : isFolder ? FileType::Folder
                     : FileType::File,
          isLink};
}

/// As its folder lists it.
OrFault<FolderEntry> entryAt(const std::string& path) {
  if (paths::fileName(path).find_first_of("*?<>\"") != std::string_view::npos)
    return faultOf(std::errc::no_such_file_or_directory);
  WIN32_FIND_DATAW found{};
  if (const Search open = search(nativePath(path), found); open) return entryOf(found);
  return lastFault();
}

template <typename Data>
Facts factsIn(const Data& data) {
  return {(data.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ? FileType::Folder : FileType::File,
          std::uint64_t{data.nFileSizeHigh} << 32 | data.nFileSizeLow};
}

/// The three devices that scripts name on every system.
std::optional<OrFault<Handle>> openDevice(const std::string& path) {
  HANDLE handle = INVALID_HANDLE_VALUE;
  if (path == "/dev/null") {
    handle = CreateFileW(L"NUL", GENERIC_WRITE, kShareAll, nullptr, OPEN_EXISTING, 0, nullptr);
  } else if (path == "/dev/stdout" || path == "/dev/stderr") {
    DuplicateHandle(GetCurrentProcess(),
                    nativeHandle(handleOf(path == "/dev/stdout" ? Stream::Out : Stream::Log)),
                    GetCurrentProcess(), &handle, 0, FALSE, DUPLICATE_SAME_ACCESS);
  } else {
    return std::nullopt;
  }
  if (handle == INVALID_HANDLE_VALUE) return lastFault();
  return reinterpret_cast<Handle>(handle);
}

/// A console takes UTF-16, whatever its code page.
OrFault<std::size_t> writeToConsole(HANDLE console, std::string_view bytes) {
  const std::wstring text = win32::wide(bytes);
  for (std::wstring_view rest = text; !rest.empty();) {
    DWORD count = 0;
    if (WriteConsoleW(console, rest.data(), pieceOf(rest.size()), &count, nullptr) == FALSE)
      return lastFault();
    rest.remove_prefix(count);
  }
  return bytes.size();
}

}  // namespace

OrFault<Facts> factsOf(const std::string& path) {
  const std::wstring native = nativePath(path);
  WIN32_FILE_ATTRIBUTE_DATA own{};
  if (GetFileAttributesExW(native.c_str(), GetFileExInfoStandard, &own) == FALSE) return lastFault();
  if ((own.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) == 0) return factsIn(own);
  const win32::OwnedHandle file = openToAsk(native);
  BY_HANDLE_FILE_INFORMATION target{};
  if (!file || GetFileInformationByHandle(file.get(), &target) == FALSE) return lastFault();
  return factsIn(target);
}

Guards guardsOf(const std::string& path) {
  const win32::OwnedHandle file = openToAsk(nativePath(path));
  BY_HANDLE_FILE_INFORMATION facts{};
  if (!file || GetFileInformationByHandle(file.get(), &facts) == FALSE) return {};
  return {.readOnly = (facts.dwFileAttributes & FILE_ATTRIBUTE_READONLY) != 0,
          .hardLinked = facts.nNumberOfLinks > 1};
}

std::optional<std::string> linkTarget(const std::string& path) {
  const OrFault<FolderEntry> entry = entryAt(path);
  if (!entry || !entry->isLink) return std::nullopt;
  // Windows tells only where a whole chain of links ends. One that ends nowhere is taken to name itself.
  const OrFault<std::string> target = finalPathOf(path);
  return target ? *target : entry->name;
}

/// Part by part, since the final path would also turn a mapped drive into its share.
OrFault<std::string> resolved(const std::string& path) {
  const std::string whole = win32::portablePath(nativePath(path));
  if (const OrFault<Facts> facts = factsOf(whole); !facts) return facts.error();
  std::string real = whole.substr(0, whole.starts_with("//") ? 2 : 3);
  for (const std::string_view name : split(std::string_view(whole).substr(real.size()), '/')) {
    if (name.empty()) continue;
    if (!real.ends_with('/')) real += '/';
    // A server, a share and a folder that may not be listed keep the name that they were given.
    const OrFault<FolderEntry> entry = entryAt(real + std::string(name));
    real += entry ? std::string_view(entry->name) : name;
    if (!entry || !entry->isLink) continue;
    OrFault<std::string> target = finalPathOf(real);
    if (!target) return target;
    real = *std::move(target);
  }
  return real;
}

OrFault<std::vector<FolderEntry>> entriesOf(const std::string& folder) {
  WIN32_FIND_DATAW found{};
  const Search listing = search(nativePath(folder + "/*"), found);
  std::vector<FolderEntry> entries;
  // An empty drive has not even the two dots.
  if (!listing)
    return GetLastError() == ERROR_FILE_NOT_FOUND ? OrFault<decltype(entries)>(entries) : lastFault();
  do {
    FolderEntry entry = entryOf(found);
    if (entry.name != "." && entry.name != "..") entries.push_back(std::move(entry));
  } while (FindNextFileW(listing.get(), &found) != FALSE);
  if (GetLastError() != ERROR_NO_MORE_FILES) return lastFault();
  return entries;
}

std::string workingFolder() {
  // A shell passes it on as it was typed: in any case, or through a junction.
  static const std::string kFolder = [] {
    const std::string typed = win32::portablePath(
        win32::textFrom([](wchar_t* buffer, DWORD room) { return GetCurrentDirectoryW(room, buffer); }));
    const OrFault<std::string> real = resolved(typed);
    return real ? *real : typed;
  }();
  return kFolder;
}

std::string temporaryFolder() {
  return win32::portablePath(
      win32::textFrom([](wchar_t* buffer, DWORD room) { return GetTempPathW(room, buffer); }));
}

/// The place for temporary files is already the user's own.
Done makeFolder(const std::string& path, Visitors /*visitors*/) {
  return outcomeOf(CreateDirectoryW(nativePath(path).c_str(), nullptr));
}

Done remove(const std::string& path) {
  const std::wstring native = nativePath(path);
  const DWORD attributes = GetFileAttributesW(native.c_str());
  if (attributes == INVALID_FILE_ATTRIBUTES) return lastFault();
  return outcomeOf((attributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ? RemoveDirectoryW(native.c_str())
                                                                : DeleteFileW(native.c_str()));
}

/// Owner and permissions come from the folder.
Done replace(const std::string& from, const std::string& to) {
  const std::wstring target = nativePath(to);
  Done moved = outcomeOf(MoveFileExW(nativePath(from).c_str(), target.c_str(), MOVEFILE_REPLACE_EXISTING));
  if (moved || moved.error().code != std::errc::permission_denied) return moved;
  // Windows gives the same answer for a file that is open as for one that may not be replaced.
  const bool mayDelete = openToAsk(target, DELETE) || GetLastError() == ERROR_SHARING_VIOLATION;
  return mayDelete ? faultOf(kHeldOpen) : moved;
}

/// Holds a file that nobody else can open, and that the system deletes when it is closed.
Done whileHolding(const std::string& lock, const std::function<void()>& work) {
  // A file that is being deleted denies access for a moment, and a read-only folder for good.
  for (int denials = 0;; Sleep(10)) {
    const win32::OwnedHandle held =
        win32::owned(CreateFileW(nativePath(lock).c_str(), GENERIC_WRITE, 0, nullptr, OPEN_ALWAYS,
                                 FILE_FLAG_DELETE_ON_CLOSE, nullptr));
    if (held) {
      work();
      return kOk;
    }
    const Fault fault = lastFault();
    if (fault.code != kHeldOpen && (fault.code != std::errc::permission_denied || ++denials > 100))
      return fault;
  }
}

OrFault<Handle> open(const std::string& path, Opening opening) {
  if (opening == Opening::Nameless) return faultOf(std::errc::not_supported);
  if (opening == Opening::Append)
    return openDevice(path).value_or(faultOf(std::errc::no_such_file_or_directory));
  const bool reads = opening == Opening::Read;
  const HANDLE file =
      CreateFileW(nativePath(path).c_str(), reads ? GENERIC_READ : GENERIC_WRITE, kShareAll, nullptr,
                  reads ? OPEN_EXISTING : CREATE_NEW, FILE_ATTRIBUTE_NORMAL, nullptr);
  if (file == INVALID_HANDLE_VALUE) return lastFault();
  return reinterpret_cast<Handle>(file);
}

Done giveName(Handle /*nameless*/, const std::string& /*path*/) {
  return faultOf(std::errc::not_supported);
}

Done close(Handle file) {
  return outcomeOf(CloseHandle(nativeHandle(file)));
}

OrFault<std::size_t> readSome(Handle file, std::span<char> buffer) {
  DWORD count = 0;
  if (ReadFile(nativeHandle(file), buffer.data(), pieceOf(buffer.size()), &count, nullptr) == FALSE)
    return lastFault();
  return std::size_t{count};
}

OrFault<std::size_t> writeSome(Handle file, std::string_view bytes) {
  const HANDLE handle = nativeHandle(file);
  DWORD count = 0;
  if (GetFileType(handle) == FILE_TYPE_CHAR && GetConsoleMode(handle, &count) != FALSE)
    return writeToConsole(handle, bytes);
  if (WriteFile(handle, bytes.data(), pieceOf(bytes.size()), &count, nullptr) == FALSE) return lastFault();
  return std::size_t{count};
}

Handle handleOf(Stream stream) {
  return reinterpret_cast<Handle>(GetStdHandle(stream == Stream::Out ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE));
}

/// A console understands them once it is asked to, from Windows 10 on.
bool isTerminal(Handle file) {
  DWORD mode = 0;
  return GetConsoleMode(nativeHandle(file), &mode) != FALSE &&
         SetConsoleMode(nativeHandle(file), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != FALSE;
}

std::string variable(const char* name) {
  return fromWide(win32::textFrom([name](wchar_t* buffer, DWORD room) {
    return GetEnvironmentVariableW(win32::wide(name).c_str(), buffer, room);
  }));
}

}  // namespace fx::os::sys
