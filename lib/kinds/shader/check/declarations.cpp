#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/rules/shader.h"
#include "kinds/shader/check/checks.h"
#include "kinds/shader/glsl/preprocess.h"

namespace fx::shader {
namespace {

void refuse(DiagnosticLog& log, const Token& at, int code, std::string message, std::string help = {}) {
  log.add(rules::kShaderLayout, {at.origin, std::string(at.text), std::move(message), std::move(help), code});
}

/// Creator 2 dissolves blocks for the web, and some of its editors only warn of a gap.
void refuseGap(DiagnosticLog& log, Dialect dialect, const Token& at, int code, std::string message,
               std::string help) {
  log.add(rules::kShaderLayout, dialect == Dialect::Creator2 ? Severity::Warning : Severity::Error,
          {at.origin, std::string(at.text), std::move(message), std::move(help), code});
}

/// 1 for what is no array.
std::int64_t elementsOf(const Variable& variable, DiagnosticLog& log) {
  if (!variable.length) return 1;
  const Result<std::int64_t> length = evaluateCondition(*variable.length, false);
  if (!length && !isEngineName(variable.name.text)) {
    refuse(log, variable.name, 2202, fmt::format("the length of {} is no plain number", variable.name.text),
           "write the number, or name it with #pragma define");
  }
  return length ? *length : 1;
}

/// The alignment of a member in bytes; 0, with a finding, if a block may not hold it.
std::size_t alignmentOf(const Variable& member, std::int64_t elements, Dialect dialect, DiagnosticLog& log) {
  const std::size_t components = componentsOf(member.type);
  const std::string name = fmt::format("{} {}", member.type, member.name.text);
  if (isOpaqueType(member.type)) {
    refuse(log, member.name, 2208, name + " stands in a block", "declare it outside: uniform " + name + ";");
  } else if (components == 0) {
    refuse(log, member.name, 2211, name + ": a block holds only numbers, vectors and mat4");
  } else if (elements > 1 && components < 4) {
    refuseGap(log, dialect, member.name, 2203, name + ": the elements of an array must fill 16 bytes",
              "use an array of vec4");
  } else if (components == 3 || member.type == "mat3") {
    refuseGap(log, dialect, member.name, 2204, name + " leaves a gap in its block",
              components == 3 ? "use a vec4" : "use a mat4");
  } else if (member.type.starts_with("mat") && components != 16) {
    refuseGap(log, dialect, member.name, 2210, name + " leaves gaps in its block", "use a mat4");
  } else {
    return std::min<std::size_t>(components * 4, 16);
  }
  return 0;
}

/// The editor demands a block without padding: each member starts at a multiple of its alignment. Space left
/// at the end is allowed.
void checkBlock(const ShaderStage& stage, const Declaration& block, const Token& name, Dialect dialect,
                DiagnosticLog& log) {
  std::size_t offset = 0;
  for (const Variable& member : block.variables) {
    if (member.followsComma && member.name.origin.chunk == nullptr) {
      refuse(log, member.name, 0,
             fmt::format("the editor overlooks {}, because it follows a comma", member.name.text),
             "give each member a declaration of its own");
    }
    const std::int64_t elements = elementsOf(member, log);
    const std::size_t alignment = alignmentOf(member, elements, dialect, log);
    if (alignment == 0) {
      // The refused member has to change, so the offsets after it are unknown. Starting afresh blames none of
      // them for it.
      offset = 0;
      continue;
    }
    const std::size_t gap = (alignment - offset % alignment) % alignment;
    if (gap != 0) {
      refuseGap(log, dialect, member.name, 2205,
                fmt::format("the block {} has a gap of {} bytes before {}", name.text, gap, member.name.text),
                "order the members from largest to smallest");
    }
    offset += gap + componentsOf(member.type) * 4;
  }
  for (const TokenView directive : directivesOf(block.extent.of(stage.tokens))) {
    if (tokenAt(directive, 0).text.starts_with("if")) {
      refuse(log, directive[0], 2206, fmt::format("the block {} holds an #if", name.text),
             "put the #if around a whole block");
    }
  }
  if (!block.closed && dialect == Dialect::Creator3) {
    refuse(log, name, 2209, fmt::format("the block {} does not end in }};", name.text),
           "a block has no instance name, and ends with a semicolon");
  }
}

/// A text by which to compare two blocks of one name.
std::string membersOf(const Declaration& block) {
  std::string text;
  for (const Variable& member : block.variables) {
    text += fmt::format("{} {} {} {};", member.precision, member.type, member.name.text,
                        member.length ? spell(*member.length) : "");
  }
  return text;
}

void checkUniforms(const PassCode& code, Dialect dialect, DiagnosticLog& log) {
  std::map<std::string_view, std::string> blocks;
  for (const ShaderStage& stage : code.stages) {
    for (const Declaration& declaration : stage.outline.declarations) {
      if (declaration.storage != "uniform") continue;
      if (const std::optional<Token>& name = declaration.block) {
        checkBlock(stage, declaration, *name, dialect, log);
        const std::string members = membersOf(declaration);
        if (blocks.try_emplace(name->text, members).first->second == members) continue;
        refuse(log, *name, 2207, fmt::format("another block called {} has other members", name->text),
               "rename one, or declare it once in a program that both stages include");
        continue;
      }
      for (const Variable& uniform : declaration.variables) {
        if (isOpaqueType(uniform.type)) continue;
        refuse(log, uniform.name, 2201,
               fmt::format("the uniform {} stands outside a block", uniform.name.text),
               fmt::format("write uniform Params {{ {} {}; }};", uniform.type, uniform.name.text));
      }
    }
  }
}

/// The editor numbers a material's resources in this order. The error codes run from 2601 in another.
enum Resource : std::uint8_t {
  kBlock,
  kSampledTexture,
  kSampler,
  kTexture,
  kBuffer,
  kImage,
  kInput,
  kResources
};

struct ResourceBinding {
  const Token* name;
  Resource resource;
  std::optional<std::int64_t> binding;
};

std::vector<ResourceBinding> materialResources(const PassCode& code) {
  std::vector<ResourceBinding> all;
  for (const ShaderStage& stage : code.stages) {
    for (const Declaration& declaration : stage.outline.declarations) {
      if (!isOneOf(declaration.storage, {"uniform", "buffer"}) || declaration.variables.empty()) continue;
      const Token& name = declaration.block ? *declaration.block : declaration.variables[0].name;
      const std::string_view type = declaration.variables[0].type;
      const Resource resource = declaration.storage == "buffer" ? kBuffer
                                : declaration.block             ? kBlock
                                : type == "sampler"             ? kSampler
                                : type.find("sampler") <= 1     ? kSampledTexture
                                : type.find("texture") <= 1     ? kTexture
                                : type.find("image") <= 1       ? kImage
                                                                : kInput;
      if (isEngineName(name.text)) continue;
      all.push_back({&name, resource, layoutValue(declaration.layout.of(stage.tokens), "binding")});
    }
  }
  return all;
}

/// Bindings that the author writes must agree with the editor's own numbering, in which each kind of resource
/// has one run of numbers. Editors before 3.8 take other orders too, so for them only a clash counts.
void checkBindings(const PassCode& code, bool inOrder, DiagnosticLog& log) {
  const std::vector<ResourceBinding> all = materialResources(code);
  std::array<std::set<std::string_view>, kResources> names;
  for (const ResourceBinding& bound : all) names[bound.resource].insert(bound.name->text);
  for (const std::string_view input : names[kInput]) names[kSampledTexture].erase(input);
  std::map<std::pair<Resource, std::int64_t>, std::string_view> taken;
  for (const ResourceBinding& bound : all) {
    if (!bound.binding || bound.resource == kInput) continue;
    std::int64_t first = 0;
    for (std::size_t r = 0; r < bound.resource; ++r) first += std::ssize(names[r]);
    const std::string_view name = bound.name->text;
    if (inOrder && (*bound.binding < first || *bound.binding >= first + std::ssize(names[bound.resource]))) {
      constexpr std::array kCodes{2601, 2602, 2606, 2605, 2603, 2604};
      refuse(log, *bound.name, kCodes[bound.resource],
             fmt::format("the binding {} of {} is out of order", *bound.binding, name),
             "remove it, or number the blocks from 0 and the textures after them");
    } else if (const std::string_view other =
                   taken.try_emplace({bound.resource, *bound.binding}, name).first->second;
               other != name) {
      refuse(log, *bound.name, 2600, fmt::format("{} and {} have the same binding", other, name));
    }
  }
}

void checkOutputs(const ShaderStage& stage, DiagnosticLog& log) {
  for (const Declaration& output : stage.outline.declarations) {
    if (output.storage != "out" || output.variables.empty()) continue;
    const TokenView layout = output.layout.of(stage.tokens);
    if (std::find(layout.begin(), layout.end(), "location") != layout.end()) continue;
    refuse(log, output.variables[0].name, 2302, "a fragment output needs a location",
           "put layout(location = 0) before it");
  }
}

void checkPrecision(const ShaderStage& stage, DiagnosticLog& log) {
  const auto precision = std::find(stage.tokens.begin(), stage.tokens.end(), "precision");
  if (precision == stage.tokens.end()) {
    log.add(rules::kShaderPrecision, {{stage.where},
                                      "precision",
                                      "the program states no default precision",
                                      "start it with precision highp float;",
                                      2401});
  }
  for (const TokenView directive : directivesOf({precision, stage.tokens.end()})) {
    if (tokenAt(directive, 0) != "extension") continue;
    log.add(rules::kShaderPrecision,
            {directive[0].origin, "extension", "this extension follows the precision", "move it up", 2400});
  }
}

}  // namespace

void checkDeclarations(const PassCode& code, const ShaderFile& file, DiagnosticLog& log) {
  checkUniforms(code, file.dialect, log);
  if (file.dialect == Dialect::Creator3) checkBindings(code, !file.environment.isBefore3(8), log);
  for (const ShaderStage& stage : code.stages) {
    if (stage.kind == StageKind::Fragment) checkOutputs(stage, log);
    if (stage.kind != StageKind::Compute) checkPrecision(stage, log);
  }
}

}  // namespace fx::shader
