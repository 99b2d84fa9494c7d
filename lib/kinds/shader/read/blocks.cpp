#include "kinds/shader/read/blocks.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/rules/shader.h"

namespace fx::shader {
namespace {

constexpr std::string_view kBlanks = " \t\r\n";
constexpr std::string_view kNameBytes = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-";

Span between(std::size_t from, std::size_t to) {
  return {static_cast<std::uint32_t>(from), static_cast<std::uint32_t>(to - from)};
}

std::size_t skipAll(std::string_view text, std::size_t at, std::string_view bytes) {
  return std::min(text.find_first_not_of(bytes, at), text.size());
}

std::size_t lineEndFrom(std::string_view text, std::size_t at) {
  return std::min(text.find_first_of("\r\n", at), text.size());
}

/// The end of the GLSL comment at `at`, or `at` itself.
std::size_t afterComment(std::string_view text, std::size_t at) {
  if (text.substr(at, 2) == "//") return lineEndFrom(text, at);
  if (text.substr(at, 2) == "/*") return std::min(text.find("*/", at + 2), text.size() - 2) + 2;
  return at;
}

/// Where the block that starts at `at` closes. Empty if the file ends, or another block opens, before that.
std::optional<std::size_t> blockEnd(std::string_view text, std::size_t at, bool yaml) {
  while (at < text.size()) {
    const std::string_view two = text.substr(at, 2);
    if (two == "}%" || two == "%}") return at;
    if (two == "%{") break;
    const std::size_t next = !yaml ? afterComment(text, at) : text[at] == '#' ? lineEndFrom(text, at) : at;
    at = std::max(next, at + 1);
  }
  return std::nullopt;
}

void reportNoEffect(std::optional<std::size_t> bareBlock, Log& log) {
  if (bareBlock) {
    log.add(rules::kShaderObsolete,
            {{between(*bareBlock, *bareBlock + 2)},
             "",
             "this is the syntax of Creator 2.1, which no later editor reads",
             "rewrite the header as YAML in CCEffect %{ }%, and put each program in CCProgram NAME %{ }%"});
  } else {
    log.add(rules::kShaderSyntax, {.message = "the file has no CCEffect %{ }% block", .code = 1000});
  }
}

}  // namespace

std::optional<Blocks> splitBlocks(std::string_view text, Log& log) {
  Blocks blocks;
  bool hasEffect = false;
  std::optional<std::size_t> bareBlock;
  for (std::size_t at = 0; at < text.size();) {
    const std::string_view rest = text.substr(at);
    if (const std::size_t end = afterComment(text, at); end > at) {
      if (rest[1] == '/') blocks.comments.push_back(between(at + 2, end));
      at = end;
      continue;
    }
    const bool effect = rest.starts_with("CCEffect");
    if (!effect && !rest.starts_with("CCProgram")) {
      if (rest.starts_with("%{") && !bareBlock) bareBlock = at;
      ++at;
      continue;
    }
    const std::size_t name = skipAll(text, at + (effect ? 8 : 9), kBlanks);
    const std::size_t nameEnd = effect ? name : skipAll(text, name, kNameBytes);
    const std::size_t open = skipAll(text, nameEnd, kBlanks);
    if (text.substr(open, 2) != "%{") {
      at = open;
      continue;
    }
    const std::optional<std::size_t> end = blockEnd(text, open + 2, effect);
    if (!end) {
      log.add(rules::kShaderSyntax,
              {{between(at, open + 2)}, "", "this block is never closed", "end it with }%"});
      return std::nullopt;
    }
    const Span body = between(open + 2, *end);
    if (!effect) {
      blocks.programs.push_back(
          {text.substr(name, nameEnd - name), tokenize(text.substr(body.offset, body.length), body.offset)});
    } else if (hasEffect) {
      log.add(rules::kShaderKeyIgnored,
              {{between(at, open + 2)}, "", "only the first CCEffect block is read"});
    } else {
      blocks.yaml = body;
      hasEffect = true;
    }
    at = *end + 2;
  }
  if (hasEffect) return blocks;
  reportNoEffect(blocks.programs.empty() ? bareBlock : std::nullopt, log);
  return std::nullopt;
}

}  // namespace fx::shader
