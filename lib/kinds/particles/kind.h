#pragma once

#include "gate/kind.h"

namespace fx::particles {

/// Effects and frame dumps, which can be compared with each other.
class ParticleKind final : public gate::Kind {
 public:
  OrFindings<measure::Playback> open(const gate::Subject& subject) const override;
  OrFindings<std::string> record(const gate::Subject& subject, const SourceText* previous) const override;
  gate::Comparison check(const SourceText& baseline, const gate::Subject& subject) const override;
  gate::Comparison compare(const gate::Subject& before, const gate::Subject& after,
                           const gate::CompareOptions& options) const override;
  gate::Comparison compareWithBaseline(const gate::Subject& before, const SourceText& after) const override;
  gate::Comparison compareBaselines(const SourceText& before, const SourceText& after) const override;
  OrFindings<measure::Cost> cost(const gate::Subject& subject, std::uint32_t seeds) const override;
};

}  // namespace fx::particles
