#include "effect/json/effect_reader.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/limits.h"
#include "base/number.h"
#include "base/rules/json.h"
#include "base/rules/reading.h"
#include "base/text.h"
#include "base/utf8.h"
#include "effect/json/emitter_reader.h"
#include "effect/json/extras.h"
#include "effect/json/printer.h"
#include "effect/parameters.h"

namespace fx::json {
namespace {

/// From 1 on, or 0 after an error.
int readVersion(const Field& field) {
  if (!field) return 0;
  const double number = parseDouble(trimmed(field->text)).value_or(0);
  std::int32_t version = 0;
  if (number == 1 || number == 2 || number == kLatestEffectVersion) {
    field.read(version);
  } else {
    const std::string text = field->isString() ? field->text : printCompact(*field);
    field.fail(
        rules::kVersionUnsupported,
        fmt::format("the version is {}, but this fxgate reads versions 1 to 3",
                    number == 0 ? inQuotes(text) : formatNumber(number)),
        number > kLatestEffectVersion ? "a newer tool wrote this file: upgrade fxgate" : "write 1, 2 or 3");
  }
  return version;
}

void checkIdsDiffer(const std::vector<Field>& fields, const std::vector<Emitter>& emitters) {
  for (std::size_t i = 0; i < emitters.size(); ++i) {
    const std::string& id = emitters[i].id;
    const auto first =
        std::find_if(emitters.begin(), emitters.end(), [&](const Emitter& e) { return e.id == id; });
    if (id.empty() || &*first == &emitters[i]) continue;
    fields[i]
        .child(fields[i]->find("id"))
        .fail(rules::kIdDuplicate,
              fmt::format("emitters[{}] has the id {} too, so the game cannot tell the two apart",
                          first - emitters.begin(), inQuotes(id)),
              "rename one of them");
  }
}

Field parentField(const Field& emitter) {
  return emitter.child(emitter->find(keyOf(ParameterId::Parent)));
}

/// A cycle is reported at its first emitter. Those that only descend from it are not at fault.
void checkParents(const std::vector<Field>& fields, const Effect& effect) {
  for (std::size_t i = 0; i < fields.size(); ++i) {
    const Emitter& emitter = effect.emitters[i];
    if (!emitter.hasParent()) continue;
    const Field field = parentField(fields[i]);
    const Emitter* ancestor = parentOf(effect, emitter);
    if (ancestor == nullptr) {
      std::vector<std::string_view> ids;
      for (const Emitter& other : effect.emitters) {
        if (&other != &emitter) ids.push_back(other.id);
      }
      const std::optional<std::string_view> meant = suggestSpelling(emitter.descent.parent, ids);
      field.fail(
          rules::kParentInvalid, fmt::format("no emitter has the id {}", inQuotes(emitter.descent.parent)),
          meant ? fmt::format("did you mean {}?", inQuotes(*meant)) : "name another emitter of this effect");
      continue;
    }
    std::string chain = inQuotes(emitter.id);
    for (std::size_t left = fields.size(); left > 0 && ancestor != nullptr && ancestor > &emitter; --left) {
      chain += " from " + inQuotes(ancestor->id);
      ancestor = parentOf(effect, *ancestor);
    }
    if (ancestor != &emitter) continue;
    field.fail(rules::kParentInvalid,
               fmt::format("the emitter descends from itself, so its births would never end: {} from {}",
                           chain, inQuotes(emitter.id)),
               "for several generations, give each an emitter of its own");
  }
}

/// For emitters whose parents are sound.
void checkGenerations(const std::vector<Field>& fields, const Effect& effect) {
  constexpr int kMostAncestors = 8;
  for (std::size_t i = 0; i < fields.size(); ++i) {
    const Emitter* ancestor = &effect.emitters[i];
    for (int count = 0; count < kMostAncestors && ancestor != nullptr; ++count)
      ancestor = parentOf(effect, *ancestor);
    if (ancestor == nullptr || !ancestor->hasParent()) continue;
    parentField(fields[i]).fail(
        rules::kLimitExceeded,
        fmt::format("the emitter descends from more than the limit of {} others", kMostAncestors));
    return;
  }
}

void readEmitters(const Field& list, int version, Effect& effect) {
  const std::vector<Field> fields = list.elements(limits::kEmitters);
  for (const Field& field : fields) {
    effect.emitters.push_back(version == 1 ? readVersion1Emitter(field) : readEmitter(field, effect.timing));
  }
  checkIdsDiffer(fields, effect.emitters);
  checkParents(fields, effect);
  if (list && !list.reading().failed) checkGenerations(fields, effect);
  if (capacityOf(effect) > limits::kParticles) {
    list.fail(rules::kLimitExceeded,
              fmt::format("maxParticles adds up to {} over all emitters, more than the limit of {}",
                          capacityOf(effect), limits::kParticles));
  }
}

}  // namespace

bool isEffect(const Document& document) {
  // A file that was cut short may have lost its version.
  return document.root.find("emitters") != nullptr &&
         (!document.complete || document.root.find("version") != nullptr);
}

void readEffect(EffectFile& file) {
  Reporter reporter(file.source(), file.findings);
  ReadState reading{reporter};
  const Field root(reading, file.root());
  ObjectReader top(root);
  const int version = readVersion(top.required("version"));
  file.format = version == 1 ? Format::Json1 : Format::Json;
  file.effect.reset();
  if (version == 0) return;

  // Version 1's optional keys hold no single numbers, and some serialisers write them as null.
  reading.allowsNull = version == 1;
  reading.version = version;
  Effect effect;
  // Asked for only so that it is no unknown key.
  std::string schema;
  top.optional("$schema").read(schema);
  Extras extras(root, version == 1 ? root.child(nullptr) : top.optional("extras"));
  if (version == 1) {
    top.expected("seed").read(effect.seed);
    effect.generator = Generator::Xorshift32;
  } else {
    readEffectParameters(top, effect, extras);
  }
  readEmitters(top.required("emitters"), version, effect);
  extras.keepUnknown(top);
  effect.extras = extras.take();
  if (!reading.failed) file.effect = std::move(effect);
}

}  // namespace fx::json
