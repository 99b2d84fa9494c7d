#pragma once

#include <span>

#include "command.h"
#include "pages/gallery_page.h"
#include "replay/differ.h"

/// The pictures of `diff-frames` and `stats`. Each is written only if its option is given.
namespace fx::tools {

inline constexpr Option kDiffPageOption{"--html", "FILE", "Also write a page with a player and charts"};
inline constexpr Option kPlotOption{"--plot", "FILE",
                                    "Also write dot plots of the worst differences, as a PNG"};
inline constexpr Option kGalleryOption{"--html", "FILE",
                                       "Also write a gallery that can be sorted and played"};

/// Ends the run on a name with another extension: `stats --html a.plist b.plist` must not replace a.plist.
void checkPageNames(const Arguments& arguments);

void writeDiffPages(const Arguments& arguments, const replay::Differ& differ,
                    std::span<const replay::DiffResult> results);

void writeGallery(const Arguments& arguments, std::span<const pages::GalleryItem> items,
                  const replay::Kinds& kinds, const replay::Conditions& conditions);

}  // namespace fx::tools
