#include "runtime/definition.h"

#include "base/limits.h"
#include "base/rules/reading.h"
#include "base/text.h"
#include "effect/json/effect_reader.h"
#include "effect/json/parser.h"

namespace fx::runtime {
namespace {

/// Without this, a plist would be called broken JSON.
bool refuseLegacy(const ParsedFile& file, Reporter& reporter) {
  const std::string_view text = trimmed(file.source.text);
  const bool markup =
      file.source.encoding == Encoding::Binary || (text.starts_with('<') && !text.starts_with("<<"));
  const Value& root = file.document.root;
  if (!markup && (root.find("maxParticles") == nullptr || root.find("emitters") != nullptr)) return false;
  reporter.add(rules::kVersionUnsupported, {}, "",
               "the runtime plays JSON effects only; convert this file with fxgate migrate");
  return true;
}

}  // namespace

std::string errorLines(const Findings& findings) {
  std::string lines;
  for (const Finding& finding : errorsOf(findings)) lines += (lines.empty() ? "" : "\n") + headline(finding);
  return lines;
}

CallResult<sim::Definition> readDefinition(const std::string& name, std::string_view bytes) {
  // One byte more than the limit is enough for the parser to refuse the file.
  const bool tooLarge = bytes.size() > limits::kFileBytes;
  const auto parsed = std::make_shared<ParsedFile>();
  parsed->source = tooLarge ? SourceText{name, std::string(bytes.substr(0, limits::kFileBytes + 1))}
                            : decodeSource(name, std::string(bytes));
  Reporter reporter(parsed->source, parsed->findings);
  // Asked twice: a plist or pex shows in its first bytes, Designer JSON only in its keys.
  if (!refuseLegacy(*parsed, reporter)) parsed->document = json::parse(reporter);
  const bool readable = parsed->document.complete && !refuseLegacy(*parsed, reporter);
  EffectFile file(parsed);
  if (readable) json::readEffect(file);
  if (!file.effect) return CallStatus{FXGATE_BAD_EFFECT, errorLines(file.findings)};
  return sim::definitionOf(*std::move(file.effect));
}

}  // namespace fx::runtime
