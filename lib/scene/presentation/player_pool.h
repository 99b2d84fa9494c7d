#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "effect/effect.h"
#include "scene/presentation/presented_frame.h"
#include "scene/scene.h"
#include "sim/effort.h"
#include "sim/player.h"

/// The players behind a scene's instances. Each script is played twice over: unseen and at full detail by its
/// `Demand`, to learn what it asks for, and by each instance that gets a quota, to be shown.
namespace fx::scene {

inline constexpr std::uint32_t kNoAge = UINT32_MAX;

/// All that decides how an instance plays at full detail. Ages count its frames from 0.
struct InstanceScript {
  EffectIndex effect = 0;
  std::uint32_t seed = 0;
  std::uint32_t stopAge = kNoAge;
  /// In rising order.
  std::vector<std::uint32_t> triggerAges;
};

/// Lends out players, reuses those that come back, and counts the work that they do.
class PlayerPool {
 public:
  struct GiveBack {
    PlayerPool* pool;
    EffectIndex effect;
    void operator()(sim::Player* player) const { pool->idle_[effect].emplace_back(player); }
  };
  /// It must not outlive the pool.
  using Loan = std::unique_ptr<sim::Player, GiveBack>;

  /// The owner must outlive it.
  PlayerPool(std::span<const Effect> effects, std::uint32_t fps, sim::PoolOwner* owner, bool interpolates);
  PlayerPool(const PlayerPool&) = delete;
  PlayerPool& operator=(const PlayerPool&) = delete;

  /// A player before its first frame, at full detail. Null once the pool is exhausted.
  Loan borrow(const InstanceScript& script, WorldPoint position, float aim = 0);

  /// Makes players that wait to be borrowed, as far as the limit on slots allows.
  void reserve(EffectIndex effect, std::uint64_t count);

  /// Plays the frame of that age.
  void play(sim::Player& player, const InstanceScript& script, std::uint32_t age);
  /// The same, but it returns the work in place of adding it.
  std::uint64_t playUncounted(sim::Player& player, const InstanceScript& script, std::uint32_t age);

  void addWork(std::uint64_t work) { work_ += work; }
  void forgetWork() { work_ = 0; }
  std::uint64_t work() const { return work_; }
  bool outOfSlots() const { return slots_ > most::kParticleSlots; }
  bool exhausted() const { return outOfSlots() || work_ > most::kWork; }

 private:
  /// By effect, as are the meters and the idle players.
  std::vector<std::shared_ptr<const sim::SharedPlans>> plans_;
  std::vector<sim::EffortMeter> meters_;
  std::uint32_t fps_;
  sim::PlayerOptions options_;
  std::vector<std::vector<std::unique_ptr<sim::Player>>> idle_;
  std::vector<std::size_t> made_;
  std::uint64_t slots_ = 0;
  std::uint64_t work_ = 0;
};

struct FrameDemand {
  std::uint32_t particles = 0;
  /// It holds every particle so far, so that an instance does not come and go at the picture's edge.
  LocalBox reach;
};

/// What a script asks for at each age, measured by playing it unseen at full detail. Instances
/// with one script share one.
class Demand {
 public:
  /// Where the instance stands at an age.
  using Path = std::function<WorldPoint(std::uint32_t age)>;

  /// Without a path it stands at the origin.
  Demand(PlayerPool& pool, InstanceScript script, Path path = {})
      : pool_(pool),
        script_(std::move(script)),
        path_(std::move(path)),
        player_(pool.borrow(script_, placeAt(0))) {}

  const InstanceScript& script() const { return script_; }

  FrameDemand at(std::uint32_t age);
  /// The most particles and the whole reach up to `age`, or up to a later one that it has been asked for.
  FrameDemand peakBy(std::uint32_t age);
  /// For a demand of one instance, which is asked for no earlier age again.
  void keepOnlyLatest() { keepsAll_ = false; }

  /// Whether nothing lives from `age` on. Call `at(age)` first.
  bool over(std::uint32_t age) const { return !player_ && age >= ages_; }

 private:
  /// A frame that has been played, and counts only once its age is asked for.
  struct PlayedFrame {
    FrameDemand ask;
    std::uint64_t work = 0;
    bool isLast = false;
  };

  void playAhead();
  WorldPoint placeAt(std::uint32_t age) const { return path_ ? path_(age) : WorldPoint{}; }

  PlayerPool& pool_;
  InstanceScript script_;
  Path path_;
  PlayerPool::Loan player_;
  std::vector<FrameDemand> asks_;
  /// Those that are measured. `asks_` ends with the latest.
  std::uint32_t ages_ = 0;
  bool keepsAll_ = true;
  std::uint32_t mostParticles_ = 0;
  /// Those from `nextAhead_` to `endAhead_` follow `asks_`.
  std::array<PlayedFrame, 16> ahead_;
  std::size_t nextAhead_ = 0;
  std::size_t endAhead_ = 0;
};

}  // namespace fx::scene
