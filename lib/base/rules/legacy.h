#pragma once

#include <array>

#include "base/rule.h"

/// Rules on plists, pex and Designer JSON.
namespace fx::rules {

inline constexpr Rule kKeyIgnored{
    .name = "key-ignored",
    .severity = Severity::Warning,
    .summary = "The engine reads every key that would change the look.",
    .why =
        "Engines read different keys. Cocos2d-x ignores emissionRate and positionType, and Cocos Creator "
        "ignores yCoordFlipped, so the game does not show what the editor did.",
    .fix = "Get the look from keys that the engine reads, or set the value from code; then remove the key.",
};

inline constexpr Rule kKeyAbsent{
    .name = "key-absent",
    .severity = Severity::Warning,
    .summary = "A pex has every number that Starling needs.",
    .why =
        "Cocos engines and fxgate read a missing number as 0. Starling does not, so there particles vanish "
        "or lose their colour.",
    .fix = "Write the element with all its attributes. For a game on Urho2D, set y-axis to up.",
};

inline constexpr Rule kValueMisread{
    .name = "value-misread",
    .severity = Severity::Warning,
    .summary = "Each value is written in a form that every engine reads as it was meant.",
    .why =
        "Cocos2d-x reads the text NO, False and 0.0 as true. An empty text is 0 in one engine and no number "
        "at all in another, and text that is not UTF-8 differs from one platform to the next.",
    .fix = "Use <true/> and <false/> for switches, a number for a number, and save the file as UTF-8.",
};

inline constexpr Rule kStrayContent{
    .name = "stray-content",
    .severity = Severity::Warning,
    .summary = "Nothing stands before the XML declaration or after the closing tag.",
    .why =
        "Cocos2d-x passes over it, but browsers and other strict XML readers refuse the file. Text after the "
        "end is left by saving over a longer file.",
    .fix = "Delete it.",
};

inline constexpr Rule kPlistBinary{
    .name = "plist-binary",
    .severity = Severity::Warning,
    .summary = "A particle plist is XML.",
    .why =
        "Cocos2d-x loads a binary plist on macOS and iOS only, and Axmol and Cocos Creator never do. "
        "Elsewhere the effect is missing.",
    .fix = "Convert it with fxgate export-plist, or with plutil -convert xml1.",
};

inline constexpr Rule kPlistUtf16{
    .name = "plist-utf16",
    .severity = Severity::Warning,
    .summary = "A particle plist is not saved as UTF-16.",
    .why =
        "Notepad's \"Unicode\" and the > of Windows PowerShell write UTF-16. Cocos2d-x loads that on macOS "
        "and iOS only, and Axmol and Cocos Creator never do. Elsewhere the effect is missing.",
    .fix = "Save it as UTF-8, or convert it with fxgate export-plist.",
};

inline constexpr Rule kAxisAssumed{
    .name = "axis-assumed",
    .severity = Severity::Note,
    .summary = "A pex or Designer JSON file says which way y points.",
    .why =
        "A file without yCoordFlipped 1 is taken to come from Starling or Solar2D, where y points down. If "
        "it was made for an engine where y points up, such as Urho2D, fxgate shows it upside down. A Solar2D "
        "game is told once, and not for each file.",
    .fix =
        "If pictures are upside down, pass --y-axis up; if they are right, --y-axis down. The same setting "
        "can stand in fxgate.toml.",
};

inline constexpr std::array kLegacyRules{&kKeyIgnored,  &kKeyAbsent,  &kValueMisread, &kStrayContent,
                                         &kPlistBinary, &kPlistUtf16, &kAxisAssumed};

}  // namespace fx::rules
