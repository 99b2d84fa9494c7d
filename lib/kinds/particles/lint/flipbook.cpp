// The check that a flipbook's tiles are those that its sheet was drawn with.
#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cstdlib>

#include "base/rules/lint.h"
#include "kinds/particles/lint/checks.h"

namespace fx::particles {
namespace {

/// A sheet, as the lines of pixels that a cut between its columns, or between its rows, can follow.
class SheetLines {
 public:
  SheetLines(const image::Image& sheet, const Look& look, bool ofColumns)
      : sheet_(sheet), area_(image::areaOf(sheet, look.subTexture)), ofColumns_(ofColumns) {}

  std::int32_t count() const { return ofColumns_ ? area_.width : area_.height; }

  /// Whether the pictures stand free of the sheet's edges, and yet a cut meets more of them than most lines.
  bool areCutThrough(std::int32_t tiles) const {
    double mean = 0;
    for (std::int32_t i = 0; i < kSamples; ++i) mean += inkOn(placeOf(i, count())) / kSamples;
    if (mean == 0 || std::max(inkOn(0), inkOn(count() - 1)) > mean / 10) return false;
    for (std::int32_t cut = 1; cut < tiles; ++cut) {
      const std::int32_t line = cut * count() / tiles;
      // A picture may reach the edge of its own tile, but not from both sides.
      if (line > 0 && std::min(inkOn(line - 1), inkOn(line)) > mean) return true;
    }
    return false;
  }

 private:
  /// A prime, so that the samples do not fall into step with the tiles.
  static constexpr std::int32_t kSamples = 127;

  static std::int32_t placeOf(std::int32_t sample, std::int32_t length) {
    return (2 * sample + 1) * length / (2 * kSamples);
  }

  /// How much the line differs from the sheet's corner, which is taken for its background.
  double inkOn(std::int32_t line) const {
    const std::uint8_t* corner = sheet_.at(area_.x, area_.y);
    double sum = 0;
    for (std::int32_t i = 0; i < kSamples; ++i) {
      const std::uint8_t* pixel = ofColumns_ ? sheet_.at(area_.x + line, area_.y + placeOf(i, area_.height))
                                             : sheet_.at(area_.x + placeOf(i, area_.width), area_.y + line);
      int ink = std::abs(pixel[3] - corner[3]);
      for (int c = 0; c < 3; ++c)
        ink = std::max(ink, std::abs(pixel[c] * pixel[3] - corner[c] * corner[3]) / 255);
      sum += ink;
    }
    return sum;
  }

  const image::Image& sheet_;
  image::Rect area_;
  bool ofColumns_;
};

}  // namespace

void checkFlipbook(LintedEffect& subject, std::size_t emitter, const image::Image& sheet) {
  const Look& look = subject.effect().emitters[emitter].look;
  for (const bool ofColumns : {true, false}) {
    const SheetLines lines(sheet, look, ofColumns);
    const std::uint32_t tiles = ofColumns ? look.tileColumns : look.tileRows;
    const auto pixels = static_cast<std::uint32_t>(lines.count());
    const EmitterField place{emitter, ofColumns ? ParameterId::TileColumns : ParameterId::TileRows};
    const std::string_view parts = ofColumns ? "columns" : "rows";
    const std::string help = fmt::format("count the {} of the sheet", parts);
    if (lines.areCutThrough(static_cast<std::int32_t>(tiles))) {
      subject.report(rules::kFlipbookMiscut, place,
                     fmt::format("{} {} cut through the texture's pictures, so particles show pieces of them",
                                 tiles, parts),
                     help);
    } else if (pixels % tiles != 0 && !std::has_single_bit(pixels)) {
      // Any sheet may have been scaled to a power of two.
      subject
          .report(rules::kFlipbookMiscut, place,
                  fmt::format("{} {} do not divide the texture's {} pixels, so the animation may jitter",
                              tiles, parts, pixels),
                  help)
          .severity = Severity::Note;
    }
  }
}

}  // namespace fx::particles
