#include <set>

#include "formats/any_format.h"
#include "formats/creator/fields_3d.h"
#include "formats/creator/particles_2d.h"
#include "formats/creator/particles_3d.h"
#include "formats/creator/placement.h"
#include "fuzz/effects.h"
#include "fuzz/targets.h"

namespace fx::fuzz {
namespace {

bool isSpatialComponent(const Value& fields) {
  return creator::particleClassOf(fields, false) == creator::ParticleClass::Spatial;
}

std::shared_ptr<const creator::ParticleComponent> ofItsClass(creator::Component component) {
  if (isSpatialComponent(component.fields))
    return std::make_shared<creator::Particles3d>(std::move(component));
  return std::make_shared<creator::Particles2d>(std::move(component));
}

/// Every instance in the file is one of the file itself, so that one input nests prefabs too.
bool runPrefab(std::string_view bytes) {
  auto source = std::make_shared<const SourceText>(decodeSource("a.prefab", std::string(bytes)));
  creator::Graph graph(source);
  std::vector<creator::Component> components = creator::componentsOf(
      graph, {.takes =
                  [](creator::Graph& each, std::size_t index) {
                    return each.typeOf(index).starts_with(creator::kParticleClass) &&
                           creator::particleClassOf(each.object(index), false) !=
                               creator::ParticleClass::None;
                  },
              .reads =
                  [](const Value*, std::string_view bare) {
                    return creator::isParticleField(bare) || creator::isSpatialField(bare);
                  },
              .holdsObjects = isSpatialComponent,
              .mayHold = [](std::string_view) { return true; },
              .prefab = [&](std::string_view) { return source; },
              .takesInherited = bytes.size() % 2 == 0});
  requireSound(graph.faults(), *source);
  creator::textsAfter(source->text, "\"asset\"", 1);
  std::set<std::string> addresses;
  for (creator::Component& component : components) {
    const std::string path = '/' + component.address + '/';
    require(addresses.insert(component.address).second, "an address is a component's own", path);
    require(path.find("/.") == std::string::npos && path.find("//") == std::string::npos &&
                path.find_first_of("\\:#") == std::string::npos,
            "an address is a safe path", path);
    const auto parsed =
        std::make_shared<ParsedFile>(ParsedFile{.syntax = Syntax::Component,
                                                .document = {Value::object(), true},
                                                .whole = source,
                                                .component = ofItsClass(std::move(component))});
    EffectFile file = formats::readEffect(parsed, {.target = targetFor(bytes)});
    for (Finding& finding : file.findings) creator::inOwnWords(*parsed, finding);
    requireSound(file.findings, *source);
    require(file.effect || hasErrors(file.findings), "a refusal has a reason");
    creator::placementOf(file);
    if (file.effect) briefHash(*file.effect);
  }
  return graph.faults().empty();
}

}  // namespace

Fuzzer prefabFuzzer() {
  return {"prefab", [] { return filesIn({"tests/fixtures/creator"}, {".prefab"}); }, runPrefab};
}

}  // namespace fx::fuzz
