#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/rules/shader.h"
#include "kinds/shader/glsl/outline.h"
#include "kinds/shader/migrate/rewrite.h"

namespace fx::shader {
namespace {

struct OwnBlock {
  TokenView tokens;
  Token name;
  Declaration declaration;
};

std::size_t slotsOf(const Variable& member) {
  const std::size_t components = componentsOf(member.type);
  return components >= 3 ? 4 : std::max<std::size_t>(components, 1);
}

bool hasGap(const std::vector<Variable>& members) {
  std::size_t offset = 0;
  for (const Variable& member : members) {
    if (offset % slotsOf(member) != 0) return true;
    offset += slotsOf(member);
  }
  return false;
}

/// Puts the largest members first. Each takes along the comments above it and beside it.
void sortMembers(const OwnBlock& block, Edits& edits) {
  const TokenView tokens = block.declaration.extent.of(block.tokens);
  const std::vector<Variable>& members = block.declaration.variables;
  std::vector<std::uint32_t> cuts;
  for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {
    if (tokens[i] != "{" && tokens[i] != ";") continue;
    const std::uint32_t end = tokens[i].place.span.end();
    const std::string_view gap = edits.text().substr(end, tokens[i + 1].place.span.offset - end);
    const std::size_t lineEnd = gap.find_first_of("\r\n");
    cuts.push_back(lineEnd == std::string_view::npos ? end : end + static_cast<std::uint32_t>(lineEnd));
  }
  if (cuts.size() != members.size() + 1) return;
  std::multimap<std::size_t, std::string, std::greater<>> pieces;
  for (std::size_t i = 0; i < members.size(); ++i)
    pieces.emplace(slotsOf(members[i]), edits.applied({cuts[i], cuts[i + 1] - cuts[i]}));
  std::string sorted;
  for (const auto& [slots, text] : pieces) sorted += text;
  edits.overwrite({cuts.front(), cuts.back() - cuts.front()}, std::move(sorted));
}

/// A block shared no name space with other things while Creator 2 dissolved it.
void mendName(const OwnBlock& block, const std::set<std::string_view>& otherWords, Edits& edits) {
  const Token& name = block.name;
  if (name.isWord() && !otherWords.contains(name.text) && !isEngineName(name.text)) return;
  edits.replace(name.place.span, fmt::format("Block_{}", name.text));
}

void widen(const OwnBlock& block, Widened& widened, Edits& edits, Log& log) {
  const TokenView tokens = block.declaration.extent.of(block.tokens);
  for (std::size_t i = 0; i + 2 < tokens.size(); ++i) {
    if (tokens[i] != "vec3" || tokens[i + 2] != ";") continue;
    const Token& name = tokens[i + 1];
    edits.replace(tokens[i].place.span, "vec4");
    widened.insert(name.text);
    log.add(rules::kShaderMigration, Severity::Warning,
            {name.place, std::string(name.text),
             fmt::format("{} is now a vec4, because Creator 3 allows no vec3 in a block", name.text),
             "set it with a Vec4 or a Color in the game's code"});
  }
}

void narrowUses(TokenView tokens, const Widened& widened, Edits& edits) {
  for (std::size_t i = 1; i < tokens.size(); ++i) {
    const bool declares = componentsOf(tokens[i - 1].text) > 0;
    if (widened.contains(tokens[i].text) && !declares && tokens[i - 1] != "." &&
        tokenAt(tokens, i + 1) != ".") {
      edits.insert(tokens[i].place.span.end(), ".xyz");
    }
  }
}

}  // namespace

Widened rewriteBlocks(const ShaderFile& file, Edits& edits, Log& log) {
  std::vector<OwnBlock> blocks;
  std::set<std::string_view> otherWords;
  for (const Program& program : file.blocks.programs) {
    for (const Declaration& declaration : outlineOf(program.tokens).declarations) {
      if (declaration.block) blocks.push_back({program.tokens, *declaration.block, declaration});
    }
    for (std::size_t i = 0; i < program.tokens.size(); ++i) {
      if (tokenAt(program.tokens, i - 1) != "uniform") otherWords.insert(program.tokens[i].text);
    }
  }
  Widened widened;
  for (const OwnBlock& block : blocks) {
    if (!block.declaration.closed)
      edits.insert(block.tokens[block.declaration.extent.end - 1].place.span.end(), ";");
    mendName(block, otherWords, edits);
    widen(block, widened, edits, log);
    if (hasGap(block.declaration.variables)) sortMembers(block, edits);
  }
  for (const Program& program : file.blocks.programs) narrowUses(program.tokens, widened, edits);
  return widened;
}

}  // namespace fx::shader
