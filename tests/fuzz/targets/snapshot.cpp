#include <new>

#include "base/fingerprint.h"
#include "fuzz/targets.h"
#include "fxgate/effect.h"
#include "runtime/bytes.h"

namespace fx::fuzz {
namespace {

constexpr std::size_t kChecksumSize = 8;

/// Refuses large pools, as a game may.
fxgate::Allocator smallAllocator() {
  static constexpr std::align_val_t kAlignment{256};
  return {[](void*, std::size_t bytes, std::size_t) {
            return bytes > (1 << 18) ? nullptr : operator new(bytes, kAlignment);
          },
          [](void*, void* block, std::size_t) { operator delete(block, kAlignment); }, nullptr};
}

/// Each effect early in its life, and then while it drains after a reload.
Inputs snapshotSeeds() {
  Inputs seeds = filesIn({"tests/fixtures"}, {".snapshot"});
  const Inputs files = filesIn({"tests/fixtures/scenes", "tests/determinism"}, {".fx.json"});
  for (const std::string& file : files) {
    fxgate::Owner owner(smallAllocator());
    fxgate::Effect* effect = owner.load(file, {.world_space = file.size() % 2 == 0}).value;
    if (effect == nullptr || !effect->update(0.04)) continue;
    seeds.push_back(effect->save().value);
    if (effect->reload(files.front())) seeds.push_back(effect->save().value);
  }
  std::erase_if(seeds, [](const std::string& seed) { return seed.size() > 8192; });
  return seeds;
}

/// A checksum can be forged, so the reader must not lean on it.
std::string withTrueChecksum(std::string_view snapshot) {
  runtime::ByteWriter out{.bytes = std::string(snapshot.substr(0, snapshot.size() - kChecksumSize))};
  out(fingerprint(out.bytes));
  return std::move(out.bytes);
}

/// What a game does in its next frames. Returns the last one's hash.
std::uint64_t playOn(fxgate::Effect& effect) {
  effect.trigger();
  for (const double seconds : {1.0 / 60, 0.05}) {
    const fxgate::CallStatus updated = effect.update(seconds);
    require(updated || updated.code == FXGATE_NO_MEMORY, "a restored effect plays", updated.message);
  }
  std::vector<fxgate::Vertex> vertices(4 * effect.particleCount());
  for (const fxgate::Batch& batch : effect.draw(vertices.data(), effect.particleCount()))
    require(batch.first_quad + batch.quads <= effect.particleCount(), "a batch lies in the buffer");
  return effect.frameHash();
}

bool runSnapshot(std::string_view bytes) {
  fxgate::Owner owner(smallAllocator());
  const auto restored = owner.restore(withTrueChecksum(bytes));
  if (!restored) {
    require(!restored.message.empty() && owner.counters().pools == 0, "a refusal has a reason, and no pools");
    return false;
  }
  const std::string saved = restored.value->save().value;
  const auto twin = owner.restore(saved);
  require(static_cast<bool>(twin), "the snapshot that we write is read", twin.message);
  require(twin.value->save().value == saved, "a snapshot is written the same again");
  const std::uint64_t hash = playOn(*restored.value);
  require(playOn(*twin.value) == hash, "twins play the same");
  return true;
}

}  // namespace

Fuzzer snapshotFuzzer() {
  return {"snapshot", snapshotSeeds, runSnapshot};
}

}  // namespace fx::fuzz
