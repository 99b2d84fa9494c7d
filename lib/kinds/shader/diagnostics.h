#pragma once

#include <cstddef>
#include <set>
#include <stdexcept>
#include <string>
#include <string_view>
#include <tuple>

#include "base/finding.h"
#include "base/result.h"
#include "base/source.h"
#include "kinds/shader/glsl/token.h"

/// How the shader code reports: diagnostics for what is wrong with a file, and limits that keep a hostile or
/// damaged one from taking unbounded time or memory. Includes, macros and YAML aliases all multiply text, so
/// the size of the file alone bounds nothing.
namespace fx::shader {

inline constexpr std::size_t kMostSourceBytes = std::size_t{1} << 20;
inline constexpr std::size_t kMostYamlValues = 100'000;
inline constexpr std::size_t kMostPasses = 64;
/// Of one stage, with its includes and macros expanded.
inline constexpr std::size_t kMostTokens = 500'000;
inline constexpr std::size_t kMostIncludes = 1024;
inline constexpr std::size_t kMostDeclarations = 2048;
inline constexpr std::size_t kMostStatementTokens = 8192;
inline constexpr std::size_t kMostStructMembers = 4096;
/// The tokens that one file may put through the preprocessor and the compiler, over all passes and variants.
inline constexpr std::size_t kMostWork = 50'000'000;

/// Thrown, since a limit is met deep inside an expansion and nothing can go on from there. `check`, `migrate`
/// and `planDrawing` catch it and give a `limit-exceeded` finding.
class OverLimit : public std::runtime_error {
 public:
  OverLimit(Span where, const std::string& message) : std::runtime_error(message), span(where) {}

  Span span;
};

/// Counts the work done for one file in tokens, not seconds, so that every machine gives the same verdict.
class WorkBudget {
 public:
  void spend(std::size_t tokens) {
    spent_ += tokens;
    if (spent_ > kMostWork) throw OverLimit({}, "the passes and their variants are too much code to compile");
  }

 private:
  std::size_t spent_ = 0;
};

/// A finding without its rule and severity, which the caller chooses: the same compiler error is an error in
/// the editor's variant and a warning in another.
struct Diagnostic {
  TokenOrigin origin;
  /// What it is about, such as a name. With the rule and the offset, it tells repeats apart.
  std::string key;
  std::string message;
  std::string help;
  /// The number of the editor's EFX code; 0 where the editor says nothing.
  int code = 0;
};

/// Collects the findings of one shader file. Passes share programs, so one mistake is met many times: it is
/// kept once. The source must outlive the log.
class DiagnosticLog {
 public:
  explicit DiagnosticLog(const SourceText& source) : reporter_(source, findings_) {}
  DiagnosticLog(const DiagnosticLog&) = delete;
  DiagnosticLog& operator=(const DiagnosticLog&) = delete;

  void add(const Rule& rule, Diagnostic diagnostic) { add(rule, rule.severity, std::move(diagnostic)); }
  void add(const Rule& rule, Severity severity, Diagnostic diagnostic);
  void add(const OverLimit& limit);

  /// Counts repeats too, so that a step can tell whether it added any.
  std::size_t errorCount() const { return errors_; }

  /// In the order of their places.
  Findings take();

 private:
  Findings findings_;
  Reporter reporter_;
  std::set<std::tuple<const Rule*, std::uint32_t, std::string>> seen_;
  std::size_t errors_ = 0;
};

/// "did you mean X?" if `word` is a near miss of a candidate, else `otherwise`.
std::string spellingHelp(std::string_view word, std::span<const std::string_view> candidates,
                         std::string otherwise = {});

}  // namespace fx::shader
