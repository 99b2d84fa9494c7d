#include "formats/legacy/plist_edits.h"

#include <fmt/core.h>

namespace fx::legacy {
namespace {

Span spanBetween(std::size_t from, std::size_t to) {
  return {static_cast<std::uint32_t>(from), static_cast<std::uint32_t>(to - from)};
}

/// From its opening tag to the end of its closing one. `inner` is its content, or the name of an empty tag.
Span elementAround(std::string_view text, Span inner) {
  return spanBetween(text.rfind('<', inner.offset - 1), text.find('>', inner.end()) + 1);
}

/// The line end and the indentation before `at`.
std::string_view spaceBefore(std::string_view text, std::size_t at) {
  const std::size_t start = text.find_last_not_of(" \t\r\n", at - 1) + 1;
  return text.substr(start, at - start);
}

const Value* scalarCalled(const EffectFile& file, Key key) {
  const Value* member = file.root().find(infoOf(key).name);
  return member != nullptr && !member->isArray() && !member->isObject() ? member : nullptr;
}

}  // namespace

std::optional<Fix> settingOf(const EffectFile& file, Key key, const std::string& element) {
  if (file.format != Format::XmlPlist || file.root().children.empty()) return std::nullopt;
  const std::string_view text = file.source().text;
  if (const Value* member = scalarCalled(file, key))
    return Fix{elementAround(text, member->span), element, true};
  const Value& first = file.root().children.front();
  const std::uint32_t at = elementAround(text, first.keySpan).offset;
  return Fix{
      {at, 0},
      fmt::format("<key>{}</key>{}{}{}", infoOf(key).name,
                  spaceBefore(text, elementAround(text, first.span).offset), element, spaceBefore(text, at)),
      true};
}

std::optional<Fix> removalOf(const EffectFile& file, Key key) {
  const Value* member = scalarCalled(file, key);
  if (file.format != Format::XmlPlist || member == nullptr) return std::nullopt;
  const std::string_view text = file.source().text;
  const std::size_t start = elementAround(text, member->keySpan).offset;
  const Span span =
      spanBetween(start - spaceBefore(text, start).size(), elementAround(text, member->span).end());
  if (file.source().at(span).find("<!--") != std::string_view::npos) return std::nullopt;
  return Fix{span, "", true};
}

}  // namespace fx::legacy
