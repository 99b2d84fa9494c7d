#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "command.h"
#include "render/footage.h"

namespace fx::tools {

/// What `render` was asked to make.
struct RenderRequest {
  /// `Gallery` is a sheet with one still of each input.
  enum class Layout : std::uint8_t { Still, Sheet, Animation, Gallery };

  Layout layout = Layout::Still;
  std::string out;
  render::AnimationFormat format = render::AnimationFormat::Png;
  /// In place of the highlight.
  std::optional<std::uint32_t> frame;
  std::uint32_t tiles = 12;
  render::PictureOptions picture;
};

std::vector<Option> renderOptions();

/// `oneFile` is whether the operands name exactly one file. Options that contradict each other end the run.
RenderRequest renderRequestFrom(const Arguments& arguments, bool oneFile);

/// Ends the run if a sheet of `tiles` would be too large to open.
void requireSheetFits(std::size_t tiles, const render::PictureOptions& picture);

}  // namespace fx::tools
