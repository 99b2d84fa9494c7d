#include <fmt/core.h>

#include <algorithm>

#include "base/limits.h"
#include "runtime/effect_state.h"
#include "runtime/frame_baseline.h"
#include "runtime/snapshot.h"
#include "sim/hash/dump_writer.h"
#include "sim/hash/frame_hash.h"

namespace fxgate {

using fx::runtime::guarded;

static_assert(fx::hash::kDumpHeader == FXGATE_DUMP_HEADER);

Effect::Effect(std::unique_ptr<State> state) : state_(std::move(state)) {}

Effect::~Effect() = default;

CallStatus Effect::reload(std::string_view bytes) {
  return guarded([&]() -> CallStatus {
    const auto next = fx::runtime::readDefinition(state_->player.setup().name, bytes);
    if (!next) return next.error();
    state_->drawer.reserve(state_->player.tracks(), **next);
    state_->player.reload(*next);
    return {};
  });
}

CallStatus Effect::update(double seconds) {
  return guarded([&]() -> CallStatus {
    state_->player.update(seconds);
    return {};
  });
}

CallStatus Effect::prewarm(double seconds) {
  return guarded([&]() -> CallStatus {
    constexpr double kMost = fx::limits::kPrewarmSeconds;
    if (!(seconds >= 0) || seconds > kMost) {
      return {FXGATE_BAD_ARGUMENT,
              fmt::format("cannot prewarm for {} seconds: it takes 0 to {}", seconds, kMost)};
    }
    state_->player.prewarm(static_cast<float>(seconds));
    return {};
  });
}

bool Effect::trigger(const char* emitter) {
  return state_->player.trigger(emitter);
}

bool Effect::stop(const char* emitter) {
  return state_->player.stop(emitter);
}

bool Effect::move(float x, float y, float z, const char* emitter) {
  return state_->player.move(emitter, {x, y, z});
}

bool Effect::finished() const {
  return state_->player.finished();
}

std::size_t Effect::particleCount() const {
  return fx::liveCount(state_->player.frame());
}

std::size_t Effect::read(Particle* particles, std::size_t most) const {
  const fx::StandardFloatMode floatMode;
  const fx::runtime::Player& player = state_->player;
  std::size_t count = 0;
  for (std::size_t i = 0; i < player.frame().size(); ++i) {
    const fx::ParticleView& view = player.frame()[i];
    const fx::runtime::Track& track = player.tracks()[i];
    const fx::Vec3 offset = player.offsetOf(track);
    const auto& [x, y, z, size, rotation, r, g, b, a] = view.columns;
    for (std::uint32_t s = 0; s < view.count && count < most; ++s) {
      particles[count++] = {track.emitter().id.c_str(),
                            view.ids[s],
                            x[s] + offset[0],
                            y[s] + offset[1],
                            z[s] + offset[2],
                            size[s],
                            rotation[s],
                            r[s],
                            g[s],
                            b[s],
                            a[s]};
    }
  }
  return count;
}

const std::vector<Batch>& Effect::draw(Vertex* vertices, std::size_t mostQuads, const View& view) {
  const fx::StandardFloatMode floatMode;
  return state_->drawer.draw(state_->player, view, {vertices, 4 * std::min(mostQuads, particleCount())});
}

std::uint64_t Effect::frameHash() const {
  return fx::hash::frameHash(fx::hash::digestFrame(state_->player.frame()).sums);
}

std::uint32_t Effect::replayFrames(std::uint32_t fps) const {
  const fx::StandardFloatMode floatMode;
  return fx::defaultFrameCount(*state_->player.definition(), fps);
}

Result<std::string> Effect::dump(std::uint32_t frame) const {
  return guarded([&] {
    Result<std::string> rows;
    fx::hash::appendDumpRows(rows.value, frame, state_->player.frame());
    return rows;
  });
}

Result<std::string> Effect::save() const {
  return guarded([&] { return Result<std::string>{{}, fx::runtime::saveSnapshot(state_->player)}; });
}

Result<std::string> Effect::recordBaseline(std::uint32_t frames, std::uint32_t fps) {
  return guarded([&] { return fx::runtime::recordBaseline(state_->player, frames, fps); });
}

CallStatus Effect::checkBaseline(std::string_view baseline) {
  return guarded([&] { return fx::runtime::checkBaseline(state_->player, baseline); });
}

}  // namespace fxgate
