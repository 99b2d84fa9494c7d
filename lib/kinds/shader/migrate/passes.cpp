#include <fmt/core.h>

#include <algorithm>

#include "base/rules/shader.h"
#include "base/text.h"
#include "base/utf8.h"
#include "kinds/shader/glsl/uniforms.h"
#include "kinds/shader/migrate/rewrite.h"
#include "kinds/shader/migrate/yaml_editor.h"
#include "kinds/shader/read/state_words.h"

namespace fx::shader {
namespace {

void rewriteSlashComments(Span yaml, Edits& edits) {
  for (std::uint32_t at = yaml.offset; at < yaml.end(); ++at) {
    const bool slashes = edits.text().substr(at, 2) == "//";
    if (slashes) edits.replace({at, 2}, "#");
    if (slashes || edits.text()[at] == '#') at = edits.lineEnd(at);
  }
}

void writeOutBlend(const Value& pass, Edits& edits) {
  const Value* target = blendTargetOf(pass);
  if (target == nullptr || !isOn(target->find("blend"), false)) return;
  for (const std::string_view key : {"blendSrc", "blendDst", "blendSrcAlpha", "blendDstAlpha"}) {
    if (target->find(key) == nullptr)
      addMember(*target, key, key.starts_with("blendSrc") ? "src_alpha" : "one_minus_src_alpha", edits);
  }
}

void renameStencilKeysAndTests(const Value& state, Edits& edits) {
  const std::vector<std::string_view> tests = stateWords(StateWords::Comparison, Dialect::Creator3);
  for (const Value& member : state.children) {
    if (member.key.starts_with("stencilMask"))
      edits.replace(member.keySpan, "stencilReadMask" + member.key.substr(11));
    if (member.key.starts_with("stencilZPassOp"))
      edits.replace(member.keySpan, "stencilPassOp" + member.key.substr(14));
    const std::optional<std::size_t> test = stateIndex(member, StateWords::Comparison, Dialect::Creator2);
    if (test && tests[*test] != lowerCase(member.text)) edits.replace(member.span, tests[*test]);
  }
}

void writeOutDepth(const Value& pass, Edits& edits) {
  const Value* state = pass.find("depthStencilState");
  if (state == nullptr || !state->isObject() || state->children.empty()) {
    if (state != nullptr) removeMember(*state, false, edits);
    return addMap(pass, "depthStencilState", {"depthTest: false", "depthWrite: false"}, edits);
  }
  for (const std::string_view key : {"depthTest", "depthWrite"}) {
    if (state->find(key) == nullptr) addMember(*state, key, "false", edits);
  }
  renameStencilKeysAndTests(*state, edits);
}

void rewriteProperty(const Value& property, const Renames& renames, const Widened& widened, Edits& edits) {
  // Materials and the game's code keep the old name.
  const auto rename = renames.find(property.key);
  if (rename != renames.end() && !property.children.empty() && property.find("target") == nullptr) {
    addMember(property, "target", rename->second, edits);
  }
  const Value* inspector = property.find("inspector");
  if (inspector != nullptr && property.find("editor") == nullptr) edits.replace(inspector->keySpan, "editor");
  if (const Value* type = property.find("type"); type != nullptr && property.children.size() > 1)
    removeMember(*type, false, edits);
  const Value* value = property.find("value");
  if (value == nullptr || !widened.contains(property.key) || value->children.size() != 3) return;
  const Span last = value->children[2].span;
  const bool inBrackets = edits.text()[value->span.offset] == '[';
  edits.insert(last.end(), inBrackets ? ", 0" : "\n" + edits.indentTo(value->span.offset) + "- 0");
}

/// Writes out the defaults that differ, renames keys and values, and takes out the properties that have no
/// uniform.
void rewriteYaml(const ShaderFile& file, const Renames& renames, const Widened& widened, Edits& edits,
                 Log& log) {
  rewriteSlashComments(file.blocks.yaml, edits);
  // What stands in the way of assembling the original shows again when the result is checked.
  Log unheard(*file.source);
  Assembler assembler(file, unheard);
  std::set<std::uint32_t> done;
  for (const Pass& pass : file.passes) {
    writeOutBlend(*pass.node, edits);
    writeOutDepth(*pass.node, edits);
    const std::optional<PassCode> code = assembler.assemble(pass);
    const Uniforms uniforms = code ? uniformsOf(*code) : Uniforms();
    for (const Value* property : eachProperty(pass.properties)) {
      if (!done.insert(property->keySpan.offset).second) continue;
      if (done.size() > kMostDeclarations)
        throw OverLimit(property->keySpan, fmt::format("the file has over {} properties", kMostDeclarations));
      if (property->key == "texture") {
        removeMember(*property, false, edits);
      } else if (code && property->find("target") == nullptr && !uniforms.contains(property->key)) {
        removeMember(*property, true, edits);
        log.add(rules::kShaderMigration, Severity::Note,
                {{property->keySpan},
                 property->key,
                 fmt::format("the property {} is taken out: it has no uniform, which Creator 3 refuses",
                             inQuotes(property->key))});
      } else {
        rewriteProperty(*property, renames, widened, edits);
      }
    }
  }
}

}  // namespace

std::string rewritten(const ShaderFile& file, Log& log) {
  const std::string& text = file.source->text;
  Edits edits(text);
  const Renames renames = rewritePrograms(file, edits, log);
  const Widened widened = rewriteBlocks(file, edits, log);
  rewriteYaml(file, renames, widened, edits, log);
  return edits.applied({0, static_cast<std::uint32_t>(text.size())});
}

}  // namespace fx::shader
