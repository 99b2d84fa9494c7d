#pragma once

#include <array>

#include "base/rule.h"

/// Rules on look, replay and budgets.
namespace fx::rules {

inline constexpr Rule kFlipInvalid{
    .name = "flip-invalid",
    .severity = Severity::Error,
    .summary = "yCoordFlipped is 1 or -1.",
    .why =
        "Cocos2d-x multiplies every movement by it. With 0 or false the particles freeze, and with 2 they go "
        "twice as far.",
    .fix = "Write 1, or -1 to turn the motion round.",
};

inline constexpr Rule kColorStall{
    .name = "color-stall",
    .severity = Severity::Warning,
    .summary = "Each colour change is fast enough for Cocos Creator's 8-bit colours.",
    .why =
        "Creator 3.8.4 and later round a particle's colour to 8 bits on every frame, so a change of under "
        "half a level a frame never happens, and a slow fade ends with a pop. The old Creators cut it to 8 "
        "bits: a rise of under a level a frame never happens, and a slow fall is hastened and runs on to 0. "
        "Creator 2.4.4 to 2.4.15 has neither fault. An error of under a fifth of the range hardly shows and "
        "is only a note, unless a fade-out is lost.",
    .fix = "Shorten the life or widen the change, as the finding says.",
};

inline constexpr Rule kGeneratorWeak{
    .name = "generator-weak",
    .severity = Severity::Note,
    .summary = "No emitter draws its random values from version 1's generator.",
    .why =
        "xorshift32 starts almost alike for neighbouring particles, so their lifetimes hardly vary and they "
        "die in waves.",
    .fix = "Migrate to version 2 and set rng to counter. That changes the replay hash.",
};

inline constexpr Rule kNeverVisible{
    .name = "never-visible",
    .severity = Severity::Error,
    .summary = "Each emitter draws something. If another emitter of the effect does, this is only a warning.",
    .why =
        "An emitter shows nothing if no particle is born, none lives for a frame, or each has no size or a "
        "colour that its blend leaves out. A trail needs two points. A parent may be invisible if it is "
        "there "
        "to carry its sub-emitters.",
    .fix = "Correct the setting that the message names. If the game sets it from code, add a waiver.",
};

inline constexpr Rule kBurstTooLate{
    .name = "burst-too-late",
    .severity = Severity::Warning,
    .summary = "Each timed burst of a looping emitter lies within its duration.",
    .why =
        "The loop starts again before the burst is due, so it never fires. Creator's 3D system also drops it "
        "without a loop.",
    .fix = "Give the burst an earlier time, or lengthen the duration.",
};

inline constexpr Rule kFrameRateDependent{
    .name = "frame-rate-dependent",
    .severity = Severity::Warning,
    .summary = "The effect has about as many particles at half the frame rate.",
    .why =
        "Engines emit and age in whole frames. An emission shorter than a frame doubles at 30 fps, and a "
        "life shorter than a frame never shows.",
    .fix =
        "Make the duration and the life several frames long. For a single puff, let the pool fill at once.",
};

inline constexpr Rule kPoolTooSmall{
    .name = "pool-too-small",
    .severity = Severity::Warning,
    .summary = "The pool holds the particles that the rate and the bursts ask for.",
    .why =
        "A full pool drops births, so the stream thins out and pulses, and a trail tears. Under an engine's "
        "timing a full pool is often meant, and is only a note.",
    .fix = "Raise maxParticles to the suggested value, which is the peak times 1.3, or lower the rate.",
};

inline constexpr Rule kPoolTooLarge{
    .name = "pool-too-large",
    .severity = Severity::Note,
    .summary = "The effect uses at least a quarter of a large pool.",
    .why = "Every instance takes the memory of its whole pool when it is created.",
    .fix =
        "Lower maxParticles to the peak times 1.3. In a legacy file it also sets the rate, so lengthen the "
        "duration to match.",
};

inline constexpr Rule kTooManyQuads{
    .name = "too-many-quads",
    .severity = Severity::Warning,
    .summary = "No more particles live at once than the target can draw for one emitter.",
    .why =
        "The engines index an emitter's vertices with 16 bits. Past 10,922 particles on Cocos2d-x 3, 4 and "
        "Axmol, or about 16,383 on the others, some are drawn wrongly or not at all, and the game may crash.",
    .fix = "Lower maxParticles, or split the effect into several.",
};

inline constexpr Rule kValueHuge{
    .name = "value-huge",
    .severity = Severity::Warning,
    .summary = "Positions, sizes and rotations stay within the range of the replay hash, about a million.",
    .why =
        "Such a value is far off any screen and usually a typing slip. The hash clamps it, so baselines "
        "cannot see it change.",
    .fix =
        "Lower the speed, force, size or rotation. For a world that is really so large, lower scale under "
        "[replay].",
};

inline constexpr Rule kBlendSolidBox{
    .name = "blend-solid-box",
    .severity = Severity::Warning,
    .summary = "The blend hides the texture's background.",
    .why =
        "Otherwise each particle shows as a solid square, as when a glow on black is blended normally. "
        "Cocos Creator does not premultiply textures, so there a source factor of 1 also draws their clear "
        "parts.",
    .fix =
        "Give the texture an alpha channel, or choose a blend that suits it: additive for a glow on black.",
};

inline constexpr Rule kBlendFringe{
    .name = "blend-fringe",
    .severity = Severity::Note,
    .summary = "The texture's alpha is applied to its colour only once.",
    .why =
        "A premultiplied texture under a blend for straight alpha gets dark edges. Cocos2d-x premultiplies "
        "every texture that it loads.",
    .fix = "Use the premultiplied blend, which in a plist is 1 and 771.",
};

inline constexpr Rule kFlipbookMiscut{
    .name = "flipbook-miscut",
    .severity = Severity::Warning,
    .summary = "A flipbook has the columns and rows that its texture was drawn with.",
    .why =
        "Otherwise particles show pieces of neighbouring pictures, with hard edges. A side that the tiles "
        "merely "
        "do not divide is a note, and passes if it is a power of two.",
    .fix = "Count the pictures across and down, and write those numbers.",
};

inline constexpr Rule kWashOut{
    .name = "wash-out",
    .severity = Severity::Note,
    .summary = "An additive effect keeps its colour where it is densest.",
    .why =
        "Overlapping particles add up to pure white, which hides their colour and texture and wastes fill "
        "rate.",
    .fix = "Use fewer, darker or more transparent particles, or spread them out.",
};

inline constexpr Rule kBudgetParticles{
    .name = "budget-particles",
    .severity = Severity::Error,
    .summary = "The most particles alive at once fit the budget.",
    .why = "Each particle costs processor time on every frame.",
    .fix = "Lower the rate, the bursts or the life; in a legacy file, lower maxParticles.",
};

inline constexpr Rule kBudgetArea{
    .name = "budget-area",
    .severity = Severity::Error,
    .summary = "The area of the quads on one screen, counted in screens, fits the budget.",
    .why =
        "A GPU fills every pixel of every quad, transparent or not. On phones that is the usual cause of a "
        "slow effect.",
    .fix =
        "Use smaller or fewer particles. Half the size takes a quarter of the area, once they fit on the "
        "screen.",
};

inline constexpr Rule kBudgetDrawCalls{
    .name = "budget-draw-calls",
    .severity = Severity::Error,
    .summary = "The draw calls of an effect or a scene fit the budget.",
    .why = "Each change of texture or blend between emitters starts another draw call.",
    .fix = "Put the textures in one atlas, and list emitters with the same blend next to each other.",
};

inline constexpr Rule kBudgetTextureBytes{
    .name = "budget-texture-bytes",
    .severity = Severity::Error,
    .summary = "The effect's textures, at four bytes a pixel, fit the budget.",
    .why = "A texture takes its full size in graphics memory, however small its file is.",
    .fix = "Scale the textures down to the size at which particles show them.",
};

inline constexpr Rule kAcceptedStale{
    .name = "accepted-stale",
    .severity = Severity::Note,
    .summary = "Every accepted finding still occurs.",
    .why = "An entry that is left behind would hide the same fault if it came back.",
    .fix = "Run fxgate validate with --prune.",
};

inline constexpr Rule kFixFailed{
    .name = "fix-failed",
    .severity = Severity::Error,
    .summary = "A file that --fix mends can be written.",
    .why = "The file stays as it was, with all its findings.",
    .fix = "Make the file and its folder writable, and run the command again.",
};

inline constexpr std::array kLintRules{
    &kFixFailed,          &kFlipInvalid,        &kColorStall,    &kGeneratorWeak,   &kNeverVisible,
    &kFrameRateDependent, &kPoolTooSmall,       &kPoolTooLarge,  &kTooManyQuads,    &kValueHuge,
    &kBlendSolidBox,      &kBlendFringe,        &kWashOut,       &kBudgetParticles, &kBudgetArea,
    &kBudgetDrawCalls,    &kBudgetTextureBytes, &kAcceptedStale, &kBurstTooLate,    &kFlipbookMiscut};

}  // namespace fx::rules
