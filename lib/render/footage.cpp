#include "render/footage.h"

#include <fmt/core.h>

#include "base/rules/reading.h"

namespace fx::render {

std::optional<Finding> excessOfFill(std::string_view path, std::uint64_t fill, std::uint64_t most,
                                    const PictureOptions& options) {
  if (fill <= most || options.sizeChosen) return std::nullopt;
  return fileFinding(rules::kLimitExceeded, path,
                     fmt::format("drawing it would fill more than the limit of {} pixels", most),
                     "choose a --size, which also lifts this limit");
}

}  // namespace fx::render
