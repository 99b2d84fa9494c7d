// The two XML formats, plist and pex, as one kind of document: an object with a plist's keys.
#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>
#include <utility>
#include <vector>

#include "base/limits.h"
#include "base/number.h"
#include "base/rules/legacy.h"
#include "base/rules/reading.h"
#include "base/text.h"
#include "base/utf8.h"
#include "formats/legacy/effect_reader.h"
#include "formats/legacy/keys.h"
#include "formats/legacy/parsers.h"
#include "formats/legacy/xml_tree.h"

namespace fx::legacy {
namespace {

using KeysOfElement = std::vector<const KeyInfo*>;

/// The keys that a pex element holds, such as four for a colour. Null if the element is unknown.
const KeysOfElement* keysOf(std::string_view element) {
  static const auto byElement = [] {
    std::unordered_map<std::string_view, KeysOfElement> map;
    for (const KeyInfo& info : allKeys()) map[info.element()].push_back(&info);
    // Editors disagree on these, and Starling takes both spellings.
    map["particleLifespan"] = {&infoOf(Key::Life)};
    map["particleLifeSpanVariance"] = {&infoOf(Key::LifeVariance)};
    map["FinishParticleSizeVariance"] = {&infoOf(Key::EndSizeVariance)};
    return map;
  }();
  const auto found = byElement.find(element);
  return found == byElement.end() ? nullptr : &found->second;
}

Value attributeValue(const XmlTree& tree, pugi::xml_attribute attribute, bool isNumber) {
  return {.kind = isNumber ? Value::Kind::Real : Value::Kind::String,
          .text = attribute.value(),
          .span = tree.spanOfValue(attribute)};
}

Value looseValue(const XmlTree& tree, pugi::xml_attribute attribute) {
  return attributeValue(tree, attribute, parseDouble(attribute.value()).has_value());
}

Value unknownElement(const XmlTree& tree, pugi::xml_node element) {
  const pugi::xml_attribute first = element.first_attribute();
  if (first.empty()) {
    return {.kind = Value::Kind::String, .text = element.child_value(), .span = tree.spanOfContent(element)};
  }
  if (first.next_attribute().empty() && std::string_view(first.name()) == "value")
    return looseValue(tree, first);
  Value object{.kind = Value::Kind::Object, .span = tree.spanOfName(element.name())};
  for (const pugi::xml_attribute attribute : element.attributes()) {
    object.add(attribute.name(), looseValue(tree, attribute));
  }
  return object;
}

void addKnownElement(const XmlTree& tree, pugi::xml_node element, const KeysOfElement& keys, Value& root) {
  const Span name = tree.spanOfName(element.name());
  if (element.first_attribute().empty() && keys[0]->type != KeyType::Text) {
    root.add(keys[0]->name, {.span = name, .keySpan = name});
  }
  for (const pugi::xml_attribute attribute : element.attributes()) {
    const KeyInfo* match = nullptr;
    for (const KeyInfo* info : keys) match = info->pexAttribute == attribute.name() ? info : match;
    if (match == nullptr) {
      root.add(fmt::format("{}.{}", element.name(), attribute.name()), looseValue(tree, attribute)).keySpan =
          tree.spanOfName(attribute.name());
    } else {
      const bool isNumber = match->type != KeyType::Text && match->type != KeyType::Flag;
      root.add(match->name, attributeValue(tree, attribute, isNumber)).keySpan = name;
    }
  }
}

std::size_t membersOf(pugi::xml_node parent, bool isArray) {
  std::size_t count = 0;
  for (pugi::xml_node child = parent.first_child(); !child.empty(); child = child.next_sibling())
    count +=
        child.type() == pugi::node_element && (isArray || std::string_view(child.name()) != "key") ? 1 : 0;
  return count;
}

/// A pex as one object with a plist's keys, whose `keySpan` is the element's name. An unknown element keeps
/// its name, and an unknown attribute of a known one is called "element.attribute".
Value flattenPex(const XmlTree& tree) {
  Value root{.kind = Value::Kind::Object, .key = std::string(kPexRoot)};
  root.span = tree.spanOfName(tree.root().name());
  root.children.reserve(kKeyCount + membersOf(tree.root(), true));
  for (const pugi::xml_node element : tree.root()) {
    if (element.type() != pugi::node_element) continue;
    if (const KeysOfElement* keys = keysOf(element.name())) {
      addKnownElement(tree, element, *keys, root);
    } else {
      root.add(element.name(), unknownElement(tree, element)).keySpan = tree.spanOfName(element.name());
    }
  }
  return root;
}

Value::Kind kindOfTag(std::string_view tag) {
  using Kind = Value::Kind;
  if (tag == "real") return Kind::Real;
  if (tag == "integer") return Kind::Integer;
  if (tag == "string") return Kind::String;
  if (tag == "true" || tag == "false") return Kind::Boolean;
  if (tag == "dict") return Kind::Object;
  if (tag == "array") return Kind::Array;
  if (tag == "data") return Kind::Data;
  return tag == "date" ? Kind::Date : Kind::Null;
}

/// A comment splits an element's text into pieces.
std::string textOf(pugi::xml_node element) {
  std::string text = element.value();
  for (pugi::xml_node piece = element.first_child(); !piece.empty(); piece = piece.next_sibling()) {
    if (piece.type() != pugi::node_element) text += piece.value();
  }
  return text;
}

/// The first "&" that starts neither a character reference nor one of XML's five entities.
std::size_t findBareAmpersand(std::string_view raw) {
  for (std::size_t at = raw.find('&'); at != std::string_view::npos; at = raw.find('&', at + 1)) {
    bool known = false;
    for (const std::string_view start : {"&#", "&amp;", "&lt;", "&gt;", "&quot;", "&apos;"}) {
      known = known || raw.substr(at).starts_with(start);
    }
    if (!known) return raw.find("<!") < at ? std::string_view::npos : at;
  }
  return std::string_view::npos;
}

/// Turns a plist's elements into values, and reports XML that is well formed but that some engine refuses.
class PlistBuilder {
 public:
  PlistBuilder(const XmlTree& tree, Reporter& reporter) : tree_(tree), reporter_(reporter) {}

  bool tooDeep() const { return tooDeep_; }

  void build(pugi::xml_node element, std::size_t depth, Value& value) {
    value.kind = kindOfTag(element.name());
    value.span = tree_.spanOfName(element.name());
    if (value.isObject() || value.isArray()) {
      if (depth < limits::kNesting) {
        buildChildren(element, depth + 1, value);
      } else if (!std::exchange(tooDeep_, true)) {
        reporter_.add(rules::kLimitExceeded, value.span, "",
                      fmt::format("the file nests deeper than {} levels", limits::kNesting));
      }
    } else if (value.kind == Value::Kind::Boolean) {
      value.text = element.name();
    } else if (value.kind != Value::Kind::Null) {
      value.text = textOf(element);
      value.span = tree_.spanOfContent(element);
      if (value.isString()) checkEntities(value);
    }
  }

 private:
  void buildChildren(pugi::xml_node parent, std::size_t depth, Value& container) {
    container.children.reserve(membersOf(parent, container.isArray()));
    pugi::xml_node key;
    for (pugi::xml_node child = parent.first_child(); !child.empty(); child = child.next_sibling()) {
      if (child.type() != pugi::node_element) continue;
      if (container.isArray()) {
        build(child, depth, container.children.emplace_back());
      } else if (std::string_view(child.name()) == "key") {
        if (!key.empty()) reportUnpaired(key);
        key = child;
      } else if (key.empty()) {
        reportUnpaired(child);
      } else {
        build(child, depth, addMember(std::exchange(key, {}), container));
      }
    }
    if (key.empty()) return;
    if (tree_.complete()) {
      reportUnpaired(key);
    } else {
      // The file was cut short after this key, which still helps to tell what kind of file it is.
      addMember(key, container);
    }
  }

  Value& addMember(pugi::xml_node key, Value& container) const {
    Value& member = container.children.emplace_back();
    member.key = textOf(key);
    member.keySpan = tree_.spanOfContent(key);
    return member;
  }

  /// Whether another finding is worth making; a damaged file can hold millions.
  bool mayReport() { return tree_.complete() && ++reported_ <= Reporter::kMostPerRule; }

  void reportUnpaired(pugi::xml_node element) {
    if (!mayReport()) return;
    const bool isKey = std::string_view(element.name()) == "key";
    const std::string name = isKey ? textOf(element) : "";
    reporter_.add(
        rules::kSyntax, isKey ? tree_.spanOfContent(element) : tree_.spanOfName(element.name()), name,
        isKey
            ? fmt::format("the key {} has no value, so strict readers, as on macOS and iOS, refuse the file",
                          inQuotes(name))
            : "this value has no key, so strict readers, as on macOS and iOS, refuse the file",
        "give each <key> exactly one value");
  }

  void checkEntities(const Value& value) {
    const std::size_t at = findBareAmpersand(reporter_.source().at(value.span));
    if (at == std::string_view::npos || !mayReport()) return;
    const Span ampersand{value.span.offset + static_cast<std::uint32_t>(at), 1};
    reporter_
        .add(rules::kValueMisread, ampersand, value.key,
             "this & is not written as XML needs it; some readers keep it as text, and strict ones refuse "
             "the file",
             "write &amp;")
        .fix = Fix{ampersand, "&amp;", true};
  }

  const XmlTree& tree_;
  Reporter& reporter_;
  bool tooDeep_ = false;
  std::size_t reported_ = 0;
};

pugi::xml_node topValueOf(pugi::xml_node root) {
  const std::string_view name = root.name();
  if (name != "plist") return name == "dict" ? root : pugi::xml_node();
  return root.find_child([](pugi::xml_node child) { return child.type() == pugi::node_element; });
}

/// Starling never looks at the root's name.
bool isPex(pugi::xml_node root) {
  return root.name() == kPexRoot || (!root.child("maxParticles").attribute("value").empty() &&
                                     !root.child("startColor").attribute("red").empty());
}

/// An effect that is at its limit has a key and a value for each of its values.
constexpr std::size_t kMostXmlNodes = 1'100'000;
static_assert(kMostXmlNodes > 2 * limits::kEffectValues);

/// What a file would take if it were parsed, found without taking it. The counts err on the high side.
struct XmlCensus {
  explicit XmlCensus(std::string_view text) {
    for (std::size_t at = text.find('<'); at < text.size();) {
      const std::string_view rest = text.substr(at);
      const std::size_t skipped = rest.starts_with("<!--")  ? text.find("-->", at + 4)
                                  : rest.starts_with("<![") ? text.find("]]>", at)
                                                            : at + 1;
      const std::size_t next = std::min(text.find('<', skipped), text.size());
      add(text.substr(at + 1, next - at - 1));
      at = next;
    }
  }

  /// Elements, attributes, and texts that follow anything but an opening tag.
  std::size_t nodes = 0;
  /// Elements but for a dictionary's keys, and attributes but for each element's first.
  std::size_t values = 0;
  /// Of the outermost dictionary.
  Value knownKeys = Value::object();

 private:
  /// `piece` is a tag without its "<", and the text up to the next.
  void add(std::string_view piece) {
    const std::size_t close = std::min(piece.find('>'), piece.size());
    const std::string_view tag = piece.substr(0, close);
    const std::string_view content = piece.substr(std::min(close + 1, piece.size()));
    const bool isElement = !tag.empty() && tag[0] != '/' && tag[0] != '!' && tag[0] != '?';
    const bool opens = isElement && !tag.ends_with('/');
    nodes += (!opens && !trimmed(content).empty() ? 1 : 0) + (tag.starts_with("![") ? 1 : 0);
    if (tag.starts_with('/') && !isInArray_.empty() &&
        (tag.starts_with("/dict") || tag.starts_with("/array")))
      isInArray_.pop_back();
    if (!isElement) return;
    // An attribute's value may hold a ">".
    const std::string_view marked = tag.find('=') == std::string_view::npos ? "" : piece;
    const auto attributes = static_cast<std::size_t>(std::count(marked.begin(), marked.end(), '='));
    nodes += 1 + attributes;
    const bool isKey = (tag == "key" || tag == "key/") && !isInArray_.empty() && !isInArray_.back();
    const bool isWrapper = values == 0 && tag.starts_with("plist");
    if (!isKey && !isWrapper) values += std::max<std::size_t>(attributes, 1);
    if (isKey && isInArray_.size() == 1) addIfKnown(knownKeys, content);
    if (opens && (tag.starts_with("dict") || tag.starts_with("array"))) isInArray_.push_back(tag[0] == 'a');
  }

  std::vector<bool> isInArray_;
};

/// Its tree would take forty times the file's size, so only enough is read to tell what sort of file it is.
bool refusesUnparsed(ParsedFile& file) {
  constexpr std::size_t kHeadBytes = std::size_t{1} << 18;
  const std::string_view text = file.source.text;
  if (text.size() < limits::kEffectValues) return false;
  XmlCensus census(text);
  if (census.values <= limits::kEffectValues && census.nodes <= kMostXmlNodes) return false;
  ParsedFile head{.source = {file.source.path, std::string(text.substr(0, kHeadBytes))}};
  parseXml(head);
  file.syntax = head.syntax;
  file.document = {.root = std::move(isEffect(head.document) ? head.document.root : census.knownKeys)};
  file.findings = {
      census.values > limits::kEffectValues
          ? tooManyValues(file.source.path, file.document)
          : fileFinding(rules::kLimitExceeded, file.source.path,
                        fmt::format("the file has more than {} tags and attributes", kMostXmlNodes))};
  return true;
}

}  // namespace

Finding tooManyValues(const std::string& path) {
  return fileFinding(rules::kLimitExceeded, path,
                     fmt::format("the effect holds more than the limit of {} values", limits::kEffectValues));
}

Finding tooManyValues(const std::string& path, const Document& document) {
  if (isEffect(document)) return tooManyValues(path);
  return fileFinding(rules::kLimitExceeded, path,
                     fmt::format("the file holds more than the limit of {} values", limits::kEffectValues));
}

void parseXml(ParsedFile& file) {
  if (refusesUnparsed(file)) return;
  Reporter reporter(file.source, file.findings);
  const XmlTree tree(reporter);
  Document& document = file.document = {.complete = tree.complete()};
  file.syntax = isPex(tree.root()) ? Syntax::Pex : Syntax::XmlPlist;
  if (file.syntax == Syntax::Pex) {
    document.root = flattenPex(tree);
  } else if (const pugi::xml_node top = topValueOf(tree.root())) {
    PlistBuilder builder(tree, reporter);
    builder.build(top, 0, document.root);
    document.complete = document.complete && !builder.tooDeep();
  }
  // With one dictionary at most, every key is at the top level.
  const std::string_view text = file.source.text;
  if (!tree.complete() && text.find("<dict") == text.rfind("<dict")) salvageKeys(document, text, "</key>");
}

}  // namespace fx::legacy
