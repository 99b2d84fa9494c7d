#pragma once

#include <functional>
#include <span>
#include <string>

#include "gate/diff.h"
#include "image/image.h"
#include "measure/cost.h"

/// The pictures of `diff-frames` and `stats`. A page is one HTML file that needs no other, so that CI can
/// hand it out as an artifact.
namespace fx::pages {

/// For `DiffOptions::keepsAssets`: keeps what the functions below will show.
std::function<bool(const gate::Comparison&)> assetsForPages();

/// A page that lists `results` in their order. `subject` says what was compared.
std::string diffPage(std::string_view subject, std::span<const gate::DiffResult> results, unsigned jobs);

/// A row of three plots (before, after, overlaid) for each of the first few `results`. If nothing differs, it
/// shows the first.
image::Image dotPlot(std::span<const gate::DiffResult> results);

/// A small GIF of before and after, through one camera. Empty if neither side can be drawn, or if both look
/// alike in it.
std::string animationOf(const gate::DiffResult& result);

struct GalleryItem {
  gate::Asset asset;
  /// Without findings if its kind has no costs.
  OrFindings<measure::Cost> cost;
};

/// A page with a card for each item. `subject` says what was measured. It opens in the order of `sortColumn`,
/// which is a column of `stats`.
std::string galleryPage(std::string_view subject, std::span<const GalleryItem> items,
                        std::string_view sortColumn, unsigned jobs);

}  // namespace fx::pages
