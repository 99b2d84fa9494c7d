#include "kinds/shader/glsl/switches.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "base/number.h"
#include "base/rules/shader.h"
#include "kinds/shader/limits.h"

namespace fx::shader {
namespace {

constexpr std::size_t kMostSwitches = 512;
constexpr std::int64_t kMostRangeValues = 8;

class SwitchCollector {
 public:
  SwitchCollector(std::vector<Switch>& switches, Log& log) : switches_(switches), log_(log) {}

  void collect(TokenView tokens, bool plainPragma) {
    const std::vector<TokenView> directives = directivesOf(tokens);
    for (const TokenView directive : directives) {
      if (tokenAt(directive, 0) == "define") defined_.insert(tokenAt(directive, 1).text);
    }
    for (const TokenView directive : directives) {
      const std::string_view word = tokenAt(directive, 0).text;
      if (word == "if" || word == "elif") readCondition(directive.subspan(1));
      if (word == "pragma" && directive.size() > 1) readPragma(directive.subspan(1), plainPragma);
    }
    for (const Token& name : hidden_) reportHidden(name);
    for (const TokenView directive : directives) {
      if (directive.size() == 2 && directive[0] == "ifdef") reportAlwaysDefined(directive[1]);
    }
  }

 private:
  Switch* find(std::string_view name) {
    const auto found =
        std::find_if(switches_.begin(), switches_.end(), [&](const Switch& s) { return s.name == name; });
    return found == switches_.end() ? nullptr : &*found;
  }

  Switch& enter(const Token& name) {
    Switch* known = find(name.text);
    if (known == nullptr) {
      if (switches_.size() == kMostSwitches) {
        throw OverLimit(name.place.span, fmt::format("a pass has over {} switches", kMostSwitches));
      }
      known = &switches_.emplace_back(Switch{std::string(name.text)});
    }
    known->own = known->own || name.place.chunk == nullptr;
    return *known;
  }

  void warn(const Token& at, std::string message, int code, std::string help = {}) {
    log_.add(rules::kShaderMacro,
             {at.place, std::string(at.text), std::move(message), std::move(help), code});
  }

  /// The editor splits a condition at its spaces, and takes the first name of each piece.
  void readCondition(TokenView condition) {
    bool pieceHasName = false;
    std::string_view last;
    for (std::size_t i = 0; i < condition.size(); ++i) {
      const Token& token = condition[i];
      if (token.spaced) pieceHasName = false;
      Switch* compared = isOneOf(token.text, {"<", ">", "<=", ">=", "=="}) ? find(last) : nullptr;
      if (compared != nullptr && !compared->described && token.spaced && tokenAt(condition, i + 1).spaced) {
        compared->values = {"0", "1", "2", "3"};
        compared->editorValue = "0";
      }
      if (!token.isWord()) continue;
      const bool hidden = std::exchange(pieceHasName, true);
      last = token.text;
      if (isOneOf(last, {"defined", "VULKAN"}) || last.starts_with("GL_") || last.starts_with("__") ||
          defined_.contains(last)) {
        continue;
      }
      if (!hidden) {
        enter(token);
      } else if (tokenAt(condition, i - 2) != "defined") {
        hidden_.push_back(token);
      }
    }
  }

  void readPragma(TokenView pragma, bool plainPragma) {
    const bool meta = pragma.size() > 2 && pragma[1] == "-" && pragma[2] == "meta";
    if (pragma[0] == "define" && (meta || plainPragma)) {
      const TokenView rest = pragma.subspan(meta ? 3 : 1);
      if (rest.empty()) return warn(pragma[0], "the pragma names no switch", 2101);
      if (rest[0].isWord() && !defined_.contains(rest[0].text)) describe(enter(rest[0]), rest.subspan(1));
    } else if (pragma[0] == "warning") {
      warn(pragma[0], spell(pragma), 2107);
    } else if (pragma[0] == "error") {
      log_.add(rules::kShaderCompile, {pragma[0].place, "error", spell(pragma), "", 2108});
    }
  }

  void describe(Switch& target, TokenView labels) {
    for (std::size_t i = 0; i + 1 < labels.size(); ++i) {
      if (labels[i + 1] != "(") continue;
      const std::size_t close = closingBracket(labels, i + 1);
      applyLabel(target, labels[i], labels.subspan(i + 2, close - i - 2));
      i = close;
    }
  }

  void applyLabel(Switch& target, const Token& label, TokenView argument) {
    std::vector<std::string> list;
    if (argument.size() > 2 && argument.front() == "[" && argument.back() == "]") {
      for (const TokenView element : splitAtCommas(argument.subspan(1, argument.size() - 2))) {
        list.push_back(spell(element));
        std::erase_if(list.back(), [](char c) { return c == '\'' || c == '"'; });
      }
    }
    if (label == "range") {
      const auto low = list.size() == 2 ? parseInteger(list[0]) : std::nullopt;
      const auto high = list.size() == 2 ? parseInteger(list[1]) : std::nullopt;
      if (!low || !high || *low > *high || *high > INT32_MAX)
        return warn(label, "a range is two whole numbers", 2103, "write range([0, 3])");
      list.clear();
      for (std::int64_t n = *low; n <= *high && n < *low + kMostRangeValues; ++n)
        list.push_back(std::to_string(n));
    } else if (label == "options") {
      if (list.empty()) return warn(label, "options are a list", 2104, "write options([a, b])");
    } else if (label == "default") {
      const std::string value = spell(argument);
      list = value == "true"    ? std::vector<std::string>{"1", "0"}
             : value == "false" ? std::vector<std::string>{"0", "1"}
                                : std::vector{value};
    } else {
      if (label != "editor")
        warn(label, fmt::format("a switch has no {}", label.text), 2105,
             "use range, options, default or editor");
      return;
    }
    target.editorValue = list[0];
    target.values = std::move(list);
    target.described = true;
  }

  void reportHidden(const Token& name) {
    if (find(name.text) != nullptr) return;
    if (name.place.chunk == nullptr) {
      warn(name, fmt::format("the editor does not see the switch {}, so no material can set it", name.text),
           0, "put spaces around the operators of the condition");
    }
  }

  void reportAlwaysDefined(const Token& name) {
    if (name.place.chunk != nullptr || find(name.text) == nullptr) return;
    warn(name, fmt::format("the switch {} is always defined, as 0 when it is off", name.text), 0,
         "write #if in place of #ifdef");
  }

  std::vector<Switch>& switches_;
  Log& log_;
  std::unordered_set<std::string_view> defined_;
  Tokens hidden_;
};

}  // namespace

void collectSwitches(TokenView tokens, bool plainPragma, std::vector<Switch>& switches, Log& log) {
  SwitchCollector(switches, log).collect(tokens, plainPragma);
}

Variant editorVariant(const std::vector<Switch>& switches) {
  Variant variant;
  for (const Switch& each : switches) variant[each.name] = each.editorValue;
  return variant;
}

Variant defaultVariant(const std::vector<Switch>& switches) {
  Variant variant;
  for (const Switch& each : switches) variant[each.name] = each.values[0];
  return variant;
}

}  // namespace fx::shader
