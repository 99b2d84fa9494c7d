#include "scene/logic.h"

#include <algorithm>

#include "base/float_mode.h"
#include "scene/keyed.h"
#include "scene/world.h"

namespace fx::scene {

void Logic::step() {
  const StandardFloatMode floatMode;
  events_.clear();
  if (scene_.fire) {
    World world{*scene_.fire, state_, events_, work_};
    stepFires(world);
    stepActors(world);
  }
  stepTimeline();
  hashTick();
  ++state_.tick;
}

void Logic::stepTimeline() {
  work_ += scene_.timeline.size();
  for (std::uint32_t place = 0; place < scene_.timeline.size(); ++place) {
    const TimelineEntry& entry = scene_.timeline[place];
    const Tick origin = originOf(entry, state_);
    if (origin == kNever) continue;
    const Tick now = state_.tick - origin;
    const auto emit = [&](EventKind kind) {
      events_.push_back({state_.tick, kind, kFirstEntry + place});
      work_ += kWorkPerEvent;
    };
    if (now == entry.start) emit(EventKind::Started);
    if (std::binary_search(entry.triggers.begin(), entry.triggers.end(), now)) emit(EventKind::Triggered);
    if (now == entry.stop) emit(EventKind::Stopped);
  }
}

void Logic::hashTick() {
  Key hash = Key(state_.hash).with(state_.tick, events_.size());
  for (const Event& event : events_) {
    hash.add(event.kind, event.subject, event.source, event.cell.x, event.cell.y, event.value);
  }
  // A sum, so that the fires' hashes need not wait for each other.
  std::uint64_t fires = 0;
  for (const Fire& fire : state_.fires) {
    fires += Key().with(std::uint64_t{fire.id} << 32 | fire.timeLeft, fire.cooldown, fire.burn).value();
  }
  hash.add(fires);
  for (const Actor& actor : state_.actors) {
    hash.add(actor.cell.x, actor.cell.y, actor.health, actor.stepCooldown);
  }
  state_.hash = hash.value();
}

}  // namespace fx::scene
