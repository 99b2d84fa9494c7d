#pragma once

#include <array>

#include "base/rule.h"

/// Rules of `migrate` and `export-plist`.
namespace fx::rules {

inline constexpr Rule kConversionMismatch{
    .name = "conversion-mismatch",
    .severity = Severity::Error,
    .summary = "A converted file reads back with the same replay, texture pixels and blend.",
    .why = "It would not play as its source does, so nothing is written for it.",
    .fix = "Mend the fault that the message names. If it names none, report the file as a bug in fxgate.",
};

inline constexpr Rule kConversionLoss{
    .name = "conversion-loss",
    .severity = Severity::Warning,
    .summary = "A converted file holds all that its source did, also what does not change the look.",
    .why = "A name, a comment or a studio's own key would be gone once the source is deleted.",
    .fix = "Follow the message, or keep the source.",
};

inline constexpr Rule kResultInvalid{
    .name = "result-invalid",
    .severity = Severity::Warning,
    .summary = "A converted file passes validate, for its target and where it is written.",
    .why = "It is written all the same, but will not load or show as it is.",
    .fix = "Mend the named fault in the source, and convert it again.",
};

inline constexpr Rule kExportLoss{
    .name = "export-loss",
    .severity = Severity::Error,
    .summary = "A plist can hold the look of the effect that is exported.",
    .why = "A plist has one flat emitter, whose size, colour and rotation run in straight lines.",
    .fix = "Simplify the named field, or pass --allow-loss for the nearest plist and its measured deviation.",
};

inline constexpr Rule kLookChanged{
    .name = "look-changed",
    .severity = Severity::Note,
    .summary = "Says what a conversion did beyond copying values, and how far the look moved.",
    .why = "Another generator, timing, colour space or engine gives other frames than the source's.",
    .fix = "Look at the result with fxgate diff-frames, and update its baseline.",
};

inline constexpr Rule kOutputExists{
    .name = "output-exists",
    .severity = Severity::Error,
    .summary = "No output would replace a file that has other content.",
    .why = "That file may hold edits made since the last conversion, so nothing is written for this input.",
    .fix = "Move the file away. --force replaces it if it is of the output's kind, and no input of the run.",
};

inline constexpr Rule kOutputStale{
    .name = "output-stale",
    .severity = Severity::Warning,
    .summary = "The output folder holds no earlier result that its input no longer gives.",
    .why = "A game would go on loading the old effect, and nobody would notice.",
    .fix = "Remove the file. --force does so if it is just as fxgate wrote it.",
};

inline constexpr Rule kOutputUnwritable{
    .name = "output-unwritable",
    .severity = Severity::Error,
    .summary = "Each converted file, baseline and file of accepted findings can be written.",
    .why = "The file stays as it was, so it is missing or out of date.",
    .fix = "Free some space, make the file writable, or put a plain file in place of the link.",
};

inline constexpr std::array kConvertRules{&kConversionMismatch, &kConversionLoss,  &kResultInvalid,
                                          &kExportLoss,         &kLookChanged,     &kOutputExists,
                                          &kOutputStale,        &kOutputUnwritable};

}  // namespace fx::rules
