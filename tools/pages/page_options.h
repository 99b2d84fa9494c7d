#pragma once

#include <span>

#include "command.h"
#include "gate/differ.h"
#include "report/pages/gallery_page.h"

/// The pictures of `diff-frames` and `stats`. Each is written only if its option is given.
namespace fx::tools {

inline constexpr Option kDiffPageOption{"--html", "FILE", "Also write a page with a player and charts"};
inline constexpr Option kPlotOption{"--plot", "FILE",
                                    "Also write dot plots of the worst differences, as a PNG"};
inline constexpr Option kGalleryOption{"--html", "FILE",
                                       "Also write a gallery that can be sorted and played"};

/// Ends the run on a name with another extension: `stats --html a.plist b.plist` must not replace a.plist.
void checkPageNames(const Arguments& arguments);

void writeDiffPages(const Arguments& arguments, const gate::Differ& differ,
                    std::span<const gate::DiffResult> results);

void writeGallery(const Arguments& arguments, std::span<const pages::GalleryItem> items,
                  const gate::Kinds& kinds, const gate::Conditions& conditions);

}  // namespace fx::tools
