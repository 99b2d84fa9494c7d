#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "image/image.h"

namespace fx::image {

/// What an engine's loader goes by, besides the pixels, when it premultiplies textures.
enum class Storage : std::uint8_t {
  Color,
  /// A grey PNG, which some loaders leave as it is.
  Grey,
  /// Premultiplied already, or taken for that: the colour under its clear pixels stays, and is added.
  Premultiplied,
  /// A TGA or BMP, which no loader of the Cocos2d-x family premultiplies.
  Straight,
  /// A TIFF that does not say what its alpha is. Cocos2d-x takes it for premultiplied, and draws it as
  /// stored.
  Unmarked,
};

/// What an emitter is drawn with, on the target. Where the target would fail on an image that is plainly the
/// one meant (a name in the wrong case, a TIFF), it is that image, and an error says so.
struct Texture {
  /// `BuiltIn` is an image that comes with Creator. Its pixels here are a stand-in.
  enum class Source : std::uint8_t { None, File, Embedded, SheetFrame, BuiltIn };

  Source source = Source::None;
  /// The image file or sprite sheet, absolute; empty for an embedded image.
  std::string path;
  /// Upright, and cut out of its sheet, but before `Look::subTexture`. Null when the source is `None`, and
  /// for a format that engines read and we do not, such as PVR.
  std::shared_ptr<const Image> image;
  /// Of the size and pixels alone, whatever the container; of the bytes if they are not decoded; of
  /// the name of one that is built in; else 0.
  std::uint64_t fingerprint = 0;
  /// `Grey`, `Straight` and `Unmarked` only where that matters to the target.
  Storage storage = Storage::Color;
  /// Like `fingerprint`, but of no more than this emitter can show on the target. See
  /// `render::drawnFingerprintOf`.
  std::uint64_t drawnFingerprint = 0;
  /// Set if an image was there and could not be decoded, such as a Git LFS pointer: the fingerprint of its
  /// bytes, or 0 without any. The other members are then empty, or those of the image that stands in for it.
  std::optional<std::uint64_t> unreadable;
  /// Not decoded, but of a format that has no alpha.
  bool lacksAlpha = false;
};

}  // namespace fx::image
