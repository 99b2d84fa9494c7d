#include "kinds/particles/baseline.h"

#include "base/fingerprint.h"
#include "fuzz/targets.h"
#include "fxgate/effect.h"
#include "gate/wording.h"
#include "kinds/particles/kind.h"
#include "kinds/scene/baseline.h"
#include "kinds/scene/kind.h"
#include "support/files.h"
#ifdef FXGATE_SHADERS
#include "kinds/shader/kind.h"
#include "kinds/shader/play/baseline.h"
#include "report/diff_report.h"
#endif

namespace fx::fuzz {
namespace {

SourceText storedBaseline(std::string_view kind) {
  return {"stored", test::sourceBytes("tests/fuzz/inputs/baseline/" + std::string(kind))};
}

/// What `diff-frames` does with two baselines.
void requireComparable(const gate::Kind& kind, const SourceText& before, const SourceText& after) {
  const auto stored = [&](const SourceText& source) {
    return gate::Asset{
        .kind = &kind, .parsed = std::make_shared<ParsedFile>(ParsedFile{source}), .isBaseline = true};
  };
  const gate::Comparison comparison = kind.compare(stored(before), stored(after), {});
  require(!gate::summaryOf(comparison).empty(), "a comparison has a summary");
  gate::detailsOf(comparison);
  report::diffAsJson({{{.files = {.after = project::InputFile()}, .comparison = comparison}}}, true);
}

/// `read` and `write` are a kind's own.
template <typename Read, typename Write>
bool runKind(const SourceText& source, Read read, Write write, const gate::Kind& kind,
             const SourceText& other) {
  const auto baseline = read(source);
  if (!baseline) {
    requireSound({baseline.error()}, source);
    return false;
  }
  const auto copy = read({"copy", write(*baseline)});
  require(static_cast<bool>(copy), "the baseline that we write is read", copy ? "" : headline(copy.error()));
  requireComparable(kind, other, source);
  requireComparable(kind, source, other);
  return true;
}

/// No mutation would get past the seal of an effect's baseline.
SourceText resealed(SourceText source) {
  const std::size_t at = source.text.rfind("\nseal ");
  if (at != std::string::npos) source.text.replace(at + 6, 16, hex64(particles::sealOf(source)));
  return source;
}

bool runRuntimeBaseline(std::string_view bytes) {
  static const std::string kEffect = test::sourceBytes("tests/fixtures/scenes/spark.fx.json");
  fxgate::Owner owner;
  const fxgate::CallStatus status = owner.load(kEffect).value->checkBaseline(bytes);
  require(status || !status.message.empty(), "a refusal has a reason");
  return status || status.code == FXGATE_BASELINE_DIFFERS;
}

bool runBaseline(std::string_view bytes) {
  if (bytes.starts_with('{')) return runRuntimeBaseline(bytes);
  static const SourceText kEffect = storedBaseline("effect");
  static const SourceText kScene = storedBaseline("scene");
  const SourceText source = decodeSource("a.baseline", std::string(bytes));
#ifdef FXGATE_SHADERS
  static const SourceText kShader = storedBaseline("shader");
  if (runKind(source, shader::readBaseline, shader::writeBaseline, *shader::makeKinds({}).front(), kShader))
    return true;
#endif
  // Format 1 of an effect or a scene is only read.
  const auto write = [&](const particles::Baseline& baseline) {
    return baseline.inputs.identity && !baseline.isBrief() ? source.text : particles::writeBaseline(baseline);
  };
  const auto writeScene = [&](const scene::Record& record) {
    return record.parameters ? scene::writeBaseline(record) : source.text;
  };
  static const SourceText kLaterScene = storedBaseline("scene-format-2");
  runKind(source, scene::readBaseline, writeScene, *scene::makeKind({}), kLaterScene);
  return runKind(source, particles::readBaseline, write, *particles::makeKind(), kEffect) ||
         runKind(resealed(source), particles::readBaseline, write, *particles::makeKind(), kEffect) ||
         runKind(source, scene::readBaseline, writeScene, *scene::makeKind({}), kScene);
}

}  // namespace

Fuzzer baselineFuzzer() {
  return {"baseline", [] { return filesIn({"baselines"}, {"jet.fx.json.baseline"}); }, runBaseline};
}

}  // namespace fx::fuzz
