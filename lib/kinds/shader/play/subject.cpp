#include "kinds/shader/play/subject.h"

#include <fmt/core.h>

#include "base/rules/reading.h"
#include "kinds/shader/site.h"
#include "os/paths.h"

namespace fx::shader {

std::vector<SetupFlag> flagsFor(const gate::Subject& subject, std::vector<SetupFlag> flags) {
  for (SetupFlag& flag : flags) {
    const std::string_view picture = pictureIn(flag);
    if (picture.empty()) continue;
    const std::string folder = paths::parent(environmentOf(subject.input.file, subject.settings).path);
    flag.value =
        flag.value.substr(0, flag.value.size() - picture.size()) + paths::relativeTo(picture, folder);
  }
  return flags;
}

OrFindings<DrawPlan> drawPlanOf(const gate::Subject& subject, std::span<const SetupFlag> flags) {
  auto plan =
      planDrawing(subject.input.content.source, environmentOf(subject.input.file, subject.settings), flags);
  if (plan) plan->framesChosen = subject.settings.replay.frames.has_value();
  return plan;
}

std::optional<Finding> excessOfFrames(const DrawPlan& plan, std::uint32_t frames) {
  constexpr std::uint32_t kMostFrames = 3600;
  if (frames <= kMostFrames) return std::nullopt;
  return fileFinding(rules::kLimitExceeded, plan.path,
                     fmt::format("a shader is played for at most {} frames, not {}", kMostFrames, frames));
}

}  // namespace fx::shader
