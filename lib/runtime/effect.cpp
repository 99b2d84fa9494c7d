// `fxgate::Effect`. Playing is `sim::Player`'s job; this checks a host's arguments, and
// turns failures into statuses.
#include <fmt/core.h>
#include <fxgate/effect.h>

#include <algorithm>
#include <limits>

#include "base/limits.h"
#include "base/utf8.h"
#include "runtime/frame_baseline.h"
#include "runtime/loaded_effect.h"
#include "runtime/snapshot.h"
#include "sim/hash/dump_writer.h"
#include "sim/hash/frame_hash.h"

namespace fxgate {
namespace {

using fx::runtime::allFinite;
using fx::runtime::guarded;
using fx::runtime::Zone;

static_assert(fx::hash::kDumpHeader == FXGATE_DUMP_HEADER);
static_assert(fx::hash::kFullDumpHeader == FXGATE_FULL_DUMP_HEADER);

Result<std::string> dumpRowsOf(const fx::sim::Player& player, std::uint32_t frame, bool full) {
  return guarded([&] {
    Result<std::string> rows;
    fx::hash::appendDumpRows(rows.value, frame, player.frame(), full);
    return rows;
  });
}

/// A quiet comparison, since the host may have asked for traps.
bool isWithin(float number, float most) {
  return std::isgreaterequal(number, 0.0F) && std::islessequal(number, most);
}

/// A cell that has overflowed is the first.
std::uint32_t tileNumber(float cell) {
  constexpr float kMostTiles = fx::limits::kTilesASide * fx::limits::kTilesASide;
  return cell >= 0 && cell < kMostTiles ? static_cast<std::uint32_t>(cell) : 0;
}

}  // namespace

Effect::Effect(std::unique_ptr<State> state) : state_(std::move(state)) {}

Effect::~Effect() = default;

CallStatus Effect::reload(std::string_view bytes) {
  Result<Definition> next = Definition::parse(bytes, state_->name());
  return next ? redefine(next.value) : std::move(next);
}

CallStatus Effect::set(std::string_view key, std::string_view value) {
  Result<Definition> next = definition().derive(key, value);
  return next ? redefine(next.value) : std::move(next);
}

CallStatus Effect::redefine(const Definition& next) {
  return guarded([&]() -> CallStatus {
    if (next.state() == nullptr) return fx::runtime::noDefinition();
    const fx::sim::Definition& effect = next.state()->effect;
    const Zone zone(state_->services.profiler, "reload", next.info().name);
    // Before the reload, which must not be followed by anything that can fail.
    state_->reserveFor(*effect);
    state_->player.reload(effect);
    state_->definition = {next};
    return {};
  });
}

const Definition& Effect::definition() const {
  return state_->definition;
}

CallStatus Effect::restart(std::optional<std::uint32_t> seed) {
  return guarded([&]() -> CallStatus {
    const Zone zone(state_->services.profiler, "spawn", state_->name());
    state_->rejoinWorld();
    state_->isPaused = false;
    state_->player.restart(seed);
    return {};
  });
}

void Effect::pause() {
  state_->isPaused = true;
}

void Effect::resume() {
  state_->isPaused = false;
}

CallStatus Effect::update(double seconds) {
  return guarded([&]() -> CallStatus {
    if (!std::isfinite(seconds)) return fx::runtime::notFinite("the time");
    if (state_->isPaused) return {};
    const Zone zone(state_->services.profiler, "update", state_->name());
    state_->player.advance(seconds);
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

CallStatus Effect::triggerAt(float x, float y, float z, const char* emitter) {
  return guarded([&]() -> CallStatus {
    if (!allFinite(fx::Vec3{x, y, z})) return fx::runtime::notFinite("the place");
    fx::sim::Player& player = state_->player;
    if (player.triggerAt(state_->simulated({x, y, z}), emitter)) return {};
    const auto bears = [&](const fx::sim::PlayingEmitter& each) {
      return (emitter == nullptr || each.emitter().id == emitter) && player.bearsAnywhere(each);
    };
    if (std::any_of(player.emitters().begin(), player.emitters().end(), bears)) {
      return {FXGATE_BAD_ARGUMENT,
              fmt::format("{} triggers wait for the next step already", fx::limits::kPlacedTriggers)};
    }
    return {
        FXGATE_BAD_ARGUMENT,
        fx::printable(fmt::format("{} has no emitter{} in world space that can be triggered; spawn it with "
                                  "the option world_space",
                                  state_->name(), emitter != nullptr ? " " + fx::inQuotes(emitter) : ""))};
  });
}

bool Effect::stop(const char* emitter) {
  return state_->player.stop(emitter);
}

bool Effect::move(float x, float y, float z, const char* emitter) {
  const fx::Vec3 place{x, y, z};
  if (!allFinite(place)) return false;
  const fx::StandardFloatMode floatMode;
  const fx::Vec3 origin = state_->simulated(place);
  if (emitter == nullptr) state_->placement = {state_->placement.axes, place, origin};
  const bool isKnown = state_->player.moveTo(origin, emitter);
  // A custom simulator's particles cannot be brought along.
  if (state_->placement.hasDrifted() && !state_->player.options().customBehaviour) state_->rejoinWorld();
  return isKnown;
}

bool Effect::setTransform(const float* matrix) {
  if (!allFinite({matrix, 16})) return false;
  for (std::size_t axis = 0; axis < 3; ++axis)
    std::copy_n(matrix + 4 * axis, 3, state_->placement.axes[axis].begin());
  return move(matrix[12], matrix[13], matrix[14]);
}

bool Effect::aim(float degrees) {
  if (!std::isfinite(degrees)) return false;
  state_->player.aim(degrees);
  return true;
}

bool Effect::setTint(float r, float g, float b) {
  if (!allFinite(fx::Vec3{r, g, b}) || std::min({r, g, b}) < 0) return false;
  state_->tint = {r, g, b, state_->tint[3]};
  return true;
}

bool Effect::setOpacity(float opacity) {
  if (!isWithin(opacity, 1)) return false;
  state_->tint[3] = opacity;
  return true;
}

bool Effect::setRateScale(float scale) {
  if (!isWithin(scale, fx::limits::kRateScale)) return false;
  state_->player.scaleEmission(scale);
  return true;
}

void Effect::setParticleLimit(std::uint32_t most) {
  state_->player.limitParticles(most);
}

bool Effect::finished() const {
  return state_->player.finished();
}

std::size_t Effect::particleCount() const {
  return fx::liveCount(state_->player.frame());
}

std::size_t Effect::capacity() const {
  const std::vector<fx::Emitter>& current = state_->player.definition()->emitters;
  const auto playing = state_->player.emitters();
  std::size_t most = 0;
  // One that drains keeps the place of its successor.
  for (std::size_t i = 0; i < playing.size(); ++i)
    most += std::max(playing[i].emitter().maxParticles, i < current.size() ? current[i].maxParticles : 0);
  return most;
}

std::optional<Box> Effect::bounds() const {
  const fx::StandardFloatMode floatMode;
  constexpr float kFar = std::numeric_limits<float>::infinity();
  Box box{{kFar, kFar, kFar}, {-kFar, -kFar, -kFar}};
  for (std::size_t i = 0; i < state_->player.frame().size(); ++i) state_->drawable(i, true).widen(box);
  return box.min[0] <= box.max[0] ? std::optional(box) : std::nullopt;
}

std::size_t Effect::read(Particle* particles, std::size_t most) const {
  const fx::StandardFloatMode floatMode;
  std::size_t count = 0;
  for (std::size_t i = 0; i < state_->player.frame().size(); ++i) {
    const fx::runtime::Drawable drawn = state_->drawable(i, false);
    const fx::ParticleView& view = drawn.particles;
    const auto& [x, y, z, size, rotation, r, g, b, a] = view.columns;
    for (std::uint32_t s = 0; s < view.count && count < most; ++s) {
      const fx::Vec3 place = drawn.placeOf(s);
      particles[count++] = {drawn.emitter->id.c_str(),
                            view.ids[s],
                            place[0],
                            place[1],
                            place[2],
                            size[s],
                            rotation[s],
                            r[s],
                            g[s],
                            b[s],
                            a[s],
                            view.heights()[s],
                            tileNumber(view.cells()[s])};
    }
  }
  return count;
}

const std::vector<Batch>& Effect::draw(Vertex* vertices, std::size_t mostQuads, const View& view) {
  const fx::StandardFloatMode floatMode;
  const Zone zone(state_->services.profiler, "draw", state_->name());
  fx::runtime::Drawer& drawer = state_->services.drawer;
  Mesh mesh{vertices, mostQuads};
  drawer.begin(view, state_->batches);
  if (fx::runtime::isFinite(view)) state_->addTo(drawer);
  drawer.finish(mesh);
  return state_->batches;
}

std::uint64_t Effect::frameHash() const {
  return fx::hash::frameHash(fx::hash::digestFrame(state_->player.frame()).sums);
}

std::uint32_t Effect::replayFrames(std::uint32_t fps) const {
  const fx::StandardFloatMode floatMode;
  return fx::defaultFrameCount(*state_->player.definition(), fps);
}

Result<std::string> Effect::dump(std::uint32_t frame) const {
  return dumpRowsOf(state_->player, frame, false);
}

Result<std::string> Effect::dumpFull(std::uint32_t frame) const {
  return dumpRowsOf(state_->player, frame, true);
}

Result<std::string> Effect::save() const {
  return guarded([&] { return Result<std::string>{{}, fx::runtime::saveSnapshot(*state_)}; });
}

Result<std::string> Effect::recordBaseline(std::uint32_t frames, std::uint32_t fps) {
  return guarded([&] { return fx::runtime::recordBaseline(state_->player, frames, fps); });
}

CallStatus Effect::checkBaseline(std::string_view baseline) {
  return guarded([&] { return fx::runtime::checkBaseline(state_->player, baseline); });
}

}  // namespace fxgate
