#pragma once

#include <array>

#include "base/rule.h"

/// Rules that every format shares.
namespace fx::rules {

inline constexpr Rule kSyntax{
    .name = "syntax",
    .severity = Severity::Error,
    .summary = "The file is undamaged XML, JSON or a binary plist.",
    .why =
        "An engine either refuses a damaged file or silently keeps the keys before the damage, and plays the "
        "rest as 0.",
    .fix = "Export the file again, or repair it at the place shown.",
};

inline constexpr Rule kFileUnreadable{
    .name = "file-unreadable",
    .severity = Severity::Error,
    .summary = "The file can be opened and read.",
    .why = "A file that cannot be read cannot be checked, and may not reach the game either.",
    .fix = "Check its permissions, and that a link points to an existing file inside the project.",
};

inline constexpr Rule kLimitExceeded{
    .name = "limit-exceeded",
    .severity = Severity::Error,
    .summary = "The file stays within the limits on size, nesting, counts and texture size.",
    .why =
        "The limits are far above any real effect, so a file past one is damaged or would exhaust a device.",
    .fix = "Bring what the message names under its limit.",
};

inline constexpr Rule kVersionUnsupported{
    .name = "version-unsupported",
    .severity = Severity::Error,
    .summary = "The file's format version is one that this fxgate reads.",
    .why = "A newer format may hold fields that would be lost or misread.",
    .fix = "Upgrade fxgate, or export the file in a supported version.",
};

inline constexpr Rule kTypeInvalid{
    .name = "type-invalid",
    .severity = Severity::Error,
    .summary = "Each value has the type, length or spelling that its key needs.",
    .why = "A value of the wrong kind has no defined meaning, so the file does not play as written.",
    .fix = "Write the value in the form that the message gives.",
};

inline constexpr Rule kNumberInvalid{
    .name = "number-invalid",
    .severity = Severity::Error,
    .summary = "Each number in use is a plain decimal.",
    .why =
        "Engines read as much of a number as they can: 1,5 becomes 1 and other text becomes 0. With nan or "
        "inf, particles vanish.",
    .fix = "Write a decimal with a point, such as 1.5.",
};

inline constexpr Rule kOutOfRange{
    .name = "out-of-range",
    .severity = Severity::Error,
    .summary = "Each value lies in the range that its key allows.",
    .why = "Out of range, an effect fails to load or crashes the engine.",
    .fix = "Bring the value into the range that the message gives.",
};

inline constexpr Rule kKeyMissing{
    .name = "key-missing",
    .severity = Severity::Error,
    .summary = "Every required key is present.",
    .why = "Without it the file does not say how to play.",
    .fix = "Add the key.",
};

inline constexpr Rule kKeyMisspelt{
    .name = "key-misspelt",
    .severity = Severity::Warning,
    .summary = "No key looks like a misspelling of a known one.",
    .why = "Upper and lower case matter. A misspelt key is ignored, and the setting keeps its default.",
    .fix =
        "Rename the key as suggested. That changes the look to what was typed, so check the effect "
        "afterwards.",
};

inline constexpr Rule kKeyUnknown{
    .name = "key-unknown",
    .severity = Severity::Note,
    .summary = "Every key is one that the format defines.",
    .why = "An unknown key has no effect, unless the game's own code reads it.",
    .fix = "Remove the key if nothing reads it.",
};

inline constexpr Rule kKeyDuplicate{
    .name = "key-duplicate",
    .severity = Severity::Warning,
    .summary = "No key is written twice in one place.",
    .why = "The later value wins, so editing the earlier one changes nothing.",
    .fix = "Remove the earlier one.",
};

inline constexpr Rule kBlendInvalid{
    .name = "blend-invalid",
    .severity = Severity::Error,
    .summary = "Both blend factors are ones that the engine knows.",
    .why = "With an unknown factor the game stops, or draws with whatever blend was set before.",
    .fix = "Write 770 and 1 to add light, or 770 and 771 to blend normally.",
};

inline constexpr Rule kColorScale{
    .name = "color-scale",
    .severity = Severity::Warning,
    .summary = "Colours are written from 0 to 1.",
    .why = "On a scale of 0 to 255 every value from 1 up is full strength, so tints and fades are lost.",
    .fix = "Divide the values by 255.",
};

inline constexpr Rule kDurationOdd{
    .name = "duration-odd",
    .severity = Severity::Warning,
    .summary = "The duration is -1 (endless) or a time above 0.",
    .why = "Only exactly -1 is endless. With 0 or another negative number an emitter stops at once.",
    .fix = "Write -1, or for how many seconds it should emit.",
};

inline constexpr Rule kValueNonFinite{
    .name = "value-non-finite",
    .severity = Severity::Error,
    .summary = "No value grows without end while the effect plays.",
    .why = "Such particles vanish or cover the screen, differently on each device. fxgate plays no further.",
    .fix = "Lower the speed, force or size that runs away.",
};

inline constexpr std::array kReadingRules{
    &kSyntax,        &kFileUnreadable, &kLimitExceeded, &kVersionUnsupported, &kTypeInvalid,
    &kNumberInvalid, &kOutOfRange,     &kKeyMissing,    &kKeyMisspelt,        &kKeyUnknown,
    &kKeyDuplicate,  &kBlendInvalid,   &kColorScale,    &kDurationOdd,        &kValueNonFinite};

}  // namespace fx::rules
