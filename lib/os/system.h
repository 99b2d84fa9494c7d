#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

#include "os/console.h"
#include "os/files.h"

/// The few calls that differ between POSIX, Windows and Node; for the files of this folder alone. Each system
/// has a folder, which also implements os/process.h and os/signals.h. Paths are as in os/paths.h.
namespace fx::os::sys {

struct Fault {
  std::errc code{};
  /// The same on every system for the usual faults, since it may end up in a finding.
  std::string message;
};

template <typename T>
using OrFault = Result<T, Fault>;
using Done = OrFault<std::monostate>;

/// Stands for a file that Windows holds back for another program.
inline constexpr std::errc kHeldOpen = std::errc::text_file_busy;

Fault faultOf(std::errc code);

/// From a name such as "ENOENT". A rare fault keeps the system's `message`.
Fault faultNamed(std::string_view name, std::string message);

// Names and folders.

struct Facts {
  FileType type = FileType::Missing;
  std::uint64_t size = 0;
};

struct Guards {
  /// By its own permissions too, since the system would let root write anything.
  bool readOnly = false;
  bool hardLinked = false;
};

/// Follows links.
OrFault<Facts> factsOf(const std::string& path);

/// For a regular file.
Guards guardsOf(const std::string& path);

/// Empty unless `path` is a link.
std::optional<std::string> linkTarget(const std::string& path);

/// For what exists: absolute, with links resolved, and in the case that the disk has.
OrFault<std::string> resolved(const std::string& path);

/// In any order. A link has the type `Missing`.
OrFault<std::vector<FolderEntry>> entriesOf(const std::string& folder);

std::string workingFolder();
std::string temporaryFolder();

enum class Visitors : std::uint8_t { Anyone, OnlyOwner };
Done makeFolder(const std::string& path, Visitors visitors);

/// A file, a link or an empty folder.
Done remove(const std::string& path);

/// Renames in one step. A file that is replaced passes on its owner and permissions, as far as this user may.
Done replace(const std::string& from, const std::string& to);

/// Calls `work` while no other process holds the file `lock`, which is gone afterwards.
Done whileHolding(const std::string& lock, const std::function<void()>& work);

// Open files.

using Handle = std::intptr_t;

enum class Opening : std::uint8_t {
  Read,
  Append,
  /// Fails if the file exists.
  New,
  /// A file in the folder `path` that vanishes with the process, unless it is given a name. Only Linux has
  /// them.
  Nameless,
};

OrFault<Handle> open(const std::string& path, Opening opening);
Done giveName(Handle nameless, const std::string& path);
Done close(Handle file);

/// These two may do less than they are asked to.
OrFault<std::size_t> readSome(Handle file, std::span<char> buffer);
OrFault<std::size_t> writeSome(Handle file, std::string_view bytes);

// The process.

Handle handleOf(Stream stream);

/// Whether it is one that understands the usual escape sequences.
bool isTerminal(Handle file);

/// Empty if it is unset.
std::string variable(const char* name);

/// Ends the process quietly, as SIGPIPE does, once its children and temporary files are gone.
[[noreturn]] void endByClosedPipe();

// Made of the above, alike for all systems.

Done write(Handle file, std::string_view bytes);

/// With the folders above it. Those that exist are no fault.
Done makeFolders(const std::string& path);

/// As much of it as can be removed. No link is followed.
void removeTree(const std::string& path);

}  // namespace fx::os::sys
