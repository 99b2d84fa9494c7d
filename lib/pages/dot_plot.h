#pragma once

#include <span>

#include "image/image.h"
#include "replay/differ.h"

namespace fx::pages {

/// A row of three plots (before, after, overlaid) for each of the first few `results`. If nothing differs,
/// it shows the first.
image::Image dotPlot(const replay::Differ& differ, std::span<const replay::DiffResult> results);

}  // namespace fx::pages
