#include "kinds/particles/dump/dump_source.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/limits.h"
#include "base/rules/reading.h"
#include "base/rules/replay.h"

namespace fx::particles {

OrFinding<std::unique_ptr<DumpSource>> DumpSource::open(os::Files& files, const project::InputFile& file,
                                                        std::optional<std::uint32_t> seed) {
  OrFinding<RowReader> rows = RowReader::open(files, file);
  if (!rows) return rows.error();
  auto source = std::make_unique<DumpSource>(files, file);
  source->unknowns_ = rows->unknowns();
  if (auto finding = source->scanRows(*rows)) return *finding;
  if (seed && rows->hasSeeds()) {
    const auto run = source->runOfSeed_.find(std::to_string(*seed));
    if (run == source->runOfSeed_.end()) {
      return fileFinding(rules::kDumpInvalid, file.path,
                         fmt::format("the dump has no row with seed {}", *seed));
    }
    source->firstRun_ = run->second;
  }
  if (auto finding = source->inOrder_ ? std::nullopt : source->loadSorted()) return *finding;
  return source;
}

DumpSource::NumberedRow DumpSource::numbered(const DumpRow& row) {
  auto run = runOfSeed_.find(row.seed);
  if (run == runOfSeed_.end())
    run = runOfSeed_.emplace(row.seed, static_cast<std::uint32_t>(runOfSeed_.size())).first;
  auto emitter = emitterIndex_.find(row.emitter);
  if (emitter == emitterIndex_.end()) {
    emitter = emitterIndex_.emplace(row.emitter, static_cast<std::uint32_t>(emitterNames_.size())).first;
    emitterNames_.push_back(emitter->first);
  }
  return {run->second, row.frame, emitter->second, row.id, row.values};
}

std::optional<Finding> DumpSource::scanRows(RowReader& rows) {
  constexpr std::size_t kMostNames = 1 << 16;
  std::uint64_t latest = 0;
  for (DumpRow row;;) {
    const OrFinding<bool> more = rows.next(row, false);
    if (!more) return more.error();
    if (!*more) return std::nullopt;
    const std::uint64_t moment = numbered(row).moment();
    if (moment < std::exchange(latest, moment)) inOrder_ = false;
    length_ = std::max(length_, row.frame);
    if (rowCount_ < UINT32_MAX) ++rowCount_;
    if (emitterNames_.size() > kMostNames || runOfSeed_.size() > kMostNames) {
      return rows.fault(rules::kLimitExceeded,
                        fmt::format("a dump may hold {} emitters and as many seeds", kMostNames));
    }
  }
}

std::optional<Finding> DumpSource::loadSorted() {
  OrFinding<RowReader> rows = RowReader::open(files_, file_);
  if (!rows) return rows.error();
  for (DumpRow row;;) {
    const OrFinding<bool> more = rows->next(row);
    if (!more) return more.error();
    if (!*more) break;
    if (sorted_.size() == limits::kParticles) {
      return rows->fault(rules::kLimitExceeded,
                         fmt::format("a dump that is out of order may hold {} rows", limits::kParticles),
                         "sort it by seed, then by frame; it then has no limit");
    }
    sorted_.push_back(numbered(row));
  }
  std::stable_sort(sorted_.begin(), sorted_.end(),
                   [](const NumberedRow& a, const NumberedRow& b) { return a.moment() < b.moment(); });
  return std::nullopt;
}

std::uint32_t DumpSource::runs() const {
  return std::max(static_cast<std::uint32_t>(runOfSeed_.size()), std::uint32_t{1});
}

void DumpSource::restart(std::uint32_t run) {
  position_ = {.run = (firstRun_ + run) % runs()};
  work_ = 0;
}

std::optional<Finding> DumpSource::rewind() {
  sortedOffset_ = 0;
  if (inOrder_) {
    OrFinding<RowReader> rows = RowReader::open(files_, file_);
    if (!rows) return rows.error();
    rows_.emplace(*std::move(rows));
  }
  return fetch();
}

std::optional<Finding> DumpSource::fetch() {
  pending_.reset();
  if (!rows_) {
    if (sortedOffset_ < sorted_.size()) pending_ = sorted_[sortedOffset_++];
    return std::nullopt;
  }
  DumpRow row;
  const OrFinding<bool> more = rows_->next(row);
  if (!more) return more.error();
  if (*more) pending_ = numbered(row);
  return std::nullopt;
}

std::optional<Finding> DumpSource::gather(std::uint64_t moment) {
  if (moment <= std::exchange(passed_, moment)) {
    if (auto finding = rewind()) return finding;
  }
  columnsByEmitter_.clear();
  for (std::uint32_t count = 0; pending_ && pending_->moment() <= moment;) {
    if (pending_->moment() == moment) {
      if (++count > limits::kParticles) {
        return fileFinding(
            rules::kLimitExceeded, path(),
            fmt::format("frame {} has more than {} particles", position_.frame, limits::kParticles));
      }
      EmitterColumns& columns = columnsByEmitter_[pending_->emitter];
      columns.ids.push_back(pending_->id);
      for (std::size_t i = 0; i < columns.values.size(); ++i)
        columns.values[i].push_back(pending_->values[i]);
    }
    if (auto finding = fetch()) return finding;
  }
  return std::nullopt;
}

OrFinding<Frame> DumpSource::next() {
  ++position_.frame;
  if (auto finding = gather(position_.moment())) return *finding;
  views_.clear();
  work_ += kWorkOfAView;
  for (auto& [emitter, columns] : columnsByEmitter_) {
    const auto count = static_cast<std::uint32_t>(columns.ids.size());
    // Kernels load whole vectors, and so read past the last particle.
    columns.ids.resize(count + kLanes);
    ParticleView& view = views_.emplace_back(ParticleView{emitterNames_[emitter], count, columns.ids.data()});
    for (std::vector<float>& values : columns.values) values.resize(count + kLanes);
    for (std::size_t i = 0; i < kAttributeCount; ++i)
      view.columns[i] = Column::varying(columns.values[i].data());
    if (!unknowns_.heights) view.height = Column::varying(columns.values[hash::kHeightColumn].data());
    if (!unknowns_.cells) view.cell = Column::varying(columns.values[hash::kCellColumn].data());
    work_ += count;
  }
  return Frame(views_);
}

}  // namespace fx::particles
