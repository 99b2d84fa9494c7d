#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace fx {

/// XXH3 of `bytes`. To cover several pieces, pass each result as the next seed. Baselines store these values,
/// so the function must never change. It tells edits apart, and is no defence against forgery.
std::uint64_t fingerprint(std::string_view bytes, std::uint64_t seed = 0);

/// Sixteen lower-case hex digits.
std::string hex64(std::uint64_t value);

}  // namespace fx
