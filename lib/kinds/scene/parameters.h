#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/value.h"
#include "gate/comparison.h"
#include "scene/scene.h"

/// All that a scene's file says, under the file's own keys. It goes by the document and not by a list of
/// keys, so a key that the reader learns is stored, compared and named by itself.
namespace fx::scene {

struct SceneParameters {
  /// In one spelling: keys are sorted and numbers have their shortest form. What the reader passes over, and
  /// what is only for people, is left out.
  Value document;
  /// What that reads as.
  Scene scene;
};

/// Empty if `root` is no sound scene.
std::optional<SceneParameters> sceneParametersOf(const Value& root);

/// "NAME JSON" for each key, and "NAME[] JSON" for each entry of a list, so that an edit changes one line.
std::vector<std::string> parameterLines(const Value& document);

/// The way back, one line at a time.
void addParameterLine(Value& document, std::string_view name, std::string_view text);

struct KeyEdit {
  gate::ParameterChange change;
  /// Of the later value in its file; empty if it has none there.
  Span place;
};

/// By names that `--set` takes, such as `timeline[2].start`. A very long list is cut short.
std::vector<KeyEdit> keyEditsBetween(const Value& before, const Value& after);

}  // namespace fx::scene
