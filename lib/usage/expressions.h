#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "usage/tokens.h"

/// What the expressions of a game's code could give as a file's name. There is no parser: strings, sums,
/// formats, choices and local variables are followed, and all else is a wildcard.
namespace fx::usage {

/// The position of a token. One outside the code stands for a ";".
using Index = std::uint32_t;

/// Tokens from `begin` up to `end`.
struct Range {
  Index begin = 0;
  Index end = 0;
};

struct Candidate {
  std::string name;
  /// The first string that went into it, if any.
  Index literal = kNoToken;
  /// Where the last parameter that went into it is declared, if any, and which wildcard of `name` it is.
  Index parameter = kNoToken;
  std::size_t parameterAt = 0;
};

using Candidates = std::vector<Candidate>;

/// Every search in it is bounded, so that the work grows only with the length of the code.
class Code {
 public:
  Code(std::string_view text, Language given);

  const Language language;

  Index size() const { return static_cast<Index>(tokens_.size()); }
  const Token& operator[](Index i) const { return i < tokens_.size() ? tokens_[i] : outside_; }
  bool isAny(Index i, std::initializer_list<std::string_view> words) const;
  /// A word that is no keyword.
  bool isName(Index i) const;
  /// Whether it is a ".", a "->" or the like.
  bool selects(Index i) const;
  bool joins(Index i) const;

  /// The next token that is not inside what `i` opens.
  Index after(Index i) const;
  Index endOfExpression(Index begin) const;
  /// The first token of the "a.b().c" that ends with the word at `last`.
  Index startOfPath(Index last) const;

  /// Of the call whose function is named at `callee`. None if it is no call.
  std::vector<Range> argumentsOf(Index callee) const;

  /// Whether it opens the block of an `if`, a loop or the like, and not a function or a bracket.
  bool opensBranch(Index opener) const;

  /// The block of the function whose parameters the bracket at `open` holds, or `kNoToken`.
  Index bodyOf(Index open) const;

  /// Whether code that has run the token at `from` may pass over the later one at `i`, for another reason
  /// than that the variable at `subject` is null.
  bool isConditional(Index i, Index from, Index subject) const;

  /// For a variable: the word in front of it that last gave it a value or declared it, or `kNoToken`.
  Index originOf(Index variable);

  /// Never empty. The strings that go into it count as used from then on.
  Candidates valuesOf(Range range);
  /// The same for the sum that starts at `begin`, which is moved past it.
  Candidates sumAt(Index& begin);

  bool isUsed(Index literal) const { return used_[literal]; }
  void forgetUses() { used_.assign(used_.size(), false); }

 private:
  Candidates termAt(Index& i);
  Candidates formatted(std::span<const Range> arguments);
  Candidates callAt(Index callee);
  Candidates variableAt(Index variable);
  bool mayChangeAt(Index variable) const;

  std::vector<Token> tokens_;
  Token outside_{.text = ";"};
  std::vector<bool> used_;
  /// For each word, the one before it that is spelt the same. Filled when first needed.
  std::vector<Index> earlier_;
  int depth_ = 0;
  /// Of the outermost expression that is being worked out.
  int steps_ = 0;
};

}  // namespace fx::usage
