#include "fuzz/fuzzer.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "base/utf8.h"
#include "os/memory_files.h"
#include "os/paths.h"
#include "support/files.h"

namespace fx::fuzz {
namespace {

void addFiles(const std::string& folder, std::initializer_list<std::string_view> endings, Inputs& inputs) {
  const auto entries = os::DiskFiles().list(test::sourcePath(folder));
  if (!entries) return;
  for (const os::FolderEntry& entry : *entries) {
    const std::string path = paths::join(folder, entry.name);
    const auto ends = [&](std::string_view ending) { return path.ends_with(ending); };
    if (entry.type == os::FileType::Folder) {
      addFiles(path, endings, inputs);
    } else if (std::empty(endings) || std::any_of(endings.begin(), endings.end(), ends)) {
      inputs.push_back(test::sourceBytes(path));
    }
  }
}

}  // namespace

void require(bool holds, std::string_view promise, std::string_view detail) {
  if (holds) return;
  std::fprintf(stderr, "broken promise: %s\n%s\n", std::string(promise).c_str(), printable(detail).c_str());
  std::abort();
}

void requireSound(const Findings& findings, const SourceText& source) {
  const auto liesIn = [](Span span, std::string_view text) {
    return std::uint64_t{span.offset} + span.length <= text.size();
  };
  for (const Finding& finding : findings) {
    require(finding.rule != nullptr && !finding.message.empty(), "a finding has a rule and a message");
    const std::string line = headline(finding);
    const bool plain = line.find_first_of("\n\r\x1B") == std::string::npos;
    require(plain && findInvalidUtf8(line) == std::string::npos, "a headline is one line of text", line);
    require(liesIn(finding.location.marked, finding.location.excerpt), "a mark lies in its excerpt", line);
    require(!finding.fix || liesIn(finding.fix->span, source.text), "a fix lies in its file", line);
  }
}

Inputs filesIn(std::initializer_list<std::string_view> folders,
               std::initializer_list<std::string_view> endings) {
  Inputs inputs;
  for (const std::string_view folder : folders) addFiles(std::string(folder), endings, inputs);
  return inputs;
}

os::Files& files() {
  static os::MemoryFiles memory("/project");
  return memory;
}

std::string scratchFile(std::string_view name, std::string_view bytes) {
  std::string path = paths::join(files().workingFolder(), name);
  require(static_cast<bool>(files().change(path, bytes)), "a file is written", path);
  return path;
}

}  // namespace fx::fuzz
