#include "effect/parameters.h"

#include <algorithm>

#include "base/limits.h"

namespace fx {
namespace {

using Id = ParameterId;
using In = ParameterGroup;
using Unit = ParameterUnit;
using json::kNotNegative;
using json::kZeroToOne;

// Keys are written in the order of their rows, and baselines list them so. A new row may go anywhere, but no
// row may move or change its key.
// clang-format off
constexpr Parameter<Effect> kEffectRows[] = {
    {.key = "seed", .member = [](auto& e) { return &e.seed; },
     .inPlist = InPlist::Fitted,
     .help = "Chooses the random draws: another seed gives another take of the same effect."},
    {.key = "rng", .member = [](auto& e) { return &e.generator; },
     .inPlist = InPlist::Fitted,
     .help = "The random generator. `xorshift32` is version 1's, whose particles vary less than they "
             "should."},
    {.key = "timing", .member = [](auto& e) { return &e.timing; },
     .restartsPool = true, .inPlist = InPlist::Fitted,
     .help = "`fixed` steps at 1/60 s whatever the frame rate. The others take one step a frame "
             "with an engine's rules, defects included; `cocos2d-x` is also Axmol's."},
    {.key = "colorSpace", .member = [](auto& e) { return &e.colorSpace; },
     .loss = "engines fade and blend in sRGB",
     .help = "The space that colours are written and blended in."},
    {.key = "timeScale", .member = [](auto& e) { return &e.timeScale; },
     .since = 3, .range = kNotNegative, .limit = limits::kTimeScale, .slider = {0, 4},
     .loss = "a plist plays at the game's own pace",
     .help = "Plays the whole effect faster or slower. Under `fixed` timing a step stays 1/60 s of the "
             "effect's own time."},
};

constexpr Parameter<Emitter> kEmitterRows[] = {
    {.id = Id::Id, .key = "id", .member = [](auto& e) { return &e.id; },
     .group = In::Emission, .required = true, .inPlist = InPlist::Fitted,
     .help = "A name that is not empty, and unique in the effect. Hot reload finds the emitter by it. "
             "Under the `counter` generator another name gives other random draws."},
    {.id = Id::MaxParticles, .key = "maxParticles", .member = [](auto& e) { return &e.maxParticles; },
     .group = In::Emission, .required = true, .limit = limits::kParticles, .slider = {1, 2000},
     .restartsPool = true, .inPlist = InPlist::Fitted,
     .help = "The most particles that can live at once: the size of the pool. While it is full, births are "
             "dropped; under an engine's timing those of `rate` wait. Only an engine's timing allows 0."},
    {.id = Id::Rate, .key = "rate", .member = [](auto& e) { return &e.rate; },
     .group = In::Emission, .unit = Unit::PerSecond, .range = kNotNegative,
     .limit = limits::kBirthsPerSecond, .slider = {0, 500}, .inPlist = InPlist::Fitted,
     .help = "How many particles are born in a steady stream. `\"auto\"` is the engines' rule: "
             "`maxParticles` divided by the mean `life`."},
    {.id = Id::Burst, .key = "burst", .member = [](auto& e) { return &e.burst; },
     .group = In::Emission, .slider = {0, 500}, .inPlist = InPlist::Fitted,
     .help = "How many particles are born at once when the emitter starts, and each time the game triggers "
             "it."},
    {.id = Id::Bursts, .key = "bursts", .member = [](auto& e) { return &e.bursts; },
     .group = In::Emission, .limit = limits::kBursts, .inPlist = InPlist::Fitted,
     .help = "Further bursts, each at its own time. They go on after `duration` has ended."},
    {.id = Id::Duration, .key = "duration", .member = [](auto& e) { return &e.duration; },
     .group = In::Emission, .unit = Unit::Seconds, .slider = {0, 10}, .inPlist = InPlist::Fitted,
     .help = "How long the stream of `rate` lasts, counted from the end of `delay`. Exactly -1 means for "
             "ever; no other negative number does."},
    {.id = Id::Delay, .key = "delay", .member = [](auto& e) { return &e.delay; },
     .group = In::Emission, .unit = Unit::Seconds, .range = kNotNegative, .slider = {0, 5},
     .loss = "a plist starts at once",
     .help = "How long the emitter waits before it starts."},
    {.id = Id::Prewarm, .key = "prewarm", .member = [](auto& e) { return &e.prewarm; },
     .group = In::Emission, .unit = Unit::Seconds, .range = kNotNegative, .limit = limits::kPrewarmSeconds,
     .slider = {0, 10}, .loss = "a plist starts empty",
     .help = "How long the emitter has already run on its first frame, so that a fire is burning when it "
             "appears. `delay` is part of this time."},
    {.id = Id::Life, .key = "life", .member = [](auto& e) { return &e.life; },
     .group = In::Emission, .unit = Unit::Seconds, .slider = {0, 10}, .inPlist = InPlist::Fitted,
     .help = "How long a particle lives. A spread may reach below 0, and such a draw counts as 0."},
    {.id = Id::Position, .key = "position", .member = [](auto& e) { return &e.position; },
     .group = In::Motion, .unit = Unit::Distance, .slider = {-500, 500}, .inPlist = InPlist::Fitted,
     .help = "Where the emitter stands, measured from the effect's origin."},
    {.id = Id::Motion, .key = "motion", .member = [](auto& e) { return &e.motion; },
     .group = In::Motion, .restartsPool = true, .inPlist = InPlist::Fitted,
     .help = "With `cartesian`, particles are launched from a shape and pushed by forces. With `polar`, "
             "they circle the emitter."},
    {.id = Id::Shape, .key = "shape", .member = [](auto& e) { return &e.shape; },
     .group = In::Launch, .inPlist = InPlist::Fitted,
     .help = "Where particles are born, and which way they leave unless there is an `angle`."},
    {.id = Id::ShapeParams, .key = "shapeParams", .member = [](auto& e) { return &e.shapeParams; },
     .group = In::Launch, .inPlist = InPlist::Fitted,
     .help = "The shape's measures. Every shape but `point` needs them."},
    {.id = Id::Angle, .key = "angle", .member = [](auto& e) { return &e.angle; },
     .group = In::Motion, .unit = Unit::Degrees, .slider = {0, 360}, .inPlist = InPlist::Fitted,
     .help = "Cartesian: the direction of launch, where 0 is right and 90 is up; without it the shape "
             "decides. Polar: where on its circle a particle starts, where 0 is left of the emitter and 90 "
             "is below it; without it, anywhere."},
    {.id = Id::Speed, .key = "speed", .member = [](auto& e) { return &e.speed; },
     .group = In::Launch, .unit = Unit::Speed, .slider = {0, 1000}, .inPlist = InPlist::Fitted,
     .help = "How fast a particle leaves."},
    {.id = Id::SpeedCurve, .key = "speedCurve", .member = [](auto& e) { return &e.speedCurve; },
     .group = In::Launch, .slider = {0, 2}, .inPlist = InPlist::Fitted,
     .help = "Slows down or speeds up a particle over its life: at 0 it stands still, and at 2 it moves "
             "twice as fast. Forces go on building up its speed meanwhile, and `wind` is not affected."},
    {.id = Id::Radius, .key = "radius", .member = [](auto& e) { return &e.radius; },
     .group = In::Orbit, .unit = Unit::Distance, .slider = {0, 500}, .inPlist = InPlist::Fitted,
     .help = "How far a particle is from the emitter."},
    {.id = Id::AngularSpeed, .key = "angularSpeed", .member = [](auto& e) { return &e.angularSpeed; },
     .group = In::Orbit, .unit = Unit::AngularSpeed, .slider = {-720, 720}, .inPlist = InPlist::Fitted,
     .help = "How fast a particle circles the emitter, counter-clockwise."},
    {.id = Id::Flip, .key = "flip", .member = [](auto& e) { return &e.flip; },
     .group = In::Motion, .inPlist = InPlist::Fitted,
     .help = "Cocos2d-x's `yCoordFlipped`, normally 1 or -1. Cartesian: it multiplies all movement but "
             "that of `wind`, so -1 sends particles the opposite way on every axis. Polar: it multiplies "
             "y, so -1 turns the effect upside down."},
    {.id = Id::Gravity, .key = "gravity", .member = [](auto& e) { return &e.forces.gravity; },
     .group = In::Forces, .unit = Unit::Acceleration, .slider = {-1000, 1000}, .inPlist = InPlist::Fitted,
     .help = "Pulls every particle the same way, ever faster. A negative y pulls down."},
    {.id = Id::RadialAcceleration, .key = "radialAcceleration",
     .member = [](auto& e) { return &e.forces.radial; },
     .group = In::Forces, .unit = Unit::Acceleration, .slider = {-1000, 1000}, .inPlist = InPlist::Fitted,
     .help = "Pushes a particle away from the emitter. A negative value pulls it back."},
    {.id = Id::TangentialAcceleration, .key = "tangentialAcceleration",
     .member = [](auto& e) { return &e.forces.tangential; },
     .group = In::Forces, .unit = Unit::Acceleration, .slider = {-1000, 1000}, .inPlist = InPlist::Fitted,
     .help = "Pushes a particle sideways, counter-clockwise around the emitter in x and y, which makes a "
             "swirl."},
    {.id = Id::Wind, .key = "wind", .member = [](auto& e) { return &e.forces.wind; },
     .group = In::Forces, .unit = Unit::Speed, .slider = {-500, 500},
     .help = "Carries every particle along at this steady speed from birth, on top of its own movement. "
             "`drag` does not change it."},
    {.id = Id::Drag, .key = "drag", .member = [](auto& e) { return &e.forces.drag; },
     .group = In::Forces, .unit = Unit::PerSecond, .range = kNotNegative, .slider = {0, 10},
     .help = "Slows particles down, as a rate of decay: at 1 a particle loses about 64% of its speed in a "
             "second, and at 2 about 87%."},
    {.id = Id::Attractors, .key = "attractors", .member = [](auto& e) { return &e.forces.attractors; },
     .group = In::Forces, .limit = limits::kAttractors,
     .help = "Points that pull particles in or push them away."},
    {.id = Id::Planes, .key = "planes", .member = [](auto& e) { return &e.forces.planes; },
     .group = In::Forces, .limit = limits::kPlanes, .loss = "a plist has no planes to bounce on",
     .help = "Endless floors and walls that particles bounce off."},
    {.id = Id::Size, .key = "size", .member = [](auto& e) { return &e.size; },
     .group = In::Appearance, .unit = Unit::Distance, .slider = {0, 256}, .inPlist = InPlist::Fitted,
     .help = "How wide and high a particle is drawn. It never falls below 0."},
    {.id = Id::Rotation, .key = "rotation", .member = [](auto& e) { return &e.rotation; },
     .group = In::Appearance, .unit = Unit::Degrees, .slider = {-360, 360}, .inPlist = InPlist::Fitted,
     .help = "How far a particle is turned, clockwise."},
    {.id = Id::AlignToLaunch, .key = "alignToLaunch", .member = [](auto& e) { return &e.alignToLaunch; },
     .group = In::Launch, .inPlist = InPlist::Fitted,
     .help = "Turns a particle at birth so that its texture's right side leads. This replaces the start of "
             "`rotation`, whose change over the life still applies; a curve is added to it."},
    {.id = Id::Color, .key = "color", .member = [](auto& e) { return &e.color; },
     .group = In::Appearance, .slider = {0, 1}, .inPlist = InPlist::Fitted,
     .help = "Tints the texture: red, green, blue and alpha from 0 to 1, not premultiplied. A curve's "
             "values may go past that range; other colours are clamped to it."},
    {.id = Id::Blend, .key = "blend", .member = [](auto& e) { return &e.look.blend; },
     .group = In::Blending, .inPlist = InPlist::Fitted,
     .help = "How a particle mixes with what lies behind it: `alpha` covers it, `additive` adds light, and "
             "`premultiplied` covers it with a texture whose colour is multiplied by its alpha. `[source, "
             "destination]` gives any two blend factors."},
    {.id = Id::Texture, .key = "texture", .member = [](auto& e) { return &e.look.texture; },
     .group = In::Drawing, .inPlist = InPlist::Fitted,
     .help = "The picture on each particle: a key in an atlas, or `{\"file\": \"dot.png\"}` relative to "
             "the effect's folder. An empty key means no texture."},
    {.id = Id::PremultiplyTexture, .key = "premultiplyTexture",
     .member = [](auto& e) { return &e.look.premultiplyTexture; },
     .group = In::Blending, .inPlist = InPlist::Fitted,
     .help = "Multiplies the texture's colour by its alpha on loading, as Cocos2d-x does with every "
             "texture. Under the `premultiplied` blend it is on by default, and then does the same to "
             "`color`."},
    {.id = Id::SubTexture, .key = "subTexture", .member = [](auto& e) { return &e.look.subTexture; },
     .group = In::Drawing, .slider = {0, 1}, .inPlist = InPlist::Fitted,
     .help = "The part of the texture to show: left, top, width and height as shares of the whole, from "
             "its top left corner."},
    {.id = Id::KeepAspect, .key = "keepAspect", .member = [](auto& e) { return &e.look.keepAspect; },
     .group = In::Drawing, .inPlist = InPlist::Fitted,
     .help = "Draws a particle in its texture's proportions, with `size` as the longer side. Otherwise it "
             "is square."},
    {.id = Id::SoftParticle, .key = "softParticle", .member = [](auto& e) { return &e.look.softParticle; },
     .group = In::Drawing, .loss = "a plist has no soft particles",
     .help = "Asks the game's renderer for soft particles. Pictures fade them toward the ground."},
    {.id = Id::DrawOrder, .key = "drawOrder", .member = [](auto& e) { return &e.look.drawOrder; },
     .group = In::Drawing, .inPlist = InPlist::Fitted,
     .help = "`pool` is the cheapest, but particles can swap places in depth when one dies. `birth` always "
             "draws the newest on top."},

    {.id = Id::Loop, .key = "loop", .member = [](auto& e) { return &e.loop; },
     .group = In::Emission, .since = 3, .loss = "a plist does not start again",
     .help = "Starts again each time `duration` has passed, with `burst`, `bursts` and the curves over "
             "the loop. A burst that falls past the duration does not fire."},
    {.id = Id::RateCurve, .key = "rateCurve", .member = [](auto& e) { return &e.rateCurve; },
     .group = In::Emission, .since = 3, .slider = {0, 2}, .loss = "a plist emits at one rate",
     .help = "A factor on `rate` over `duration`."},
    {.id = Id::RateOverDistance, .key = "rateOverDistance",
     .member = [](auto& e) { return &e.rateOverDistance; },
     .group = In::Emission, .since = 3, .unit = Unit::PerDistance, .range = kNotNegative,
     .limit = limits::kBirthsPerSecond, .slider = {0, 2}, .loss = "a plist emits by time alone",
     .help = "How many particles are born for each unit that the game moves the emitter, or that a "
             "particle of its parent travels. They lie evenly along the way."},
    {.id = Id::SmoothBirths, .key = "smoothBirths", .member = [](auto& e) { return &e.smoothBirths; },
     .group = In::Emission, .since = 3, .loss = "a plist bears a frame's particles at once",
     .help = "Bears each particle of `rate` at its own moment within a step, and where the emitter then "
             "was. A fast stream then shows no clumps."},
    {.id = Id::Parent, .key = "parent", .member = [](auto& e) { return &e.descent.parent; },
     .group = In::Parent, .since = 3, .loss = "a plist has no sub-emitters",
     .help = "The id of the emitter at whose particles this one's are born. That makes it a sub-emitter, "
             "which has no timeline of its own."},
    {.id = Id::BornOn, .key = "bornOn", .member = [](auto& e) { return &e.descent.bornOn; },
     .group = In::Parent, .since = 3, .loss = "a plist has no sub-emitters",
     .help = "On a parent's `death`, `birth` or `collision` with a plane, `burst` particles are born. "
             "Along its `path`, `rate` and `rateOverDistance` hold for each parent."},
    {.id = Id::InheritSize, .key = "inheritSize", .member = [](auto& e) { return &e.descent.inheritSize; },
     .group = In::Parent, .since = 3, .loss = "a plist has no sub-emitters",
     .help = "Multiplies `size` and `height` by the parent's size at the birth."},
    {.id = Id::InheritColor, .key = "inheritColor", .member = [](auto& e) { return &e.descent.inheritColor; },
     .group = In::Parent, .since = 3, .loss = "a plist has no sub-emitters",
     .help = "Multiplies `color` by the parent's colour at the birth."},
    {.id = Id::EndsWithParent, .key = "endsWithParent",
     .member = [](auto& e) { return &e.descent.endsWithParent; },
     .group = In::Parent, .since = 3, .loss = "a plist has no sub-emitters",
     .help = "Removes a particle when its parent dies."},
    {.id = Id::Space, .key = "space", .member = [](auto& e) { return &e.space; },
     .group = In::Motion, .since = 3, .loss = "a plist leaves the space to the game's node",
     .help = "When the game moves the emitter, `local` particles move with it, and `world` particles stay "
             "behind. `host` leaves the choice to the game, and a sub-emitter's to its parent."},
    {.id = Id::InheritVelocity, .key = "inheritVelocity",
     .member = [](auto& e) { return &e.inheritVelocity; },
     .group = In::Launch, .since = 3, .slider = {-1, 1}, .loss = "a plist inherits no velocity",
     .help = "The share of the parent's velocity that a particle takes along, or in world space that of "
             "the emitter."},
    {.id = Id::EmitFrom, .key = "emitFrom", .member = [](auto& e) { return &e.shapeDetail.emitFrom; },
     .group = In::Shape, .since = 3, .loss = "a plist emits from a point or a plain rectangle",
     .help = "`shell` bears particles on the shape's surface, or on the outline of a flat one. `edge` "
             "does the same, but keeps to the edges of a box."},
    {.id = Id::Thickness, .key = "thickness", .member = [](auto& e) { return &e.shapeDetail.thickness; },
     .group = In::Shape, .since = 3, .range = kZeroToOne, .slider = {0, 1},
     .loss = "a plist emits from a point or a plain rectangle",
     .help = "How far a round shape's shell reaches inward, as a share of its radius."},
    {.id = Id::BoxThickness, .key = "boxThickness",
     .member = [](auto& e) { return &e.shapeDetail.boxThickness; },
     .group = In::Shape, .since = 3, .range = kNotNegative, .slider = {0, 1},
     .loss = "a plist emits from a point or a plain rectangle",
     .help = "Blurs the shell or the edges of a box along each axis, by this share of its size. No birth "
             "leaves the box."},
    {.id = Id::Arc, .key = "arc", .member = [](auto& e) { return &e.shapeDetail.arc; },
     .group = In::Shape, .since = 3, .unit = Unit::Degrees, .range = kNotNegative, .slider = {0, 360},
     .loss = "a plist emits from a point or a plain rectangle",
     .help = "How much of a round shape's turn is used, from +x on."},
    {.id = Id::ArcMode, .key = "arcMode", .member = [](auto& e) { return &e.shapeDetail.arcMode; },
     .group = In::Shape, .since = 3, .loss = "a plist emits from a point or a plain rectangle",
     .help = "Where on the arc a particle is born: at `random`, at a place that runs round (`loop`) or to "
             "and fro (`ping-pong`), or at `even` distances from the others of its burst."},
    {.id = Id::ArcSpeed, .key = "arcSpeed", .member = [](auto& e) { return &e.shapeDetail.arcSpeed; },
     .group = In::Shape, .since = 3, .unit = Unit::AngularSpeed, .slider = {-1440, 1440},
     .loss = "a plist emits from a point or a plain rectangle",
     .help = "How fast that place runs."},
    {.id = Id::ArcSpeedCurve, .key = "arcSpeedCurve",
     .member = [](auto& e) { return &e.shapeDetail.arcSpeedCurve; },
     .group = In::Shape, .since = 3, .slider = {0, 2},
     .loss = "a plist emits from a point or a plain rectangle",
     .help = "A factor on `arcSpeed` over `duration`."},
    {.id = Id::ArcStep, .key = "arcStep", .member = [](auto& e) { return &e.shapeDetail.arcStep; },
     .group = In::Shape, .since = 3, .unit = Unit::Degrees, .range = kNotNegative, .slider = {0, 90},
     .loss = "a plist emits from a point or a plain rectangle",
     .help = "Makes that place jump in steps of this angle. With 0 it glides."},
    {.id = Id::Jitter, .key = "jitter", .member = [](auto& e) { return &e.shapeDetail.jitter; },
     .group = In::Shape, .since = 3, .unit = Unit::Distance, .range = kNotNegative, .slider = {0, 100},
     .loss = "a plist emits from a point or a plain rectangle",
     .help = "Moves each birth at random, by up to this much either way."},
    {.id = Id::ShapeScale, .key = "shapeScale", .member = [](auto& e) { return &e.shapeDetail.scale; },
     .group = In::Shape, .since = 3, .slider = {0, 4},
     .loss = "a plist emits from a point or a plain rectangle",
     .help = "Stretches the shape, but not the directions of launch."},
    {.id = Id::ShapeRotation, .key = "shapeRotation",
     .member = [](auto& e) { return &e.shapeDetail.rotation; },
     .group = In::Shape, .since = 3, .unit = Unit::Degrees, .slider = {-180, 180},
     .loss = "a plist emits from a point or a plain rectangle",
     .help = "Turns the shape and its directions counter-clockwise: about x, then z, then y. A flat "
             "effect turns about z."},
    {.id = Id::Outward, .key = "outward", .member = [](auto& e) { return &e.shapeDetail.outward; },
     .group = In::Shape, .since = 3, .range = kZeroToOne, .slider = {0, 1},
     .loss = "a plist emits from a point or a plain rectangle",
     .help = "Mixes the direction of launch toward that from the shape's middle to the birth."},
    {.id = Id::GravityScale, .key = "gravityScale",
     .member = [](auto& e) { return &e.steering.gravityScale; },
     .group = In::Steering, .since = 3, .slider = {-2, 2},
     .loss = "a plist's gravity is the same for every particle",
     .help = "A factor on `gravity` over a particle's life."},
    {.id = Id::ForceX, .key = "forceX", .member = [](auto& e) { return &e.steering.force[0]; },
     .group = In::Steering, .since = 3, .unit = Unit::Acceleration, .slider = {-1000, 1000},
     .loss = "a plist has no force over life",
     .help = "Pushes a particle along x, over its life."},
    {.id = Id::ForceY, .key = "forceY", .member = [](auto& e) { return &e.steering.force[1]; },
     .group = In::Steering, .since = 3, .unit = Unit::Acceleration, .slider = {-1000, 1000},
     .loss = "a plist has no force over life",
     .help = "Pushes a particle along y, over its life."},
    {.id = Id::ForceZ, .key = "forceZ", .member = [](auto& e) { return &e.steering.force[2]; },
     .group = In::Steering, .since = 3, .unit = Unit::Acceleration, .slider = {-1000, 1000},
     .loss = "a plist has no force over life",
     .help = "Pushes a particle along z, over its life."},
    {.id = Id::VelocityX, .key = "velocityX", .member = [](auto& e) { return &e.steering.velocity[0]; },
     .group = In::Steering, .since = 3, .unit = Unit::Speed, .slider = {-500, 500},
     .loss = "a plist has no velocity over life",
     .help = "Moves a particle along x over its life, on top of its own velocity."},
    {.id = Id::VelocityY, .key = "velocityY", .member = [](auto& e) { return &e.steering.velocity[1]; },
     .group = In::Steering, .since = 3, .unit = Unit::Speed, .slider = {-500, 500},
     .loss = "a plist has no velocity over life",
     .help = "Moves a particle along y over its life, on top of its own velocity."},
    {.id = Id::VelocityZ, .key = "velocityZ", .member = [](auto& e) { return &e.steering.velocity[2]; },
     .group = In::Steering, .since = 3, .unit = Unit::Speed, .slider = {-500, 500},
     .loss = "a plist has no velocity over life",
     .help = "Moves a particle along z over its life, on top of its own velocity."},
    {.id = Id::SpeedLimit, .key = "speedLimit", .member = [](auto& e) { return &e.steering.speedLimit; },
     .group = In::Steering, .since = 3, .unit = Unit::Speed, .slider = {0, 1000},
     .loss = "a plist has no speed limit",
     .help = "The most speed that a particle keeps, over its life."},
    {.id = Id::SpeedLimitX, .key = "speedLimitX", .member = [](auto& e) { return &e.steering.axisLimit[0]; },
     .group = In::Steering, .since = 3, .unit = Unit::Speed, .slider = {0, 1000},
     .loss = "a plist has no speed limit",
     .help = "The same along x alone, either way."},
    {.id = Id::SpeedLimitY, .key = "speedLimitY", .member = [](auto& e) { return &e.steering.axisLimit[1]; },
     .group = In::Steering, .since = 3, .unit = Unit::Speed, .slider = {0, 1000},
     .loss = "a plist has no speed limit",
     .help = "The same along y alone, either way."},
    {.id = Id::SpeedLimitZ, .key = "speedLimitZ", .member = [](auto& e) { return &e.steering.axisLimit[2]; },
     .group = In::Steering, .since = 3, .unit = Unit::Speed, .slider = {0, 1000},
     .loss = "a plist has no speed limit",
     .help = "The same along z alone, either way."},
    {.id = Id::Damping, .key = "damping", .member = [](auto& e) { return &e.steering.damping; },
     .group = In::Steering, .since = 3, .range = kZeroToOne, .slider = {0, 1},
     .loss = "a plist has no speed limit",
     .help = "The share of its speed that a particle over a limit loses in each step, down to the limit."},
    {.id = Id::Noise, .key = "noise", .member = [](auto& e) { return &e.noise.strength; },
     .group = In::Noise, .since = 3, .unit = Unit::Speed, .slider = {0, 300}, .loss = "a plist has no noise",
     .help = "Carries particles along a smooth random field, at up to about this speed on each axis."},
    {.id = Id::NoiseFrequency, .key = "noiseFrequency", .member = [](auto& e) { return &e.noise.frequency; },
     .group = In::Noise, .since = 3, .unit = Unit::PerDistance, .range = kNotNegative, .slider = {0, 0.1F},
     .loss = "a plist has no noise",
     .help = "How fine the field is: at 0.02 its swirls are about 50 units wide."},
    {.id = Id::NoiseScroll, .key = "noiseScroll", .member = [](auto& e) { return &e.noise.scroll; },
     .group = In::Noise, .since = 3, .unit = Unit::Speed, .slider = {0, 200}, .loss = "a plist has no noise",
     .help = "How fast the field changes, for each axis of `noise`."},
    {.id = Id::NoiseOctaves, .key = "noiseOctaves", .member = [](auto& e) { return &e.noise.octaves; },
     .group = In::Noise, .since = 3, .range = {.min = 1}, .limit = limits::kNoiseOctaves, .slider = {1, 4},
     .loss = "a plist has no noise",
     .help = "How many fields are laid over each other, each finer than the last."},
    {.id = Id::NoiseOctaveWeight, .key = "noiseOctaveWeight",
     .member = [](auto& e) { return &e.noise.octaveWeight; },
     .group = In::Noise, .since = 3, .range = kNotNegative, .slider = {0, 1}, .loss = "a plist has no noise",
     .help = "Each field's strength against the last one's."},
    {.id = Id::NoiseOctaveScale, .key = "noiseOctaveScale",
     .member = [](auto& e) { return &e.noise.octaveScale; },
     .group = In::Noise, .since = 3, .range = kNotNegative, .slider = {1, 4}, .loss = "a plist has no noise",
     .help = "Each field's frequency against the last one's."},
    {.id = Id::Height, .key = "height", .member = [](auto& e) { return &e.height; },
     .group = In::Appearance, .since = 3, .unit = Unit::Distance, .slider = {0, 256},
     .loss = "a plist's particles have one size",
     .help = "How high a particle is drawn, which leaves `size` as its width. Both take the same random "
             "draws, so that it keeps its shape."},
    {.id = Id::Spin, .key = "spin", .member = [](auto& e) { return &e.spin; },
     .group = In::Appearance, .since = 3, .unit = Unit::AngularSpeed, .slider = {-720, 720},
     .loss = "a plist turns a particle only from a start to an end",
     .help = "How fast a particle turns clockwise, on top of `rotation`."},
    {.id = Id::TileColumns, .key = "tileColumns", .member = [](auto& e) { return &e.look.tileColumns; },
     .group = In::Flipbook, .since = 3, .range = {.min = 1}, .limit = limits::kTilesASide, .slider = {1, 16},
     .loss = "a plist has no flipbook",
     .help = "Cuts the texture into so many tiles across. They count from 0 at the top left, along the "
             "rows."},
    {.id = Id::TileRows, .key = "tileRows", .member = [](auto& e) { return &e.look.tileRows; },
     .group = In::Flipbook, .since = 3, .range = {.min = 1}, .limit = limits::kTilesASide, .slider = {1, 16},
     .loss = "a plist has no flipbook",
     .help = "And so many down."},
    {.id = Id::Cell, .key = "cell", .member = [](auto& e) { return &e.cell; },
     .group = In::Flipbook, .since = 3, .slider = {0, 64}, .loss = "a plist has no flipbook",
     .help = "The tile that shows, rounded down, and wrapped after the last. Without it, the tiles play "
             "once over the life. Of 16 tiles, `[0, 16]` picks one at random."},
    {.id = Id::CellOffset, .key = "cellOffset", .member = [](auto& e) { return &e.cellOffset; },
     .group = In::Flipbook, .since = 3, .slider = {0, 64}, .loss = "a plist has no flipbook",
     .help = "Is added to `cell`, so that each particle can start at another tile."},
    {.id = Id::CellRow, .key = "cellRow", .member = [](auto& e) { return &e.cellRow; },
     .group = In::Flipbook, .since = 3, .slider = {0, 16}, .loss = "a plist has no flipbook",
     .help = "Keeps a particle to the tiles of this row, rounded down. Of 4 rows, `[0, 4]` picks one at "
             "random."},
    {.id = Id::LifeOverLoop, .key = "lifeOverLoop", .member = [](auto& e) { return &e.overLoop.life; },
     .group = In::Loop, .since = 3, .slider = {0, 2}, .loss = "a plist's particles start alike all the time",
     .help = "A factor on `life`, by the moment of the birth within `duration`."},
    {.id = Id::SpeedOverLoop, .key = "speedOverLoop", .member = [](auto& e) { return &e.overLoop.speed; },
     .group = In::Loop, .since = 3, .slider = {0, 2}, .loss = "a plist's particles start alike all the time",
     .help = "The same for `speed`."},
    {.id = Id::SizeOverLoop, .key = "sizeOverLoop", .member = [](auto& e) { return &e.overLoop.size; },
     .group = In::Loop, .since = 3, .slider = {0, 2}, .loss = "a plist's particles start alike all the time",
     .help = "The same for `size`."},
    {.id = Id::HeightOverLoop, .key = "heightOverLoop", .member = [](auto& e) { return &e.overLoop.height; },
     .group = In::Loop, .since = 3, .slider = {0, 2}, .loss = "a plist's particles start alike all the time",
     .help = "The same for `height`."},
    {.id = Id::RotationOverLoop, .key = "rotationOverLoop",
     .member = [](auto& e) { return &e.overLoop.rotation; },
     .group = In::Loop, .since = 3, .slider = {0, 2}, .loss = "a plist's particles start alike all the time",
     .help = "The same for `rotation`."},
    {.id = Id::ColorOverLoop, .key = "colorOverLoop", .member = [](auto& e) { return &e.overLoop.color; },
     .group = In::Loop, .since = 3, .slider = {0, 1}, .loss = "a plist's particles start alike all the time",
     .help = "The same for `color`."},
    {.id = Id::Facing, .key = "facing", .member = [](auto& e) { return &e.look.facing; },
     .group = In::Drawing, .since = 3, .loss = "a plist's particles are squares that face the screen",
     .help = "How a particle stands: toward the `camera`; also turned along its `velocity`; `stretched` "
             "behind it; `upright`; `flat` on the ground; or joined to its neighbours in a `trail`."},
    {.id = Id::Stretch, .key = "stretch", .member = [](auto& e) { return &e.look.stretch; },
     .group = In::Drawing, .since = 3, .unit = Unit::Seconds, .slider = {0, 0.2F},
     .loss = "a plist's particles are squares that face the screen",
     .help = "A stretched particle grows by the way that it travels in this time."},
    {.id = Id::LengthScale, .key = "lengthScale", .member = [](auto& e) { return &e.look.lengthScale; },
     .group = In::Drawing, .since = 3, .slider = {0, 8},
     .loss = "a plist's particles are squares that face the screen",
     .help = "A stretched particle's length at rest, against its height."},
    {.id = Id::Tint, .key = "tint", .member = [](auto& e) { return &e.look.tint; },
     .group = In::Drawing, .since = 3, .range = kNotNegative, .slider = {0, 2}, .loss = "a plist has no tint",
     .help = "A factor on the colour as it is drawn, as a material has one: red, green, blue and alpha."},
};

// In the entries of a list `inPlist` says nothing: the list is lost or fitted as a whole.
constexpr Parameter<Burst> kBurstRows[] = {
    {.key = "time", .member = [](auto& b) { return &b.time; },
     .unit = Unit::Seconds, .range = kNotNegative, .slider = {0, 10},
     .help = "When it first fires, counted from the end of the emitter's `delay`."},
    {.key = "count", .member = [](auto& b) { return &b.count; },
     .required = true, .slider = {0, 500},
     .help = "How many particles are born each time."},
    {.id = Id::BurstCycles, .key = "cycles", .member = [](auto& b) { return &b.cycles; },
     .range = {.min = -1}, .slider = {1, 20},
     .help = "How often it fires: at least once, or -1 for ever."},
    {.id = Id::BurstInterval, .key = "interval", .member = [](auto& b) { return &b.interval; },
     .unit = Unit::Seconds, .range = kNotNegative, .slider = {0, 5},
     .help = "The time from one firing to the next. Unless `cycles` is 1, it is required and must be above "
             "0."},
    {.key = "countCurve", .member = [](auto& b) { return &b.countCurve; },
     .since = 3, .slider = {0, 2},
     .help = "A factor on `count` over the emitter's `duration`. The product is rounded up."},
};

constexpr Parameter<Attractor> kAttractorRows[] = {
    {.key = "position", .member = [](auto& a) { return &a.position; },
     .unit = Unit::Distance, .slider = {-500, 500},
     .help = "Where it is, measured from the emitter."},
    {.key = "strength", .member = [](auto& a) { return &a.strength; },
     .required = true, .unit = Unit::Acceleration, .slider = {-1000, 1000},
     .help = "How hard it pulls. A negative value pushes away."},
    {.key = "radius", .member = [](auto& a) { return &a.radius; },
     .unit = Unit::Distance, .range = kNotNegative, .slider = {0, 1000},
     .help = "The pull fades evenly to nothing at this distance. With 0 it is the same everywhere."},
};

constexpr Parameter<Plane> kPlaneRows[] = {
    {.key = "position", .member = [](auto& p) { return &p.position; },
     .unit = Unit::Distance, .slider = {-500, 500},
     .help = "Any point of the plane, measured from the emitter."},
    {.id = Id::PlaneNormal, .key = "normal", .member = [](auto& p) { return &p.normal; },
     .slider = {-1, 1},
     .help = "Points to the side where particles stay, so the default is a floor. Any length but 0 will "
             "do."},
    {.key = "bounce", .member = [](auto& p) { return &p.bounce; },
     .range = kZeroToOne, .slider = {0, 1},
     .help = "How much of the speed into the plane comes back: 0 is none, and 1 is all."},
    {.key = "friction", .member = [](auto& p) { return &p.friction; },
     .range = kZeroToOne, .slider = {0, 1},
     .help = "How much of the speed along the plane each hit takes away. A particle that slides hits on "
             "every step."},
    {.key = "kills", .member = [](auto& p) { return &p.kills; },
     .since = 3,
     .help = "Ends a particle's life where it meets the plane."},
};
// clang-format on

constexpr bool rowsFollowTheIds() {
  std::size_t next = 0;
  for (const Parameter<Emitter>& row : kEmitterRows) {
    if (static_cast<std::size_t>(row.id) != next++) return false;
  }
  return static_cast<Id>(next) == Id::None;
}
static_assert(rowsFollowTheIds(), "an emitter's parameters need one id and one row each, in the same order");

}  // namespace

bool holdEqualValues(const ConstMemberPointer& one, const ConstMemberPointer& other) {
  return std::visit([&](auto* value) { return *value == *std::get<decltype(value)>(other); }, one);
}

// clang-format off
template <> std::span<const Parameter<Effect>> parametersOf() { return kEffectRows; }
template <> std::span<const Parameter<Emitter>> parametersOf() { return kEmitterRows; }
template <> std::span<const Parameter<Burst>> parametersOf() { return kBurstRows; }
template <> std::span<const Parameter<Attractor>> parametersOf() { return kAttractorRows; }
template <> std::span<const Parameter<Plane>> parametersOf() { return kPlaneRows; }
// clang-format on

std::string_view keyOf(ParameterId id) {
  return id < Id::None ? kEmitterRows[static_cast<std::size_t>(id)].key : "";
}

ParameterId findParameter(std::string_view key) {
  for (const Parameter<Emitter>& row : kEmitterRows) {
    if (row.key == key) return row.id;
  }
  return Id::None;
}

bool hasForceAlongZ(const Emitter& emitter) {
  return std::any_of(std::begin(kEmitterRows), std::end(kEmitterRows), [&](const Parameter<Emitter>& row) {
    const Vec3* force = row.group == In::Forces ? row.member.as<Vec3>(emitter) : nullptr;
    return force != nullptr && (*force)[2] != 0;
  });
}

std::vector<const Curve*> curvesOf(const Emitter& emitter) {
  std::vector<const Curve*> curves;
  for (const Parameter<Emitter>& row : kEmitterRows) {
    const auto* curve = row.member.as<std::optional<Curve>>(emitter);
    if (const auto* number = row.member.as<OverLife<1>>(emitter)) curve = &number->curve;
    if (const auto* number = row.member.as<std::optional<OverLife<1>>>(emitter); number != nullptr && *number)
      curve = &(*number)->curve;
    if (const auto* color = row.member.as<OverLife<4>>(emitter)) curve = &color->curve;
    if (curve != nullptr && curve->has_value()) curves.push_back(&**curve);
  }
  return curves;
}

}  // namespace fx
