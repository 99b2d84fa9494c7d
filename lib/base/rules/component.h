#pragma once

#include <array>

#include "base/rule.h"

/// Rules on the particle components in Cocos Creator's prefabs and scenes.
namespace fx::rules {

inline constexpr Rule kPrefabInvalid{
    .name = "prefab-invalid",
    .severity = Severity::Error,
    .summary = "The nodes of a prefab or scene form a tree, and no prefab holds an instance of itself.",
    .why = "Creator cannot load the file, so none of its effects shows.",
    .fix =
        "A merge is the usual cause. Restore the file from version control, and repeat the edit in Creator.",
};

inline constexpr Rule kComponentAssetMissing{
    .name = "component-asset-missing",
    .severity = Severity::Error,
    .summary =
        "The plist, sprite frame, material and prefab that a particle component names are in the project.",
    .why = "Creator logs an error on loading, and the component shows nothing or something else.",
    .fix = "Commit the asset with its .meta file, or assign it again in Creator.",
};

inline constexpr Rule kComponentBlank{
    .name = "component-blank",
    .severity = Severity::Warning,
    .summary = "A particle component has a sprite frame or a plist to draw with.",
    .why = "It shows nothing until a script gives it one.",
    .fix = "Assign one in Creator. If a script does that, waive this rule for the file.",
};

inline constexpr Rule kComponentsUngated{
    .name = "components-ungated",
    .severity = Severity::Note,
    .summary = "The particle components of a game have baselines, or results in the folder that is checked.",
    .why = "Until the first of them has one, no change to any of them is noticed.",
    .fix = "Run replay-hash --update, or the conversion without --check, and commit the new files.",
};

inline constexpr std::array kComponentRules{&kPrefabInvalid, &kComponentAssetMissing, &kComponentBlank,
                                            &kComponentsUngated};

}  // namespace fx::rules
