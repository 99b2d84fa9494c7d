#pragma once

#include <array>

#include "base/rule.h"

/// Rules on the particle components in Cocos Creator's prefabs and scenes.
namespace fx::rules {

inline constexpr Rule kPrefabInvalid{
    .name = "prefab-invalid",
    .severity = Severity::Error,
    .summary = "Each node of a prefab or scene has one parent, and no node or prefab lies inside itself.",
    .why = "Creator cannot load the file, so none of its effects shows.",
    .fix =
        "A merge is the usual cause. Restore the file from version control, and repeat the edit in Creator.",
};

inline constexpr Rule kComponentAssetMissing{
    .name = "component-asset-missing",
    .severity = Severity::Error,
    .summary =
        "The plist, sprite frame, material, texture, mesh and prefab that a particle component names are in "
        "the project.",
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
    .summary =
        "A game's particle components have baselines, or converted copies in the folder that is checked.",
    .why = "Until the first of them has one, no change to any of them is noticed.",
    .fix = "Run replay-hash --update, or the conversion without --check, and commit the new files.",
};

inline constexpr Rule kComponentStandIn{
    .name = "component-stand-in",
    .severity = Severity::Note,
    .summary = "fxgate can show all of a 3D particle component.",
    .why =
        "The game is not at fault. fxgate draws something simpler for meshes, turns about x and y, custom "
        "shaders and Creator's GPU mode, so its pictures and areas differ from the game's.",
    .fix = "Judge the look of this component in Creator.",
};

inline constexpr Rule kBurstStalls{
    .name = "burst-stalls",
    .severity = Severity::Warning,
    .summary =
        "The repeats of a burst in a 3D component are a frame apart or more, and fall within its loop.",
    .why = "Creator waits for the repeat that never comes, so the burst is missing from every later loop.",
    .fix = "Lower the repeat count, change the interval, or lengthen the duration.",
};

inline constexpr Rule kRangeNotRandom{
    .name = "range-not-random",
    .severity = Severity::Warning,
    .summary = "In a 3D component, no rate, delay, burst count or trail setting is a random range.",
    .why = "Creator offers two values for these, but always takes the second, so they never vary.",
    .fix = "Write the one value that is meant. A script can vary it from play to play.",
};

inline constexpr Rule kGradientOpenEnd{
    .name = "gradient-open-end",
    .severity = Severity::Warning,
    .summary = "A gradient of a 3D component has keys at both ends.",
    .why =
        "Outside its keys Creator fades the colour to black and the alpha to clear. Where the particles only "
        "fade, and do not turn dark, this is a note.",
    .fix = "Add a key at 0% and at 100%.",
};

inline constexpr Rule kLimitCompounds{
    .name = "limit-compounds",
    .severity = Severity::Warning,
    .summary = "A 3D component does not use both Limit Velocity and Velocity Overtime.",
    .why =
        "With both on, Creator adds the velocity again in every frame. Particles race or stop, and "
        "differently at each frame rate.",
    .fix = "Switch one of the two modules off, or use the force module for a steady push.",
};

inline constexpr std::array kComponentRules{&kPrefabInvalid,     &kComponentAssetMissing, &kComponentBlank,
                                            &kComponentsUngated, &kComponentStandIn,      &kBurstStalls,
                                            &kRangeNotRandom,    &kGradientOpenEnd,       &kLimitCompounds};

}  // namespace fx::rules
