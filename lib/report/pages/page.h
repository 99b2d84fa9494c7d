#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "base/value.h"
#include "report/pages/blobs.h"

/// What the pages share. web/types.d.ts describes their index.
namespace fx::pages {

/// A user's text, with invalid bytes, control and bidirectional characters made visible.
Value shownText(std::string_view text);
Value shownTexts(std::span<const std::string> texts);

using MakeEntry = std::function<Value(std::size_t index, Blobs& blobs)>;

/// A whole HTML page. `index` gains `count` entries, which are made on up to `jobs` threads.
std::string pageOf(Value index, std::size_t count, unsigned jobs, const MakeEntry& makeEntry);

}  // namespace fx::pages
