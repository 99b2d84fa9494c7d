#include "gate/convert/batch.h"

#include "gate/convert/job.h"
#include "gate/convert/naming.h"
#include "gate/convert/output_folder.h"
#include "os/files.h"
#include "os/parallel.h"
#include "os/paths.h"

namespace fx::convert {
namespace {

/// Reading takes about this share of a run.
constexpr double kShareOfReading = 0.2;

/// Whether the walk of a named folder has found a file of the outputs' format in an output folder below it.
bool isEarlierOutput(const Job& job, const std::string& out) {
  return job.hasOutputFormat && !job.file.namedDirectly &&
         paths::isInside(os::realPath(job.file.absolute), out) &&
         !paths::isInside(os::realPath(job.file.namedFolder()), out);
}

bool staysAsItIs(const Job& job) {
  return job.isCurrent && job.products[0].path == os::realPath(job.file.absolute);
}

void tell(const Batch& batch, double from, double to, std::size_t done, std::size_t total) {
  if (batch.progress)
    batch.progress(from + (to - from) * static_cast<double>(done) / static_cast<double>(total));
}

}  // namespace

Summary runBatch(const Batch& batch, std::string_view pictureFolder, const JobMaker& makeJob) {
  const std::string out = batch.out.empty() ? "" : os::realPath(batch.out);
  std::vector<std::unique_ptr<Job>> jobs(batch.files.size());
  os::runInOrder(
      jobs.size(), batch.settings.jobs,
      [&](std::size_t i) {
        jobs[i] = makeJob(project::loadInput(batch.files[i], batch.settings));
        if (jobs[i] && !out.empty() && isEarlierOutput(*jobs[i], out)) jobs[i].reset();
      },
      [&](std::size_t i) { tell(batch, 0, kShareOfReading, i + 1, jobs.size()); });
  std::erase(jobs, nullptr);
  nameProducts(jobs, out);
  namePictures(jobs, out, pictureFolder);

  Summary summary{.skipped = batch.files.size() - jobs.size()};
  OutputFolder folder(batch);
  os::mapInOrder(
      jobs.size(), batch.settings.jobs,
      [&](std::size_t i) {
        Job& job = *jobs[i];
        return hasErrors(job.outcome.findings) || staysAsItIs(job) ? std::vector<NewFile>() : job.produce();
      },
      [&](std::size_t i, const std::vector<NewFile>& files) {
        Converted& outcome = summary.outcomes.emplace_back(std::move(jobs[i]->outcome));
        if (outcome.state != State::Outdated && !hasErrors(outcome.findings))
          folder.write(files, jobs[i]->file, outcome);
        jobs[i].reset();
        tell(batch, kShareOfReading, 1, i + 1, jobs.size());
      });
  return summary;
}

}  // namespace fx::convert
