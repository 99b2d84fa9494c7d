#pragma once

#include <array>

#include "base/rule.h"

/// Rules on replays, frame dumps and baselines.
namespace fx::rules {

inline constexpr Rule kReplayChanged{
    .name = "replay-changed",
    .severity = Severity::Error,
    .summary = "The effect plays as its baseline says, or as the side that diff-frames compares it with.",
    .why = "The player sees other particles, another texture or another blend than before.",
    .fix = "If the change is meant, run replay-hash --update, or give diff-frames --approved.",
};

inline constexpr Rule kReplayReshuffled{
    .name = "replay-reshuffled",
    .severity = Severity::Error,
    .summary = "The effect draws the random numbers that its baseline recorded.",
    .why =
        "It looks the same over many seeds, but single particles take other paths, so recorded play differs.",
    .fix = "Run replay-hash --update --only reshuffled, which accepts nothing else.",
};

inline constexpr Rule kBaselineMissing{
    .name = "baseline-missing",
    .severity = Severity::Error,
    .summary = "The effect has a baseline.",
    .why = "Without one, no change to the effect would be noticed.",
    .fix = "Run replay-hash --update and commit the new baseline.",
};

inline constexpr Rule kBaselineOrphaned{
    .name = "baseline-orphaned",
    .severity = Severity::Error,
    .summary = "Each baseline belongs to an effect.",
    .why = "The effect was removed or renamed, and the game may still ask for it.",
    .fix = "Restore the effect, or run replay-hash --prune.",
};

inline constexpr Rule kBaselineUnchecked{
    .name = "baseline-unchecked",
    .severity = Severity::Warning,
    .summary = "Each effect that has a baseline is checked against it.",
    .why =
        "The effect is still there, but the settings or its name keep it out, so no change to it is noticed.",
    .fix = "Correct include or exclude in fxgate.toml. If it is meant to stay out, delete its baseline.",
};

inline constexpr Rule kBaselineDamaged{
    .name = "baseline-damaged",
    .severity = Severity::Error,
    .summary = "The baseline is whole, and holds no merge conflict.",
    .why = "The effect cannot be checked against it.",
    .fix = "Restore it from version control, or run replay-hash --update to record it again.",
};

inline constexpr Rule kBaselineOutdated{
    .name = "baseline-outdated",
    .severity = Severity::Note,
    .summary = "The baseline describes the file as it is now.",
    .why = "The effect plays the same, but a later change of the simulator would be blamed on the file.",
    .fix = "Run replay-hash --update.",
};

inline constexpr Rule kBaselinePartial{
    .name = "baseline-partial",
    .severity = Severity::Note,
    .summary = "A scene is held to its baseline in both logic and presentation.",
    .why = "What was not compared can change without failing the check.",
    .fix = "Check without --logic-only, and record with --update --upgrade.",
};

inline constexpr Rule kDumpInvalid{
    .name = "dump-invalid",
    .severity = Severity::Error,
    .summary = "A frame dump has a header, and a number in each of its known columns.",
    .why = "A dump that cannot be read says nothing about the engine that wrote it.",
    .fix = "Write rows of frame,emitter,id,x,y,z,size,rotation,r,g,b,a, with frames counted from 1.",
};

inline constexpr Rule kReplayUnsupported{
    .name = "replay-unsupported",
    .severity = Severity::Error,
    .summary = "The input is of a kind that has what was asked for.",
    .why = "A shader has no particles to dump, only a scene has events, and only Creator plays a component.",
    .fix = "Leave the file out of this run, or drop the option.",
};

inline constexpr std::array kReplayRules{
    &kReplayChanged,   &kReplayReshuffled, &kBaselineMissing, &kBaselineOrphaned, &kBaselineUnchecked,
    &kBaselineDamaged, &kBaselineOutdated, &kBaselinePartial, &kDumpInvalid,      &kReplayUnsupported};

}  // namespace fx::rules
