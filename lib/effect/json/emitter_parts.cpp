#include "effect/json/emitter_parts.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/limits.h"
#include "base/number.h"
#include "base/rules/json.h"
#include "base/rules/reading.h"
#include "base/text.h"
#include "effect/json/quantity_reader.h"
#include "effect/json/vocabulary.h"

namespace fx::json {

bool withinLimit(const Field& field, double most, std::string_view unit) {
  const double number = field ? parseDouble(trimmed(field->text)).value_or(0) : 0;
  if (number <= most) return true;
  field.fail(rules::kLimitExceeded,
             fmt::format("{} is {}, more than the limit of {} {}", field.name(), number, most, unit));
  return false;
}

void readId(const Field& field, Emitter& emitter) {
  if (field.read(emitter.id) && emitter.id.empty()) {
    field.fail(rules::kOutOfRange, "id is empty, so hot reload cannot find this emitter", "give it a name");
  }
}

void readCapacity(const Field& field, std::uint32_t least, Emitter& emitter) {
  if (!withinLimit(field, limits::kParticles, "particles an effect")) return;
  field.read(emitter.maxParticles, {.min = static_cast<double>(least), .max = limits::kParticles});
}

void readRate(const Field& field, Emitter& emitter) {
  double rate = 0;
  if (withinLimit(field, limits::kBirthsPerSecond, "births a second") && field.read(rate, kNotNegative)) {
    emitter.rate = rate;
  }
}

void checkLife(const Field& life, const Emitter& emitter) {
  // A spread may reach below 0: that is how plists make bursts.
  const float lowest = std::min(emitter.life.first, emitter.life.max());
  if (!emitter.rate && emitter.life.mean() < 0) {
    life.fail(rules::kOutOfRange, "the mean life is below 0, which makes the automatic rate negative");
  } else if (lowest < 0) {
    life.report(rules::kOutOfRange, fmt::format("life has {}, but a time must be at least 0", lowest));
  }
}

void readShape(const Field& shape, const Field& params, std::size_t shapeCount, Emitter& emitter) {
  std::size_t index = 0;
  if (shape && !shape.read(index, std::span(kShapeNames.all).first(shapeCount))) return;
  emitter.shape = static_cast<Shape>(index);
  const ShapeSignature signature = signatureOf(emitter.shape);
  if (params && !params.isArray()) {
    params.failType(signature.form);
    return;
  }
  const std::size_t count = params ? params->children.size() : 0;
  if (count < signature.least || count > signature.most) {
    const Field& place = params ? params : shape;
    place.report(rules::kShapeParams,
                 fmt::format("shapeParams has {}, but a {} takes {}", counted(count, "number"),
                             kShapeNames.of(emitter.shape), signature.form));
    // Numbers to spare leave the shape defined.
    place.reading().failed |= count < signature.least;
  }
  constexpr Bounds kHalfAngle{.min = 0, .max = 180};
  const bool startsWithAngle = emitter.shape == Shape::Cone || emitter.shape == Shape::Sector;
  std::size_t good = 0;
  for (std::size_t i = 0; i < count && i < signature.most; ++i) {
    const Bounds bounds = i == 0 && startsWithAngle ? kHalfAngle : kNotNegative;
    good += params.child(&params->children[i]).read(emitter.shapeParams[i], bounds) ? 1 : 0;
  }
  if (emitter.shape == Shape::Ring && count == 2 && good == 2) {
    checkOrder(params, emitter.shapeParams[0], emitter.shapeParams[1]);
  }
}

void readBlendName(const Field& field, Look& look) {
  std::size_t index = 0;
  if (field.read(index, kBlendNames, rules::kBlendInvalid)) look.blend = kNamedBlends[index];
}

void readAtlasKey(const Field& field, Look& look) {
  if (field.read(look.texture.name) && !look.texture.name.empty())
    look.texture.kind = TextureName::Kind::AtlasKey;
}

void readSubTexture(const Field& field, Look& look) {
  if (field.tuple(4, "[u, v, width, height]").empty() || !field.read(look.subTexture)) return;
  // Editors round each number on its own, so 0.6667 and 0.3334 still end at the edge.
  constexpr float kEdge = 1.001F;
  const auto [u, v, width, height] = look.subTexture;
  if (u < 0 || v < 0 || width > 1 || height > 1 || u + width > kEdge || v + height > kEdge) {
    field.report(rules::kOutOfRange,
                 fmt::format("subTexture covers u {:g} to {:g} and v {:g} to {:g}, which leaves the texture",
                             u, u + width, v, v + height),
                 "write [u, v, width, height] as shares of the texture, from 0 to 1");
  } else if (width <= 0 || height <= 0) {
    field.report(rules::kOutOfRange, "subTexture's width and height must be above 0");
  }
}

}  // namespace fx::json
