#pragma once

#include <span>
#include <string>
#include <string_view>

#include "gate/conditions.h"
#include "measure/cost.h"
#include "project/discovery.h"

namespace fx::pages {

struct GalleryItem {
  project::InputFile file;
  OrFindings<measure::Cost> cost;
};

/// One self-contained HTML page with a card for each item. `subject` says what was measured.
std::string galleryPage(std::string_view subject, std::span<const GalleryItem> items,
                        const gate::Kinds& kinds, const gate::Conditions& conditions);

}  // namespace fx::pages
