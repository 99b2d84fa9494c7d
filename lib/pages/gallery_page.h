#pragma once

#include <span>
#include <string>
#include <string_view>

#include "project/discovery.h"
#include "replay/conditions.h"
#include "replay/cost.h"

namespace fx::pages {

struct GalleryItem {
  project::InputFile file;
  replay::Outcome<replay::Cost> cost;
};

/// One self-contained HTML page with a card for each item. `subject` says what was measured.
std::string galleryPage(std::string_view subject, std::span<const GalleryItem> items,
                        const replay::Kinds& kinds, const replay::Conditions& conditions);

}  // namespace fx::pages
