#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "kinds/particles/dump/row_reader.h"
#include "measure/source.h"
#include "project/discovery.h"

namespace fx::particles {

/// Plays a frame dump. Each value of its `seed` column is one run. A dump whose runs follow one another, each
/// in the order of its frames, is streamed. Any other is sorted in memory, up to `limits::kParticles` rows.
class DumpSource final : public measure::FrameSource {
 public:
  /// Reads through the file once. Run 0 is that of `seed` if the dump has seeds, or else the first in the
  /// file.
  static OrFinding<std::unique_ptr<DumpSource>> open(os::Files& files, const project::InputFile& file,
                                                     std::optional<std::uint32_t> seed);

  DumpSource(os::Files& files, const project::InputFile& file)
      : measure::FrameSource(file.path), files_(files), file_(file) {}

  void restart(std::uint32_t run) override;
  OrFinding<Frame> next() override;
  std::uint32_t runs() const override;
  std::uint64_t work() const override { return work_; }
  measure::Unknowns unknowns() const override { return unknowns_; }
  bool hasHeightsOrCells() const override { return !unknowns_.heights || !unknowns_.cells; }

  /// The last frame with a particle, in any run; 0 if there is none.
  std::uint32_t length() const { return length_; }

  /// Of all runs. It stops at the largest number.
  std::uint32_t rowCount() const { return rowCount_; }

 private:
  /// A row with numbers in place of its seed and emitter, given out in the order of their first appearance.
  struct NumberedRow {
    std::uint32_t run = 0;
    std::uint32_t frame = 0;
    std::uint32_t emitter = 0;
    std::uint32_t id = 0;
    std::array<float, hash::kFullColumnCount> values{};

    /// Orders rows by run, then by frame.
    std::uint64_t moment() const { return std::uint64_t{run} << 32 | frame; }
  };

  /// An emitter's particles in the current frame.
  struct EmitterColumns {
    std::vector<std::uint32_t> ids;
    std::array<std::vector<float>, hash::kFullColumnCount> values;
  };

  NumberedRow numbered(const DumpRow& row);
  /// The first pass. It finds the runs, the emitters, the length, and whether the rows can be streamed.
  std::optional<Finding> scanRows(RowReader& rows);
  std::optional<Finding> loadSorted();
  std::optional<Finding> rewind();
  /// Moves `pending_` to the next row, or empties it.
  std::optional<Finding> fetch();
  /// Collects the rows of one moment. A stream cannot go back, so an earlier moment opens the file again.
  std::optional<Finding> gather(std::uint64_t moment);

  os::Files& files_;
  project::InputFile file_;
  measure::Unknowns unknowns_;
  std::map<std::string, std::uint32_t, std::less<>> runOfSeed_;
  std::map<std::string, std::uint32_t, std::less<>> emitterIndex_;
  std::uint32_t length_ = 0;
  std::uint32_t rowCount_ = 0;
  std::uint32_t firstRun_ = 0;
  bool inOrder_ = true;

  std::optional<RowReader> rows_;
  std::vector<NumberedRow> sorted_;
  std::size_t sortedOffset_ = 0;
  /// The row that was read ahead: a frame ends only when a row of a later one turns up.
  std::optional<NumberedRow> pending_;
  /// The rows up to this moment have been consumed.
  std::uint64_t passed_ = UINT64_MAX;

  NumberedRow position_;
  std::uint64_t work_ = 0;
  std::map<std::uint32_t, EmitterColumns> columnsByEmitter_;
  /// They point to the keys of `emitterIndex_`.
  std::vector<std::string_view> emitterNames_;
  std::vector<ParticleView> views_;
};

}  // namespace fx::particles
