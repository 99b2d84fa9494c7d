#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/assignment.h"
#include "base/result.h"
#include "base/rule.h"
#include "base/source.h"

/// Findings are how every layer tells of a fault in an input: as values, which are collected, filtered by the
/// settings and only then put into the words of a report. A finding owns its text and outlives the file that
/// it is about. Its `rule` points to a constant in base/rules/.
namespace fx {

/// A replacement of bytes in `SourceText::text` that mends a finding.
struct Fix {
  Span span;
  std::string replacement;
  /// Whether the effect plays the same afterwards.
  bool keepsLook = false;
};

/// Where a finding lies. Lines and columns count from 1; all are 0 when there is no place.
struct Location {
  std::uint32_t line = 0;
  /// In code points. The end is exclusive, and on the same line.
  std::uint32_t column = 0;
  std::uint32_t endColumn = 0;
  std::uint32_t utf16Column = 0;
  std::uint32_t utf16EndColumn = 0;
  /// The line's text, or for a long line the part around the place; raw, so a report must escape it.
  std::string excerpt;
  /// The place within `excerpt`.
  Span marked;
};

/// One thing to tell the user about one file. It speaks to the artist: where, what the player will see, and
/// what to do. All its text is raw, so a report must escape it.
struct Finding {
  const Rule* rule = nullptr;
  Severity severity = Severity::Error;
  std::string path;
  Location location;
  /// What it is about, in a form that survives edits elsewhere in the file: a plist key, or a JSON pointer.
  std::string key;
  std::string message;
  std::string help;
  std::optional<Fix> fix;
  /// Which of the assets in the file it is about. Empty if the file is one, or as a whole.
  std::string part;
  /// A mend by other values, which unlike `fix` serves a file of any format. It changes the look.
  std::vector<Edit> remedy;
  /// The statistics behind the message, for programs and for those who ask.
  std::string details;

  /// The message, and the part if there is one.
  std::string placedMessage() const;
};

using Findings = std::vector<Finding>;

/// A value, or the finding that kept an input from giving one.
template <typename T>
using OrFinding = Result<T, Finding>;

/// The same where there can be several, as when a file is read.
template <typename T>
using OrFindings = Result<T, Findings>;

template <typename T>
OrFindings<T> orFindings(OrFinding<T> result) {
  if (!result) return Findings{result.error()};
  return *std::move(result);
}

/// A finding about a file as a whole.
Finding fileFinding(const Rule& rule, std::string_view path, std::string message, std::string help = {});

bool hasErrors(const Findings& findings);

/// Without the warnings and notes.
Findings errorsOf(Findings findings);

/// "path:line:column: severity[rule]: message", safe to print.
std::string headline(const Finding& finding);

/// Adds findings about one source to a list. Both must outlive it.
class Reporter {
 public:
  /// A file with more findings of one rule gets no further ones, so that a damaged file stays cheap.
  static constexpr std::size_t kMostPerRule = 100;

  Reporter(const SourceText& source, Findings& findings) : source_(source), findings_(findings) {}

  /// Adds a finding with the rule's severity. The reference lasts until the next addition. An empty span at
  /// offset 0 stands for the whole file, and gives line 1.
  Finding& add(const Rule& rule, Span span, std::string_view key, std::string message, std::string help = {});

  const SourceText& source() const { return source_; }

 private:
  const SourceText& source_;
  Findings& findings_;
  /// Handed out past the cap, so that a caller can fill in a fix without asking.
  Finding surplus_;
};

/// Line, columns and excerpt of `span`. LF, CRLF and a lone CR each end a line.
Location locate(const SourceText& source, Span span);

/// Spares `locate` the count from the top, for a long text that will not change any more.
void markLines(SourceText& source);

}  // namespace fx
