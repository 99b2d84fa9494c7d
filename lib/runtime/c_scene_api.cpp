// The functions of include/fxgate/scene.h that take a scene. Each forwards to `fxgate_scene`.
#include <fmt/core.h>
#include <fxgate/scene.h>

#include "runtime/c_results.h"
#include "runtime/game_scene.h"

namespace {

using fx::runtime::deliver;
using fx::runtime::deliverBytes;
using fx::runtime::guarded;
using fx::scene::Verb;

bool request(fxgate_scene* scene, fx::scene::Call call) {
  return static_cast<bool>(guarded([&] { return scene->call(call); }));
}

bool requestFor(fxgate_scene* scene, fxgate_instance instance, Verb verb, std::array<float, 5> numbers = {}) {
  return scene->isAlive(instance) && request(scene, {.verb = verb, .instance = instance, .numbers = numbers});
}

}  // namespace

fxgate_scene* fxgate_scene_create(const fxgate_scene_options* options, fxgate_error* error) {
  std::unique_ptr<fxgate_scene> scene;
  const fxgate::CallStatus status = guarded([&] {
    scene = std::make_unique<fxgate_scene>();
    return scene->open(*options);
  });
  return deliver(status, error) ? scene.release() : nullptr;
}

void fxgate_scene_release(fxgate_scene* scene) {
  delete scene;
}

fxgate_instance fxgate_scene_spawn(fxgate_scene* scene, const fxgate_spawn_options* options,
                                   fxgate_error* error) {
  fx::scene::Call call{.verb = Verb::Spawn};
  const fxgate::CallStatus status = guarded([&]() -> fxgate::CallStatus {
    const std::optional<fx::scene::EffectIndex> effect = scene->effectAt(options->effect);
    if (!effect) return {FXGATE_BAD_ARGUMENT, fmt::format("the scene has no effects[{}]", options->effect)};
    call.effect = *effect;
    call.numbers = {options->x, options->y, options->scale == 0 ? 1 : options->scale,
                    static_cast<float>(options->priority)};
    return scene->call(call);
  });
  return deliver(status, error) ? call.instance : 0;
}

bool fxgate_scene_move(fxgate_scene* scene, fxgate_instance instance, float x, float y) {
  return requestFor(scene, instance, Verb::Move, {x, y});
}

bool fxgate_scene_aim(fxgate_scene* scene, fxgate_instance instance, float degrees) {
  return requestFor(scene, instance, Verb::Aim, {degrees});
}

bool fxgate_scene_tint(fxgate_scene* scene, fxgate_instance instance, float r, float g, float b,
                       float opacity) {
  return requestFor(scene, instance, Verb::Tint, {r, g, b, opacity});
}

bool fxgate_scene_stop(fxgate_scene* scene, fxgate_instance instance) {
  return requestFor(scene, instance, Verb::Stop);
}

bool fxgate_scene_remove(fxgate_scene* scene, fxgate_instance instance) {
  return requestFor(scene, instance, Verb::Remove);
}

bool fxgate_scene_camera(fxgate_scene* scene, float x, float y, float width, float height,
                         float far_distance) {
  return request(scene, {.verb = Verb::Camera, .numbers = {x, y, width, height, far_distance}});
}

bool fxgate_scene_ignite(fxgate_scene* scene, int32_t column, int32_t row) {
  return request(scene,
                 {.verb = Verb::Ignite, .numbers = {static_cast<float>(column), static_cast<float>(row)}});
}

bool fxgate_scene_alive(const fxgate_scene* scene, fxgate_instance instance) {
  return scene->isAlive(instance);
}

const fxgate_scene_frame* fxgate_scene_update(fxgate_scene* scene, double seconds, float frame_ms,
                                              fxgate_error* error) {
  return deliver(guarded([&] { return scene->update(seconds, frame_ms); }), error) ? &scene->frame()
                                                                                   : nullptr;
}

bool fxgate_scene_cell(const fxgate_scene* scene, int32_t column, int32_t row, fxgate_cell* cell) {
  const fx::StandardFloatMode floatMode;
  const std::optional<fxgate_cell> found = scene->cellAt({column, row});
  if (found) *cell = *found;
  return found.has_value();
}

bool fxgate_scene_draw(fxgate_scene* scene, const fxgate_view* view, fxgate_mesh* mesh, fxgate_error* error) {
  return deliver(guarded([&] { return scene->draw(view != nullptr ? *view : fxgate_view{}, *mesh); }), error);
}

bool fxgate_scene_save(const fxgate_scene* scene, fxgate_write write, void* user, fxgate_error* error) {
  return deliverBytes(guarded([&] {
                        return fxgate::Result<std::string>{{}, scene->savedState()};
                      }),
                      write, user, error);
}

bool fxgate_scene_record(const fxgate_scene* scene, fxgate_write write, void* user, fxgate_error* error) {
  return deliverBytes(guarded([&] { return scene->recording(); }), write, user, error);
}
