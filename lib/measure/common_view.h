#pragma once

#include <cstdint>
#include <vector>

#include "measure/source.h"

namespace fx::measure {

/// Shows as much of a source as its counterpart in a comparison can: what is `hidden` reads as it does in a
/// dump without those columns, and only every `step`th frame is shown. The source must outlive it.
class CommonView final : public FrameSource {
 public:
  CommonView(FrameSource& source, const Unknowns& hidden, std::uint32_t step)
      : FrameSource(source.path()), source_(source), hidden_(hidden), step_(step) {}

  void restart(std::uint32_t run) override { source_.restart(run); }
  OrFinding<Frame> next() override;
  std::uint32_t runs() const override { return source_.runs(); }
  std::uint64_t work() const override { return source_.work(); }
  Unknowns unknowns() const override { return hidden_; }
  std::optional<DrawOrder> drawOrder(std::size_t view) const override { return source_.drawOrder(view); }

 private:
  FrameSource& source_;
  Unknowns hidden_;
  std::uint32_t step_;
  std::vector<ParticleView> views_;
  std::vector<std::uint32_t> zeros_;
};

}  // namespace fx::measure
