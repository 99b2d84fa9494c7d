#include "formats/legacy/xml_tree.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "base/rules/legacy.h"
#include "base/rules/reading.h"
#include "base/text.h"
#include "base/utf8.h"

namespace fx::legacy {
namespace {

constexpr std::size_t kNowhere = std::string_view::npos;

Span between(std::size_t from, std::size_t to) {
  return {static_cast<std::uint32_t>(from), static_cast<std::uint32_t>(to - from)};
}

}  // namespace

XmlTree::XmlTree(Reporter& reporter) : reporter_(reporter), text_(reporter.source().text) {
  const pugi::xml_parse_result result = parse(text_.size());
  complete_ = result && !root().empty();
  if (!complete_ || !root().next_sibling().empty() || !trimmed(text_).ends_with('>')) {
    // Engines keep what they have read, so damage after the root's end does no harm.
    const std::size_t end = endOfRoot(result ? text_.size() : static_cast<std::size_t>(result.offset));
    if (end != kNowhere && parse(end)) {
      complete_ = true;
      reportEnd(end);
    } else if (end != kNowhere) {
      parse(text_.size());
    }
  }
  if (complete_) {
    reportStart();
  } else {
    reportError(result);
  }
}

pugi::xml_parse_result XmlTree::parse(std::size_t length) {
  document_.reset();
  buffer_.assign(text_.substr(0, length));
  // The terminator goes along, or pugixml would take the last byte for its own.
  const pugi::xml_parse_result result = document_.load_buffer_inplace(
      buffer_.data(), buffer_.size() + 1,
      pugi::parse_default | pugi::parse_fragment | pugi::parse_embed_pcdata, pugi::encoding_utf8);
  // That is no fault of the file's syntax.
  if (result.status == pugi::status_out_of_memory) throw std::bad_alloc();
  return result;
}

std::size_t XmlTree::endOfRoot(std::size_t before) const {
  if (root().empty()) return kNowhere;
  const std::size_t tag = text_.find(fmt::format("</{}", root().name()));
  const std::size_t close = tag < before ? text_.find('>', tag) : kNowhere;
  return close == kNowhere ? kNowhere : close + 1;
}

void XmlTree::reportError(const pugi::xml_parse_result& result) {
  const std::size_t end = text_.find_last_not_of(" \t\r\n") + 1;
  const std::size_t offset = std::min({static_cast<std::size_t>(result.offset), end, text_.find('\0')});
  const bool atNul = offset < end && text_[offset] == '\0';
  if (!atNul && (result || offset + 1 >= end)) {
    reporter_.add(rules::kSyntax, between(offset, offset), "",
                  "the file is cut short; the engine refuses it, or plays the keys after the cut as 0",
                  "export the file again, or restore it");
    return;
  }
  reporter_.add(
      rules::kSyntax, between(offset, offset + 1), "",
      fmt::format("the XML is malformed here ({}); the engine refuses it, or plays every later key as 0",
                  atNul ? "a NUL byte" : lowerCase(result.description())),
      "repair the tag, or export the file again");
}

void XmlTree::reportStart() {
  const std::size_t firstTag = text_.find('<');
  const Span before = between(0, firstTag);
  if (const std::string_view stray = trimmed(text_.substr(0, firstTag)); !stray.empty()) {
    reporter_
        .add(rules::kSyntax, before, "",
             fmt::format("{} stands before the XML, so engines refuse the file", inQuotes(stray)),
             "delete it")
        .fix = Fix{before, "", true};
  } else if (firstTag > 0 && text_.substr(firstTag).starts_with("<?xml")) {
    reporter_
        .add(rules::kStrayContent, before, "",
             "white space stands before the XML declaration, which strict readers refuse", "delete it")
        .fix = Fix{before, "", true};
  }
}

void XmlTree::reportEnd(std::size_t end) {
  const std::size_t first = text_.find_first_not_of(" \t\r\n", end);
  if (first == kNowhere) return;
  const Span stray = between(first, text_.size());
  reporter_
      .add(rules::kStrayContent, stray, "",
           fmt::format("{} after the end of the document, which strict readers refuse",
                       counted(stray.length, "byte")),
           "delete everything from here on")
      .fix = Fix{stray, "", true};
}

Span XmlTree::spanOfName(const char* name) const {
  const auto offset = static_cast<std::size_t>(name - buffer_.data());
  return *name == '\0' ? Span{} : between(offset, offset + std::strlen(name));
}

Span XmlTree::spanOfValue(pugi::xml_attribute attribute) const {
  const std::size_t quote = text_.find_first_of("\"'", spanOfName(attribute.name()).end());
  if (quote == kNowhere) return spanOfName(attribute.name());
  return between(quote + 1, std::min(text_.find(text_[quote], quote + 1), text_.size()));
}

Span XmlTree::spanOfContent(pugi::xml_node element) const {
  const Span name = spanOfName(element.name());
  const std::size_t open = text_.find('>', name.end());
  if (open == kNowhere || text_[open - 1] == '/') return name;
  return between(open + 1, std::min(text_.find("</", open), text_.size()));
}

}  // namespace fx::legacy
