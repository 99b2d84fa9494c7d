#include "usage/expressions.h"

#include <algorithm>
#include <array>
#include <unordered_map>
#include <utility>

#include "base/text.h"
#include "usage/mention.h"
#include "usage/names.h"

namespace fx::usage {
namespace {

/// How far any search goes, in tokens.
constexpr int kReach = 200;
constexpr std::size_t kMostCandidates = 16;
constexpr std::size_t kLongestName = 400;

Candidates anything() {
  return {{std::string(1, kAnyText)}};
}

Candidates joined(const Candidates& heads, const Candidates& tails) {
  if (heads.size() * tails.size() > kMostCandidates) return joined(anything(), tails);
  Candidates all;
  for (const Candidate& head : heads) {
    for (const Candidate& tail : tails) {
      const bool tooLong = head.name.size() + tail.name.size() > kLongestName;
      all.push_back({tooLong ? std::string(1, kAnyText) : head.name + tail.name,
                     head.literal != kNoToken ? head.literal : tail.literal});
      if (tooLong) continue;
      const bool inTail = tail.parameter != kNoToken;
      all.back().parameter = inTail ? tail.parameter : head.parameter;
      all.back().parameterAt = inTail ? head.name.size() + tail.parameterAt : head.parameterAt;
    }
  }
  return all;
}

}  // namespace

Code::Code(std::string_view text, Language given)
    : language(given), tokens_(tokenize(text, given)), used_(tokens_.size()) {}

bool Code::isAny(Index i, std::initializer_list<std::string_view> words) const {
  const Token& token = (*this)[i];
  return std::ranges::any_of(words, [&](std::string_view word) { return token.is(word); });
}

bool Code::isName(Index i) const {
  return (*this)[i].kind == Token::Kind::Word &&
         !isAny(i, {"return", "if", "then", "else", "elseif", "do", "end", "until", "while", "for", "switch",
                    "catch", "function", "and", "or", "not", "in", "of", "case"});
}

bool Code::selects(Index i) const {
  return isAny(i, {".", "->", "::"}) || (language == Language::Lua && (*this)[i].is(":"));
}

bool Code::joins(Index i) const {
  return language == Language::Lua ? (*this)[i].is("..") : isAny(i, {"+", "<<"});
}

Index Code::after(Index i) const {
  const Index partner = (*this)[i].partner;
  return (partner != kNoToken && partner > i ? partner : i) + 1;
}

/// Lua and JavaScript need no semicolon, so an expression also ends where a word follows a value.
Index Code::endOfExpression(Index begin) const {
  Index i = begin;
  bool followsValue = false;
  for (int steps = 0; steps < kReach && !isAny(i, {";", ",", ")", "]", "}", "="}); ++steps, i = after(i)) {
    const bool isOperator = isAny(i, {"and", "or", "not", "new"});
    if ((*this)[i].kind == Token::Kind::Word && !isOperator && (followsValue || !isName(i))) break;
    followsValue = !isOperator && ((*this)[i].kind != Token::Kind::Mark || after(i) > i + 1);
  }
  return std::min(i, size());
}

Index Code::startOfPath(Index last) const {
  Index i = last;
  for (int steps = 0; steps < kReach && selects(i - 1); ++steps) {
    Index before = i - 2;
    if (isAny(before, {")", "]"}) && (*this)[before].partner != kNoToken)
      before = (*this)[before].partner - 1;
    if (!isName(before)) break;
    i = before;
  }
  return i;
}

std::vector<Range> Code::argumentsOf(Index callee) const {
  const Index open = callee + 1;
  if (language == Language::Lua && (*this)[open].isString()) return {{open, open + 1}};
  if (language == Language::Cpp && (*this)[open].is(":") && (*this)[(*this)[callee].parent].is("["))
    return {{open + 1, endOfExpression(open + 1)}};
  std::vector<Range> arguments;
  if (!(*this)[open].is("(")) return arguments;
  const Index close = (*this)[open].partner;
  Index begin = open + 1;
  int steps = 0;
  for (Index i = begin; i <= close && begin < close && ++steps < kReach; i = after(i)) {
    if (i < close && !(*this)[i].is(",")) continue;
    arguments.push_back({begin, i});
    begin = i + 1;
  }
  return arguments;
}

bool Code::opensBranch(Index opener) const {
  if (language == Language::Lua) return isAny(opener, {"if", "elseif", "else", "do", "repeat"});
  if (!(*this)[opener].is("{") || opener == 0) return false;
  const Token& before = (*this)[opener - 1];
  return before.is(")") ? isAny(before.partner - 1, {"if", "for", "while", "switch", "catch"})
                        : isAny(opener - 1, {"else", "do", "try", "{", "}", ";"});
}

Index Code::bodyOf(Index open) const {
  if (!(*this)[open].is("(")) return kNoToken;
  if (language == Language::Lua) {
    const Index function = (*this)[open].parent;
    return (*this)[function].is("function") && startOfPath(open - 1) <= function + 1 ? function : kNoToken;
  }
  Index i = after(open);
  if (!isAny(i, {"{", "const", "override", "noexcept", ":", "=>"})) return kNoToken;
  for (int steps = 0; steps < 20 && !isAny(i, {"{", ";", ")", "}"}); ++steps) i = after(i);
  if ((*this)[i].is("{")) return opensBranch(i) ? kNoToken : i;
  return (*this)[after(open)].is("=>") ? open : kNoToken;
}

bool Code::isConditional(Index i, Index from, Index subject) const {
  const auto mayFail = [&](Index begin, Index end) {
    for (Index k = begin; k < end && begin > from; ++k) {
      if (!isAny(k, {(*this)[subject].text, "(", ")", "!=", "~=", "=", "nullptr", "NULL", "nil", "null",
                     "self", "this", ".", "->"}))
        return true;
    }
    return false;
  };
  Index start = startOfPath(i);
  for (int depth = 0; depth < 32 && start != kNoToken && start > from; ++depth) {
    const Index before = start - 1;
    if (language == Language::Lua) {
      Index then = start;
      while ((*this)[start].is("if") && then < start + kReach && !(*this)[then].is("then")) ++then;
      if (isAny(start, {"else", "elseif"}) || (then < i && mayFail(start + 1, then))) return true;
    } else if (isAny(before, {"else", "?", "&&", "||"}) ||
               ((*this)[before].is(")") && isAny((*this)[before].partner - 1, {"if", "switch"}) &&
                mayFail((*this)[before].partner, before))) {
      return true;
    }
    start = (*this)[start].parent;
  }
  return false;
}

bool Code::mayChangeAt(Index variable) const {
  const Index before = variable - 1;
  if (isAny(variable + 1, {"=", "+=", "<<", "=>", "in", "of"}) ||
      isAny(before, {"#define", "for", "&", "*"}) || isName(before))
    return true;
  if (selects(variable + 1) && isAny(variable + 2, {"append", "assign", "insert", "replace", "erase",
                                                    "push_back", "pop_back", "resize", "clear"}))
    return true;
  if ((*this)[variable + 1].is(",") && (*this)[variable + 3].is("=")) return true;
  const Index open = (*this)[variable].parent;
  if (!(*this)[open].is("(") || !isAny(before, {"(", ","})) return false;
  if ((*this)[(*this)[open].parent].is("function") && startOfPath(open - 1) <= (*this)[open].parent + 1)
    return true;
  if (language != Language::Cpp)
    return isAny(after(open), {"{", "=>", ":"}) && !isAny(open - 1, {"if", "while"}) &&
           language == Language::Script;
  // Any function of C++ may fill what it is given.
  const std::string callee = lowerCase((*this)[open - 1].text);
  return isAny(variable + 1, {",", ")"}) && callee != "create" && callee != "isfileexist" &&
         !callee.ends_with("log");
}

Index Code::originOf(Index variable) {
  if (earlier_.empty()) {
    earlier_.assign(size(), kNoToken);
    std::unordered_map<std::string_view, Index> last;
    for (Index i = 0; i < size(); ++i) {
      if (tokens_[i].kind != Token::Kind::Word || selects(i - 1)) continue;
      earlier_[i] = std::exchange(last.try_emplace(tokens_[i].text, kNoToken).first->second, i);
    }
  }
  Index i = earlier_[variable];
  for (int steps = 0; i != kNoToken && steps < kReach && !mayChangeAt(i); ++steps) i = earlier_[i];
  return i;
}

Candidates Code::variableAt(Index variable) {
  Index origin = originOf(variable);
  // In "a = a + b", the second has the value from before.
  if (origin != kNoToken && (*this)[origin + 1].is("=") && endOfExpression(origin + 2) > variable)
    origin = originOf(origin);
  if (origin == kNoToken) return anything();
  Index block = (*this)[origin].parent;
  if (const Index body = bodyOf(block); body != kNoToken) {
    const Index end = body == block ? endOfExpression(after(block) + 1) : after(body);
    return {{std::string(1, kAnyText), kNoToken, variable < end ? origin : kNoToken}};
  }
  // Behind an `if` without braces, or one of several on the left.
  const bool isUnsure =
      language == Language::Lua ? (*this)[origin - 1].is(",") : isAny(origin - 1, {")", "else"});
  const bool appends =
      (*this)[origin + 1].is("+=") ||
      (selects(origin + 1) && (*this)[origin + 2].is("append") && (*this)[after(origin + 3)].is(";"));
  std::vector<Range> format;
  Range value;
  if ((*this)[origin - 1].is("#define")) {
    value = {origin + 1, endOfExpression(origin + 1)};
  } else if (block + 1 == origin && (*this)[block - 1].text.find("printf") != std::string_view::npos) {
    for (const Range argument : argumentsOf(block - 1)) {
      if (!format.empty() || (*this)[argument.begin].isString()) format.push_back(argument);
    }
    if (!format.empty()) value = {format.front().begin, format.back().end};
    block = (*this)[block].parent;
  } else if (appends) {
    const Index begin = origin + ((*this)[origin + 1].is("+=") ? 2 : 4);
    if (!isUnsure && !(*this)[endOfExpression(begin)].is(",")) value = {begin, endOfExpression(begin)};
  } else if (const Index sign = (*this)[origin + 1].is("[") ? after(origin + 1) : origin + 1;
             (*this)[sign].is("=")) {
    if (!isUnsure) value = {sign + 1, endOfExpression(sign + 1)};
  } else if (isAny(origin + 1, {"(", "{"}) && isAny(origin - 1, {"string", "string_view"})) {
    value = {origin + 2, (*this)[origin + 1].partner};
  } else if ((*this)[origin + 1].is(":") && (*this)[origin + 3].is("=")) {
    value = {origin + 4, endOfExpression(origin + 4)};
  }
  // A value that was given in a branch, or in another function, is only one of those that it may have.
  const bool reaches = block == kNoToken || (after(block) > variable && !(*this)[block].is("("));
  if (!reaches || value.end <= value.begin || value.end > variable) return anything();
  if (!format.empty()) return formatted(format);
  if (!appends) return valuesOf(value);
  const Candidates heads = ++steps_ < kReach ? variableAt(origin) : anything();
  return joined(heads, valuesOf(value));
}

/// A format gives its own text, whose fields are wildcards already. A single "%s" is filled in.
Candidates Code::formatted(std::span<const Range> arguments) {
  const Range format = arguments.front();
  Candidates values = valuesOf(format);
  const Candidate& text = values.front();
  const std::size_t field = text.name.find(kAnyText);
  const std::string_view written = (*this)[format.begin].text;
  if (arguments.size() != 2 || format.end != format.begin + 1 || text.literal != format.begin ||
      field == std::string::npos ||
      (written.find("%s") == written.npos && written.find("{}") == written.npos))
    return values;
  return joined(joined({{text.name.substr(0, field), text.literal}}, valuesOf(arguments[1])),
                {{text.name.substr(field + 1)}});
}

Candidates Code::callAt(Index callee) {
  const std::string name = lowerCase((*this)[callee].text);
  const bool passesOn = name == "string" || name == "ccs" || name == "raw" || name.ends_with("format") ||
                        name.ends_with("formatstr") || name == "fullpathforfilename" ||
                        name == "fullpathfromrelativepath" || name == "getvaluemapfromfile";
  const std::vector<Range> arguments = passesOn ? argumentsOf(callee) : std::vector<Range>();
  return arguments.empty() ? anything() : formatted(arguments);
}

Candidates Code::termAt(Index& i) {
  const Index start = i;
  Candidates values = anything();
  if ((*this)[i].isString()) {
    values = {{"", i}};
    do {
      const Token& token = tokens_[i];
      used_[i] = true;
      const std::string_view text = token.text.substr(0, kLongestName + 1);
      const bool hasEscapes = token.kind == Token::Kind::String && text.size() <= kLongestName;
      values = joined(values, {{withFieldsOpen(hasEscapes ? unescaped(text, language) : std::string(text))}});
    } while ((*this)[++i].isString() && language == Language::Cpp);
  } else if ((*this)[i].is("(")) {
    values = valuesOf({i + 1, (*this)[i].partner});
    i = after(i);
  } else if (isName(i)) {
    if (!(*this)[i + 1].is("(")) {
      values = variableAt(i++);
    } else {
      values = callAt(i);
      i = after(i + 1);
    }
  } else {
    return values;
  }
  for (int steps = 0; steps < kReach; ++steps) {
    if (isAny(i, {"[", "("})) {
      values = anything();
      i = after(i);
    } else if (selects(i) && (*this)[i + 1].kind == Token::Kind::Word) {
      const bool isCall = (*this)[i + 2].is("(");
      const bool keeps = isAny(i + 1, {"c_str", "data", "str", "getCString"}) ||
                         ((*this)[i + 1].is("format") && values.front().literal != kNoToken);
      if (!isCall || !keeps) values = isCall ? callAt(i + 1) : anything();
      // Lua's ("a%s"):format(b).
      if (keeps && i == start + 3 && (*this)[start].is("(") && argumentsOf(i + 1).size() == 1)
        values = formatted(std::array{Range{start + 1, start + 2}, argumentsOf(i + 1).front()});
      i = isCall ? after(i + 2) : i + 2;
    } else {
      break;
    }
  }
  return values;
}

Candidates Code::sumAt(Index& begin) {
  if (depth_++ == 0) steps_ = 0;
  Candidates values = termAt(begin);
  while (joins(begin) && ++steps_ < kReach) values = joined(values, termAt(++begin));
  --depth_;
  return values;
}

Candidates Code::valuesOf(Range range) {
  constexpr int kDeepest = 12;
  if (depth_ == 0) steps_ = 0;
  if (depth_ > kDeepest || ++steps_ > kReach) return anything();
  ++depth_;
  Candidates values;
  Index begin = range.begin;
  for (Index i = begin; i <= range.end; i = after(i)) {
    if (++steps_ > kReach) i = range.end;
    // What stands before one of these is a test, and no result.
    if (i < range.end && isAny(i, {"?", "and", "&&"})) begin = i + 1;
    if (i < range.end && !isAny(i, {"or", "||", "??"}) && (language == Language::Lua || !(*this)[i].is(":")))
      continue;
    Candidates choice = sumAt(begin);
    if (begin != i) choice = anything();
    values.insert(values.end(), choice.begin(), choice.end());
    begin = i + 1;
  }
  --depth_;
  return values.empty() || values.size() > kMostCandidates ? anything() : values;
}

}  // namespace fx::usage
