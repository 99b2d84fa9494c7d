#include "gate/convert/batch.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <mutex>

#include "base/rules/component.h"
#include "base/text.h"
#include "gate/convert/earlier_results.h"
#include "gate/convert/naming.h"
#include "gate/convert/output_folder.h"
#include "os/memory_files.h"
#include "os/paths.h"

namespace fx::convert {
namespace {

/// Reading takes about this share of a run.
constexpr double kShareOfReading = 0.2;

/// Whether the walk of a named folder has found a file of the outputs' format in an output folder below it.
bool isEarlierOutput(const gate::Asset& asset, JobMaker makeJob, const Batch& batch, const std::string& out) {
  const os::Files& files = batch.workspace.files();
  const project::InputFile& file = asset.file;
  if (out.empty() || file.namedDirectly || !paths::isInside(files.realPath(file.absolute), out) ||
      paths::isInside(files.realPath(file.namedFolder()), out))
    return false;
  // The job that tells sees no textures, or those of an earlier result would become inputs of this run.
  os::MemoryFiles nothing(files.workingFolder());
  const gate::Workspace blind(nothing, batch.workspace.settings(), {});
  Batch trial{.workspace = blind};
  const std::unique_ptr<Job> job = (asset.kind->*makeJob)(asset, trial);
  return job && job->hasOutputFormat;
}

bool staysAsItIs(const os::Files& files, const Job& job) {
  return job.isCurrent && job.products[0].path == files.realPath(job.file.absolute);
}

/// For another try of a job that ran out of memory, and may have been left half done.
std::unique_ptr<Job> madeAgain(const Job& tried, const Converted& planned, Batch& batch, JobMaker makeJob) {
  for (const gate::Asset& asset : batch.workspace.load(tried.file)) {
    std::unique_ptr<Job> job = asset.name() == planned.path ? (asset.kind->*makeJob)(asset, batch) : nullptr;
    if (!job || job->products.size() != tried.products.size()) continue;
    job->products = tried.products;
    job->outcome = planned;
    return job;
  }
  throw std::bad_alloc();
}

/// Earlier releases did not look into containers, and a check that passed then must not fail for that alone.
void spareUnconverted(const gate::Workspace& workspace, std::vector<std::unique_ptr<Job>>& jobs,
                      Summary& summary) {
  const auto waits = [&](const auto& job) {
    return workspace.unpackerOf(job->file.path) != nullptr && (job->part || job->sourceLost);
  };
  const auto hasResult = [&](const auto& job) {
    return job->part && std::ranges::any_of(job->products, [&](const Product& product) {
             return !product.path.empty() && workspace.files().exists(product.path);
           });
  };
  const auto first = std::ranges::find_if(jobs, waits);
  if (first == jobs.end() || std::ranges::any_of(jobs, hasResult)) return;
  const std::string path = (*first)->file.path;
  summary.waiting = std::erase_if(jobs, waits);
  summary.leftovers.push_back(
      fileFinding(rules::kComponentsUngated, path,
                  fmt::format("no particle component has a result yet, so {} not checked",
                              counted(summary.waiting, "component is", "components are")),
                  "write them by a run without --check; from then on each needs one"));
}

gate::Progress stretchOf(const gate::Progress& whole, double from, double to) {
  if (!whole) return {};
  return [&whole, from, to](double share) { whole(from + (to - from) * share); };
}

}  // namespace

std::size_t Summary::count(State state) const {
  return std::count_if(outcomes.begin(), outcomes.end(),
                       [&](const Converted& o) { return o.state == state; });
}

std::size_t Summary::count(Severity severity) const {
  std::size_t total = 0;
  for (const Converted& outcome : outcomes) {
    for (const Finding& finding : outcome.findings) total += finding.severity == severity ? 1 : 0;
  }
  return total;
}

Summary runBatch(Batch& batch, std::span<const project::InputFile> inputs, JobMaker makeJob,
                 std::string_view pictureFolder, const gate::Progress& progress) {
  const os::Files& files = batch.workspace.files();
  const std::string out = batch.out.empty() ? "" : files.realPath(batch.out);
  std::vector<std::unique_ptr<Job>> jobs;
  Summary summary;
  std::mutex mutex;
  EarlierResults::PassedOver passedOver;
  summary.skipped = gate::forEachAsset(
      batch.workspace, inputs,
      [&](const gate::Asset& asset) -> std::optional<std::unique_ptr<Job>> {
        if (isEarlierOutput(asset, makeJob, batch, out)) {
          const std::scoped_lock lock(mutex);
          passedOver[files.realPath(asset.file.absolute)] = true;
          return std::nullopt;
        }
        std::unique_ptr<Job> job = (asset.kind->*makeJob)(asset, batch);
        if (!job) return std::nullopt;
        if (out.empty() && !job->part)
          job->sourcePrint = fingerprint(encodeLike(asset.source(), asset.source().text));
        return job;
      },
      [&](std::unique_ptr<Job> job) { jobs.push_back(std::move(job)); },
      stretchOf(progress, 0, kShareOfReading));
  for (std::string& path : nameProducts(files, jobs, out)) {
    passedOver[std::move(path)] = false;
    ++summary.skipped;
  }
  if (batch.mode == Mode::Check && !out.empty() && files.exists(out))
    spareUnconverted(batch.workspace, jobs, summary);
  namePictures(files, jobs, out, pictureFolder);

  // Jobs produce in parallel, but write in order, so that the same input wins a contested file in every run.
  OutputFolder folder(batch);
  EarlierResults earlier(batch, jobs, std::move(passedOver), pictureFolder);
  const gate::Progress writing = stretchOf(progress, kShareOfReading, 1);
  std::vector<std::optional<Converted>> planned(jobs.size());
  os::mapInOrder(
      jobs.size(), batch.workspace.settings().jobs,
      [&](std::size_t i) {
        if (planned[i]) jobs[i] = madeAgain(*jobs[i], *planned[i], batch, makeJob);
        Job& job = *jobs[i];
        planned[i] = job.outcome;
        return hasErrors(job.outcome.findings) || staysAsItIs(files, job) ? std::vector<NewFile>()
                                                                          : job.produce();
      },
      [&](std::size_t i, const std::vector<NewFile>& made) {
        Converted& outcome = summary.outcomes.emplace_back(std::move(jobs[i]->outcome));
        earlier.prepare(*jobs[i], i);
        if (hasErrors(outcome.findings)) {
          earlier.sweep({}, outcome);
        } else if (outcome.state != State::Outdated) {
          folder.write(made, *jobs[i], outcome);
          // If the new files could not be written, everything stays as it was.
          if (outcome.state != State::Failed) earlier.sweep(made, outcome);
        }
        if (const std::optional<gate::Asset>& part = jobs[i]->part) part->claim(outcome.findings);
        jobs[i].reset();
        planned[i].reset();
        gate::tell(writing, i + 1, jobs.size());
      },
      [&](std::size_t i) {
        jobs[i]->outcome.findings.push_back(gate::outOfMemory(jobs[i]->file.path));
        return std::vector<NewFile>();
      });
  earlier.sweepPictures(summary.outcomes);
  // A run on single files says nothing of the others.
  if (std::ranges::none_of(inputs, &project::InputFile::namedDirectly))
    std::ranges::move(earlier.leftovers(), std::back_inserter(summary.leftovers));
  return summary;
}

}  // namespace fx::convert
