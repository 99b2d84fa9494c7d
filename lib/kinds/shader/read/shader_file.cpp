#include "kinds/shader/read/shader_file.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/number.h"
#include "base/paths.h"
#include "base/rules/shader.h"
#include "base/text.h"
#include "kinds/shader/limits.h"
#include "kinds/shader/read/yaml.h"

namespace fx::shader {
namespace {

/// Where `map` is, with a hint if one of its keys is a near miss of `key`.
Fault missingKey(const Value& map, std::string_view key, std::string message, int code) {
  Fault fault{{map.span}, std::string(key), std::move(message), "", code};
  for (const Value& member : map.children) {
    if (!suggestSpelling(member.key, {&key, 1}) || member.key == key) continue;
    fault.place.span = member.keySpan;
    fault.help = fmt::format("did you mean {}?", key);
  }
  return fault;
}

/// The maps in the list `key` of `owner`.
std::vector<const Value*> mapsOf(const Value& owner, std::string_view key, Log& log) {
  std::vector<const Value*> maps;
  const Value* list = owner.find(key);
  if (list == nullptr || !list->isArray() || list->children.empty()) {
    Fault fault = missingKey(owner, key, fmt::format("a list of {} is expected here", key), 1002);
    if (list != nullptr) fault.place.span = list->keySpan;
    log.add(rules::kShaderSyntax, std::move(fault));
    return maps;
  }
  for (const Value& element : list->children) {
    if (element.isObject()) {
      maps.push_back(&element);
    } else {
      log.add(rules::kShaderSyntax, {{element.span},
                                     std::string(key),
                                     fmt::format("each of the {} must be a map", key),
                                     "put a space after each colon",
                                     1003});
    }
  }
  return maps;
}

void requireStages(const Value& pass, Log& log) {
  const bool compute = pass.find("compute") != nullptr;
  for (const std::string_view stage : {"vert", "frag", "compute"}) {
    const Value* name = pass.find(stage);
    const bool wanted = (stage == "compute") == compute;
    if (wanted && (name == nullptr || name->text.empty())) {
      log.add(rules::kShaderSyntax,
              missingKey(pass, stage, fmt::format("the pass names no {} program", stage), 0));
    } else if (!wanted && name != nullptr) {
      log.add(rules::kShaderSyntax,
              {{name->keySpan}, std::string(stage), "a pass has vert and frag, or compute, but not both"});
    }
  }
}

const Value* propertiesOf(const Value& pass, const std::vector<const Value*>& siblings) {
  const Value* owner = &pass;
  if (const Value* index = pass.find("propertyIndex");
      index != nullptr && pass.find("properties") == nullptr) {
    const auto number = static_cast<std::size_t>(parseInteger(index->text).value_or(-1));
    if (number < siblings.size()) owner = siblings[number];
  }
  const Value* properties = owner->find("properties");
  return properties != nullptr && properties->isObject() ? properties : nullptr;
}

std::vector<Pass> readPasses(const Value& root, Log& log) {
  std::vector<Pass> passes;
  std::size_t index = 0;
  for (const Value* technique : mapsOf(root, "techniques", log)) {
    const std::vector<const Value*> nodes = mapsOf(*technique, "passes", log);
    for (const Value* node : nodes) {
      if (passes.size() == kMostPasses) {
        throw OverLimit(node->span, fmt::format("the file has over {} passes", kMostPasses));
      }
      requireStages(*node, log);
      passes.push_back({node, index, propertiesOf(*node, nodes)});
    }
    ++index;
  }
  return passes;
}

}  // namespace

bool Site::mayRead(const std::string& realPath) const {
  const auto holds = [&](const std::string& folder) {
    return !folder.empty() && paths::isInside(realPath, folder);
  };
  return holds(engineFolder) || std::any_of(folders.begin(), folders.end(), holds);
}

std::optional<ShaderFile> readShaderFile(const SourceText& source, const Site& site, Log& log) {
  if (source.text.size() > kMostSourceBytes) {
    throw OverLimit(
        {}, fmt::format("the shader has {} bytes; the limit is {}", source.text.size(), kMostSourceBytes));
  }
  if (source.encoding == Encoding::Utf16Le || source.encoding == Encoding::Utf16Be) {
    log.add(rules::kShaderSyntax,
            {{}, "encoding", "the file is UTF-16, which the editor cannot read", "save it as UTF-8", 1000});
  }
  std::optional<Blocks> blocks = splitBlocks(source.text, log);
  if (!blocks) return std::nullopt;
  ShaderFile file{.source = &source, .site = site, .blocks = std::move(*blocks)};
  if (site.dialect) {
    file.dialect = *site.dialect;
  } else if (const Token* sign = signOfCreator2(source.text, file.blocks)) {
    file.dialect = Dialect::Creator2;
    file.dialectSign = *sign;
  }
  std::optional<Value> yaml =
      parseYaml(source.text, file.blocks.yaml, file.dialect == Dialect::Creator2, log);
  if (!yaml) return std::nullopt;
  if (!yaml->isObject()) yaml->span = {file.blocks.yaml.offset - 2, 2};
  file.yaml = std::make_unique<const Value>(std::move(*yaml));
  const std::size_t errors = log.errorCount();
  file.passes = readPasses(*file.yaml, log);
  if (log.errorCount() > errors) return std::nullopt;
  return file;
}

}  // namespace fx::shader
