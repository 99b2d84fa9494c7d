#include "os/system.h"

#include <chrono>
#include <thread>

#include "base/text.h"
#include "os/leftovers.h"
#include "os/node/host.h"

namespace fx::os::sys {
namespace {

using node::ask;
using node::bytesOf;
using node::val;

template <typename T>
OrFault<T> as(const OrFault<val>& answer) {
  if (!answer) return answer.error();
  return answer->as<T>();
}

Done outcomeOf(const OrFault<val>& answer) {
  return answer ? Done(kOk) : answer.error();
}

std::string textOf(const OrFault<val>& answer) {
  return answer ? answer->as<std::string>() : std::string();
}

FileType typeOfLetter(char letter) {
  return letter == 'f'   ? FileType::File
         : letter == 'd' ? FileType::Folder
         : letter == 'l' ? FileType::Missing
                         : FileType::Other;
}

}  // namespace

OrFault<Facts> factsOf(const std::string& path) {
  const OrFault<double> size = as<double>(ask("sizeOf", bytesOf(path)));
  if (!size) return size.error();
  if (*size >= 0) return Facts{FileType::File, static_cast<std::uint64_t>(*size)};
  return Facts{*size == -1 ? FileType::Folder : FileType::Other};
}

Guards guardsOf(const std::string& path) {
  const OrFault<val> guards = ask("guardsOf", bytesOf(path));
  return guards ? Guards{(*guards)["readOnly"].as<bool>(), (*guards)["hardLinked"].as<bool>()} : Guards();
}

std::optional<std::string> linkTarget(const std::string& path) {
  std::string target = textOf(ask("linkTarget", bytesOf(path)));
  return target.empty() ? std::nullopt : std::optional(std::move(target));
}

OrFault<std::string> resolved(const std::string& path) {
  return as<std::string>(ask("resolved", bytesOf(path)));
}

OrFault<std::vector<FolderEntry>> entriesOf(const std::string& folder) {
  const OrFault<std::string> listing = as<std::string>(ask("entriesOf", bytesOf(folder)));
  if (!listing) return listing.error();
  std::vector<FolderEntry> entries;
  for (const std::string_view entry : split(*listing, '/')) {
    if (!entry.empty())
      entries.push_back({std::string(entry.substr(1)), typeOfLetter(entry[0]), entry[0] == 'l'});
  }
  return entries;
}

std::string workingFolder() {
  static const std::string kFolder = textOf(ask("resolved", bytesOf(".")));
  return kFolder;
}

std::string temporaryFolder() {
  return textOf(ask("temporaryFolder"));
}

Done makeFolder(const std::string& path, Visitors visitors) {
  return outcomeOf(ask("makeFolder", bytesOf(path), visitors == Visitors::Anyone ? 0777 : 0700));
}

Done remove(const std::string& path) {
  return outcomeOf(ask("remove", bytesOf(path)));
}

Done replace(const std::string& from, const std::string& to) {
  return outcomeOf(ask("replace", bytesOf(from), bytesOf(to)));
}

/// Node has no locks, so whoever makes the file holds it. The work is one read and one write, so a file that
/// has stood unchanged for ten seconds was left by a kill.
Done whileHolding(const std::string& lock, const std::function<void()>& work) {
  constexpr int kMostPauses = 1000;
  double holder = 0;
  int denials = 0;
  for (int pauses = 0;; std::this_thread::sleep_for(std::chrono::milliseconds(10))) {
    const OrFault<Handle> made = open(lock, Opening::New);
    if (made) {
      const PassingFile passing(lock);
      static_cast<void>(close(*made));
      work();
      return kOk;
    }
    // On Windows, a file that is being deleted denies access for a moment.
    const bool mayPass = made.error().code == std::errc::permission_denied && ++denials <= 100;
    if (made.error().code != std::errc::file_exists && !mayPass) return made.error();
    const OrFault<double> since = as<double>(ask("changedAt", bytesOf(lock)));
    pauses = since && std::exchange(holder, *since) == *since ? pauses + 1 : 0;
    if (Done removed = pauses == kMostPauses ? remove(lock) : kOk; !removed && factsOf(lock)) return removed;
  }
}

OrFault<Handle> open(const std::string& path, Opening opening) {
  if (opening == Opening::Nameless) return faultOf(std::errc::not_supported);
  const char* flags = opening == Opening::Read ? "r" : opening == Opening::New ? "wx" : "a";
  return as<Handle>(ask("open", bytesOf(path), val(flags)));
}

Done giveName(Handle /*nameless*/, const std::string& /*path*/) {
  return faultOf(std::errc::not_supported);
}

Done close(Handle file) {
  return outcomeOf(ask("close", file));
}

OrFault<std::size_t> readSome(Handle file, std::span<char> buffer) {
  return as<std::size_t>(ask("read", file, bytesOf({buffer.data(), buffer.size()})));
}

OrFault<std::size_t> writeSome(Handle file, std::string_view bytes) {
  return as<std::size_t>(ask("write", file, bytesOf(bytes)));
}

Handle handleOf(Stream stream) {
  return stream == Stream::Out ? 1 : 2;
}

bool isTerminal(Handle file) {
  const OrFault<val> answer = ask("isTerminal", file);
  return answer && answer->isTrue();
}

std::string variable(const char* name) {
  return textOf(ask("variable", val(name)));
}

}  // namespace fx::os::sys
