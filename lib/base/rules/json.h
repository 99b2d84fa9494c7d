#pragma once

#include <array>

#include "base/rule.h"

/// Rules on JSON effect files.
namespace fx::rules {

inline constexpr Rule kTypeLoose{
    .name = "type-loose",
    .severity = Severity::Note,
    .summary = "Numbers and booleans in JSON have no quotes, and unused keys are left out, not null.",
    .why = "fxgate reads what was meant, but the schema rejects it and another reader may too.",
    .fix = "Remove the quotes, or the key whose value is null.",
};

inline constexpr Rule kRangeReversed{
    .name = "range-reversed",
    .severity = Severity::Error,
    .summary = "In each [min, max] the lower bound comes first.",
    .why = "A reversed range is usually a typing slip in one bound, and runtimes refuse the effect.",
    .fix = "Swap the two numbers, or correct the wrong one.",
};

inline constexpr Rule kIdDuplicate{
    .name = "id-duplicate",
    .severity = Severity::Error,
    .summary = "No two emitters of an effect share an id.",
    .why = "Hot reload, frame dumps and the game's code find an emitter by its id, and would mix the two up.",
    .fix = "Rename one of them.",
};

inline constexpr Rule kParentInvalid{
    .name = "parent-invalid",
    .severity = Severity::Error,
    .summary = "A sub-emitter's parent is another emitter of the effect, which does not descend from it.",
    .why = "Without a parent its particles have nowhere to be born, and in a cycle births would never end.",
    .fix = "Correct the id. For several generations, give each an emitter of its own.",
};

inline constexpr Rule kCurveEmpty{
    .name = "curve-empty",
    .severity = Severity::Error,
    .summary = "Every curve has at least one key.",
    .why = "Without a key the size or colour has no value, so the effect fails to load.",
    .fix = "Add a key. One key gives a constant value.",
};

inline constexpr Rule kCurveUnsorted{
    .name = "curve-unsorted",
    .severity = Severity::Error,
    .summary = "A curve's keys are in rising order of time.",
    .why = "Runtimes search the keys in order, so they skip a key that is out of place or refuse the effect.",
    .fix = "Sort the keys by t, or correct the wrong time.",
};

inline constexpr Rule kShapeParams{
    .name = "shape-params",
    .severity = Severity::Error,
    .summary = "shapeParams has as many numbers as the shape takes.",
    .why = "A wrong count usually means that the shape was changed and its sizes were not.",
    .fix = "Write the numbers that the message lists.",
};

inline constexpr Rule kBezierStraight{
    .name = "bezier-straight",
    .severity = Severity::Note,
    .summary = "No version 1 curve relies on bezier.",
    .why = "Version 1 runtimes play a bezier segment as a straight line, so the easing never shows.",
    .fix =
        "Write linear, which plays the same. For real easing, migrate to version 2 and give the key handles.",
};

inline constexpr Rule kEditorState{
    .name = "editor-state",
    .severity = Severity::Warning,
    .summary = "An exported effect holds no editor state, such as a preview camera, panel layout or remarks.",
    .why = "It ships to players, and changes the file whenever someone merely looks at the effect.",
    .fix = "Run fxgate migrate, which moves it to a sidecar file, or remove the key.",
};

inline constexpr Rule kKeyUnused{
    .name = "key-unused",
    .severity = Severity::Warning,
    .summary = "Every key of a JSON effect counts under the emitter's other settings.",
    .why =
        "Polar motion ignores shapes, speed and forces, a sub-emitter has no timeline, and only a "
        "bezier key has handles.",
    .fix = "Remove the key, or change the setting that the message names.",
};

inline constexpr std::array kJsonRules{&kTypeLoose,   &kRangeReversed, &kIdDuplicate, &kParentInvalid,
                                       &kCurveEmpty,  &kCurveUnsorted, &kShapeParams, &kBezierStraight,
                                       &kEditorState, &kKeyUnused};

}  // namespace fx::rules
