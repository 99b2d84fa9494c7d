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
    .summary = "Each colour changes fast enough for Cocos Creator to follow it.",
    .why =
        "Creator keeps a colour in 256 steps, and loses what is less than a step a frame. From 3.8.4 on a "
        "slow change never happens, so a slow fade ends with a pop. In the old Creators a slow rise never "
        "happens, and a slow fall runs on to 0, which turns the particles another colour. Creator 2.4.4 to "
        "2.4.15 has neither fault. A colour that is off by under a fifth hardly shows and is only a note, "
        "unless a fade-out is lost.",
    .fix = "Shorten the life or widen the change, as the finding says.",
};

inline constexpr Rule kGeneratorWeak{
    .name = "generator-weak",
    .severity = Severity::Note,
    .summary = "No emitter uses the random numbers of effect version 1.",
    .why =
        "They are almost alike for neighbouring particles, so lifetimes hardly vary and particles die in "
        "waves.",
    .fix =
        "Run fxgate migrate, and set rng to counter. Particles then fall differently, so update the "
        "baseline.",
};

inline constexpr Rule kNeverVisible{
    .name = "never-visible",
    .severity = Severity::Error,
    .summary = "Each emitter draws something. If another emitter of the effect does, this is only a warning.",
    .why =
        "An emitter shows nothing if no particle is born, none lives for a frame, or all have no size or are "
        "invisible under their blend. A trail needs two points. A parent may be invisible if it is only "
        "there to carry its sub-emitters.",
    .fix =
        "Correct the setting that the message names. If the game sets it from code, waive this rule for the "
        "file.",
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
        "Engines work in whole frames. On a phone that runs at 30 fps, an emission shorter than a frame "
        "gives twice the particles, and a life shorter than a frame never shows.",
    .fix =
        "Make the duration and the life several frames long. For a single puff, set the rate so high that "
        "all particles come at once.",
};

inline constexpr Rule kPoolTooSmall{
    .name = "pool-too-small",
    .severity = Severity::Warning,
    .summary = "maxParticles leaves room for the particles that the rate and the bursts ask for.",
    .why =
        "At the limit no more are born, so the stream thins out and pulses, and a trail tears. In an "
        "engine's own files this is common and only a note, and a rate far past the limit is taken as a way "
        "to fill it at once.",
    .fix =
        "Raise maxParticles to the suggested value, which leaves 30% to spare, or lower the rate. If the "
        "limit is far too low for the rate, lowering the rate keeps the effect's size and cost.",
};

inline constexpr Rule kPoolTooLarge{
    .name = "pool-too-large",
    .severity = Severity::Note,
    .summary = "The effect uses at least a quarter of a large maxParticles.",
    .why =
        "Each copy of the effect takes memory for all of maxParticles. Where that number also sets the rate, "
        "as in a plist, a short burst needs it high, so there only thousands of unused particles count.",
    .fix =
        "Lower maxParticles to the suggested value. Where it also sets the rate, lengthen the duration to "
        "match.",
};

inline constexpr Rule kTooManyQuads{
    .name = "too-many-quads",
    .severity = Severity::Warning,
    .summary = "No more particles live at once than the engine can draw for one emitter.",
    .why =
        "Past 10,922 particles on Cocos2d-x 3, 4 and Axmol, or about 16,000 on the others, some are drawn "
        "wrongly or not at all, and the game may crash.",
    .fix = "Lower maxParticles, or split the effect into several.",
};

inline constexpr Rule kValueHuge{
    .name = "value-huge",
    .severity = Severity::Warning,
    .summary = "Positions, sizes and rotations stay under about a million.",
    .why = "Such a value is far off any screen, and usually a typing slip. Baselines cannot see it change.",
    .fix =
        "Lower the speed, force, size or rotation. For a world that is really so large, lower scale under "
        "[replay].",
};

inline constexpr Rule kBlendSolidBox{
    .name = "blend-solid-box",
    .severity = Severity::Warning,
    .summary = "The blend hides the texture's background.",
    .why =
        "Otherwise each particle shows as a solid square, as when a glow on black is blended normally. In "
        "Cocos Creator a source factor of 1 also draws a texture's clear parts.",
    .fix =
        "Give the texture an alpha channel, or choose a blend that suits it: additive for a glow on black.",
};

inline constexpr Rule kBlendFringe{
    .name = "blend-fringe",
    .severity = Severity::Note,
    .summary = "The blend suits the texture, so that soft edges do not turn dark.",
    .why =
        "Cocos2d-x darkens the see-through parts of every texture as it loads it, which is called "
        "premultiplying. The usual blend, 770 and 771, darkens them again, so particles get dark edges.",
    .fix = "Use the premultiplied blend, which in a plist is 1 and 771.",
};

inline constexpr Rule kFlipbookMiscut{
    .name = "flipbook-miscut",
    .severity = Severity::Warning,
    .summary = "A flipbook has the columns and rows that its texture was drawn with.",
    .why =
        "Otherwise particles show pieces of neighbouring pictures, with hard edges. If the texture's width "
        "or height merely does not divide evenly, that is a note, unless it is a power of two.",
    .fix = "Count the pictures across and down, and write those numbers.",
};

inline constexpr Rule kWashOut{
    .name = "wash-out",
    .severity = Severity::Note,
    .summary = "An additive effect keeps its colour where it is densest.",
    .why =
        "Overlapping particles add up to pure white, which hides their colour and texture. A glow, whose "
        "particles stay on top of each other, is meant to do that and is left alone.",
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
    .summary = "The area that the particles cover, with every overlap counted, fits the budget.",
    .why =
        "The device paints each particle's whole square, even its clear parts. On phones that is the usual "
        "cause of a slow effect.",
    .fix =
        "Use smaller or fewer particles. Half the size takes a quarter of the area, once they fit on the "
        "screen.",
};

inline constexpr Rule kBudgetDrawCalls{
    .name = "budget-draw-calls",
    .severity = Severity::Error,
    .summary = "The draw calls of an effect or a scene fit the budget.",
    .why =
        "Each change of texture or blend between emitters is another draw call, and each of those slows the "
        "game.",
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
