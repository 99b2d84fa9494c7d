#include "kinds/shader/glsl/outline.h"

#include <fmt/core.h>

#include "base/number.h"
#include "kinds/shader/diagnostics.h"

namespace fx::shader {
namespace {

bool isPrecision(std::string_view word) {
  return isOneOf(word, {"lowp", "mediump", "highp"});
}

bool isQualifier(std::string_view word) {
  return isOneOf(word, {"flat", "smooth", "noperspective", "centroid", "invariant", "readonly", "writeonly",
                        "coherent", "restrict", "volatile"});
}

/// Adds the variables of `highp vec4 a, b[2]`.
void readVariables(TokenView tokens, std::vector<Variable>& variables) {
  Variable common;
  for (; !tokens.empty() && (isPrecision(tokens[0].text) || isQualifier(tokens[0].text));
       tokens = tokens.subspan(1)) {
    if (isPrecision(tokens[0].text)) common.precision = tokens[0].text;
  }
  if (tokens.empty()) return;
  common.type = tokens[0].text;
  for (const TokenView declarator : splitAtCommas(tokens.subspan(1))) {
    if (!tokenAt(declarator, 0).isWord()) continue;
    Variable& variable = variables.emplace_back(common);
    variable.name = declarator[0];
    if (tokenAt(declarator, 1) == "[") {
      const TokenView length = TokenRange{2, closingBracket(declarator, 1)}.of(declarator);
      variable.length.emplace(length.begin(), length.end());
    }
    common.followsComma = true;
  }
}

void readMembers(TokenView body, std::vector<Variable>& members) {
  Tokens member;
  for (std::size_t i = 0; i < body.size(); ++i) {
    if (body[i].kind == Token::Kind::Hash) {
      i += directiveAt(body, i).size() + 1;
    } else if (body[i] == "layout" && tokenAt(body, i + 1) == "(") {
      i = closingBracket(body, i + 1);
    } else if (body[i] == ";") {
      readVariables(member, members);
      member.clear();
    } else {
      member.push_back(body[i]);
    }
  }
}

/// The index of the first `;`, `{` or directive from `at` on. A directive inside a list of parameters does
/// not count.
std::size_t headEnd(TokenView tokens, std::size_t at) {
  int brackets = 0;
  for (; at < tokens.size() && tokens[at] != ";" && tokens[at] != "{"; ++at) {
    brackets += tokens[at] == "(" ? 1 : tokens[at] == ")" ? -1 : 0;
    if (tokens[at].kind != Token::Kind::Hash) continue;
    if (brackets <= 0) break;
    at += directiveAt(tokens, at).size() + 1;
  }
  return std::min(at, tokens.size());
}

std::optional<Declaration> readDeclaration(TokenView tokens, std::size_t begin, std::size_t stop) {
  Declaration declaration{.extent = {begin, std::min(stop + 1, tokens.size())}};
  std::size_t at = begin;
  for (; at < stop; ++at) {
    if (tokens[at] == "layout" && tokenAt(tokens, at + 1) == "(") {
      const std::size_t close = closingBracket(tokens.first(stop), at + 1);
      declaration.layout = {at, close + 1};
      at = close;
    } else if (!isQualifier(tokens[at].text)) {
      break;
    }
  }
  if (at >= stop ||
      !isOneOf(tokens[at].text, {"uniform", "buffer", "in", "out", "inout", "attribute", "varying"})) {
    return std::nullopt;
  }
  declaration.storageAt = at;
  declaration.storage = tokens[at].text;
  if (tokenAt(tokens, stop) == ";") {
    readVariables(TokenRange{at + 1, stop}.of(tokens), declaration.variables);
    return declaration;
  }
  const std::size_t close = tokenAt(tokens, stop) == "{" ? closingBracket(tokens, stop) : tokens.size();
  if (close == tokens.size() || stop != at + 2) return std::nullopt;
  declaration.block = tokens[at + 1];
  readMembers(TokenRange{stop + 1, close}.of(tokens), declaration.variables);
  declaration.closed = tokenAt(tokens, close + 1) == ";";
  declaration.extent.end = close + (declaration.closed ? 2 : 1);
  return declaration;
}

/// The function whose body opens at `open`, if the tokens from `begin` are a signature.
std::optional<Function> readFunction(TokenView tokens, std::size_t begin, std::size_t open,
                                     std::size_t close) {
  if (open == begin || tokens[open - 1] != ")") return std::nullopt;
  std::size_t bracket = open - 1;
  for (int depth = 1; depth > 0 && bracket > begin;) {
    --bracket;
    depth += tokens[bracket] == ")" ? 1 : tokens[bracket] == "(" ? -1 : 0;
  }
  if (bracket < begin + 2 || !tokens[bracket - 1].isWord()) return std::nullopt;
  std::size_t start = bracket - 2;
  if (!tokens[start].isWord()) start = begin;
  if (start > begin && isPrecision(tokens[start - 1].text)) --start;
  return Function{tokens[bracket - 1], {start, std::min(close + 1, tokens.size())}, {open + 1, close}};
}

}  // namespace

Outline outlineOf(TokenView tokens) {
  Outline outline;
  std::size_t names = 0;
  for (std::size_t at = 0; at < tokens.size();) {
    if (tokens[at].kind == Token::Kind::Hash) {
      at += directiveAt(tokens, at).size() + 2;
      continue;
    }
    if (names > kMostDeclarations) {
      throw OverLimit(
          tokens[at].origin.span,
          fmt::format("a stage has over {} uniforms, inputs, outputs and functions", kMostDeclarations));
    }
    const std::size_t stop = headEnd(tokens, at);
    if (std::optional<Declaration> declaration = readDeclaration(tokens, at, stop)) {
      at = declaration->extent.end;
      names += 1 + declaration->variables.size();
      outline.declarations.push_back(std::move(*declaration));
    } else if (tokenAt(tokens, stop) == "{") {
      const std::size_t close = closingBracket(tokens, stop);
      if (const auto function = readFunction(tokens, at, stop, close)) outline.functions.push_back(*function);
      ++names;
      at = close + 1;
    } else {
      at = tokenAt(tokens, stop) == ";" ? stop + 1 : stop;
    }
  }
  // The test in the loop does not see what the last declaration adds.
  if (names > 2 * kMostDeclarations)
    throw OverLimit({}, fmt::format("a block has over {} members", kMostDeclarations));
  return outline;
}

std::optional<std::int64_t> layoutValue(TokenView layout, std::string_view key) {
  for (std::size_t i = 0; i + 2 < layout.size(); ++i) {
    if (layout[i] == key && layout[i + 1] == "=") return parseInteger(layout[i + 2].text);
  }
  return std::nullopt;
}

bool isOpaqueType(std::string_view type) {
  for (const std::string_view kind : {"sampler", "texture", "image", "subpassInput"}) {
    // At 1 for the integer forms, such as isampler2D.
    if (type.find(kind) <= 1) return true;
  }
  return false;
}

std::size_t componentsOf(std::string_view type) {
  if (isOneOf(type, {"float", "int", "uint", "bool"})) return 1;
  if (type.size() < 4 || type.back() < '2' || type.back() > '4') return 0;
  const auto last = static_cast<std::size_t>(type.back() - '0');
  const std::string_view stem = type.substr(0, type.size() - 1);
  if (isOneOf(stem, {"vec", "ivec", "uvec", "bvec"})) return last;
  if (stem == "mat") return last * last;
  return isOneOf(stem, {"mat2x", "mat3x", "mat4x"}) ? last * static_cast<std::size_t>(type[3] - '0') : 0;
}

bool isEngineName(std::string_view name) {
  return name.size() > 2 && (name[0] | 0x20) == 'c' && (name[1] | 0x20) == 'c';
}

}  // namespace fx::shader
