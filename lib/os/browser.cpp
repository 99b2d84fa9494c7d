#include "os/browser.h"

#include <fmt/core.h>

#include "base/text.h"
#include "os/disk_files.h"
#include "os/process.h"
#include "os/system.h"

namespace fx::os {
namespace {

/// An entry of $BROWSER is a program, or words in which %s stands for the address.
std::vector<std::string> browserCommand(std::string_view entry, const std::string& address) {
  if (entry.starts_with('/') && sys::factsOf(std::string(entry))) return {std::string(entry), address};
  std::vector<std::string> words;
  for (const std::string_view word : split(entry, ' ')) {
    if (word.empty()) continue;
    std::string& added = words.emplace_back(word);
    if (const std::size_t mark = added.find("%s"); mark != std::string::npos) added.replace(mark, 2, address);
  }
  if (entry.find("%s") == std::string_view::npos) words.push_back(address);
  return words;
}

}  // namespace

Status openInBrowser(const std::string& address) {
  const std::string entries = DiskFiles().isOnWindows() ? "rundll32 url.dll,FileProtocolHandler"
                                                        : environment("BROWSER").value_or("xdg-open:open");
  Status outcome = Error{"BROWSER names no program"};
  bool isFirst = true;
  for (const std::string_view entry : split(entries, ':')) {
    if (trimmed(entry).empty()) continue;
    const std::vector<std::string> words = browserCommand(entry, address);
    const Status started = startProgram(words);
    if (started) return kOk;
    if (std::exchange(isFirst, false))
      outcome = Error{fmt::format("cannot run {}: {}", words.front(), started.error().message)};
  }
  return outcome;
}

}  // namespace fx::os
