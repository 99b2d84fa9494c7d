#include "scene/lighting.h"

#include <algorithm>

#include "scene/geometry.h"

namespace fx::scene {

Lighting::Lighting(const Scene& scene, const LogicState& state, const Viewpoint& view,
                   std::uint32_t mostLights) {
  if (!scene.fire) return;
  const FireGrid& grid = *scene.fire;
  for (const Fire& fire : state.fires) {
    const Point position = centreOf(grid, cellOf(grid, state, fire.id));

    const float distance = distanceBetween(position, view.centre);
    const Light light{.position = position,
                      .brightness = 0.25F + 0.75F * fire.burn,
                      .radius = grid.cellSize * (1.5F + 2.5F * fire.burn),
                      .whiteness = 0.5F * fire.burn * fire.burn};
    if (!view.sees(position, Reach::around(light.radius))) continue;
    const float strength = light.brightness / (1 + distance / view.farDistance);
    candidates_.push_back({light, strength, fire.id, distance > view.farDistance});
  }
  std::vector<Candidate*> ranked;
  ranked.reserve(candidates_.size());
  for (Candidate& candidate : candidates_) ranked.push_back(&candidate);
  const auto end = ranked.begin() + static_cast<std::ptrdiff_t>(std::min(mostLights, asked()));
  std::partial_sort(ranked.begin(), end, ranked.end(), [](const Candidate* a, const Candidate* b) {
    return a->strength != b->strength ? a->strength > b->strength : a->id < b->id;
  });
  std::for_each(ranked.begin(), end, [](Candidate* candidate) { candidate->chosen = true; });
}

std::uint32_t Lighting::grantedAt(Stage stage) const {
  return static_cast<std::uint32_t>(std::count_if(candidates_.begin(), candidates_.end(),
                                                  [&](const Candidate& one) { return one.litAt(stage); }));
}

void Lighting::show(Stage stage, Shown& shown) const {
  for (const Candidate& one : candidates_)
    (one.litAt(stage) ? shown.lights : shown.glows).push_back(one.light);
}

float Lighting::heat() const {
  constexpr float kStrengthForHalf = 12;
  float strength = 0;
  for (const Candidate& one : candidates_) strength += one.strength;
  return strength / (strength + kStrengthForHalf);
}

}  // namespace fx::scene
