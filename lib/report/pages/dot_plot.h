#pragma once

#include <span>

#include "gate/differ.h"
#include "image/image.h"

namespace fx::pages {

/// A row of three plots (before, after, overlaid) for each of the first few `results`. If nothing differs,
/// it shows the first.
image::Image dotPlot(const gate::Differ& differ, std::span<const gate::DiffResult> results);

}  // namespace fx::pages
