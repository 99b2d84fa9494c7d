#include "kinds/shader/log.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"

namespace fx::shader {

void Log::add(const Rule& rule, Severity severity, Fault fault) {
  if (severity == Severity::Error) ++errors_;
  if (!seen_.emplace(&rule, fault.place.span.offset, fault.key).second) return;
  if (const Chunk* chunk = fault.place.chunk) {
    const std::string_view before = std::string_view(chunk->text).substr(0, fault.place.chunkOffset);
    const auto line = std::count(before.begin(), before.end(), '\n') + 1;
    fault.message += fmt::format(", in the chunk {}", chunk->name);
    if (!chunk->standIn) fault.message += fmt::format(" at line {}", line);
  }
  if (fault.code != 0) fault.message += fmt::format(" (EFX{})", fault.code);
  reporter_.add(rule, fault.place.span, fault.key, std::move(fault.message), std::move(fault.help)).severity =
      severity;
}

Findings Log::take() {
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
