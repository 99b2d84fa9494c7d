#pragma once

#include <cstdint>
#include <string>
#include <string_view>

/// Users' text in Markdown, where it must not become a link, a mention, an emoji or a tag. Each function cuts
/// its text after `most` characters.
namespace fx::report {

/// The one construct in which none of those is recognised. A bar would still end the cell of a table, so
/// reports use lists.
std::string codeSpan(std::string_view raw, std::size_t most = SIZE_MAX);

/// A sentence of ours, which may hold a user's words. What is in quotes becomes a code span, and so does any
/// other word that is not plainly harmless. A user's word must not be the first of a line.
std::string markdownText(std::string_view raw, std::size_t most = SIZE_MAX);

/// Percent-encodes all but the unreserved characters of a URI and those of `kept`.
std::string percentEncoded(std::string_view text, std::string_view kept = "/");

}  // namespace fx::report
