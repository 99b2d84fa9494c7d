#pragma once

#include <gtest/gtest.h>

#include "gate/wording.h"
#include "kinds/particles/kind.h"
#include "support/inputs.h"
#include "support/memory_project.h"

namespace fx::particles {

/// Records and compares effects that are given as text, in a project that holds dot.png.
class Judged : public testing::Test, public test::MemoryProject {
 protected:
  Judged() { write("dot.png", test::dotPng()); }

  /// In a workspace of its own, with `toml` for its settings.
  gate::Asset asset(const std::string& text, const std::string& toml = "", const char* name = "a.fx.json") {
    write("fxgate.toml", toml);
    const gate::Workspace& workspace = *workspaces_.emplace_back(
        std::make_unique<gate::Workspace>(files(), test::settingsIn(files()), gate::Kinds{kind}));
    return workspace.load(workspace.fileAt(name), text).at(0);
  }

  SourceText record(const gate::Asset& asset, const SourceText* previous = nullptr) {
    warnings.clear();
    return {.text = *kind->record(asset, previous, warnings)};
  }

  static std::string words(const gate::Comparison& result) {
    return std::string(gate::kVerdictNames.of(result.verdict)) + ' ' +
           std::string(gate::kCauseNames.of(result.cause));
  }

  const std::shared_ptr<const gate::Kind> kind = makeKind();
  /// Of the latest recording.
  Findings warnings;

 private:
  std::vector<std::unique_ptr<gate::Workspace>> workspaces_;
};

}  // namespace fx::particles
