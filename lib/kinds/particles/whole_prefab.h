#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "formats/creator/placement.h"
#include "gate/kind.h"

/// The components of a prefab or scene, played together and each in its place. See `gate::Whole`.
namespace fx::particles {

/// Leaves the parts that play when the game shows the file, in the order in which they are drawn.
void arrangeWhole(gate::Unpacked& unpacked);

/// Adds what a picture of a component lacks, or shows a stand-in for. Nothing for another file.
void addCaveatsOfPicture(const EffectFile& file, Findings& findings);

/// A component that has been read.
struct PlacedPart {
  gate::Asset asset;
  Effect effect;
  std::vector<image::Texture> textures;
  creator::Placement placement;
  /// Is added to the seed. Without it, like components would send their particles the same ways.
  std::uint32_t seedOffset = 0;
};

/// Adds why it cannot be read, or the faults of its textures as warnings, to `findings`.
std::optional<PlacedPart> placedPartOf(const gate::Asset& component, Findings& findings);

/// The same for those of a whole that can be read. None if there are too many.
std::vector<PlacedPart> placedPartsOf(const gate::Asset& whole, Findings& findings);

OrFinding<measure::Cost> costAlone(const PlacedPart& part, measure::ScreenSize screen, std::uint32_t seeds);

/// Of at least one part. It suggests no capacity.
OrFinding<measure::Cost> costTogether(std::span<const PlacedPart> parts, measure::ScreenSize screen,
                                      std::uint32_t seeds);

// As in `gate::Kind`.

OrFindings<measure::Cost> costOfWhole(const gate::Asset& whole, std::uint32_t seeds);
OrFindings<render::Footage> drawWhole(const gate::Asset& whole, const render::PictureOptions& options,
                                      Findings& findings);
gate::Preview previewOfWhole(const gate::Asset& whole);

}  // namespace fx::particles
