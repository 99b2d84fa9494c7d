#pragma once

#include "replay/kind.h"

namespace fx::replay {

/// Effects and frame dumps, which can be compared with each other.
class ParticleKind final : public Kind {
 public:
  Outcome<Playback> open(const Subject& subject) const override;
  Outcome<std::string> record(const Subject& subject, const SourceText* previous) const override;
  Comparison check(const SourceText& baseline, const Subject& subject) const override;
  Comparison compare(const Subject& before, const Subject& after,
                     const CompareOptions& options) const override;
  Comparison compareWithBaseline(const Subject& before, const SourceText& after) const override;
  Comparison compareBaselines(const SourceText& before, const SourceText& after) const override;
  Outcome<Cost> cost(const Subject& subject, std::uint32_t seeds) const override;
};

}  // namespace fx::replay
