#include "scene/fingerprint.h"

#include "scene/hash_key.h"

namespace fx::scene {
namespace {

HashKey keyOf(const Fuel& fuel) {
  return HashKey().with(fuel.flammability, fuel.burnRate, fuel.burnTicks, fuel.spreadRadius, fuel.damage,
                        fuel.health);
}

// What version 2 brought enters a key only where it is used, so that stored fingerprints still hold.
HashKey keyOf(const ActorKind& kind) {
  HashKey key = keyOf(kind.fuel).with(kind.name, kind.fear, kind.stepTicks);
  if (kind.healing > 0) key.add("healing", kind.healing, kind.maxHealth);
  return key;
}

HashKey keyOf(const GridMaterial& material, const Scene& scene, const FireGrid& grid) {
  HashKey key = keyOf(material.fuel)
                    .with(material.name, material.solid, material.behavior, material.threshold,
                          material.blastRadius, material.blastDamage, material.spreadSpeed);
  if (material.behavior == BurnBehavior::Special) key.add(scene.signals[material.signal]);
  if (const auto& jet = material.jet) key.add(jet->direction, jet->length, jet->damage);
  if (material.releases) key.add(keyOf(grid.actorKinds[*material.releases]).value());
  if (material.stopsFire) key.add("stopsFire");
  return key;
}

HashKey keyOf(const FireRules& rules) {
  HashKey key = HashKey().with(rules.spreadTicks, rules.spreadChance, rules.burningTicks, rules.fearTicks,
                               rules.fearThreshold, rules.fearRadius);
  for (const float factor : rules.distanceFactors) key.add(factor);
  if (rules.rain > 0) key.add("rain", rules.rain);
  if (rules.wind != WorldPoint{}) key.add("wind", rules.wind.x, rules.wind.y);
  if (const auto& scorch = rules.scorch) key.add("scorch", scorch->radius, scorch->spreadFactor);
  return key;
}

HashKey keyOf(const FireGrid& grid, const Scene& scene) {
  HashKey key = keyOf(grid.rules).with(grid.size.x, grid.size.y);
  // A sum, because the order of the table's keys does not count.
  std::uint64_t materials = 0;
  for (const GridMaterial& material : grid.materials) materials += keyOf(material, scene, grid).value();
  key.add(materials);
  if (const auto& generation = grid.generation) {
    key.add(generation->density, grid.materials[generation->wall].name);
    for (const MaterialShare& share : generation->mix)
      key.add(grid.materials[share.material].name, share.weight);
    if (const auto& path = generation->mainPath) {
      key.add("mainPath", path->from.x, path->from.y, path->to.x, path->to.y,
              grid.materials[path->material].name, grid.materials[path->trap].name, path->traps);
    }
  }
  for (const MaterialRect& put : grid.placements) {
    key.add(grid.materials[put.material].name, put.cell.x, put.cell.y, put.size.x, put.size.y);
  }
  for (const ActorStart& actor : grid.actors) {
    key.add(keyOf(grid.actorKinds[actor.kind]).value(), actor.cell.x, actor.cell.y);
  }
  for (const Ignition& ignition : grid.ignitions) key.add(ignition.tick, ignition.cell.x, ignition.cell.y);
  return key;
}

HashKey keyOf(const Path& path) {
  HashKey key;
  for (const Waypoint& point : path) key.add(point.tick, point.position.x, point.position.y);
  return key;
}

HashKey keyOf(const FireLook& look, const Scene& scene) {
  HashKey key = HashKey().with(look.priority);
  for (const auto& effect : {look.burning, look.exploded, look.special, look.burntOut}) {
    key.add(effect ? std::string_view(scene.effects[*effect].path) : std::string_view());
  }
  return key;
}

/// Leaves the key of a scene that no game has played as it is.
template <typename NameOf>
void addCalls(HashKey& key, const Scene& scene, const NameOf& nameOfEffect) {
  if (!scene.played) return;
  for (const Call& call : scene.played->calls) {
    key.add(call.tick, call.verb, call.instance);
    if (call.verb == Verb::Spawn) key.add(nameOfEffect(call.effect));
    for (const float number : call.numbers) key.add(number);
  }
}

}  // namespace

std::uint64_t logicFingerprint(const Scene& scene) {
  HashKey key = scene.fire ? keyOf(*scene.fire, scene) : HashKey();
  for (const TimelineEntry& entry : scene.timeline) {
    key.add(entry.id, entry.start, entry.stop, entry.triggers.size());
    if (entry.on) key.add(scene.signals[*entry.on]);
    for (const Tick trigger : entry.triggers) key.add(trigger);
  }
  return key.value();
}

std::uint64_t stagingFingerprint(const Scene& scene) {
  const SceneCamera& camera = scene.camera;
  HashKey key = keyOf(camera.path).with(camera.size.x, camera.size.y, camera.farDistance);
  for (const TimelineEntry& entry : scene.timeline) {
    key.add(scene.effects[entry.effect].path, keyOf(entry.path).value(), entry.priority);
  }
  addCalls(key, scene, [&](EffectIndex effect) { return std::string_view(scene.effects[effect].path); });
  if (!scene.fire) return key.value();
  std::uint64_t looks = 0;
  for (const GridMaterial& material : scene.fire->materials)
    looks += keyOf(material.look, scene).with(material.name).value();
  for (const ActorKind& kind : scene.fire->actorKinds)
    looks += keyOf(kind.look, scene).with(kind.name).value();
  return key.with(scene.fire->cellSize, looks).value();
}

std::uint64_t presentationFingerprint(const Scene& scene, std::span<const std::uint64_t> effects) {
  const auto ofLook = [&](const FireLook& look) {
    HashKey key = HashKey().with(look.priority);
    for (const auto& effect : {look.burning, look.exploded, look.special, look.burntOut})
      key.add(effect ? effects[*effect] : std::uint64_t{0});
    return key.value();
  };
  const SceneCamera& camera = scene.camera;
  HashKey key = keyOf(camera.path).with(camera.size.x, camera.size.y, camera.farDistance);
  for (const TimelineEntry& entry : scene.timeline)
    key.add(effects[entry.effect], keyOf(entry.path).value(), entry.priority);
  addCalls(key, scene, [&](EffectIndex effect) { return effects[effect]; });
  if (!scene.fire) return key.value();
  const FireGrid& grid = *scene.fire;
  std::uint64_t materials = 0;
  for (const GridMaterial& material : grid.materials) {
    const std::uint64_t released = material.releases ? ofLook(grid.actorKinds[*material.releases].look) : 0;
    materials += HashKey().with(material.name, material.color, ofLook(material.look), released).value();
  }
  for (const ActorStart& actor : grid.actors) key.add(ofLook(grid.actorKinds[actor.kind].look));
  return key.with(grid.cellSize, materials).value();
}

}  // namespace fx::scene
