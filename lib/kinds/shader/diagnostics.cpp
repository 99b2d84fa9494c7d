#include "kinds/shader/diagnostics.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/rules/reading.h"
#include "base/text.h"

namespace fx::shader {

void DiagnosticLog::add(const Rule& rule, Severity severity, Diagnostic diagnostic) {
  if (severity == Severity::Error) ++errors_;
  if (!seen_.emplace(&rule, diagnostic.origin.span.offset, diagnostic.key).second) return;
  // The finding points at the include, so the message says the rest. A stand-in has no file to look a line up
  // in.
  if (const Chunk* chunk = diagnostic.origin.chunk) {
    const std::string_view before = std::string_view(chunk->text).substr(0, diagnostic.origin.chunkOffset);
    const auto line = std::count(before.begin(), before.end(), '\n') + 1;
    diagnostic.message += fmt::format(", in the chunk {}", chunk->name);
    if (!chunk->standIn) diagnostic.message += fmt::format(" at line {}", line);
  }
  if (diagnostic.code != 0) diagnostic.message += fmt::format(" (EFX{})", diagnostic.code);
  reporter_
      .add(rule, diagnostic.origin.span, diagnostic.key, std::move(diagnostic.message),
           std::move(diagnostic.help))
      .severity = severity;
}

void DiagnosticLog::add(const OverLimit& limit) {
  add(rules::kLimitExceeded, {{limit.span}, "", limit.what()});
}

Findings DiagnosticLog::take() {
  std::stable_sort(findings_.begin(), findings_.end(), [](const Finding& a, const Finding& b) {
    return std::tie(a.location.line, a.location.column) < std::tie(b.location.line, b.location.column);
  });
  return std::move(findings_);
}

std::string spellingHelp(std::string_view word, std::span<const std::string_view> candidates,
                         std::string otherwise) {
  const std::optional<std::string_view> meant = suggestSpelling(word, candidates);
  return meant && *meant != word ? fmt::format("did you mean {}?", *meant) : std::move(otherwise);
}

}  // namespace fx::shader
