#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/finding.h"
#include "base/result.h"
#include "base/source.h"
#include "project/discovery.h"

/// What baselines of every kind share: lines of words, between "fxgate-baseline FORMAT KIND" and "end".
namespace fx::gate {

using project::kBaselineExtension;

/// By its name or its first word. It may be damaged.
bool isBaseline(const SourceText& source);

/// By its content alone: some line starts as ours do. A merge conflict or a comment may stand before it.
bool hasBaselineMark(const SourceText& source);

/// A whole baseline around `body`, which is lines that end in LF.
std::string baselineText(std::string_view kind, std::uint32_t format, std::string_view body);

/// Any text as one word: spaces, unprintable characters, `%` and `#` become %XX, and nothing becomes `%`.
std::string asWord(std::string_view text);
/// The way back. Empty if a % is not followed by two hex digits.
std::optional<std::string> textOfWord(std::string_view word);

/// The kind that a baseline's first line names; empty if it names none.
std::string_view baselineKind(const SourceText& baseline);

/// The `baseline-damaged` finding.
Finding damageFinding(std::string_view path, std::string_view cause);

/// The `version-unsupported` finding for a baseline that needs a later version of `what`. Unlike a damaged
/// one, `--update` leaves it alone.
Finding laterVersionFinding(std::string_view path, std::string_view what, std::uint32_t needed,
                            std::uint32_t latest);

/// Reads a baseline word by word. It takes any line ends, and passes over blank lines and lines that start
/// with `#`. After the first fault `nextLine` is false and words read as empty or 0, so test `fault` once, at
/// the end. Merge conflicts, a missing end, a later format and another kind are faults from the start.
class BaselineReader {
 public:
  /// `baseline` must outlive the reader. Each kind counts its own formats, and reads every one up to its
  /// latest.
  BaselineReader(const SourceText& baseline, std::string_view kind, std::uint32_t latestFormat);

  std::uint32_t format() const { return format_; }

  /// Moves to the next line; false at "end". Words that are left on a line are ignored.
  bool nextLine();

  bool hasWord() const { return !rest_.empty(); }
  bool atDigit() const { return hasWord() && rest_.front() >= '0' && rest_.front() <= '9'; }
  /// Takes the next word if it is `word`.
  bool take(std::string_view word);
  std::string_view word();
  /// A word that `asWord` wrote.
  std::string text();
  std::uint32_t integer(std::uint32_t min = 0, std::uint32_t max = UINT32_MAX);
  std::uint64_t hex();
  double number();
  std::string_view restOfLine();

  /// Reports `baseline-damaged` at the current line, unless there is a fault already.
  void fail(std::string_view cause);

  const std::optional<Finding>& fault() const { return fault_; }

 private:
  void checkWhole();
  void checkFirstLine(std::string_view kind, std::uint32_t latestFormat);
  void report(Finding finding);
  bool advance();

  const SourceText& source_;
  std::uint32_t format_ = 1;
  std::size_t offset_ = 0;
  std::string_view line_;
  std::string_view rest_;
  std::optional<Finding> fault_;
};

}  // namespace fx::gate
