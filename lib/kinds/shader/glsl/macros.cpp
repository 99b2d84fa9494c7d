#include "kinds/shader/glsl/macros.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/limits.h"
#include "base/text.h"

namespace fx::shader {
namespace {

/// GLSL's own limit on the length of a name.
constexpr std::size_t kLongestName = 1024;

/// Drops the breaks of a body, and makes a directive of each of its lines that starts with `#`.
Tokens bodyOf(TokenView lines) {
  Tokens body;
  bool lineStart = true;
  bool inDirective = false;
  for (Token token : lines) {
    if (token.kind == Token::Kind::Break) {
      if (inDirective) body.push_back({{}, Token::Kind::End});
      inDirective = false;
      lineStart = true;
      continue;
    }
    if (lineStart && token == "#") {
      token.kind = Token::Kind::Hash;
      inDirective = true;
    }
    lineStart = false;
    body.push_back(token);
  }
  if (inDirective) body.push_back({{}, Token::Kind::End});
  return body;
}

/// A body that ends in an empty pragma swallows the semicolon after its call.
bool swallowsSemicolon(const Macro& macro) {
  return macro.body.size() >= 3 && macro.body.back().kind == Token::Kind::End &&
         macro.body[macro.body.size() - 2] == "pragma";
}

/// The tokens still to be scanned: the bodies being expanded, on top of the input. A stack instead of
/// recursion, because a body may end in the name of a macro whose arguments follow the call.
class PendingTokens {
 public:
  explicit PendingTokens(TokenView input) { runs_.push_back({{}, input, nullptr}); }

  /// Null at the end. Passing the end of a body lets its macro expand again.
  const Token* peek() {
    while (!runs_.empty() && runs_.back().rest.empty()) {
      if (runs_.back().expanding != nullptr) *runs_.back().expanding = false;
      runs_.pop_back();
    }
    return runs_.empty() ? nullptr : &runs_.back().rest.front();
  }

  bool nextIs(std::string_view text) { return peek() != nullptr && *peek() == text; }

  /// Only after `peek` gave a token.
  Token take() {
    const Token token = runs_.back().rest.front();
    runs_.back().rest = runs_.back().rest.subspan(1);
    return token;
  }

  /// What the next brackets enclose.
  Tokens takeArguments() {
    Tokens list;
    take();
    for (int depth = 1; peek() != nullptr;) {
      const Token token = take();
      depth += token == "(" ? 1 : token == ")" ? -1 : 0;
      if (depth == 0) break;
      list.push_back(token);
    }
    return list;
  }

  void push(Tokens body, bool& expanding) {
    expanding = true;
    TokenRun& run = runs_.emplace_back(TokenRun{std::move(body), {}, &expanding});
    run.rest = run.owned;
  }

 private:
  struct TokenRun {
    Tokens owned;
    TokenView rest;
    bool* expanding;
  };

  std::vector<TokenRun> runs_;
};

}  // namespace

std::optional<Macro> parseMacro(TokenView definition) {
  if (definition.empty() || !definition[0].isWord()) return std::nullopt;
  Macro macro{definition[0]};
  std::size_t body = 1;
  if (definition.size() > 1 && definition[1] == "(" && !definition[1].spaced) {
    const std::size_t close = closingBracket(definition, 1);
    if (close == definition.size() || close > 4 * limits::kNesting) return std::nullopt;
    macro.takesArguments = true;
    for (const Token& token : definition.subspan(2, close - 2)) {
      if (token.isWord()) macro.parameters.push_back(token.text);
    }
    body = close + 1;
  }
  macro.body = bodyOf(definition.subspan(body));
  return macro;
}

std::optional<Macro> editorMacro(TokenView directive, bool expandsDefine) {
  if (expandsDefine) {
    if (tokenAt(directive, 0) != "define" || directive.size() < 3) return std::nullopt;
    return parseMacro(directive.subspan(1));
  }
  if (tokenAt(directive, 0) != "pragma" || tokenAt(directive, 1) != "define") return std::nullopt;
  return parseMacro(directive.subspan(2));
}

const Macro* MacroTable::find(std::string_view name) const {
  const auto found = macros_.find(name);
  return found == macros_.end() ? nullptr : &found->second.macro;
}

void MacroTable::define(Macro macro) {
  const std::string_view name = macro.name.text;
  macros_[name] = {std::move(macro)};
}

void MacroTable::charge(std::size_t tokens, const Token& at) {
  budget_.spend(tokens);
  produced_ += tokens;
  if (produced_ > kMostTokens) {
    throw OverLimit(at.origin.span, fmt::format("the macros expand to over {} tokens", kMostTokens));
  }
}

void MacroTable::expand(TokenView tokens, Tokens& out, std::size_t depth) {
  PendingTokens pending(tokens);
  while (pending.peek() != nullptr) {
    const Token token = pending.take();
    const auto found = token.isWord() ? macros_.find(token.text) : macros_.end();
    if (found == macros_.end() || found->second.expanding ||
        (found->second.macro.takesArguments && !pending.nextIs("("))) {
      out.push_back(token);
      continue;
    }
    if (depth > limits::kNesting) {
      throw OverLimit(token.origin.span, fmt::format("macro calls nest deeper than {}", limits::kNesting));
    }
    const Macro& macro = found->second.macro;
    const Tokens arguments = macro.takesArguments ? pending.takeArguments() : Tokens();
    charge(1 + arguments.size() + macro.body.size(), token);
    if (swallowsSemicolon(macro) && pending.nextIs(";")) pending.take();
    pending.push(substitute(macro, token, arguments, depth), found->second.expanding);
  }
}

Tokens MacroTable::substitute(const Macro& macro, const Token& call, TokenView argumentList,
                              std::size_t depth) {
  std::vector<TokenView> arguments = splitAtCommas(argumentList);
  if (arguments.size() != macro.parameters.size()) {
    diagnostics.push_back({call.origin, std::string(call.text),
                           fmt::format("the macro {} takes {}, but is given {}", call.text,
                                       counted(macro.parameters.size(), "argument"), arguments.size())});
    arguments.resize(macro.parameters.size());
  }
  std::vector<Tokens> expanded(arguments.size());
  for (std::size_t i = 0; i < arguments.size(); ++i) expand(arguments[i], expanded[i], depth + 1);

  Tokens result;
  for (std::size_t i = 0; i < macro.body.size(); ++i) {
    Token token = macro.body[i];
    if (token == "##") continue;
    // An error in a body is shown at the call. Arguments keep their own origins.
    token.origin = call.origin;
    const bool joinsLeft = tokenAt(macro.body, i - 1) == "##";
    const auto parameter = static_cast<std::size_t>(
        std::find(macro.parameters.begin(), macro.parameters.end(), token.text) - macro.parameters.begin());
    TokenView piece(&token, 1);
    if (parameter < arguments.size()) {
      // As in C, an argument beside `##` is pasted unexpanded.
      piece = joinsLeft || tokenAt(macro.body, i + 1) == "##" ? arguments[parameter] : expanded[parameter];
      charge(piece.size(), call);
    }
    if (piece.empty()) continue;
    if (joinsLeft && !result.empty()) {
      paste(result.back(), piece[0]);
    } else {
      result.push_back(piece[0]);
      result.back().spaced = i == 0 ? call.spaced : token.spaced;
    }
    result.insert(result.end(), piece.begin() + 1, piece.end());
  }
  return result;
}

void MacroTable::paste(Token& left, const Token& right) {
  if (left.text.size() + right.text.size() > kLongestName) {
    throw OverLimit(left.origin.span, fmt::format("## builds a name of over {} characters", kLongestName));
  }
  left.text = pool_.emplace_back(std::string(left.text) + std::string(right.text));
  charge(left.text.size(), left);
}

}  // namespace fx::shader
