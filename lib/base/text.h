#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

/// Small operations on strings, and the wording that messages share. None depends on the locale. A returned
/// view points into the argument.
namespace fx {

/// `text` without leading and trailing ASCII white space.
std::string_view trimmed(std::string_view text);

/// `text` with A to Z in lower case, whatever the locale.
std::string lowerCase(std::string_view text);

/// The pieces between separators, empty ones included.
std::vector<std::string_view> split(std::string_view text, char separator);

/// "1 effect", "2 effects". `plural` defaults to `noun` with an s.
std::string counted(std::uint64_t count, std::string_view noun, std::string_view plural = {});

/// "a", "a or b", "a, b or c".
std::string listed(std::span<const std::string_view> words, std::string_view conjunction = "or");

/// The candidate that `word` most likely misspells: equal but for case, or a few edits away.
std::optional<std::string_view> suggestSpelling(std::string_view word,
                                                std::span<const std::string_view> candidates);

}  // namespace fx
