#pragma once

#include <array>

#include "base/rule.h"

/// Rules of `migrate` and `export-plist`.
namespace fx::rules {

inline constexpr Rule kConversionMismatch{
    .name = "conversion-mismatch",
    .severity = Severity::Error,
    .summary = "A converted file plays as its source does, with the same texture and blend.",
    .why = "The player would see something else, so nothing is written for it.",
    .fix = "Mend the fault that the message names. If it names none, report the file as a bug in fxgate.",
};

inline constexpr Rule kConversionLoss{
    .name = "conversion-loss",
    .severity = Severity::Warning,
    .summary = "A converted file holds all that its source did, even what does not change the look.",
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
    .fix =
        "Simplify what the message names, or pass --allow-loss to get the nearest plist and hear how far off "
        "it is.",
};

inline constexpr Rule kLookChanged{
    .name = "look-changed",
    .severity = Severity::Note,
    .summary = "Says what a conversion did beyond copying values, and how far the look moved.",
    .why =
        "With other random numbers, timing, colour space or engine, the result does not play exactly as its "
        "source.",
    .fix = "Look at the result with fxgate diff-frames, and update its baseline.",
};

inline constexpr Rule kOutputExists{
    .name = "output-exists",
    .severity = Severity::Error,
    .summary = "No output would replace a file that has other content.",
    .why = "That file may hold edits made since the last conversion, so nothing is written for this input.",
    .fix =
        "Move the file away, or pass --force. That replaces only a file of the same kind, and never one that "
        "the run reads.",
};

inline constexpr Rule kOutputStale{
    .name = "output-stale",
    .severity = Severity::Warning,
    .summary = "The output folder holds no leftover from an earlier conversion.",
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
