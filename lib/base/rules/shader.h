#pragma once

#include <array>

#include "base/rule.h"

/// Rules on Cocos Creator shader files.
namespace fx::rules {

inline constexpr Rule kShaderObsolete{
    .name = "shader-obsolete",
    .severity = Severity::Error,
    .summary = "The shader file is not in the syntax of Creator 2.1.",
    .why = "No editor since 2.2 imports it, so its materials lose their effect.",
    .fix = "Rewrite it with CCEffect and CCProgram blocks; the GLSL inside can stay.",
};

inline constexpr Rule kShaderDialect{
    .name = "shader-dialect",
    .severity = Severity::Note,
    .summary = "It is clear which Creator a shader file is for.",
    .why = "A file that is checked as 2.x does not load in Creator 3.",
    .fix =
        "Commit the .meta file beside it, name its Creator with --creator, or convert it with fxgate "
        "migrate.",
};

inline constexpr Rule kShaderSyntax{
    .name = "shader-syntax",
    .severity = Severity::Error,
    .summary = "A shader file has closed blocks, and a YAML part of the right shape.",
    .why = "The editor refuses the file, and its materials lose their effect.",
    .fix = "Repair the file at the place shown.",
};

inline constexpr Rule kShaderState{
    .name = "shader-state-invalid",
    .severity = Severity::Error,
    .summary = "Each render state of a pass has a value that the engine knows.",
    .why =
        "The editor does not complain. The sprite is then drawn with another blend, depth test or culling, "
        "often as a solid box.",
    .fix = "Use the suggested spelling, such as blendSrc: src_alpha.",
};

inline constexpr Rule kShaderKeyIgnored{
    .name = "shader-key-ignored",
    .severity = Severity::Warning,
    .summary = "Each key of a shader's YAML part stands where the engine looks for it.",
    .why = "The editor does not complain, and the setting keeps its default.",
    .fix = "Move the key as suggested, or remove it.",
};

inline constexpr Rule kShaderInclude{
    .name = "shader-include",
    .severity = Severity::Error,
    .summary =
        "Each included chunk exists, inside the project or the engine folder, and this Creator still "
        "supports it.",
    .why = "The editor refuses the file.",
    .fix = "Correct the name. Many chunks moved or were renamed in Creator 3.6.",
};

inline constexpr Rule kShaderNotCompiled{
    .name = "shader-not-compiled",
    .severity = Severity::Error,
    .summary = "fxgate has the engine's chunks that it needs to check the shader.",
    .why =
        "Without them only ordinary sprite effects can be compiled, and faults in the others stay unseen. If "
        "the project's Creator is known to have the chunk, the game is not at fault, and this is only a "
        "note.",
    .fix = "Name the Cocos Creator engine folder with --engine or in fxgate.toml.",
};

inline constexpr Rule kShaderEntry{
    .name = "shader-entry",
    .severity = Severity::Error,
    .summary = "Each stage of a pass names a program and a function that exist.",
    .why = "The editor refuses the file.",
    .fix = "Write program:function, or the program alone if it has a main function.",
};

inline constexpr Rule kShaderMacro{
    .name = "shader-macro",
    .severity = Severity::Warning,
    .summary = "Macros, switches and pragmas are written as the editor reads them.",
    .why = "The editor warns or overlooks a switch, and a material cannot select the code that was meant.",
    .fix = "Follow the message. Put spaces around the operators of an #if.",
};

inline constexpr Rule kShaderPrecision{
    .name = "shader-precision",
    .severity = Severity::Warning,
    .summary = "Each stage states a default precision, after its extensions.",
    .why = "The editor warns, command-line builds stop, and some drivers refuse the shader.",
    .fix = "Start the program with its extensions, then precision highp float;",
};

inline constexpr Rule kShaderLayout{
    .name = "shader-layout",
    .severity = Severity::Error,
    .summary = "Uniforms are declared in blocks that have no gaps, with bindings in order.",
    .why = "The editor refuses the file.",
    .fix = "Order members from largest to smallest, and use vec4 in place of vec3.",
};

inline constexpr Rule kShaderProperty{
    .name = "shader-property",
    .severity = Severity::Error,
    .summary = "Each property has a uniform, and a value that fits it.",
    .why = "The editor refuses the file, or the value never reaches the shader.",
    .fix = "Give the property and the uniform the same name and the same number of components.",
};

inline constexpr Rule kShaderUniformUnset{
    .name = "shader-uniform-unset",
    .severity = Severity::Warning,
    .summary = "Each uniform that the shader reads gets a value, from a property, its materials or a script.",
    .why =
        "It stays at zero, so nothing moves or the sprite is black. A script of the project that has the "
        "uniform's name in quotes is taken to set it.",
    .fix = "Add a property of that name to the pass, or set it from a script.",
};

inline constexpr Rule kShaderUniformUnused{
    .name = "shader-uniform-unused",
    .severity = Severity::Note,
    .summary = "Each uniform is read by the shader.",
    .why = "Changing it has no effect.",
    .fix = "Use it, or remove it with its property.",
};

inline constexpr Rule kShaderVarying{
    .name = "shader-varying",
    .severity = Severity::Error,
    .summary = "The vertex stage declares and writes each value that the fragment stage reads from it.",
    .why = "The shader fails to link, or reads a value that differs from one device to the next.",
    .fix = "Declare it as out in the vertex program, with the same type, and assign it.",
};

inline constexpr Rule kShaderOldName{
    .name = "shader-old-name",
    .severity = Severity::Error,
    .summary = "A 3.x shader uses no name that belongs to Creator 2.x.",
    .why =
        "The shader fails to compile, or the engine never fills the value and the sprite shows one flat "
        "colour.",
    .fix = "Use cc_spriteTexture for the sampler texture, and a_texCoord for a_uv0.",
};

inline constexpr Rule kShaderCompile{
    .name = "shader-compile",
    .severity = Severity::Error,
    .summary = "The shader compiles and links in every GLSL version that its Creator runs on.",
    .why =
        "The editor tries only GLSL ES 1.00. Where another version fails, the sprite is black or missing on "
        "the devices that use it.",
    .fix = "Correct the code at the place shown.",
};

inline constexpr Rule kShaderVariant{
    .name = "shader-variant",
    .severity = Severity::Warning,
    .summary =
        "The shader also compiles with the switches that its materials set. Without materials, each switch "
        "is tried.",
    .why = "The editor tries only one setting. A material with the failing one draws nothing.",
    .fix = "Put the code that needs a switch under the same #if as its declarations.",
};

inline constexpr Rule kShaderAttribute{
    .name = "shader-attribute",
    .severity = Severity::Warning,
    .summary = "Each attribute of a 3.x shader is declared under one #if at most.",
    .why =
        "The editor keeps only the first condition. In the other variants the attribute gets no data, so the "
        "sprite is black, flat or missing.",
    .fix = "Declare the attribute once, outside the #if.",
};

inline constexpr Rule kShaderDeviceLimit{
    .name = "shader-device-limit",
    .severity = Severity::Warning,
    .summary = "A pass uses no more attributes, varyings, textures and uniforms than WebGL promises.",
    .why = "It works on a desktop, but draws nothing on a weak phone that has only what WebGL promises.",
    .fix = "Pack values into fewer vectors, or split the pass.",
};

inline constexpr Rule kMaterialEffect{
    .name = "material-effect",
    .severity = Severity::Error,
    .summary = "A material's effect is in the project or built in, and has the material's technique.",
    .why = "The material fails to load, and what uses it is missing or magenta.",
    .fix =
        "Choose the effect and technique again in the inspector, or restore the effect with its .meta file.",
};

inline constexpr Rule kMaterialValue{
    .name = "material-value",
    .severity = Severity::Warning,
    .summary = "Each value and switch of a material is one that its shader has, and fits it.",
    .why = "The shader keeps its default, or gets no number at all. The usual cause is a renamed property.",
    .fix = "Set the value again in the inspector, and remove the old one from the file.",
};

inline constexpr Rule kShaderSpriteSpace{
    .name = "shader-sprite-space",
    .severity = Severity::Warning,
    .summary = "A sprite's vertex shader treats positions as pixels in the world.",
    .why =
        "Vertices do not run from -0.5 to 0.5. Code that assumes so moves the sprite by less than a pixel, "
        "or off the screen, and a turn swings it around the world's origin.",
    .fix =
        "Give distances in pixels, use the texture coordinate for the place within the sprite, and turn "
        "about its centre.",
};

inline constexpr Rule kShaderNeedsGrid{
    .name = "shader-needs-grid",
    .severity = Severity::Warning,
    .summary = "A wave through a sprite's vertices has a grid to bend.",
    .why = "A simple sprite has four vertices, so it shears and never waves.",
    .fix =
        "Draw it with a grid mesh, and say so in the file: // fxgate: --grid 8. If shearing is meant, write "
        "--grid 1.",
};

inline constexpr Rule kShaderOutOfBounds{
    .name = "shader-out-of-bounds",
    .severity = Severity::Error,
    .summary = "A shader draws no further from its sprite than --bounds allows.",
    .why = "The sprite covers its neighbours, or is cut off by a mask.",
    .fix = "Lower the amplitude, or raise the bounds.",
};

inline constexpr Rule kShaderDrawsNothing{
    .name = "shader-draws-nothing",
    .severity = Severity::Error,
    .summary = "A shader draws something in at least one frame.",
    .why = "The sprite is invisible.",
    .fix = "Check the position, the alpha, the culling and the default values of the properties.",
};

inline constexpr Rule kShaderNotRun{
    .name = "shader-not-run",
    .severity = Severity::Error,
    .summary = "fxgate can run the shader on a sprite, within the time limit.",
    .why = "Without pictures there is nothing to compare. A loop that never ends also hangs a device.",
    .fix = "Follow the message.",
};

inline constexpr Rule kShaderMigration{
    .name = "shader-migration",
    .severity = Severity::Error,
    .summary = "A migrated shader compiles for Creator 3 and draws what the original drew.",
    .why = "The sprite would look different after the move.",
    .fix = "Change what the message names in the original, and migrate again.",
};

inline constexpr std::array kShaderRules{
    &kShaderObsolete,     &kShaderDialect,       &kShaderSyntax,      &kShaderState,
    &kShaderKeyIgnored,   &kShaderInclude,       &kShaderNotCompiled, &kShaderEntry,
    &kShaderMacro,        &kShaderPrecision,     &kShaderLayout,      &kShaderProperty,
    &kShaderUniformUnset, &kShaderUniformUnused, &kShaderVarying,     &kShaderOldName,
    &kShaderCompile,      &kShaderVariant,       &kShaderSpriteSpace, &kShaderNeedsGrid,
    &kShaderOutOfBounds,  &kShaderDrawsNothing,  &kShaderNotRun,      &kShaderMigration,
    &kShaderAttribute,    &kShaderDeviceLimit,   &kMaterialEffect,    &kMaterialValue};

}  // namespace fx::rules
