#include <fmt/core.h>

#include "base/utf8.h"
#include "gate/convert/batch.h"
#include "options.h"
#include "os/console.h"
#include "output.h"
#include "project/repository.h"
#include "report/conversion_report.h"

namespace fx::tools {
namespace {

/// Each of these changes of look goes one way only.
enum class OnlyChoice : std::uint8_t { Chosen };

constexpr Names<OnlyChoice, 1> kFixedOnly{{"fixed"}};
constexpr Names<OnlyChoice, 1> kLinearOnly{{"linear"}};

/// --out, then `own`, then the options that both commands have.
std::vector<Option> withConversionOptions(std::initializer_list<Option> own) {
  std::vector<Option> options = withInputOptions({
      {"--out", "DIR", "Folder for the results, which mirrors the folders of the inputs"},
      {"--dry-run", "", "Show what would be written, and write nothing"},
      {"--check", "", "Write nothing, and fail if any file is not current"},
      {"--force", "", "Replace results that have other content, and remove stale ones"},
      kTextOrJsonOption,
      kShowOption,
      {"--frames", "N", "Frames to replay when verifying (default: enough to show whole lives)"},
  });
  options.insert(options.begin() + 1, own);
  return options;
}

Exit runConversion(const Arguments& arguments, os::Files& files, convert::JobMaker makeJob,
                   std::string_view pictureFolder) {
  const convert::MigrateOptions migration{
      .generator = arguments.choice("--rng", kGeneratorNames),
      .fixedTiming = arguments.choice("--timing", kFixedOnly).has_value(),
      .linearColor = arguments.choice("--color-space", kLinearOnly).has_value()};
  if (arguments.has("--check") && arguments.has("--dry-run"))
    throw CannotRun("pass --check or --dry-run, not both");
  const bool asJson = wantsJson(arguments);
  const report::Telling telling = tellingFrom(arguments, os::Stream::Out);
  const gate::Workspace workspace = workspaceFrom(arguments, files);
  convert::Batch batch{
      .workspace = workspace,
      .out = arguments.text("--out").value_or(""),
      .mode = arguments.has("--check")     ? convert::Mode::Check
              : arguments.has("--dry-run") ? convert::Mode::DryRun
                                           : convert::Mode::Write,
      .force = arguments.has("--force"),
      .migration = migration,
      .exporting = {.embed = arguments.has("--embed"), .allowLoss = arguments.has("--allow-loss")}};
  if (!batch.out.empty()) orStop(project::requireNoLinkOut(files, batch.out, workspace.settings().root));
  if (!batch.out.empty() && files.exists(batch.out) && files.type(batch.out) != os::FileType::Folder) {
    throw CannotRun(fmt::format("--out: {} is no folder", inQuotes(batch.out)));
  }
  const convert::Summary summary = convert::runBatch(batch, selectionFrom(arguments, workspace).files(),
                                                     makeJob, pictureFolder, progressBar());
  requireInputs(arguments, summary.outcomes.size() + summary.waiting);
  os::print(os::Stream::Out, asJson ? report::conversionAsJson(summary, arguments.command)
                                    : report::conversionAsText(summary, telling));
  return summary.passed() ? Exit::Passed : Exit::Failed;
}

Exit runMigrate(const Arguments& arguments, os::Files& files) {
  if (arguments.has("--out") && arguments.has("--in-place"))
    throw CannotRun("pass --out or --in-place, not both");
  if (!arguments.has("--out") && !arguments.has("--in-place") && !arguments.has("--check")) {
    throw CannotRun("say where the results go: --out DIR, or --in-place for JSON effects");
  }
  return runConversion(arguments, files, &gate::Kind::migrate, "textures");
}

Exit runExportPlist(const Arguments& arguments, os::Files& files) {
  if (!arguments.has("--out")) throw CannotRun("say where the plists go: --out DIR");
  // The engines look for a texture beside its plist.
  return runConversion(arguments, files, &gate::Kind::exportPlist, "");
}

}  // namespace

Command migrateCommand() {
  return {
      .name = "migrate",
      .summary = "Convert legacy and older files to the current format, and verify each by replay",
      .common = {"--out", "--in-place", "--check", "--dry-run"},
      .options = withConversionOptions({
          {"--in-place", "", "Rewrite JSON effects and shaders where they are"},
          {"--rng", "NAME", "Change the look: take the generator counter or xorshift32", false,
           kGeneratorNames.all},
          {"--simulation", "VERSION",
           "Read legacy files as this version does, such as that of their baselines"},
          {"--timing", "fixed", "Change the look: take fixed timing in place of the engine's", false,
           kFixedOnly.all},
          {"--color-space", "linear", "Change the look: convert sRGB colours to linear", false,
           kLinearOnly.all},
      }),
      .examples =
          "Examples:\n"
          "  fxgate migrate Resources --out effects\n"
          "  fxgate migrate effects --in-place --rng counter\n"
          "  fxgate migrate effects --check",
      .run = runMigrate,
  };
}

Command exportPlistCommand() {
  return {
      .name = "export-plist",
      .summary = "Write effects as plists and PNGs that the target engine loads",
      .common = {"--out", "--target", "--embed", "--allow-loss"},
      .options = withConversionOptions({
          {"--embed", "", "Put the texture into the plist, not beside it"},
          {"--allow-loss", "", "Write the nearest plists of an effect that a plist cannot hold"},
      }),
      .examples =
          "Examples:\n"
          "  fxgate export-plist effects --out Resources/fx --target axmol\n"
          "  fxgate export-plist effects/explosion.fx.json --out Resources/fx --allow-loss",
      .run = runExportPlist,
  };
}

}  // namespace fx::tools
