#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "kinds/shader/check.h"
#include "kinds/shader/migrate/rewrite.h"
#include "kinds/shader/play/baseline.h"
#include "os/memory_files.h"
#include "support/files.h"

namespace fx::shader {
namespace {

/// An example with a few pieces cut out, or replaced by what means something to one of the readers.
SourceText damagedExample() {
  static const std::string kExample = test::sourceBytes("examples/shaders/hit-shake.effect");
  static const std::vector<std::string> kPieces{"",
                                                "(",
                                                ")",
                                                "{",
                                                "}",
                                                "[",
                                                "]",
                                                ";",
                                                ",",
                                                ":",
                                                "#",
                                                "##",
                                                "\\\n",
                                                "\n",
                                                "/*",
                                                "\"",
                                                "&a ",
                                                "*a",
                                                "<<: ",
                                                "- ",
                                                "\n#if ",
                                                "\n#else\n",
                                                "\n#endif\n",
                                                "\n#define vec2(",
                                                "\n#pragma define t ",
                                                "\n#include ",
                                                "layout(",
                                                "uniform ",
                                                "\n#pragma extension(",
                                                "\n#pragma define-meta A range(",
                                                "struct ",
                                                "CCTexture(",
                                                "texture",
                                                "vec3 ",
                                                "\xE2\x80"};
  std::string text = kExample;
  for (int edits = *rc::gen::inRange(1, 4); edits > 0; --edits) {
    const std::size_t at = *rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, text.size()));
    text.replace(at, *rc::gen::inRange<std::size_t>(0, 12), *rc::gen::elementOf(kPieces));
  }
  return {"a.effect", text};
}

RC_GTEST_PROP(DamagedShader, HasFindingsThatLieInTheFile, (bool old)) {
  const SourceText source = damagedExample();
  const auto lines = static_cast<std::uint32_t>(std::count(source.text.begin(), source.text.end(), '\n'));
  os::MemoryFiles files("/");
  for (const Finding& finding :
       check(source, {.files = &files, .dialect = old ? Dialect::Creator2 : Dialect::Creator3})) {
    RC_ASSERT(finding.location.line >= 1U && finding.location.line <= lines + 1);
    RC_ASSERT(!finding.message.empty());
  }
}

RC_GTEST_PROP(DamagedShader, HasAnIdentityThatItsBaselineKeeps, ()) {
  os::MemoryFiles files("/");
  const OrFindings<ShaderIdentity> identity = identityOf(damagedExample(), {.files = &files});
  if (!identity) return;
  const auto read = readBaseline({"a.baseline", writeBaseline({.identity = *identity})});
  RC_ASSERT(static_cast<bool>(read));
  gate::Comparison comparison;
  RC_ASSERT(judgeEdits(read->identity.value(), *identity, nullptr, comparison) == 0U);
  RC_ASSERT(comparison.verdict == gate::Verdict::Identical && !comparison.stale);
}

RC_GTEST_PROP(DamagedShader, KeepsWhatPrecedesItsBlocksWhenRewritten, ()) {
  const SourceText source = damagedExample();
  DiagnosticLog log(source);
  os::MemoryFiles files("/");
  const std::optional<ShaderFile> file =
      readShaderFile(source, {.files = &files, .dialect = Dialect::Creator2}, log);
  if (!file) return;
  const std::string result = rewritten(*file, log);
  RC_ASSERT(result.starts_with(source.at({0, file->blocks.yaml.offset})));
}

}  // namespace
}  // namespace fx::shader
