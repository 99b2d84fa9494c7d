#include "kinds/particles/alignment.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "base/text.h"
#include "sim/hash/dump_writer.h"

namespace fx::particles {
namespace {

constexpr auto kZ = static_cast<std::size_t>(Attribute::Z);

/// A dump without z is taken for a flat one, which lacks nothing.
void noteColumns(Alignment& alignment, measure::Unknowns lacking) {
  lacking.attributes.reset(kZ);
  if (!lacking.any()) return;
  alignment.notes.push_back(fmt::format("the dump has no column {}", listed(columnsIn(lacking))));
}

/// What `side` does not know, as far as that matters beside `other`.
measure::Unknowns lackBeside(const ComparedSide& side, const ComparedSide& other) {
  measure::Unknowns lacking = side.known.inputs.unknowns;
  const ReplayInputs& inputs = other.known.inputs;
  const Effect* effect = inputs.identity ? inputs.identity->model.get() : nullptr;
  lacking.heights &=
      other.isDump() ? !inputs.unknowns.heights : effect != nullptr && hash::usesHeights(*effect);
  lacking.cells &= other.isDump() ? !inputs.unknowns.cells : effect != nullptr && hash::usesCells(*effect);
  return lacking;
}

/// A dump may have been stopped at any frame, but one without a single particle must not pass for that.
void endWithDump(Alignment& alignment, const ComparedSide& dump, const ComparedSide& other) {
  if (dump.settings().framesChosen || dump.ownFrames >= other.settings().frames) return;
  if (dump.ownFrames == 0) {
    alignment.frames = other.settings().frames;
    alignment.notes.emplace_back("the dump has no particles");
    return;
  }
  alignment.notes.push_back(fmt::format("compared up to frame {}, the dump's last", dump.ownFrames));
}

/// Both sides can be played for as long as is needed, and can leave out the columns that either lacks.
Alignment alignPlayed(const ComparedSide& before, const ComparedSide& after) {
  Alignment alignment{.hidden = lackBeside(before, after) | lackBeside(after, before)};
  noteColumns(alignment, alignment.hidden);

  if (before.isDump() && after.isDump()) {
    alignment.frames = std::max(before.settings().frames, after.settings().frames);
    // A recorder that has failed twice must not pass for one that agrees with itself.
    alignment.lengthDiffers = before.ownFrames == 0 && after.ownFrames == 0;
    if (alignment.lengthDiffers) alignment.notes.emplace_back("neither dump has any rows");
    return alignment;
  }

  // Two frame rates meet gcd times a second: 60 and 24 at every 5th and every 2nd frame.
  const std::uint32_t shared = std::gcd(before.settings().fps, after.settings().fps);
  alignment.steps = {before.settings().fps / shared, after.settings().fps / shared};
  const auto moments = [&](const ComparedSide& side) {
    return std::max(side.settings().frames / (side.settings().fps / shared), 1U);
  };
  if (before.isDump() != after.isDump()) {
    const ComparedSide& dump = before.isDump() ? before : after;
    alignment.frames = moments(dump);
    endWithDump(alignment, dump, before.isDump() ? after : before);
  } else {
    // The longer of the two, or the end of an effect that has grown would go unseen.
    alignment.frames =
        before.settings().framesChosen ? moments(before) : std::max(moments(before), moments(after));
  }
  return alignment;
}

/// A baseline's sums are fixed: it cannot be played for longer, nor without a column. So an effect hides what
/// a dump's baseline lacks, and against an effect's baseline the groups that a dump lacks go uncompared.
Alignment alignWithBaseline(const ComparedSide& stored, const ComparedSide& played) {
  const std::uint32_t recorded = stored.settings().frames;
  Alignment alignment{.frames = std::min(recorded, played.settings().frames)};
  if (played.isDump() && !stored.isDump()) {
    alignment.uncompared = lackBeside(played, stored);
    alignment.uncompared.attributes.reset(kZ);
    noteColumns(alignment, alignment.uncompared);
    endWithDump(alignment, played, stored);
    return alignment;
  }
  const measure::Unknowns lacking = lackBeside(stored, played);
  // A dump's baseline from before these two columns were read has passed over them.
  alignment.hidden =
      played.isDump() ? measure::Unknowns{.heights = lacking.heights, .cells = lacking.cells} : lacking;
  noteColumns(alignment, alignment.hidden);

  // An edit may show only after the frames that were recorded.
  const auto& one = stored.known.inputs.identity;
  const auto& other = played.known.inputs.identity;
  const bool edited = one && other && one->effect != other->effect;
  const bool own = !played.settings().framesChosen;
  const std::uint32_t length = edited && own ? played.ownFrames : played.settings().frames;
  alignment.lengthDiffers = length > recorded;
  // A dump is held to its own baseline in full, so that one which was cut short differs.
  if (own && played.isDump()) alignment.frames = recorded;
  if (alignment.lengthDiffers) {
    alignment.notes.push_back(
        fmt::format("it plays for {} frames, and the baseline has {}", length, recorded));
  } else if (alignment.frames < recorded) {
    alignment.notes.push_back(
        fmt::format("only {} of the baseline's {} frames were compared", alignment.frames, recorded));
  }
  return alignment;
}

Alignment alignBaselines(const ComparedSide& before, const ComparedSide& after) {
  const std::uint32_t one = before.settings().frames;
  const std::uint32_t other = after.settings().frames;
  Alignment alignment{.frames = std::min(one, other)};
  if (one == other) return alignment;
  // A length that was chosen says nothing of the effect. Two that were not are the effects' own.
  alignment.lengthDiffers = !before.settings().framesChosen && !after.settings().framesChosen;
  alignment.notes.push_back(fmt::format("the baselines have {} and {} frames", one, other));
  return alignment;
}

}  // namespace

Alignment align(const ComparedSide& before, const ComparedSide& after) {
  if (before.source && after.source) return alignPlayed(before, after);
  Alignment alignment = before.source  ? alignWithBaseline(after, before)
                        : after.source ? alignWithBaseline(before, after)
                                       : alignBaselines(before, after);
  alignment.shortened = {!before.source && before.known.isBrief(), !after.source && after.known.isBrief()};
  return alignment;
}

std::optional<FrameDifference> diffFrames(const measure::Trace& before, const measure::Trace& after,
                                          const Alignment& alignment) {
  // A group is named once, at the first frame in which it differs, and never if it cannot be compared.
  std::array<bool, measure::kGroupCount> settled{};
  for (std::size_t i = 0; i < kAttributeCount; ++i) {
    if (alignment.uncompared.attributes[i]) settled[static_cast<std::size_t>(measure::groupOf(i))] = true;
  }
  if (alignment.uncompared.heights || alignment.uncompared.cells)
    settled[static_cast<std::size_t>(measure::AttributeGroup::Shape)] = true;
  FrameDifference difference;
  for (std::uint32_t number = 1; number <= alignment.frames; ++number) {
    hash::FrameSums a = before.frames[number - 1].sums;
    hash::FrameSums b = after.frames[number - 1].sums;
    if (alignment.shortened[0] != alignment.shortened[1]) {
      hash::FrameSums& whole = alignment.shortened[0] ? b : a;
      whole = shortSums(whole);
    }
    const auto add = [&](std::string_view word) {
      if (difference.first == 0) difference.first = number;
      (difference.first == number ? difference.moved : difference.movedLater).emplace_back(word);
    };
    // With another count every sum differs, so the groups tell nothing from then on.
    if (a.count != b.count) {
      add("count");
      break;
    }
    const std::array differs{a.position != b.position, a.shape != b.shape, a.color != b.color};
    for (std::size_t group = 0; group < measure::kGroupCount; ++group) {
      if (differs[group] && !std::exchange(settled[group], true)) add(measure::kGroupNames.all[group]);
    }
  }
  if (difference.first == 0) return std::nullopt;
  return difference;
}

}  // namespace fx::particles
