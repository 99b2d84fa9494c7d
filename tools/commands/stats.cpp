#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "base/text.h"
#include "base/utf8.h"
#include "command.h"
#include "common_options.h"
#include "os/console.h"
#include "os/parallel.h"
#include "os/signals.h"
#include "pages/page_options.h"
#include "replay/kinds.h"
#include "replay/replay_options.h"
#include "replay/stats_output.h"
#include "report/cost_table.h"

namespace fx::tools {
namespace {

/// What the inputs of one run of `stats` have in common.
struct Survey {
  const gate::Kinds& kinds;
  const gate::Conditions& conditions;
  const std::vector<project::InputFile>& files;
  StatsOutput& output;
  /// Also told of each input that fails.
  std::function<void(const project::InputFile&, const Findings&)> onFailure = [](const auto&, const auto&) {};

  /// Hands `measure(kind, subject)` of each input to `use(file, value)`, in order.
  template <typename Measure, typename Use>
  void run(const Measure& measure, const Use& use) const {
    using Measured = std::invoke_result_t<Measure, const gate::Kind&, const gate::Subject&>;
    os::mapInOrder(
        files.size(), conditions.settings().jobs,
        [&](std::size_t i) -> std::optional<Measured> {
          const project::Input input = project::loadInput(files[i], conditions.settings());
          const gate::Kind* kind = kinds.of(input.kind);
          if (kind == nullptr || !kind->hasStats()) return std::nullopt;
          return measure(*kind, conditions.subject(input));
        },
        [&](std::size_t i, std::optional<Measured> outcome) {
          if (!outcome) return output.addSkipped();
          if (*outcome) return use(files[i], *std::move(*outcome));
          output.addFailure(outcome->error());
          onFailure(files[i], outcome->error());
        });
  }
};

std::optional<std::string> sortColumnFrom(const Arguments& arguments) {
  std::optional<std::string> column = arguments.text("--sort");
  if (!column) return column;
  std::replace(column->begin(), column->end(), '-', '_');
  const auto columns = report::costColumns();
  if (std::find(columns.begin(), columns.end(), *column) != columns.end()) return column;
  throw CannotRun(fmt::format("--sort takes {}, not {}", listed(columns), inQuotes(*column)));
}

Exit runStats(const Arguments& arguments) {
  requireAtMostOne(arguments, {"--per-frame", "--events", "--sort"});
  requireAtMostOne(arguments, {"--per-frame", "--events", "--html"});
  checkPageNames(arguments);
  const std::optional<std::string> sortColumn = sortColumnFrom(arguments);
  const std::uint32_t seeds = arguments.integer("--seeds", 1, 1'000'000).value_or(1);
  const project::Settings settings = settingsFrom(arguments);
  const gate::Kinds kinds = kindsFrom(arguments);
  const gate::Conditions conditions = conditionsFrom(arguments, settings);
  const project::Discovery found = orStop(project::discover(arguments.operands, settings));
  StatsOutput output(arguments, found.files.size() > 1 || !found.walkedFolders.empty());
  Survey survey{kinds, conditions, found.files, output};

  if (arguments.has("--per-frame") || arguments.has("--events")) {
    const bool events = arguments.has("--events");
    survey.run(
        [&](const gate::Kind& kind, const gate::Subject& subject) {
          return events ? kind.events(subject) : kind.perFrame(subject, seeds);
        },
        [&](const project::InputFile& file, measure::Table table) {
          output.addRowsOf(file.path, events ? "events" : "frames", std::move(table));
          os::endIfPipeClosed();
        });
    requireInputs(arguments, found.files.size() - output.skipped());
    return output.finish();
  }
  std::vector<report::CostEntry> entries;
  std::vector<pages::GalleryItem> gallery;
  survey.onFailure = [&](const project::InputFile& file, const Findings& findings) {
    gallery.push_back({file, findings});
  };
  survey.run([&](const gate::Kind& kind, const gate::Subject& subject) { return kind.cost(subject, seeds); },
             [&](const project::InputFile& file, const measure::Cost& cost) {
               entries.push_back({file, cost});
               gallery.push_back({file, cost});
             });
  requireInputs(arguments, found.files.size() - output.skipped());
  if (sortColumn) report::sortCosts(entries, *sortColumn);
  output.addSummary(
      report::costTable(entries, settings.profile ? settings.profile->screen : scene::Screen()));
  const Exit exit = output.finish();
  writeGallery(arguments, gallery, kinds, conditions);
  return exit;
}

}  // namespace

Command statsCommand() {
  return {.name = "stats",
          .summary = "Show each effect's counts, bounds and cost",
          .options = withKindOptions(
              "stats", withReplayOptions({
                           {"--format", "FORMAT", "What to print: text (default), csv, json", false,
                            StatsOutput::kStyleNames.all},
                           {"--sort", "COLUMN", "Put the largest of a column first, such as overdraw", false,
                            report::costColumns()},
                           kGalleryOption,
                           {"--seeds", "K", "Take the worst of K seeds, or with --per-frame all of them"},
                           {"--per-frame", "", "A row for each frame: count, means and spreads"},
                           {"--events", "", "A row for each event of a scene"},
                       })),
          .examples =
              "Examples:\n"
              "  fxgate stats fx --sort covered_area\n"
              "  fxgate stats fx/hit.plist --per-frame --seeds 100 --format csv",
          .run = runStats};
}

}  // namespace fx::tools
