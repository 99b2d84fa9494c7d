#include "kinds/shader/read/dialect.h"

namespace fx::shader {
namespace {

/// Whether a pass says `vert: program:function`, as nearly all 3.x files and hardly any 2.x files do.
bool namesEntryFunction(std::string_view yaml) {
  const Tokens tokens = tokenize(yaml);
  for (std::size_t i = 0; i + 2 < tokens.size(); ++i) {
    if (!isOneOf(tokens[i].text, {"vert", "frag"}) || tokens[i + 1] != ":" || !tokens[i + 2].spaced) continue;
    for (std::size_t k = i + 3; k < tokens.size() && !tokens[k].spaced; ++k) {
      if (tokens[k] == ":") return true;
    }
  }
  return false;
}

bool isSignOfCreator3(TokenView tokens, std::size_t i) {
  const std::string_view word = tokens[i].text;
  const Token& next = tokenAt(tokens, i + 1);
  if (word == "include") {
    return isOneOf(tokenAt(tokens, i + 2).text, {"builtin", "legacy", "common", "surfaces"}) &&
           tokenAt(tokens, i + 3) == "/";
  }
  return isOneOf(word, {"cc_spriteTexture", "a_texCoord", "USE_LOCAL", "CCSampleWithAlphaSeparated"}) ||
         (word == "layout" && next == "(") || (word == "define" && next == "-");
}

bool isSignOfCreator2(TokenView tokens, std::size_t i) {
  return isOneOf(tokens[i].text, {"a_uv0", "gl_FragColor", "CC_USE_MODEL", "CCTexture"}) ||
         (tokens[i] == "texture" && tokenAt(tokens, i - 1) == "sampler2D");
}

}  // namespace

std::optional<Dialect> dialectOfMeta(std::string_view meta) {
  if (meta.find("\"compiledShaders\"") != std::string_view::npos) return Dialect::Creator2;
  if (meta.find("\"imported\"") != std::string_view::npos) return Dialect::Creator3;
  return std::nullopt;
}

const Token* signOfCreator2(std::string_view text, const Blocks& blocks) {
  if (namesEntryFunction(text.substr(blocks.yaml.offset, blocks.yaml.length))) return nullptr;
  const Token* sign = nullptr;
  for (const Program& program : blocks.programs) {
    for (std::size_t i = 0; i < program.tokens.size(); ++i) {
      if (isSignOfCreator3(program.tokens, i)) return nullptr;
      if (sign == nullptr && isSignOfCreator2(program.tokens, i)) sign = &program.tokens[i];
    }
  }
  return sign;
}

}  // namespace fx::shader
