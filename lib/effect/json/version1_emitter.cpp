#include "effect/json/emitter_parts.h"
#include "effect/json/emitter_reader.h"
#include "effect/json/quantity_reader.h"

namespace fx::json {

Emitter readVersion1Emitter(const Field& field) {
  constexpr std::size_t kShapeCount = static_cast<std::size_t>(Shape::Cone) + 1;
  Emitter emitter;
  ObjectReader object(field);
  Extras extras(field, field.child(nullptr));
  readId(object.required("id"), emitter);
  readCapacity(object.required("maxParticles"), 1, emitter);
  readRate(object.required("rate"), emitter);
  object.expected("burst").read(emitter.burst);
  object.required("duration").read(emitter.duration);
  const Field life = object.required("life");
  readRange(life, emitter.life);
  checkLife(life, emitter);

  const Field shape = object.required("shape");
  const Field shapeParams = object.optional("shapeParams");
  if (shape) readShape(shape, shapeParams, kShapeCount, emitter);
  readRange(object.required("speed"), emitter.speed);
  object.expected("gravity").read(emitter.forces.gravity);
  emitter.size.curve = readCurve(object.required("size"), 1, 1, extras);
  emitter.color.curve = readCurve(object.required("color"), 4, 1, extras);

  Look& look = emitter.look;
  readBlendName(object.expected("blend"), look);
  look.premultiplyTexture = look.blend == kPremultipliedBlend;
  readAtlasKey(object.expected("texture"), look);
  readSubTexture(object.optional("subTexture"), look);
  object.optional("softParticle").read(look.softParticle);

  extras.keepUnknown(object);
  emitter.extras = extras.take();
  return emitter;
}

}  // namespace fx::json
