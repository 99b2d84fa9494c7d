#pragma once

#include <fxgate/effect.h>
#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iterator>

namespace fxgate {

/// For `EXPECT_TRUE`: plays the effect against the baseline file at `path`. With FXGATE_UPDATE_BASELINES=1 in
/// the environment it writes that file instead, with the effect's default number of frames.
inline testing::AssertionResult matchesBaseline(Effect& effect, const std::string& path) {
  const char* update = std::getenv("FXGATE_UPDATE_BASELINES");
  if (update != nullptr && std::string_view(update) == "1") {
    const Result<std::string> recorded = effect.recordBaseline(effect.replayFrames());
    if (!recorded) return testing::AssertionFailure() << path << ": " << recorded.message;
    std::error_code ignored;
    std::filesystem::create_directories(std::filesystem::path(path).parent_path(), ignored);
    std::ofstream file(path, std::ios::binary);
    if (file << recorded.value << std::flush) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "cannot write " << path;
  }
  std::ifstream file(path, std::ios::binary);
  if (!file) {
    return testing::AssertionFailure() << "cannot read " << path << "; FXGATE_UPDATE_BASELINES=1 writes it";
  }
  const CallStatus status = effect.checkBaseline(std::string(std::istreambuf_iterator<char>(file), {}));
  if (status) return testing::AssertionSuccess();
  return testing::AssertionFailure() << path << ": " << status.message;
}

}  // namespace fxgate
