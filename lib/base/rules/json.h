#pragma once

#include <array>

#include "base/rule.h"

/// Rules on JSON effect files.
namespace fx::rules {

inline constexpr Rule kTypeLoose{
    .name = "type-loose",
    .severity = Severity::Note,
    .summary = "Numbers, true and false have no quotes in JSON, and unused keys are left out, not null.",
    .why = "fxgate reads what was meant, but the schema rejects it and another reader may too.",
    .fix = "Remove the quotes, or the key whose value is null.",
};

inline constexpr Rule kRangeReversed{
    .name = "range-reversed",
    .severity = Severity::Error,
    .summary = "In each [min, max] the lower number comes first.",
    .why = "A reversed range is usually a typing slip, and the effect fails to load.",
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
    .summary = "A sub-emitter's parent is another emitter of the effect, and not one of its own children.",
    .why =
        "Without a parent its particles have nowhere to be born, and emitters that start each other would "
        "never stop.",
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
    .why = "A key that is out of place is skipped, or the effect fails to load.",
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
    .why = "Version 1 plays a bezier key as a straight line, so the easing never shows.",
    .fix =
        "Write linear, which plays the same. For real easing, migrate to version 2 and give the key handles.",
};

inline constexpr Rule kEditorState{
    .name = "editor-state",
    .severity = Severity::Warning,
    .summary = "An exported effect holds no editor state, such as a preview camera, panel layout or remarks.",
    .why = "It ships to players, and changes the file whenever someone merely looks at the effect.",
    .fix = "Run fxgate migrate, which moves it to a file of its own beside the effect, or remove the key.",
};

inline constexpr Rule kKeyUnused{
    .name = "key-unused",
    .severity = Severity::Warning,
    .summary = "No key of a JSON effect is made pointless by the emitter's other settings.",
    .why =
        "Changing it does nothing. Polar motion ignores shapes, speed and forces, a sub-emitter has no "
        "timeline, and only a bezier key has handles.",
    .fix = "Remove the key, or change the setting that the message names.",
};

inline constexpr std::array kJsonRules{&kTypeLoose,   &kRangeReversed, &kIdDuplicate, &kParentInvalid,
                                       &kCurveEmpty,  &kCurveUnsorted, &kShapeParams, &kBezierStraight,
                                       &kEditorState, &kKeyUnused};

}  // namespace fx::rules
