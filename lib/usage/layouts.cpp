#include <algorithm>
#include <cstdint>
#include <vector>

#include "base/text.h"
#include "effect/json/parser.h"
#include "formats/legacy/xml_tree.h"
#include "usage/readers.h"

namespace fx::usage {
namespace {

/// Which folder a layout's names start from depends on the tool that wrote it and the code that reads it.
void addNode(Mentions& mentions, std::string_view name, Span span, std::vector<Override> overrides = {}) {
  if (name.empty()) return;
  mentions.push_back({.role = Mention::Role::Load,
                      .name = normalName(name),
                      .span = span,
                      .base = Mention::Base::Anywhere,
                      .overrides = std::move(overrides)});
}

/// A .csb is a FlatBuffer. Position 0 stands for whatever is absent or lies outside the bytes.
class FlatBuffer {
 public:
  explicit FlatBuffer(std::string_view bytes) : bytes_(bytes) {}

  std::uint32_t number(std::uint64_t at, unsigned size = 4) const {
    std::uint32_t value = 0;
    for (unsigned i = 0; i < size && at + size <= bytes_.size(); ++i)
      value |= std::uint32_t{static_cast<unsigned char>(bytes_[static_cast<std::size_t>(at + i)])} << 8 * i;
    return value;
  }

  std::uint32_t follow(std::uint64_t at) const {
    const std::uint64_t target = at + number(at);
    return target > at && target + 4 <= bytes_.size() ? static_cast<std::uint32_t>(target) : 0;
  }

  /// Where the field of this number stands.
  std::uint32_t field(std::uint32_t table, unsigned index) const {
    const std::uint32_t layout = table - number(table);
    const unsigned slot = 4 + 2 * index;
    const std::uint32_t offset =
        table != 0 && slot < number(layout, 2) ? number(std::uint64_t{layout} + slot, 2) : 0;
    return offset != 0 ? table + offset : 0;
  }

  /// The table, vector or string that the field points to.
  std::uint32_t child(std::uint32_t table, unsigned index) const {
    const std::uint32_t at = field(table, index);
    return at != 0 ? follow(at) : 0;
  }

  std::string_view string(std::uint32_t at) const {
    constexpr std::uint32_t kLongest = 1024;
    const std::uint32_t length = number(at);
    return at != 0 && length <= kLongest && length <= bytes_.size() - at - 4 ? bytes_.substr(at + 4, length)
                                                                             : "";
  }

 private:
  std::string_view bytes_;
};

Mentions readCsb(std::string_view bytes) {
  // The numbers of the fields in Cocos Studio's schema.
  constexpr unsigned kRootTree = 3;
  constexpr unsigned kNodeClass = 0, kNodeChildren = 1, kNodeOptions = 2;
  constexpr unsigned kOptionsData = 0, kParticleFile = 1, kParticleBlend = 2, kFilePath = 0;
  const FlatBuffer buffer(bytes);
  Mentions mentions;
  std::vector<std::uint32_t> pending{buffer.child(buffer.follow(0), kRootTree)};
  // A node takes more bytes than this, so only a file that lists nodes many times over runs out.
  std::size_t budget = bytes.size() / 16;
  while (!pending.empty()) {
    const std::uint32_t node = pending.back();
    pending.pop_back();
    if (buffer.string(buffer.child(node, kNodeClass)) == "Particle") {
      const std::uint32_t options = buffer.child(buffer.child(node, kNodeOptions), kOptionsData);
      const std::uint32_t path = buffer.child(buffer.child(options, kParticleFile), kFilePath);
      const std::string_view name = buffer.string(path);
      std::vector<Override> overrides;
      if (buffer.field(options, kParticleBlend) != 0) overrides.push_back({"BlendFunc"});
      addNode(mentions, name, {path + 4, static_cast<std::uint32_t>(name.size())}, std::move(overrides));
    }
    const std::uint32_t children = buffer.child(node, kNodeChildren);
    for (std::uint64_t i = children != 0 ? buffer.number(children) : 0; i > 0 && budget > 0; --i, --budget)
      pending.push_back(buffer.follow(children + 4 * i));
  }
  return mentions;
}

Mentions readCsd(Reporter& reporter) {
  Mentions mentions;
  const legacy::XmlTree tree(reporter);
  // It is the library's walk without recursion.
  tree.root().find_node([&](pugi::xml_node node) {
    const pugi::xml_node file = node.child("FileData");
    // The editor keeps its default effect to itself, until the layout is published.
    if (std::string_view(node.attribute("ctype").value()) != "ParticleObjectData" ||
        std::string_view(file.attribute("Type").value()) == "Default")
      return false;
    std::vector<Override> overrides;
    if (const pugi::xml_node blend = node.child("BlendFunc"))
      overrides.push_back({"BlendFunc", tree.spanOfName(blend.name()).offset});
    const pugi::xml_attribute path = file.attribute("Path");
    if (path) addNode(mentions, path.value(), tree.spanOfValue(path), std::move(overrides));
    return false;
  });
  return mentions;
}

/// How the versions of Cocos Studio write a particle node in JSON.
struct JsonNode {
  std::string_view typeKey;
  std::string_view type;
  /// The member that holds the name, and its key there.
  std::string_view holder;
  std::string_view nameKey;
};
constexpr JsonNode kJsonNodes[] = {{"ctype", "ParticleObjectData", "FileData", "Path"},
                                   {"classname", "CCParticleSystemQuad", "fileData", "path"},
                                   {"classname", "Particle", "options", "plistFile"}};

void readJsonNodes(const Value& value, Mentions& mentions) {
  for (const JsonNode& form : kJsonNodes) {
    const Value* type = value.find(form.typeKey);
    const Value* holder = type != nullptr && type->text == form.type ? value.find(form.holder) : nullptr;
    const Value* name = holder != nullptr ? holder->find(form.nameKey) : nullptr;
    if (name == nullptr || !name->isString()) continue;
    std::vector<Override> overrides;
    for (const Value* setting : {value.find("BlendFunc"), holder->find("particleNum")}) {
      if (setting != nullptr) overrides.push_back({setting->key, setting->keySpan.offset});
    }
    addNode(mentions, name->text, name->span, std::move(overrides));
  }
  for (const Value& child : value.children) readJsonNodes(child, mentions);
}

}  // namespace

Mentions readLayout(const SourceText& source) {
  const std::string_view text = source.text;
  if (text.size() > kMostParsedBytes || text.find("Particle") == std::string_view::npos) return {};
  if (text.substr(0, 4).find('\0') != std::string_view::npos) return readCsb(text);
  const auto isNamed = [&](const JsonNode& form) {
    return text.find('"' + std::string(form.type) + '"') != std::string_view::npos;
  };
  if (std::ranges::none_of(kJsonNodes, isNamed)) return {};
  Findings ignored;
  Reporter reporter(source, ignored);
  if (trimmed(text).starts_with('<')) return readCsd(reporter);
  Mentions mentions;
  readJsonNodes(json::parse(reporter).root, mentions);
  return mentions;
}

}  // namespace fx::usage
