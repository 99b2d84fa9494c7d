#pragma once

#include <set>
#include <string>
#include <string_view>
#include <tuple>

#include "base/finding.h"
#include "base/result.h"
#include "kinds/shader/glsl/token.h"

namespace fx::shader {

/// A fault, before it is known how grave it is.
struct Fault {
  Place place;
  std::string key;
  std::string message;
  std::string help;
  /// The number of the editor's EFX code; 0 where the editor says nothing.
  int code = 0;
};

/// Collects the findings of one shader file. Passes share programs, so a fault is met many times: it is kept
/// once. The source must outlive the log.
class Log {
 public:
  explicit Log(const SourceText& source) : reporter_(source, findings_) {}
  Log(const Log&) = delete;
  Log& operator=(const Log&) = delete;

  void add(const Rule& rule, Fault fault) { add(rule, rule.severity, std::move(fault)); }
  void add(const Rule& rule, Severity severity, Fault fault);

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
