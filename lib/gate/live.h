#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "gate/kind.h"
#include "sim/quads.h"

/// What a kind hands to the editor, so that it can show and change any asset without knowing its kind: a
/// `Panel` of controls, and a `Stage` that plays. lib/editor/web/protocol.ts has the same in the page's
/// terms.
namespace fx::gate {

/// One thing to turn. Values are spelt as in effect JSON.
struct Control {
  enum class Type : std::uint8_t {
    Number,
    Integer,
    Flag,
    Choice,
    Text,
    /// A number for each of `parts`.
    Vector,
    /// A number or "auto".
    Rate,
    Random,
    OverLife,
    /// Four numbers from 0 to 1.
    Color,
    ColorOverLife,
    Curve,
    Blend,
    Texture,
    List,
  };

  struct Choice {
    std::string label;
    Value value;
    /// What must change with it, as a shape's measures do with the shape.
    std::vector<Edit> edits;
  };

  Type type = Type::Number;
  /// What an `Edit` or a trial calls it.
  std::string name;
  /// The parameter's own key, such as `speed`, by which handles and the timeline find it.
  std::string key;
  std::string label;
  /// Neighbours of one group stand under one heading.
  std::string group;
  std::string unit;
  std::string help;
  /// What a slider spans; both 0 for none. A typed number may lie outside.
  std::array<double, 2> slider{};
  std::optional<double> min;
  std::optional<double> max;
  /// Null if it has none, as an emitter without an `angle`.
  Value value;
  /// What stands when the file leaves it out.
  Value fallback;
  /// Whether removing it from the file is a way back to `fallback`.
  bool removable = false;
  /// What it starts as when it is switched on, if `fallback` is null and its type's usual start will not do.
  Value first;
  /// Whether few effects need it. A group of such starts folded while none is set, and a list's new entry
  /// leaves it out.
  bool isExtra = false;
  std::vector<Choice> choices;
  /// What must change with each choice that has no edits of its own.
  std::vector<Edit> choiceEdits;
  std::vector<std::string> parts;
  /// The spellings that the file can hold, of "constant", "range", "spread", "fixed", "line", "curve",
  /// "bezier", "scale" and "mix". None stands for all.
  std::vector<std::string> forms;
  /// For a file with a key for each number: `value` with those keys in place of its numbers. Edits then go to
  /// them, and not to `name`.
  Value keys;
  /// Keys that are removed when it is set, as an embedded image is by another texture.
  std::vector<std::string> clears;
  /// Of a list: the controls of an entry, whose values are those of a new one.
  std::vector<Control> entry;
  /// The `Finding::key`s that are about it, or about something inside it; or the names of rules.
  std::vector<std::string> places;
  /// Why it cannot be changed here; else empty.
  std::string locked;
  /// Whether its value is only tried on the stage, and never saved. See `StageOptions::trials`.
  bool isTrial = false;
};
inline constexpr Names<Control::Type, 15> kControlTypeNames{
    {"number", "integer", "flag", "choice", "text", "vector", "rate", "random", "overLife", "color",
     "colorOverLife", "curve", "blend", "texture", "list"}};

struct EmitterControls {
  std::string id;
  /// The id of the emitter that bears it; else empty.
  std::string parent;
  std::vector<Control> controls;
  /// As the file has it, for a copy. Null in a file that holds only one.
  Value whole;
  /// From the file's x and y to the stage's, as in `creator::Placement`, for the emitter's shape and for its
  /// direction of launch.
  std::array<double, 4> shapeAxes{1, 0, 0, 1};
  std::array<double, 4> launchAxes{1, 0, 0, 1};
  /// Whether its round shapes open toward -z, and not toward +y.
  bool facesAway = false;
  /// What to insert to give its particles trails, or children. Null if the file cannot have those.
  Value newTrail;
  Value newChild;
};

struct Panel {
  /// Such as "XML plist".
  std::string format;
  /// Those of the asset as a whole.
  std::vector<Control> controls;
  std::vector<EmitterControls> emitters;
  /// What to insert as a further emitter. Null if the file cannot have one.
  Value newEmitter;
};

struct StageOptions {
  /// The values of controls that are only tried, each as JSON.
  std::vector<Assignment> trials;
  /// Whether live particles follow a moving emitter, as under the engines' grouped position type.
  bool grouped = false;
  /// For a baseline: the asset that it was recorded of, which lends it textures.
  const Asset* recordedOf = nullptr;
};

/// What stays the same while a stage plays.
struct StageFacts {
  std::uint32_t fps = measure::kDefaultFps;
  /// How long the timeline is.
  std::uint32_t frames = 1;
  /// Whether it is worth playing on after that, where others start again.
  bool endless = false;
  /// What a `Gesture::Poke` does, such as "Trigger", and whether its place matters. Empty for nothing.
  std::string poke;
  bool pokesAtPlace = false;
  /// Whether it takes a `Gesture::Move`.
  bool movable = false;
  std::vector<render::EmitterMaterial> materials;
  /// The other files that it was made from, absolute. The editor watches them.
  std::vector<std::string> reads;
  /// For a kind that the page has a painter for: what that needs once. Otherwise null.
  Value program;
};

/// What the user does to a stage, in its own units with y up.
struct Gesture {
  enum class Kind : std::uint8_t { Move, Poke };

  /// It comes before this frame.
  std::uint32_t frame = 1;
  Kind kind = Kind::Move;
  Vec3 place{};

  bool operator==(const Gesture&) const = default;
};

struct Meter {
  std::string name;
  double value = 0;
  /// What the device allows.
  std::optional<double> limit;
  /// After the number, such as "ms".
  std::string unit;
  /// In place of the number, such as the name of a governor's stage.
  std::string words;
};

/// One frame, ready to draw.
struct Shot {
  struct Batch {
    /// Its place among `StageFacts::materials`.
    std::uint32_t material = 0;
    /// The emitter's id, by which the page hides it. May be empty.
    std::string emitter;
    std::uint32_t quads = 0;
  };

  /// Those of all batches, in the order in which they are drawn.
  std::vector<sim::Quad> quads;
  std::vector<Batch> batches;
  std::vector<Meter> meters;
  /// What the painter of `StageFacts::program` needs for this frame.
  Value uniforms;

  /// Appends one view as a batch. `options.aspect` is taken from the material.
  void add(const ParticleView& particles, std::span<const render::EmitterMaterial> materials,
           std::uint32_t material, sim::QuadOptions options);
};

/// What a whole run shows.
struct Survey {
  struct Suggestion {
    std::string emitter;
    std::string label;
    std::vector<Edit> edits;
  };

  /// For the chart over time, such as each emitter's count.
  std::vector<Series> series;
  /// The worst of the run, against the device.
  std::vector<Meter> meters;
  std::vector<Suggestion> suggestions;
  /// A camera that shows it all, for a picture of 512 by 512.
  render::Camera camera;
};

/// An asset that plays under the user's hands. Seed, target and device are those of the asset's settings. It
/// owns all that it needs, and serves one thread at a time. Equal calls give equal frames, which is how the
/// editor scrubs.
class Stage {
 public:
  virtual ~Stage() = default;

  /// Goes to frame 0, and forgets all gestures. Call it first.
  virtual void restart() = 0;

  virtual void act(const Gesture& /*gesture*/) {}

  /// Plays one frame. Returns the finding that ends the run, if any.
  virtual std::optional<Finding> advance() = 0;

  /// Quads face a camera with these axes.
  virtual Shot shot(const Vec3& right, const Vec3& up) = 0;

  /// Plays a whole run without gestures. Restart it afterwards.
  virtual OrFinding<Survey> survey() = 0;

  StageFacts facts;
};

}  // namespace fx::gate
