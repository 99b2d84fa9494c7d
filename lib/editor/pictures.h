#pragma once

#include "editor/library.h"

/// The small pictures that the page shows in an `img`. Each is a PNG file.
namespace fx::editor {

/// The asset at its best moment; empty if it cannot be drawn here.
std::string thumbnailOf(const gate::Asset& asset);

std::string thumbnailOfPreset(const Library& library, std::string_view preset);

/// The `Picture`s of protocol.ts that an effect can use: those in and below its folder, and ours.
Value picturesFor(const Library& library, const Opened& opened);

/// For a `Picture::address`.
std::string pictureAt(const Library& library, std::string_view address);

}  // namespace fx::editor
