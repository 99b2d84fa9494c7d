#include "report/pages/pictures.h"

#include <algorithm>

#include "image/png.h"

namespace fx::pages {
namespace {

constexpr std::size_t kMostPictures = 240;

std::vector<std::uint32_t> framesOfAny(std::span<const Side> sides) {
  std::vector<std::uint32_t> frames;
  for (const Side& side : sides) {
    if (!side.illustration) continue;
    frames.insert(frames.end(), side.illustration->pictureFrames.begin(),
                  side.illustration->pictureFrames.end());
  }
  std::sort(frames.begin(), frames.end());
  frames.erase(std::unique(frames.begin(), frames.end()), frames.end());
  return frames;
}

struct Reel {
  Value pictures = Value::array();
  std::uint32_t lastDrawn = 0;

  /// Adds the picture that shows at `frame`, unless it is there already. Returns the bytes added.
  std::size_t addAt(const gate::Illustration& illustration, std::uint32_t frame, Blobs& blobs) {
    const std::vector<std::uint32_t>& frames = illustration.pictureFrames;
    const auto later = std::upper_bound(frames.begin(), frames.end(), frame);
    if (later == frames.begin() || later[-1] == lastDrawn) return 0;
    lastDrawn = later[-1];
    const image::Image drawn = illustration.draw(lastDrawn);
    if (drawn.rgba.empty()) return 0;
    const std::string png = image::encodePng(drawn);
    Value& picture = pictures.add(Value::object());
    picture.add("frame", Value::integer(frame));
    picture.add("blob", Value::string(blobs.add(png)));
    return png.size();
  }
};

}  // namespace

std::vector<Value> picturesOf(std::span<const Side> sides, std::size_t room, Blobs& blobs) {
  const std::vector<std::uint32_t> frames = framesOfAny(sides);
  std::vector<Reel> reels(sides.size());
  for (std::size_t i = 0, taken = 1; i < frames.size(); ++taken) {
    std::size_t largest = 1;
    for (std::size_t s = 0; s < sides.size(); ++s) {
      if (const auto& illustration = sides[s].illustration) {
        largest = std::max(largest, reels[s].addAt(*illustration, frames[i], blobs));
      }
    }
    // Each picture's size tells how many more there is room for. The last frame is always among them.
    room -= std::min(room, largest);
    const std::size_t more = std::max<std::size_t>(std::min(room / largest, kMostPictures - taken), 1);
    i += std::max<std::size_t>((frames.size() - 1 - i + more - 1) / more, 1);
  }
  std::vector<Value> pictures;
  pictures.reserve(reels.size());
  for (Reel& reel : reels) pictures.push_back(std::move(reel.pictures));
  return pictures;
}

}  // namespace fx::pages
