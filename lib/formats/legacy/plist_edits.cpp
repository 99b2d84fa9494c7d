#include "formats/legacy/plist_edits.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "base/number.h"
#include "base/text.h"
#include "base/text_splicer.h"
#include "effect/json/text_edit.h"
#include "formats/legacy/legacy_file.h"
#include "formats/legacy/parsers.h"
#include "formats/legacy/plist_writer.h"

namespace fx::legacy {
namespace {

constexpr std::size_t kNotFound = std::string_view::npos;
constexpr std::string_view kXmlSpace = " \t\r\n";

// Which type a value gets.

/// Whether the target reads the number `digits` from a scalar of this kind.
bool holdsNumber(Value::Kind kind, Key key, std::string_view digits, Target target) {
  const EngineTraits& engine = traitsOf(target);
  const bool isBlend = key == Key::BlendSource || key == Key::BlendDestination;
  if (kind == Value::Kind::String) {
    // Creator's importer translates only numbers, and it takes a rate of "0" for a rate.
    if (isBlend && engine.hasOwnBlendNumbers && digits.size() > 2) return false;
    if (engine.creatorRules) return key != Key::EmissionRate || digits != "0";
    // Cocos2d-x cuts a number in a string after seven decimals.
    return engine.keepsValuesAsText || digits.size() - std::min(digits.find('.'), digits.size()) <= 8;
  }
  // Creator takes the number 0 for an absent blend factor, but not the text.
  if (isBlend && digits == "0" && engine.creatorRules) return false;
  const std::optional<std::int64_t> whole = parseInteger(digits);
  return kind == Value::Kind::Real ||
         (kind == Value::Kind::Integer && whole && std::in_range<std::int32_t>(*whole));
}

/// A switch stays in the words that the file has for it.
Value flagLike(const Value* old, bool on) {
  if (old == nullptr || (!old->isNumber() && !old->isString())) return Value::boolean(on);
  const bool inWords = old->isString() && !parseDouble(trimmed(old->text));
  return {.kind = old->kind, .text = inWords ? (on ? "true" : "false") : (on ? "1" : "0")};
}

/// What is to stand in the place of `old`, which may be null. It has the text of `old` if that says the same.
Value storedLike(const Value* old, Key key, const Value& value, Target target) {
  const KeyType type = infoOf(key).type;
  if (type == KeyType::Text) return value;
  const double number = parseDouble(value.text).value_or(value.text == "true" ? 1 : 0) + 0.0;
  if (type == KeyType::Flag) return flagLike(old, number != 0);
  const std::string digits = plainDecimal(formatNumber(number));
  if (old != nullptr && holdsNumber(old->kind, key, digits, target)) {
    const std::string_view written = trimmed(old->text);
    // Elsewhere than in a real, an engine may stop at an exponent.
    const bool isWhole = old->kind == Value::Kind::Real || written.find_first_of("eE") == kNotFound;
    return {.kind = old->kind, .text = isWhole && parseDouble(written) == number ? old->text : digits};
  }
  if (type == KeyType::Integer && holdsNumber(Value::Kind::Integer, key, digits, target))
    return {.kind = Value::Kind::Integer, .text = digits};
  const bool isReal = holdsNumber(Value::Kind::Real, key, digits, target);
  return {.kind = isReal ? Value::Kind::Real : Value::Kind::String, .text = digits};
}

// Places in XML that is well formed.

Span spanBetween(std::size_t from, std::size_t to) {
  return {static_cast<std::uint32_t>(from), static_cast<std::uint32_t>(to - from)};
}

/// The end of the tag, comment or CDATA section that starts at `at`.
std::size_t endOfMarkup(std::string_view text, std::size_t at) {
  for (const auto& [start, end] :
       {std::pair("<!--", "-->"), std::pair("<![CDATA[", "]]>"), std::pair("<?", "?>")}) {
    if (text.substr(at).starts_with(start))
      return std::min(text.find(end, at), text.size() - 3) + std::string_view(end).size();
  }
  for (at = text.find_first_of("\"'>", at); at != kNotFound && text[at] != '>';) {
    const std::size_t closing = text.find(text[at], at + 1);
    at = closing == kNotFound ? kNotFound : text.find_first_of("\"'>", closing + 1);
  }
  return at == kNotFound ? text.size() : at + 1;
}

struct XmlElement {
  Span whole;
  /// Empty for an element of a single tag.
  std::optional<Span> content;
};

/// `inner` is its content, its name, or a part of its first tag.
XmlElement elementAround(std::string_view text, Span inner) {
  const std::size_t start = text.rfind('<', inner.offset - 1);
  const std::size_t opened = endOfMarkup(text, start);
  if (text[opened - 2] == '/') return {spanBetween(start, opened)};
  std::size_t depth = 1;
  std::size_t at = opened;
  std::size_t end = opened;
  while (depth > 0 && (at = text.find('<', end)) != kNotFound) {
    end = endOfMarkup(text, at);
    const char sort = text[at + 1];
    if (sort == '/') {
      --depth;
    } else if (sort != '!' && sort != '?' && text[end - 2] != '/') {
      ++depth;
    }
  }
  return {spanBetween(start, end), spanBetween(opened, std::min(at, end))};
}

/// The last line end and the indentation before `at`.
std::string_view spaceBefore(std::string_view text, std::size_t at) {
  const std::size_t start = text.find_last_not_of(kXmlSpace, at - 1) + 1;
  const std::string_view space = text.substr(start, at - start);
  const std::size_t line = space.find_last_of("\r\n");
  if (line == kNotFound) return space;
  return space.substr(space.substr(0, line + 1).ends_with("\r\n") ? line - 1 : line);
}

Span withSpaceBefore(std::string_view text, Span span) {
  return spanBetween(span.offset - spaceBefore(text, span.offset).size(), span.end());
}

/// Where something goes that is to follow an element: after the comment that ends its line.
Span placeAfter(std::string_view text, Span element) {
  const std::size_t next = text.find_first_not_of(" \t", element.end());
  const bool hasComment = next != kNotFound && text.substr(next).starts_with("<!--");
  const std::size_t at = hasComment ? endOfMarkup(text, next) : element.end();
  return spanBetween(at, at);
}

std::string commentsIn(std::string_view text) {
  std::string comments;
  for (std::size_t at = text.find('<'); at != kNotFound;) {
    const std::size_t end = endOfMarkup(text, at);
    if (text.substr(at).starts_with("<!--")) comments += text.substr(at, end - at);
    at = text.find('<', end);
  }
  return comments;
}

std::string spliced(std::string_view text, std::span<const Fix> pieces) {
  TextSplicer splicer(text);
  for (const Fix& piece : pieces) splicer.replace(piece.span, piece.replacement);
  return std::move(splicer).finish();
}

// XML plists

Fix replacementIn(std::string_view text, const Value& old, const Value& value) {
  const XmlElement element = elementAround(text, old.span);
  const std::string_view content =
      element.content ? text.substr(element.content->offset, element.content->length) : "";
  if (old.kind != value.kind || !element.content || value.kind == Value::Kind::Boolean ||
      content.find('<') != kNotFound)
    return {element.whole, elementOf(value) + commentsIn(content)};
  // The space around a number is layout, and that around a text is part of it.
  const std::string_view number = value.isNumber() ? trimmed(content) : "";
  if (number.empty()) return {*element.content, escapedForXml(value.text)};
  const auto start = static_cast<std::size_t>(number.data() - text.data());
  return {spanBetween(start, start + number.size()), std::string(trimmed(value.text))};
}

/// A key and its value, with the space between them that `model` has.
std::string pairLike(std::string_view text, const Value& model, std::string_view name,
                     std::string_view element) {
  return fmt::format("<key>{}</key>{}{}", name,
                     spaceBefore(text, elementAround(text, model.span).whole.offset), element);
}

Fix additionBefore(std::string_view text, const Value& next, std::string_view name,
                   std::string_view element) {
  const std::uint32_t at = elementAround(text, next.keySpan).whole.offset;
  return {{at, 0}, pairLike(text, next, name, element).append(spaceBefore(text, at)), true};
}

/// Editors sort the keys. In any other file it goes last.
Fix additionTo(std::string_view text, const Value& root, std::string_view name, std::string_view element) {
  const std::vector<Value>& members = root.children;
  const auto next = std::ranges::is_sorted(members, {}, &Value::key)
                        ? std::ranges::find_if(members, [&](const Value& each) { return each.key > name; })
                        : members.end();
  if (next == members.begin()) return additionBefore(text, *next, name, element);
  const Value& previous = *(next - 1);
  return {placeAfter(text, elementAround(text, previous.span).whole),
          std::string(spaceBefore(text, elementAround(text, previous.keySpan).whole.offset)) +
              pairLike(text, previous, name, element)};
}

Span pairAround(std::string_view text, const Value& member) {
  return spanBetween(withSpaceBefore(text, elementAround(text, member.keySpan).whole).offset,
                     elementAround(text, member.span).whole.end());
}

// Pex files

/// An element without attributes gives a member that stands at its name.
bool isAttribute(std::string_view text, const Value& member) {
  return member.span.offset > 0 &&
         (text[member.span.offset - 1] == '"' || text[member.span.offset - 1] == '\'');
}

std::string escapedForAttribute(std::string_view text) {
  std::string escaped;
  for (const char c : escapedForXml(text)) {
    const bool isSafe = c != '"' && c != '\'' && c != '\t' && c != '\n';
    escaped += isSafe ? std::string(1, c) : fmt::format("&#{};", int{c});
  }
  return escaped;
}

Fix pexSetting(std::string_view text, const Value& root, const Value* old, Key key,
               const std::string& value) {
  const KeyInfo& info = infoOf(key);
  const std::string escaped = escapedForAttribute(value);
  if (old != nullptr && isAttribute(text, *old)) return {old->span, escaped};
  const Value* sibling = old;
  std::string attributes;
  for (const KeyInfo& each : allKeys()) {
    if (each.element() != info.element()) continue;
    if (sibling == nullptr) sibling = memberThatCounts(root, each.name);
    // Starling wants every attribute of a vector or a colour.
    if (each.key == key || each.type != KeyType::Text)
      attributes += fmt::format(" {}=\"{}\"", each.pexAttribute, each.key == key ? escaped : "0");
  }
  if (sibling != nullptr) {
    const std::size_t end = endOfMarkup(text, elementAround(text, sibling->keySpan).whole.offset);
    const std::size_t at = text.find_last_not_of("/> \t\r\n", end - 1) + 1;
    if (!isAttribute(text, *sibling)) return {spanBetween(at, at), attributes};
    return {spanBetween(at, at), fmt::format(" {}=\"{}\"", info.pexAttribute, escaped)};
  }
  const Span last = elementAround(text, root.children.back().keySpan).whole;
  return {placeAfter(text, last),
          fmt::format("{}<{}{}{}/>", spaceBefore(text, last.offset), info.element(), attributes,
                      text.substr(0, last.end()).ends_with(" />") ? " " : "")};
}

/// Its attribute, or the whole element if that holds nothing else.
Span pexPlaceOf(std::string_view text, const Value& root, const Value& member) {
  const Span element = elementAround(text, member.keySpan).whole;
  const bool isAlone = std::ranges::count_if(root.children, [&](const Value& each) {
                         return each.span.offset >= element.offset && each.span.offset < element.end();
                       }) == 1;
  if (isAlone || !isAttribute(text, member)) return withSpaceBefore(text, element);
  const std::size_t nameEnd = text.find_last_not_of("= \t\r\n", member.span.offset - 2);
  return spanBetween(text.find_last_not_of(kXmlSpace, text.find_last_of(kXmlSpace, nameEnd)) + 1,
                     member.span.end() + 1);
}

const Value* scalarCalled(const EffectFile& file, Key key) {
  const Value* member = file.root().find(infoOf(key).name);
  return member != nullptr && !member->isArray() && !member->isObject() ? member : nullptr;
}

}  // namespace

std::string textWith(const ParsedFile& file, Key key, const Value& value, Target target) {
  const std::string& text = file.source.text;
  const Value& root = file.document.root;
  const std::string_view name = infoOf(key).name;
  const Value* old = memberThatCounts(root, name);
  Value stored = storedLike(old, key, value, target);
  const bool isPex = file.syntax == Syntax::Pex;
  // Cocos2d-x drops a CDATA section, so there the same value is a change.
  if (old != nullptr && old->kind == stored.kind && old->text == stored.text &&
      (file.syntax != Syntax::XmlPlist || file.source.at(old->span).find("<![CDATA[") == kNotFound))
    return text;
  if (file.syntax == Syntax::BinaryPlist) return binaryPlistWith(text, name, &stored);
  if (file.syntax == Syntax::Json) {
    Value after = root;
    stored.key = name;
    (old != nullptr ? after.children[static_cast<std::size_t>(old - root.children.data())] : after.add({})) =
        std::move(stored);
    return json::respelled(file.source, root, after);
  }
  const Fix fix = isPex            ? pexSetting(text, root, old, key, stored.text)
                  : old != nullptr ? replacementIn(text, *old, stored)
                                   : additionTo(text, root, name, elementOf(stored));
  return spliced(text, {&fix, 1});
}

std::string textWithout(const ParsedFile& file, std::string_view name) {
  const std::string& text = file.source.text;
  const Value& root = file.document.root;
  if (root.find(name) == nullptr) return text;
  if (file.syntax == Syntax::BinaryPlist) return binaryPlistWith(text, name, nullptr);
  if (file.syntax == Syntax::Json) {
    Value after = root;
    std::erase_if(after.children, [&](const Value& member) { return member.key == name; });
    return json::respelled(file.source, root, after);
  }
  std::vector<Fix> cuts;
  for (const Value& member : root.children) {
    if (member.key != name) continue;
    const Span span = file.syntax == Syntax::Pex ? pexPlaceOf(text, root, member) : pairAround(text, member);
    cuts.push_back({span, commentsIn(file.source.at(span))});
  }
  return spliced(text, cuts);
}

std::optional<Fix> settingOf(const EffectFile& file, Key key, const std::string& element) {
  if (file.format != Format::XmlPlist || file.root().children.empty()) return std::nullopt;
  const std::string_view text = file.source().text;
  if (const Value* member = scalarCalled(file, key))
    return Fix{elementAround(text, member->span).whole, element, true};
  return additionBefore(text, file.root().children.front(), infoOf(key).name, element);
}

std::optional<Fix> removalOf(const EffectFile& file, Key key) {
  const Value* member = scalarCalled(file, key);
  if (file.format != Format::XmlPlist || member == nullptr) return std::nullopt;
  const Span span = pairAround(file.source().text, *member);
  if (file.source().at(span).find("<!--") != kNotFound) return std::nullopt;
  return Fix{span, "", true};
}

}  // namespace fx::legacy
