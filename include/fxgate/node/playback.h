// What one FxNode does, without an engine: ParticleSystemQuad's life cycle, position types and blend rules on
// an effect of the runtime. C++11. A call that fails is reported to the engine, and changes nothing.
#ifndef FXGATE_NODE_PLAYBACK_H
#define FXGATE_NODE_PLAYBACK_H

#include <fxgate/node/mesh.h>

#include <array>
#include <cmath>

namespace fxgate {
namespace node {

/// In the engine's order.
enum class Anchoring { Free, Relative, Grouped };

/// 4 by 4, column by column.
using Matrix = std::array<float, 16>;
constexpr Matrix kUpright{{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}};

class Playback {
 public:
  explicit Playback(Files& files) : files_(files) {}
  ~Playback() {
    if (effect_ != nullptr) fxgate_unload(files_.owner(), effect_);
  }
  Playback(const Playback&) = delete;
  Playback& operator=(const Playback&) = delete;

  /// Call it once. No other function may be called unless it succeeds.
  bool open(const std::string& name) {
    file_ = files_.owner() != nullptr ? files_.open(name) : nullptr;
    folder_ = name.substr(0, name.rfind('/') + 1);
    return file_ && takeReading();
  }

  /// For the controls of fxgate.h. `setAnchoring` and a new maxParticles replace it.
  fxgate_effect* effect() const { return effect_; }
  const fxgate_plist& plist() const { return *reading_.plist; }
  const std::string& fullPath() const { return file_->fullPath; }

  /// Plays one frame of a node at (x, y) in its parent. True if a node that removes itself should do so now.
  bool update(float seconds, const float* nodeToWorld, float x, float y) {
    if (file_->reading.number != seenReading_) takeReading();
    place(nodeToWorld, x, y);
    // A prewarm has left its particles where the effect stood before the game placed the node.
    if (!hasPlayed_ && fxgate_particle_count(effect_) > 0) startAnew();
    const bool hadParticles = fxgate_particle_count(effect_) > 0;
    fxgate_error error;
    check(fxgate_update(effect_, seconds, &error), error);
    hasPlayed_ = meshIsStale_ = true;
    elapsed_ += seconds;
    expired_ = expired_ || (reading_.isLegacy() && duration_ != -1 && elapsed_ > duration_);
    const bool wasFinished = finished_;
    finished_ = fxgate_finished(effect_);
    // The engine goes when its last particle dies, even if more would come, and never without a death.
    if (hadParticles && fxgate_particle_count(effect_) == 0 && (finished_ || reading_.isLegacy()))
      return true;
    return finished_ && !wasFinished && !stopped_;
  }

  /// What to draw. `toNode` takes its vertices into the node's space.
  const std::vector<Run>& runs() {
    fxgate_error error;
    if (meshIsStale_) check(mesh_.build(files_.owner(), effect_, looks_, &error), error);
    meshIsStale_ = false;
    return mesh_.runs();
  }
  const Matrix& toNode() const { return toNode_; }

  void restart() {
    const std::uint32_t seed = drawSeed();
    fxgate_error error;
    if (!check(fxgate_restart(effect_, hasOwnSeed() ? &seed : nullptr, &error), error)) return;
    stopped_ = false;
    rewind();
  }
  void stop() {
    fxgate_stop(effect_, nullptr);
    stopped_ = true;
  }
  bool isActive() const { return !stopped_ && !(reading_.isLegacy() ? expired_ : fxgate_finished(effect_)); }

  void pauseEmissions(bool paused) {
    paused_ = paused;
    fxgate_set_rate_scale(effect_, paused ? 0 : 1);
  }
  bool emissionsArePaused() const { return paused_; }

  /// Starts again with this seed, and keeps it from now on.
  void setSeed(std::uint32_t seed) {
    seed_ = seed;
    seedIsSet_ = true;
    restart();
  }

  /// Live particles cannot change their space, so it starts again.
  void setAnchoring(Anchoring anchoring) {
    if (anchoring == anchoring_) return;
    const Anchoring before = anchoring_;
    anchoring_ = anchoring;
    if (!spawn(fxgate_definition_of(effect_))) anchoring_ = before;
  }
  Anchoring anchoring() const { return anchoring_; }

  /// For every emitter, in place of the file's. Without a texture nothing is drawn.
  void setPicture(const Picture& picture) {
    const bool isNew = picture.texture != looks_.other.texture;
    looks_.named.clear();
    looks_.other = picture;
    pictureIsSet_ = meshIsStale_ = true;
    if (isNew && looks_.hasBlend) useBlend(looks_.blend);
  }
  /// The first.
  const Picture& picture() const {
    return looks_.named.empty() ? looks_.other : looks_.named.front().picture;
  }

  /// For every emitter, in place of the file's.
  void setBlend(Blend blend) {
    blendIsSet_ = true;
    if (!looks_.hasBlend || blend != looks_.blend) useBlend(blend);
  }
  /// As in the engine, it leaves the vertex colours as they were.
  void setAdditive(bool additive) {
    const Blend blend = additive ? kAdditiveBlend : isStraight() ? kAlphaBlend : kPremultipliedBlend;
    blendIsSet_ = true;
    if (!looks_.hasBlend) useBlend(blend);
    looks_.blend = blend;
    meshIsStale_ = true;
  }
  /// Of a JSON effect, only one that was set.
  Blend blend() const { return looks_.blend; }

  /// By a plist's key; 0 if that fails.
  float number(const char* key) const {
    double value = 0;
    fxgate_error error;
    check(fxgate_plist_get(fxgate_definition_of(effect_), key, &value, &error), error);
    return static_cast<float>(value);
  }
  bool setNumber(const char* key, double value) { return change(Change{key, true, value, std::string()}); }
  /// By a key of the effect format, as `fxgate set` takes it.
  bool set(const std::string& key, const std::string& value) { return change(Change{key, false, 0, value}); }

 private:
  using Held = std::shared_ptr<const fxgate_definition>;

  /// What the game has set, which outlasts a reload.
  struct Change {
    std::string key;
    bool isPlistKey;
    double number;
    std::string text;
  };

  bool check(bool succeeded, const fxgate_error& error) const {
    if (!succeeded) files_.engine().report(error.message);
    return succeeded;
  }

  Held changed(const fxgate_definition* definition, const Change& change) const {
    fxgate_error error;
    fxgate_definition* made =
        change.isPlistKey ? fxgate_plist_set(definition, change.key.c_str(), change.number, &error)
                          : fxgate_derive(definition, change.key.c_str(), change.text.c_str(), &error);
    return check(made != nullptr, error) ? Held(made, fxgate_definition_release) : nullptr;
  }

  static bool names(const Change& change, const std::string& key) {
    return !change.isPlistKey && ('.' + change.key + '.').find('.' + key + '.') != std::string::npos;
  }

  bool change(const Change& next) {
    const Held definition = changed(fxgate_definition_of(effect_), next);
    const bool resizes = next.isPlistKey && next.key == "maxParticles";
    if (!definition || !(resizes ? spawn(definition.get()) : play(definition.get()))) return false;
    if (resizes) restart();
    // In the engine, a longer duration does not wake a system that has ended.
    if (expired_) fxgate_stop(effect_, nullptr);
    const auto isSame = [&](const Change& each) {
      return each.key == next.key && each.isPlistKey == next.isPlistKey;
    };
    changes_.erase(std::remove_if(changes_.begin(), changes_.end(), isSame), changes_.end());
    changes_.push_back(next);
    if (names(next, "texture")) {
      pictureIsSet_ = false;
      findPictures(looks_, definition.get());
    }
    if (names(next, "blend")) blendIsSet_ = false;
    if (names(next, "texture") || names(next, "blend")) chooseBlend();
    return true;
  }

  /// At first, and after each reload.
  bool takeReading() {
    const Reading& reading = file_->reading;
    seenReading_ = reading.number;
    Held definition(reading.plist, reading.plist->definition);
    for (const Change& each : changes_) {
      if (const Held next = changed(definition.get(), each)) definition = next;
    }
    Looks looks = looks_;
    if (!pictureIsSet_ && !findPictures(looks, definition.get())) return false;
    reading_ = reading;
    if (!play(definition.get())) return false;
    looks_ = looks;
    chooseBlend();
    return true;
  }

  void chooseBlend() {
    looks_.hasBlend = false;
    if (blendIsSet_) {
      useBlend(looks_.blend);
    } else if (reading_.isLegacy()) {
      useBlend(definedBlend());
    }
  }

  bool findPictures(Looks& looks, const fxgate_definition* definition) const {
    looks.named.clear();
    looks.other = Picture();
    const auto isTexture = [](const Change& each) { return names(each, "texture"); };
    if (file_->reading.isLegacy() && std::none_of(changes_.begin(), changes_.end(), isTexture))
      return files_.legacyPicture(*file_, folder_, looks.other);
    const fxgate_info& info = *fxgate_describe(definition);
    for (const fxgate_texture* each = info.textures; each != info.textures + info.texture_count; ++each)
      looks.named.push_back({each->name, each->is_file, files_.namedPicture(*file_, folder_, *each)});
    looks.other = files_.softDot();
    return true;
  }

  bool isStraight() const { return picture().texture && !picture().premultiplied; }

  Blend definedBlend() const {
    return {static_cast<int>(number("blendFuncSource")), static_cast<int>(number("blendFuncDestination"))};
  }

  /// The engine's rule: the premultiplied blend premultiplies the vertex colours if the texture is so too,
  /// and otherwise gives way to the plain one.
  void useBlend(Blend blend) {
    looks_.blend = blend == kPremultipliedBlend && isStraight() ? kAlphaBlend : blend;
    looks_.hasBlend = meshIsStale_ = true;
    if (!reading_.isLegacy() || definedBlend() != looks_.blend) defineBlend();
  }

  /// The runtime takes the vertex colours, the order of drawing and the way of fading from the definition.
  void defineBlend() {
    const std::string pair =
        "[" + std::to_string(looks_.blend.source) + "," + std::to_string(looks_.blend.destination) + "]";
    // The game may have changed this one effect, also through the runtime itself.
    const auto plays = [&](const fxgate_definition* other) {
      return other != nullptr && fxgate_describe(fxgate_definition_of(effect_)) == fxgate_describe(other);
    };
    const bool isPlain = reading_.isLegacy() && (plays(file_->reading.plist->definition) ||
                                                 (!file_->blendedKey.empty() && plays(file_->blended.get())));
    Held definition = isPlain && file_->blendedKey == pair ? file_->blended : nullptr;
    if (!definition) definition = changed(fxgate_definition_of(effect_), Change{"blend", false, 0, pair});
    if (definition && !reading_.isLegacy())
      definition = changed(definition.get(), Change{"premultiplyTexture", false, 0,
                                                    picture().premultiplied ? "true" : "false"});
    if (!definition || !play(definition.get()) || !isPlain) return;
    file_->blended = definition;
    file_->blendedKey = pair;
  }

  bool play(const fxgate_definition* definition) {
    fxgate_error error;
    if (effect_ == nullptr) return spawn(definition);
    if (!check(fxgate_redefine(effect_, definition, &error), error)) return false;
    // Before the first frame there is nothing to drain, and a prewarm must use the new values.
    if (!hasPlayed_) startAnew();
    noteDefinition();
    return true;
  }

  /// Unlike `restart`, it keeps the seed and a stop.
  void startAnew() {
    fxgate_error error;
    if (check(fxgate_restart(effect_, nullptr, &error), error) && stopped_) stop();
  }

  bool spawn(const fxgate_definition* definition) {
    fxgate_options options{};
    options.has_seed = hasOwnSeed();
    options.seed = effect_ == nullptr ? drawSeed() : seed_;
    options.world_space = anchoring_ != Anchoring::Grouped;
    options.turn_at_birthplace = anchoring_ == Anchoring::Free;
    options.simulation = files_.options().simulation;
    options.interpolate = true;
    fxgate_error error;
    fxgate_effect* next = fxgate_spawn(files_.owner(), definition, &options, &error);
    if (!check(next != nullptr, error)) return false;
    fxgate_unload(files_.owner(), effect_);
    effect_ = next;
    if (stopped_) stop();
    pauseEmissions(paused_);
    noteDefinition();
    rewind();
    return true;
  }

  void noteDefinition() {
    if (reading_.isLegacy()) duration_ = number("duration");
    meshIsStale_ = true;
  }

  void rewind() {
    elapsed_ = 0;
    expired_ = finished_ = hasPlayed_ = false;
    meshIsStale_ = true;
  }

  /// A plist has no seed, and in the engine no two takes of it are alike.
  bool hasOwnSeed() const { return seedIsSet_ || reading_.isLegacy(); }
  std::uint32_t drawSeed() { return seedIsSet_ || !reading_.isLegacy() ? seed_ : seed_ = files_.nextSeed(); }

  /// The turn and scale of x and y. For a node that is turned in space, it is the one whose inverse the
  /// engine applies to the way of a free node.
  static Matrix planeOf(const float* world) {
    Matrix plane = kUpright;
    for (const std::size_t i : {0U, 1U, 4U, 5U})
      plane[i] =
          world[i] - (std::fabs(world[10]) > 1e-3F ? world[8 + i % 4] * world[i / 4 * 4 + 2] / world[10] : 0);
    return plane;
  }

  /// The effect plays in the plane of the world, and `toNode_` undoes that, so that the engine's own
  /// transform of the node has the last word: it knows of turns in space and of render textures. A relative
  /// node takes its way through the parent for one along its own axes, as in the engine.
  void place(const float* world, float x, float y) {
    const bool isRelative = anchoring_ == Anchoring::Relative;
    Matrix to = isRelative ? kUpright : planeOf(world);
    if (!(std::fabs(to[0] * to[5] - to[1] * to[4]) > 1e-12F)) to = kUpright;
    const float area = to[0] * to[5] - to[1] * to[4];
    Matrix back = kUpright;
    back[0] = to[5] / area;
    back[1] = -to[1] / area;
    back[4] = -to[4] / area;
    back[5] = to[0] / area;
    to[12] = isRelative ? x : world[12];
    to[13] = isRelative ? y : world[13];
    back[12] = -(back[0] * to[12] + back[4] * to[13]);
    back[13] = -(back[1] * to[12] + back[5] * to[13]);
    if (fxgate_set_transform(effect_, to.data())) toNode_ = back;
  }

  Files& files_;
  std::shared_ptr<File> file_;
  /// As the game named it, since images are looked for on every search path.
  std::string folder_;
  Reading reading_;
  unsigned seenReading_ = 0;
  std::vector<Change> changes_;
  fxgate_effect* effect_ = nullptr;
  Anchoring anchoring_ = Anchoring::Free;
  std::uint32_t seed_ = 0;
  bool seedIsSet_ = false;

  float duration_ = -1;
  float elapsed_ = 0;
  bool expired_ = false;
  bool stopped_ = false;
  bool paused_ = false;
  bool finished_ = false;
  bool hasPlayed_ = false;

  Looks looks_;
  bool pictureIsSet_ = false;
  bool blendIsSet_ = false;
  Mesh mesh_;
  bool meshIsStale_ = true;
  Matrix toNode_ = kUpright;
};

}  // namespace node
}  // namespace fxgate

#endif
