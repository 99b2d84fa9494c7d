#pragma once

#include <memory>
#include <string>
#include <vector>

#include "measure/source.h"

namespace fx::measure {

/// Plays several sources side by side. A frame has the views of the first, then those of the second and so
/// on, so each source must keep its number of views.
class JoinedSource final : public FrameSource {
 public:
  JoinedSource(std::string path, std::vector<std::unique_ptr<FrameSource>> sources)
      : FrameSource(std::move(path)), sources_(std::move(sources)) {}

  void restart(std::uint32_t run) override;
  OrFinding<Frame> next() override;
  std::uint64_t work() const override;
  std::optional<Finding> refusalOf(std::span<const Runs> planned) override;

 private:
  std::vector<std::unique_ptr<FrameSource>> sources_;
  std::vector<ParticleView> views_;
};

}  // namespace fx::measure
