#include "support/memory_project.h"

#include <gtest/gtest.h>

#include <stdexcept>

#include "os/paths.h"

namespace fx::test {

std::string replaced(std::string text, std::string_view old, std::string_view now) {
  const std::size_t at = text.find(old);
  if (at == std::string::npos) throw std::runtime_error("the text lacks " + std::string(old));
  return text.replace(at, old.size(), now);
}

MemoryProject::~MemoryProject() {
  EXPECT_FALSE(os::DiskFiles().exists(files_.workingFolder())) << "something was written to the disk";
}

void MemoryProject::write(const std::string& path, std::string_view bytes) {
  if (const Status written = files_.change(path, bytes); !written)
    throw std::runtime_error(written.error().message);
}

std::string MemoryProject::read(const std::string& path) {
  auto bytes = files_.peek(path, SIZE_MAX);
  if (!bytes) throw std::runtime_error(path + ": " + bytes.error().message);
  return *std::move(bytes);
}

void MemoryProject::remove(const std::string& path) {
  if (!files_.exists(path) || !files_.remove(path)) throw std::runtime_error("cannot remove " + path);
}

void MemoryProject::edit(const std::string& path, std::string_view old, std::string_view now) {
  write(path, replaced(read(path), old, now));
}

Lines MemoryProject::filesIn(const std::string& folder) const {
  if (files_.type(folder) == os::FileType::File) return {folder};
  Lines found;
  if (const auto entries = files_.list(folder)) {
    for (const os::FolderEntry& entry : *entries) {
      for (std::string& path : filesIn(paths::join(folder, entry.name))) found.push_back(std::move(path));
    }
  }
  return found;
}

}  // namespace fx::test
