#include "progress.h"

#include <fmt/core.h>

#include "os/console.h"

namespace fx::tools {

Progress::Progress() : visible_(os::isTerminal(os::Stream::Log)) {}

void Progress::operator()(double share) {
  constexpr int kWidth = 40;
  const int percent = static_cast<int>(share * 100 + 0.001);
  if (!visible_ || percent == shown_) return;
  shown_ = percent;
  const std::string bar =
      fmt::format("[{:{}}] {:3}%", std::string(percent * kWidth / 100, '#'), kWidth, percent);
  os::print(os::Stream::Log, percent < 100 ? "\r" + bar : fmt::format("\r{:{}}\r", "", bar.size()));
}

}  // namespace fx::tools
