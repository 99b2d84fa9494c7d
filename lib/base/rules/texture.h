#pragma once

#include <array>

#include "base/rule.h"

/// Rules on finding and decoding textures.
namespace fx::rules {

inline constexpr Rule kTextureMissing{
    .name = "texture-missing",
    .severity = Severity::Error,
    .summary = "The effect's texture is where the engine looks for it, or is embedded.",
    .why = "The effect loads without a texture, and then draws nothing or plain squares.",
    .fix =
        "Put the image beside the effect, or name its folder with --textures. If the game sets the texture "
        "from code, waive this rule for the file.",
};

inline constexpr Rule kTextureCase{
    .name = "texture-case",
    .severity = Severity::Error,
    .summary = "The texture's name has the same upper and lower case as its file.",
    .why = "Windows and macOS find the file, so the effect looks right there. Phones and web servers do not.",
    .fix = "Spell the name as the file is spelt, or rename the file.",
};

inline constexpr Rule kTextureCorrupt{
    .name = "texture-corrupt",
    .severity = Severity::Error,
    .summary = "The texture, as a file or embedded, is an undamaged image.",
    .why =
        "With a damaged embedded image the effect fails to load, or the game hangs. With a damaged file it "
        "has no texture.",
    .fix = "Export the effect or its image again.",
};

inline constexpr Rule kTextureUnsupported{
    .name = "texture-unsupported",
    .severity = Severity::Error,
    .summary = "The engine can read the texture's format, and the way in which it is embedded.",
    .why =
        "The effect fails to load, or loads without a texture. Cocos2d-x 4 and Axmol read no TIFF, which "
        "Particle Designer embeds under a .png name, and engines expect embedded images to be compressed. "
        "Creator reads an embedded image only as a plain 8-bit PNG or an uncompressed TIFF, and Solar2D not "
        "at all.",
    .fix = "Write the effect again with export-plist, which stores the same pixels as a PNG.",
};

inline constexpr Rule kTextureTwoSources{
    .name = "texture-two-sources",
    .severity = Severity::Warning,
    .summary = "Where an effect has both a texture file and an embedded image, the two look alike.",
    .why =
        "Cocos2d-x and Axmol draw the file, and Creator 3 the embedded image, so an edit of the other one "
        "never shows. It is only a note if the game's code replaces the texture at every load.",
    .fix = "Remove textureImageData to keep the file, or change textureFileName to keep the embedded image.",
};

inline constexpr Rule kTexturePath{
    .name = "texture-path",
    .severity = Severity::Warning,
    .summary = "A texture's name is a relative path with forward slashes.",
    .why =
        "An absolute path exists on one machine only, and a backslash separates folders on Windows only. It "
        "is only a note where the embedded image is drawn anyway.",
    .fix = "Write the bare file name, and keep the image beside the effect.",
};

inline constexpr Rule kTextureCgbi{
    .name = "texture-cgbi",
    .severity = Severity::Warning,
    .summary = "A PNG is a standard one, not the CgBI variant that Xcode writes into an app.",
    .why = "Only Apple's devices read it. Elsewhere it fails to load, or has red and blue swapped.",
    .fix =
        "Use the original image, or write the effect again with export-plist, which stores a standard PNG.",
};

inline constexpr Rule kTextureNameClash{
    .name = "texture-name-clash",
    .severity = Severity::Note,
    .summary = "One texture name stands for one image, within a folder and among sprite sheets.",
    .why =
        "Cocos2d-x before 3.7 remembers an embedded image by its name, so effects of one folder "
        "all get the one that was loaded first. Other engines do not go by that name, and get no finding. "
        "Frames of "
        "sprite sheets clash on any engine.",
    .fix = "Give each image a name of its own. fxgate migrate does that.",
};

inline constexpr Rule kTextureUnchecked{
    .name = "texture-unchecked",
    .severity = Severity::Note,
    .summary = "The texture is in a format whose pixels fxgate reads: PNG, TIFF, JPEG, WebP, TGA or BMP.",
    .why = "The game may draw it well, but checks of its pixels are skipped and pictures show a plain dot.",
    .fix = "Nothing needs to change. For the full checks, run fxgate on the images before they are packed.",
};

inline constexpr Rule kAtlasKeyUnresolved{
    .name = "atlas-key-unresolved",
    .severity = Severity::Warning,
    .summary =
        "An atlas key names an image or a sprite sheet's frame, beside the effect or in a texture folder.",
    .why = "Unless the game supplies that image, the emitter has no texture. It cannot be exported with one.",
    .fix = "Correct the key, or name the folder of its image or sprite sheet with --textures.",
};

inline constexpr Rule kAssetIdUnresolved{
    .name = "asset-id-unresolved",
    .severity = Severity::Warning,
    .summary =
        "A spriteFrameUuid belongs to an image of the Creator project, by its .meta file, or to one that is "
        "built in.",
    .why = "Creator logs an error, and the effect may be left without a texture.",
    .fix = "Assign the sprite frame again in Creator, and commit the image's .meta file.",
};

inline constexpr std::array kTextureRules{&kTextureMissing,     &kTextureCase,       &kTextureCorrupt,
                                          &kTextureUnsupported, &kTextureTwoSources, &kTexturePath,
                                          &kTextureCgbi,        &kTextureNameClash,  &kTextureUnchecked,
                                          &kAtlasKeyUnresolved, &kAssetIdUnresolved};

}  // namespace fx::rules
