#include "runtime/scene_frame.h"

#include "scene/calls.h"

namespace fx::runtime {
namespace {

fxgate_cue cueOf(const scene::SoundCue& cue) {
  constexpr Names<scene::SoundKind, 4> kSoundNames{{"loop", "blast", "burst", "crackle"}};
  return {kSoundNames.of(cue.kind).data(), cue.position.x, cue.position.y, cue.volume, cue.pitch};
}

}  // namespace

void SceneFrame::clear() {
  texts_.clear();
  events_.clear();
  cues_.clear();
  sprites_.clear();
  lights_.clear();
  actors_.clear();
}

void SceneFrame::addFrame(const scene::Runner& runner) {
  for (const scene::Event& event : runner.events()) {
    events_.push_back({event.tick, scene::kEventNames.of(event.kind).data(),
                       keep(nameOf(event.subject, runner.scene(), runner.state())),
                       keep(nameOf(event.source, runner.scene(), runner.state())),
                       keep(signalOf(event, runner.scene(), runner.state())), event.cell.x, event.cell.y,
                       event.value});
  }
  for (const scene::SoundCue& cue : runner.shown().cues) {
    if (cue.kind != scene::SoundKind::Loop) cues_.push_back(cueOf(cue));
  }
}

void SceneFrame::finish(const scene::Runner& runner, std::uint32_t recordedFrames) {
  const scene::PresentedFrame& shown = runner.shown();
  for (const scene::SoundCue& cue : shown.cues) {
    if (cue.kind == scene::SoundKind::Loop) cues_.push_back(cueOf(cue));
  }
  for (const scene::Sprite& sprite : shown.sprites) {
    const auto [r, g, b, opacity] = sprite.styling.tint;
    sprites_.push_back({sprite.position.x,
                        sprite.position.y,
                        sprite.brightness,
                        sprite.isFire,
                        runner.scene().effects[sprite.effect].path.c_str(),
                        sprite.owner > scene::kFirstSpawn ? sprite.owner - scene::kFirstSpawn : 0,
                        sprite.styling.scale,
                        {r, g, b, opacity}});
  }
  for (const std::vector<scene::Light>* group : {&shown.lights, &shown.glows}) {
    for (const auto& [position, brightness, radius, whiteness] : *group)
      lights_.push_back({position.x, position.y, brightness, radius, whiteness, group == &shown.lights});
  }
  frame_ = {.frame = runner.frame(),
            .stage = static_cast<std::uint32_t>(runner.usage().stage),
            .particles_asked = runner.usage().asked.particles,
            .particles = runner.usage().granted.particles,
            .logic_hash = runner.logicHash(),
            .presentation_hash = runner.presentationHash(),
            .vignette = shown.screen.vignette,
            .shake = {shown.screen.shake.x, shown.screen.shake.y},
            .events = events_.data(),
            .event_count = events_.size(),
            .cues = cues_.data(),
            .cue_count = cues_.size(),
            .sprites = sprites_.data(),
            .sprite_count = sprites_.size(),
            .lights = lights_.data(),
            .light_count = lights_.size(),
            .recorded_frames = recordedFrames};
  const std::optional<scene::FireGrid>& grid = runner.scene().fire;
  if (!grid) return;
  for (const scene::Actor& actor : runner.state().actors) {
    actors_.push_back({grid->actorKinds[actor.kind].name.c_str(), actor.cell.x, actor.cell.y, actor.health,
                       actor.condition == scene::Condition::Burning, actor.fleeing});
  }
  frame_.columns = grid->size.x;
  frame_.rows = grid->size.y;
  frame_.cell_size = grid->cellSize;
  frame_.actors = actors_.data();
  frame_.actor_count = actors_.size();
}

}  // namespace fx::runtime
