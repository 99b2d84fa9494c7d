// Any effect exports for any target, and the plist passes validate unless the export has said why not.
#include <fmt/core.h>
#include <gtest/gtest.h>
#include <rapidcheck.h>

#include "gate/convert/batch.h"
#include "gate/kind.h"
#include "kinds/particles/kind.h"
#include "os/memory_files.h"
#include "support/inputs.h"

namespace fx::particles {
namespace {

template <typename... Texts>
std::string oneOf(Texts... texts) {
  return *rc::gen::element<std::string>(std::string(texts)...);
}

/// Times 255, each odd tenth lies halfway between two bytes.
std::string tenths(int most) {
  return fmt::format("{}", *rc::gen::resize(100, rc::gen::inRange(0, most + 1)) / 10.0);
}

std::string anyColor() {
  const auto four = [](int most) {
    std::string text = tenths(most);
    for (int i = 0; i < 3; ++i) text += ", " + tenths(most);
    return '[' + text + ']';
  };
  const std::string base = four(10);
  return oneOf(base, fmt::format(R"({{"base": {}, "spread": {}}})", base, four(9)),
               "[[0.1, 0.7], 1, [0.3, 0.7], 1]");
}

std::string anyEmitter(int index) {
  std::string text = fmt::format(R"({{"id": "e{}", "maxParticles": {})", index, oneOf("1", "7", "30"));
  const auto add = [&](std::string_view key, const std::string& value) {
    if (*rc::gen::resize(100, rc::gen::inRange(0, 4)) > 0) text += fmt::format(R"(, "{}": {})", key, value);
  };
  add("rate", oneOf("0", "0.3", "12.5", "400", R"("auto")"));
  add("burst", oneOf("0", "0", "5"));
  add("duration", oneOf("-1", "0", "0.3", "-2"));
  add("life", oneOf("0", "0.3", "[0.1, 0.7]", R"({"base": 0, "spread": 0.5})"));
  add("motion",
      oneOf(R"("cartesian")", R"("cartesian")", R"("polar", "radius": {"start": 30.7, "end": -1})"));
  add("flip", oneOf("1", "-1", "0"));
  add("speed", oneOf("0", "[10.1, 90.3]"));
  add("size", oneOf("0", "8", "[0.3, 9]", R"({"start": 4, "end": -1})"));
  const std::string start = anyColor();
  add("color", oneOf(start, fmt::format(R"({{"start": {}, "end": {}}})", start, anyColor())));
  add("blend", oneOf(R"("additive")", R"("alpha")", R"("premultiplied")", "[0, 1]", "[5, 771]"));
  add("texture", oneOf(R"("dot")", R"({"file": "art/dot.png"})", R"({"file": "art/lost.png"})", R"("lost")"));
  add("extras",
      fmt::format(R"({{"plist": {{"configName": "a", "startColorVarianceRed": -{}}}}})", tenths(9)));
  return text + '}';
}

TEST(Export, NeverFailsAndPassesValidateOrSaysWhyNot) {
  std::size_t passing = 0;
  std::size_t failing = 0;
  EXPECT_TRUE(rc::check([&] {
    const std::string effect = fmt::format(R"({{"version": 2, "emitters": [{}{}]}})", anyEmitter(0),
                                           *rc::gen::element(0, 0, 0, 1) == 1 ? ", " + anyEmitter(1) : "");
    RC_LOG() << effect << '\n';
    const bool embed = *rc::gen::arbitrary<bool>();
    for (std::size_t target = 0; target < kTargetNames.all.size(); ++target) {
      os::MemoryFiles files("/");
      for (const char* name : {"dot.png", "art/dot.png"})
        RC_ASSERT(static_cast<bool>(files.write(name, test::dotPng())));
      RC_ASSERT(static_cast<bool>(files.write("a.fx.json", effect)));
      const project::Settings settings{.root = "/",
                                       .replay = {.frames = 4, .target = static_cast<Target>(target)}};
      const gate::Workspace source(files, settings, {makeKind()});
      const gate::Asset asset = source.load(source.fileAt("a.fx.json")).at(0);
      RC_PRE(asset.kind->loadErrors(asset).empty());
      convert::Batch batch{
          .workspace = source, .out = "out", .exporting = {.embed = embed, .allowLoss = true}};
      const convert::Converted outcome =
          convert::runBatch(batch, std::array{asset.file}, &gate::Kind::exportPlist, "").outcomes.at(0);
      std::string told;
      for (const Finding& finding : outcome.findings)
        told += finding.severity >= Severity::Warning ? headline(finding) + '\n' : "";
      if (told.find("atlas-key-unresolved") != std::string::npos) told += "so texture-missing\n";
      RC_LOG() << kTargetNames.all[target] << '\n' << told;
      RC_ASSERT(outcome.state == convert::State::Converted);

      const gate::Workspace written(files, settings, {makeKind()});
      Findings errors;
      for (const convert::WrittenFile& output : outcome.outputs) {
        if (!output.path.ends_with(".plist")) continue;
        const gate::Asset plist = written.load(written.fileAt(output.path)).at(0);
        for (const Finding& error : errorsOf(plist.kind->lint(plist).value().findings))
          errors.push_back(error);
      }
      for (const Finding& error : errors) RC_ASSERT(told.find(error.rule->name) != std::string::npos);
      RC_ASSERT(!errors.empty() || told.find("result-invalid") == std::string::npos);
      ++(errors.empty() ? passing : failing);
    }
  }));
  EXPECT_GT(passing, 20U);
  EXPECT_GT(failing, 20U);
}

}  // namespace
}  // namespace fx::particles
