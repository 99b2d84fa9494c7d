#include "gate/convert/batch.h"
#include "options.h"
#include "tools/in_memory/commands.h"

namespace fx::test {
namespace {

using EditedMeanwhile = CommandTest;

TEST_F(EditedMeanwhile, AnEffectIsNotMigratedOverTheEdit) {
  write("a.fx.json", R"({"version": 2, "emitters": [{"id": "a", "maxParticles": 3, "rate": 3}]})");
  const gate::Workspace workspace = tools::workspaceFrom({}, files());
  convert::Batch batch{.workspace = workspace, .force = true, .migration = {.linearColor = true}};
  const std::array inputs{workspace.fileAt("a.fx.json")};
  // Progress is first told when the file has been read.
  bool edited = false;
  const convert::Summary summary = convert::runBatch(batch, inputs, &gate::Kind::migrate, "", [&](double) {
    if (!std::exchange(edited, true)) write("a.fx.json", "edited");
  });
  EXPECT_EQ(summary.count(convert::State::Failed), 1U);
  EXPECT_NE(summary.outcomes.at(0).findings.back().message.find("changed meanwhile"), std::string::npos);
  EXPECT_EQ(read("a.fx.json"), "edited");
}

}  // namespace
}  // namespace fx::test
