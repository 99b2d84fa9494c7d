#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "base/text.h"
#include "base/utf8.h"
#include "effect/json/printer.h"
#include "gate/users.h"
#include "options.h"
#include "os/console.h"
#include "os/signals.h"
#include "output.h"
#include "report/cost_table.h"
#include "report/diff_report.h"
#include "report/pages/pages.h"

namespace fx::tools {
namespace {

Value useAsJson(const usage::Use& use) {
  Value item = Value::object();
  item.add("path", Value::string(use.path));
  item.add("line", Value::integer(use.line));
  item.add("how", Value::string(usage::Use::kHowNames.of(use.how)));
  Value& overrides = item.add("overrides", Value::array());
  for (const usage::Override& each : use.overrides) {
    Value& entry = overrides.add(Value::object());
    entry.add("name", Value::string(each.name));
    entry.add("path", Value::string(use.overridesPath));
    entry.add("line", Value::integer(each.place));
  }
  return item;
}

/// Prints what `stats` measures in the format of --format. Text and CSV are printed as they come.
class StatsOutput {
 public:
  enum class TableFormat : std::uint8_t { Text, Csv, Json };
  static constexpr Names<TableFormat, 3> kFormatNames{{"text", "csv", "json"}};

  /// With `severalInputs`, the rows of each input name it.
  StatsOutput(const Arguments& arguments, bool severalInputs)
      : arguments_(arguments),
        style_(arguments.choice("--format", kFormatNames).value_or(TableFormat::Text)),
        severalInputs_(severalInputs) {}

  /// One row for each input.
  void addSummary(const measure::Table& table) {
    if (style_ == TableFormat::Json) {
      results_ = measure::tableAsJson(table);
    } else {
      os::print(os::Stream::Out,
                style_ == TableFormat::Csv ? measure::tableAsCsv(table) : measure::tableAsText(table));
    }
  }

  /// For the summary's row of this number.
  void addUsage(std::size_t row, const std::string& path, const usage::EffectUsage& used) {
    constexpr std::size_t kMostPrinted = 10;
    if (style_ == TableFormat::Json) {
      Value& result = results_.children[row];
      result.add("unused", Value::boolean(used.isUnused));
      Value& uses = result.add("uses", Value::array());
      for (const usage::Use& use : used.uses) uses.add(useAsJson(use));
    } else if (style_ == TableFormat::Text && (used.isUnused || !used.uses.empty())) {
      std::string text =
          fmt::format("{}{}\n", std::exchange(hasUsage_, true) ? "" : "\n", printableLine(path));
      if (used.isUnused) text += "  nothing names it\n";
      for (std::size_t i = 0; i < std::min(used.uses.size(), kMostPrinted); ++i)
        text += fmt::format("  {}\n", printable(usage::describe(used.uses[i])));
      if (used.uses.size() > kMostPrinted)
        text += fmt::format("  and in {}\n", counted(used.uses.size() - kMostPrinted, "more place"));
      os::print(os::Stream::Out, text);
    }
  }

  bool showsUsage() const { return style_ != TableFormat::Csv; }

  /// `member` is what JSON calls the rows.
  void addRowsOf(const std::string& path, std::string_view member, measure::Table table) {
    if (style_ == TableFormat::Json) {
      Value& result = results_.add(Value::object());
      result.add("path", Value::string(path));
      result.add(member, measure::tableAsJson(table));
      return;
    }
    if (table.columns.empty()) return;
    const bool continues = lastColumns_ == table.columns;
    std::string text = lastColumns_.empty() || (style_ == TableFormat::Csv && continues) ? "" : "\n";
    lastColumns_ = table.columns;
    if (style_ == TableFormat::Text) {
      if (severalInputs_) text += fmt::format("file {}\n", printable(path));
      return os::print(os::Stream::Out, text + measure::tableAsText(table));
    }
    if (severalInputs_) {
      table.columns.emplace_back("path");
      for (std::vector<Value>& row : table.rows) row.push_back(Value::string(path));
    }
    const std::string csv = measure::tableAsCsv(table);
    os::print(os::Stream::Out, text + csv.substr(continues ? csv.find('\n') + 1 : 0));
  }

  void addFailure(const Findings& findings) {
    failures_.insert(failures_.end(), findings.begin(), findings.end());
  }

  Exit finish(std::size_t skipped) {
    const Exit exit = failures_.empty() ? Exit::Passed : Exit::Failed;
    if (style_ != TableFormat::Json) {
      logFindings(arguments_, failures_);
      logSkipped(skipped);
      return exit;
    }
    Value root = Value::object();
    root.add("version", Value::integer(1));
    root.add("skipped", Value::integer(static_cast<std::int64_t>(skipped)));
    root.add("results", std::move(results_));
    Value& findings = root.add("findings", Value::array());
    for (const Finding& finding : failures_) findings.add(report::findingAsJson(finding));
    os::print(os::Stream::Out, json::print(root));
    return exit;
  }

 private:
  const Arguments& arguments_;
  TableFormat style_;
  bool severalInputs_;
  bool hasUsage_ = false;
  std::vector<std::string> lastColumns_;
  Value results_ = Value::array();
  Findings failures_;
};

std::optional<std::string> sortColumnFrom(const Arguments& arguments) {
  std::optional<std::string> column = arguments.text("--sort");
  if (!column) return column;
  std::replace(column->begin(), column->end(), '-', '_');
  const auto columns = report::costColumns();
  if (std::find(columns.begin(), columns.end(), *column) != columns.end()) return column;
  throw CannotRun(fmt::format("--sort takes {}, not {}", listed(columns), inQuotes(*column)));
}

template <typename T>
OrFindings<T> claimedBy(const gate::Asset& asset, OrFindings<T> result) {
  if (result) return result;
  Findings findings = result.error();
  asset.claim(findings);
  return findings;
}

/// An option that asks for a table for each asset.
struct TableOption {
  std::string_view flag;
  /// What JSON calls its rows.
  std::string_view member;
  /// Empty for the rows of frames.
  std::optional<gate::Listing> listing;
};

constexpr std::array<TableOption, 4> kTableOptions{{{"--per-frame", "frames", std::nullopt},
                                                    {"--events", "events", gate::Listing::Events},
                                                    {"--by-effect", "effects", gate::Listing::Effects},
                                                    {"--fit", "fit", gate::Listing::Fit}}};

/// Returns how many files were skipped.
std::size_t addTables(const gate::Workspace& workspace, const gate::Selection& selection,
                      const TableOption& option, std::uint32_t seeds, StatsOutput& output) {
  using NamedTable = std::pair<std::string, OrFindings<measure::Table>>;
  return gate::forEachAsset(
      workspace, selection.files(),
      [&](const gate::Asset& asset) -> std::optional<NamedTable> {
        if (!asset.kind->traits.hasStats) return std::nullopt;
        return NamedTable(asset.name(),
                          claimedBy(asset, option.listing ? asset.kind->table(asset, *option.listing)
                                                          : asset.kind->perFrame(asset, seeds)));
      },
      [&](NamedTable named) {
        if (!named.second) return output.addFailure(named.second.error());
        output.addRowsOf(named.first, option.member, *std::move(named.second));
        os::endIfPipeClosed();
      });
}

/// `effects` are those among the `entries` that lie in a game.
void addUsage(const gate::Workspace& workspace, const gate::Selection& selection,
              const std::vector<report::CostEntry>& entries, const std::vector<project::InputFile>& effects,
              StatsOutput& output) {
  if (effects.empty() || !output.showsUsage()) return;
  const gate::Users users = gate::findUsers(workspace, selection.found.games, effects);
  std::map<std::string_view, const usage::EffectUsage*> byName;
  for (const project::InputFile& file : effects) byName[file.path] = &users.effects.at(file.absolute);
  for (std::size_t row = 0; row < entries.size(); ++row) {
    const auto used = byName.find(entries[row].name);
    if (used != byName.end()) output.addUsage(row, entries[row].name, *used->second);
  }
}

Exit runStats(const Arguments& arguments, os::Files& files) {
  for (const char* other : {"--sort", "--html", "--prefabs"})
    arguments.requireAtMostOne({"--per-frame", "--events", "--by-effect", "--fit", other});
  arguments.requireAtMostOne({"--by-effect", "--fit", "--seeds"});
  checkPageNames(arguments);
  const std::optional<std::string> sortColumn = sortColumnFrom(arguments);
  const std::uint32_t seeds = arguments.integer("--seeds", 1, 1'000'000).value_or(1);
  const gate::Workspace workspace = workspaceFrom(arguments, files);
  gate::Selection selection = selectionFrom(arguments, workspace);
  if (arguments.choice("--prefabs", kPrefabViewNames) == PrefabView::Whole) selectWholes(selection);
  const std::size_t fileCount = selection.found.files.size();
  StatsOutput output(arguments, !namesOneAsset(workspace, selection));
  for (const TableOption& option : kTableOptions) {
    if (!arguments.has(option.flag)) continue;
    const std::size_t skipped = addTables(workspace, selection, option, seeds, output);
    requireInputs(arguments, fileCount - skipped);
    return output.finish(skipped);
  }

  const std::optional<std::string> page = arguments.text("--html");
  std::vector<report::CostEntry> entries;
  std::vector<pages::GalleryItem> gallery;
  std::vector<project::InputFile> effects;
  // The gallery has cards for what the table skips.
  std::size_t onlyShown = 0;
  const std::size_t skipped = gate::forEachAsset(
      workspace, selection.files(),
      [&](const gate::Asset& asset) -> std::optional<std::pair<pages::GalleryItem, bool>> {
        const bool hasStats = asset.kind->traits.hasStats;
        if (!hasStats && !page) return std::nullopt;
        pages::GalleryItem item{asset,
                                hasStats ? claimedBy(asset, asset.kind->cost(asset, seeds)) : Findings()};
        // Only a page plays it again.
        if (!page) {
          item.asset.parsed.reset();
          item.asset.whole.reset();
        }
        return std::pair(std::move(item), asset.file.game && gate::isEffectFile(asset));
      },
      [&](std::pair<pages::GalleryItem, bool>&& measured) {
        auto& [item, isEffectOfGame] = measured;
        onlyShown += item.asset.kind->traits.hasStats ? 0 : 1;
        if (isEffectOfGame) effects.push_back(item.asset.file);
        if (item.cost) {
          entries.push_back({item.asset.name(), *item.cost});
        } else {
          output.addFailure(item.cost.error());
        }
        if (page) gallery.push_back(std::move(item));
      });
  requireInputs(arguments, fileCount - skipped);
  if (sortColumn) report::sortCosts(entries, *sortColumn);
  const project::Settings& settings = workspace.settings();
  output.addSummary(
      report::costTable(entries, settings.profile ? settings.profile->screen : scene::Screen()));
  addUsage(workspace, selection, entries, effects, output);
  const Exit exit = output.finish(skipped + onlyShown);
  if (page)
    orStop(files.write(
        *page, pages::galleryPage(pageSubject(arguments), gallery, sortColumn.value_or(""), settings.jobs),
        kPageFile));
  return exit;
}

}  // namespace

Command statsCommand() {
  return {.name = "stats",
          .summary = "Show each effect's counts, bounds and cost",
          .common = {"--sort", "--html", "--profile", "--format"},
          .options = withReplayOptions({
              {"--format", "FORMAT", "What to print: text (default), csv, json", false,
               StatsOutput::kFormatNames.all},
              {"--sort", "COLUMN", "Put the largest of a column first, such as overdraw", false,
               report::costColumns()},
              outputOption("--html", "Also write a gallery that can be sorted and played", kPageFile),
              {"--seeds", "K", "Take the worst of K seeds, or with --per-frame all of them"},
              {"--prefabs", "HOW", "parts (default): a row for each component; whole: one for all together",
               false, kPrefabViewNames.all},
              {"--per-frame", "", "A row for each frame: count, means and spreads"},
              {"--events", "", "A row for each event of a scene"},
              {"--by-effect", "", "A row for each effect of a scene, the costliest first"},
              {"--fit", "", "Fit the profile's cost model to a scene's recorded frame times"},
          }),
          .examples =
              "Examples:\n"
              "  fxgate stats fx --sort covered_area\n"
              "  fxgate stats fx/hit.plist --per-frame --seeds 100 --format csv",
          .run = runStats};
}

}  // namespace fx::tools
