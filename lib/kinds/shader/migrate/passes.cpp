#include <fmt/core.h>

#include <algorithm>

#include "base/rules/convert.h"
#include "base/rules/shader.h"
#include "base/text.h"
#include "base/utf8.h"
#include "kinds/shader/glsl/uniforms.h"
#include "kinds/shader/migrate/rewrite.h"
#include "kinds/shader/read/render_state.h"

// The YAML half of a migration. It edits the text in place, in braces or in lines as the author wrote it,
// because a YAML writer would lose comments, anchors and layout.
namespace fx::shader {
namespace {

/// With its opening quote.
std::uint32_t keyStart(const Value& member, std::string_view text) {
  const std::uint32_t at = member.keySpan.offset;
  return text[at - 1] == '"' || text[at - 1] == '\'' ? at - 1 : at;
}

/// Whether the key stands in braces, and not on a line of its own.
bool isInBraces(const Value& member, const PendingEdits& edits) {
  for (std::uint32_t end = keyStart(member, edits.text()); end > 0;) {
    const std::uint32_t start = edits.lineStart(end);
    std::string_view line = edits.text().substr(start, end - start);
    line = trimmed(line.substr(0, std::min(line.find('#'), line.find("//"))));
    if (!line.empty()) return line.back() == ',' || (line.back() == '{' && !line.ends_with("%{"));
    end = start - std::min(start, 1U);
  }
  return false;
}

/// Just after the member's value, with the comma that follows it in braces.
std::uint32_t memberEnd(const Value& member, const PendingEdits& edits) {
  const std::string_view text = edits.text();
  const std::uint32_t start = keyStart(member, text);
  const bool inBraces = isInBraces(member, edits);
  const std::size_t column = edits.indentTo(start).size();
  int depth = 0;
  for (std::uint32_t at = start; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '#' || text.substr(at, 2) == "//") {
      at = edits.lineEnd(at) - 1;
    } else if (c == '{' || c == '[') {
      ++depth;
    } else if ((c == '}' || c == ']') && --depth < 0) {
      return at;
    } else if (depth == 0 && inBraces && c == ',') {
      return at + 1;
    } else if (depth == 0 && !inBraces && (c == '\r' || c == '\n')) {
      const auto next =
          static_cast<std::uint32_t>(std::min(text.find_first_not_of(" \t\r\n", at), text.size()));
      if (next - edits.lineStart(next) <= column) return at;
      at = next - 1;
    }
  }
  return static_cast<std::uint32_t>(text.size());
}

/// The member after which another is written: the last plain value that is not merged in, or else the first
/// member.
const Value& neighbourIn(const Value& map) {
  const Value* neighbour = &map.children[0];
  for (const Value& member : map.children) {
    if (member.keySpan.offset >= map.span.offset && !member.text.empty()) neighbour = &member;
  }
  return *neighbour;
}

void addText(const Value& map, const std::string& inBraces, const std::vector<std::string>& lines,
             PendingEdits& edits) {
  const Value& neighbour = neighbourIn(map);
  const std::uint32_t start = keyStart(neighbour, edits.text());
  if (isInBraces(neighbour, edits)) return edits.insert(start, inBraces + ", ");
  const std::string indent = "\n" + edits.indentTo(start);
  std::string text;
  for (const std::string& line : lines) text += indent + line;
  edits.insert(memberEnd(neighbour, edits), text);
}

/// Adds a member to a map that has some, in the map's own style.
void addMember(const Value& map, std::string_view key, std::string_view value, PendingEdits& edits) {
  const std::string entry = fmt::format("{}: {}", key, value);
  addText(map, entry, {entry}, edits);
}

/// The same for a member that is a map of `entries`, each `key: value`.
void addMap(const Value& map, std::string_view key, const std::vector<std::string>& entries,
            PendingEdits& edits) {
  std::vector<std::string> lines{fmt::format("{}:", key)};
  std::string inBraces;
  for (const std::string& entry : entries) {
    lines.push_back("  " + entry);
    inBraces += (inBraces.empty() ? "" : ", ") + entry;
  }
  addText(map, fmt::format("{}: {{ {} }}", key, inBraces), lines, edits);
}

/// Takes a member out. In a map of lines, `keepAsComment` turns its lines into comments, as does a comment
/// among them.
void removeMember(const Value& member, bool keepAsComment, PendingEdits& edits) {
  const std::string_view text = edits.text();
  std::uint32_t start = keyStart(member, text);
  std::uint32_t end = memberEnd(member, edits);
  if (isInBraces(member, edits)) return edits.replace({start, end - start}, "");
  const std::size_t comment =
      std::min(text.substr(start, end - start).find('#'), text.substr(start, end - start).find("//"));
  const bool endsInComment =
      comment != std::string_view::npos && edits.lineEnd(start + static_cast<std::uint32_t>(comment)) == end;
  if (keepAsComment || (comment != std::string_view::npos && !endsInComment)) {
    for (std::size_t at = start; at < end;
         at = text.find_first_not_of(" \t\r\n", edits.lineEnd(static_cast<std::uint32_t>(at)))) {
      edits.insert(static_cast<std::uint32_t>(at), "# ");
    }
    return;
  }
  if (endsInComment) return edits.replace({start, static_cast<std::uint32_t>(comment)}, "");
  start = edits.lineStart(start);
  end += text.substr(end, 2) == "\r\n" ? 2 : text.substr(end, 1) == "\n" ? 1 : 0;
  edits.replace({start, end - start}, "");
}

/// Creator 2 drops `//` comments from the YAML; Creator 3 would read them as text.
void rewriteSlashComments(Span yaml, PendingEdits& edits) {
  for (std::uint32_t at = yaml.offset; at < yaml.end(); ++at) {
    const bool slashes = edits.text().substr(at, 2) == "//";
    if (slashes) edits.replace({at, 2}, "#");
    if (slashes || edits.text()[at] == '#') at = edits.lineEnd(at);
  }
}

/// Creator 2 blends by alpha where no factor is given, and Creator 3 by one and zero. Without this the result
/// would compile, and be opaque.
void writeOutBlend(const Value& pass, PendingEdits& edits) {
  const Value* target = blendTargetOf(pass);
  if (target == nullptr || !isOn(target->find("blend"), false)) return;
  for (const std::string_view key : {"blendSrc", "blendDst", "blendSrcAlpha", "blendDstAlpha"}) {
    if (target->find(key) == nullptr)
      addMember(*target, key, key.starts_with("blendSrc") ? "src_alpha" : "one_minus_src_alpha", edits);
  }
}

void renameStencilKeysAndTests(const Value& state, PendingEdits& edits) {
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

/// Creator 3 tests and writes depth unless told not to; Creator 2 does neither.
void writeOutDepth(const Value& pass, PendingEdits& edits) {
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

/// Keys that Creator 3 reads otherwise or not at all, and that no picture of a sprite shows.
void reportLostStates(const Value& pass, DiagnosticLog& log) {
  const auto lose = [&](const Value* key, std::string message, std::string help) {
    if (key != nullptr)
      log.add(rules::kConversionLoss, {{key->keySpan}, key->key, std::move(message), std::move(help)});
  };
  lose(memberOf(blendTargetOf(pass), "blendColor"), "Creator 3 does not read blendColor here",
       "move it into blendState, as four numbers from 0 to 1");
  lose(pass.find("stage"),
       "the stages of Creator 2 mean nothing in Creator 3, which draws this pass as any other",
       "give it a phase, such as shadow-caster, or remove the key");
}

/// The name of the uniform that a property sets, or sets a part of.
std::string_view uniformOf(const Value& property) {
  const Value* target = property.find("target");
  return target == nullptr ? std::string_view(property.key)
                           : std::string_view(target->text).substr(0, target->text.find('.'));
}

/// The engine sets the sprite's sampler, so it has no property. One that says more than usual stays as a
/// comment.
void removeSpriteProperty(const Value& property, PendingEdits& edits, DiagnosticLog& log) {
  const bool isUsual =
      property.key == "texture" &&
      std::all_of(property.children.begin(), property.children.end(),
                  [](const Value& member) { return member.key == "value" && member.text == "white"; });
  removeMember(property, !isUsual, edits);
  if (isUsual) return;
  log.add(rules::kConversionLoss,
          {{property.keySpan},
           property.key,
           fmt::format("the property {} is taken out with its settings, because the sprite sets this texture",
                       inQuotes(property.key)),
           "set filters and wrapping on the sprite's image"});
}

void rewriteProperty(const Value& property, const Renames& renames, const WidenedUniforms& widened,
                     PendingEdits& edits, DiagnosticLog& log) {
  // Materials and the game's code keep the old name.
  const std::string_view uniform = uniformOf(property);
  if (const auto rename = renames.find(uniform); rename != renames.end()) {
    if (const Value* target = property.find("target")) {
      edits.replace({target->span.offset, static_cast<std::uint32_t>(uniform.size())}, rename->second);
    } else if (!property.children.empty()) {
      addMember(property, "target", rename->second, edits);
    } else {
      edits.insert(property.span.end(), fmt::format(" target: {} ", rename->second));
    }
  }
  const Value* inspector = property.find("inspector");
  if (inspector != nullptr && property.find("editor") == nullptr) edits.replace(inspector->keySpan, "editor");
  if (const Value* type = property.find("type"); type != nullptr && property.children.size() > 1) {
    removeMember(*type, false, edits);
    log.add(rules::kShaderMigration, Severity::Note,
            {{type->keySpan},
             property.key,
             fmt::format("the type of {} is taken out: Creator 3 takes it from the uniform",
                         inQuotes(property.key))});
  }
  const Value* value = property.find("value");
  if (value == nullptr || !widened.contains(property.key) || value->children.size() != 3) return;
  const Span last = value->children[2].span;
  const bool inBrackets = edits.text()[value->span.offset] == '[';
  edits.insert(last.end(), inBrackets ? ", 0" : "\n" + edits.indentTo(value->span.offset) + "- 0");
}

}  // namespace

void rewriteYaml(const ShaderFile& file, const Renames& renames, const WidenedUniforms& widened,
                 PendingEdits& edits, DiagnosticLog& log) {
  rewriteSlashComments(file.blocks.yaml, edits);
  // What stands in the way of assembling the original shows again when the result is checked.
  DiagnosticLog discarded(*file.source);
  Assembler assembler(file, discarded);
  std::set<std::uint32_t> done;
  for (const Pass& pass : file.passes) {
    writeOutBlend(*pass.node, edits);
    writeOutDepth(*pass.node, edits);
    reportLostStates(*pass.node, log);
    const std::optional<PassCode> code = assembler.assemble(pass);
    const Uniforms uniforms = code ? uniformsOf(*code) : Uniforms();
    for (const Value* property : eachProperty(pass.properties)) {
      // Passes share properties through anchors and `propertyIndex`.
      if (!done.insert(property->keySpan.offset).second) continue;
      if (done.size() > kMostDeclarations)
        throw OverLimit(property->keySpan, fmt::format("the file has over {} properties", kMostDeclarations));
      if (const auto rename = renames.find(uniformOf(*property));
          rename != renames.end() && rename->second == kSpriteSampler) {
        removeSpriteProperty(*property, edits, log);
      } else if (code && property->find("target") == nullptr && !uniforms.contains(property->key)) {
        removeMember(*property, true, edits);
        log.add(rules::kShaderMigration, Severity::Note,
                {{property->keySpan},
                 property->key,
                 fmt::format("the property {} is taken out: it has no uniform, which Creator 3 refuses",
                             inQuotes(property->key))});
      } else {
        rewriteProperty(*property, renames, widened, edits, log);
      }
    }
  }
}

}  // namespace fx::shader
