#include <algorithm>

#include "base/text.h"
#include "usage/readers.h"

namespace fx::usage {
namespace {

bool endsCell(char c) {
  return static_cast<unsigned char>(c) < ' ' ||
         std::string_view("\"'`<>,;|=:[]#").find(c) != std::string_view::npos;
}

/// Tells which offsets of a text lie in a comment of XML, or of JSON as games' parsers allow it.
class DataComments {
 public:
  explicit DataComments(std::string_view text) : text_(text) {
    const std::string_view start = trimmed(text.substr(0, 200));
    isXml_ = start.starts_with('<');
    if (!isXml_ && start.find_first_of("{[/") != 0) end_ = start_ = text.size();
  }

  /// The offsets must rise.
  bool hold(std::size_t offset) {
    while (end_ <= offset) findNext();
    return offset >= start_;
  }

 private:
  void findNext() {
    start_ = std::min(isXml_ ? text_.find("<!--", end_) : nextSlash(), text_.size());
    const std::string_view close = isXml_ ? "-->" : text_.substr(start_).starts_with("/*") ? "*/" : "\n";
    end_ = std::min(text_.find(close, start_ + 2), text_.size()) + close.size();
  }

  std::size_t nextSlash() const {
    bool inString = false;
    for (std::size_t i = end_; i < text_.size(); ++i) {
      if (text_[i] == '/' && !inString) return i;
      if (text_[i] == '"' || text_[i] == '\n') inString = !inString && text_[i] == '"';
      if (text_[i] == '\\') ++i;
    }
    return text_.size();
  }

  std::string_view text_;
  bool isXml_ = false;
  std::size_t start_ = 0;
  std::size_t end_ = 0;
};

}  // namespace

Mentions readData(std::string_view text, const WordSearch& words) {
  constexpr std::size_t kLongestHalf = 200;
  constexpr std::size_t kMostFinds = 200'000;
  Mentions mentions;
  DataComments comments(text);
  std::size_t end = 0;
  for (const std::size_t at : words.findIn(text, kMostFinds)) {
    if (at < end || comments.hold(at)) continue;
    std::size_t start = at;
    while (start > end && at - start < kLongestHalf && !endsCell(text[start - 1])) --start;
    for (end = at; end < text.size() && end - at < kLongestHalf && !endsCell(text[end]);) ++end;
    const std::string_view cell = trimmed(text.substr(start, end - start));
    const Span span{static_cast<std::uint32_t>(start), static_cast<std::uint32_t>(end - start)};
    std::string name = normalName(withFieldsOpen(unescaped(cell)));
    // The quote that ends JSON within JSON has a backslash.
    if (name.ends_with('/')) name.pop_back();
    // A space may part names, or be part of one.
    for (const std::string_view part : split(name, ' ')) {
      if (part.size() < name.size() && words.occursIn(part))
        mentions.push_back({.name = std::string(part), .span = span});
    }
    mentions.push_back({.name = std::move(name), .span = span});
  }
  return mentions;
}

// The editor writes: "sparks": {"__uuid__": "...", "__expectedType__": "cc.ParticleAsset"}
Mentions readEffectProperties(std::string_view text) {
  constexpr std::string_view kType = "ParticleAsset\"";
  constexpr std::size_t kLongestProperty = 300;
  Mentions mentions;
  for (std::size_t type = 0; (type = text.find(kType, type)) != std::string_view::npos; ++type) {
    const std::size_t start = type - std::min(type, kLongestProperty);
    const std::vector<std::string_view> parts = split(text.substr(start, type - start), '"');
    // The key, ": {", "__uuid__", ": ", the id, ", ", "__expectedType__", ": " and "cc.".
    if (parts.size() < 9 || parts.back() != "cc." || parts.end()[-7] != "__uuid__") continue;
    const std::string_view key = parts.end()[-9];
    const std::string_view id = parts.end()[-5];
    // An override of a prefab's instance keeps its value apart from its key.
    if (key == "_file" || key == "value" || id.empty()) continue;
    const Span span{static_cast<std::uint32_t>(id.data() - text.data()),
                    static_cast<std::uint32_t>(id.size())};
    mentions.push_back({Mention::Role::Load, std::string(id), span, Mention::Base::CreatorId});
  }
  return mentions;
}

}  // namespace fx::usage
