#include "kinds/particles/convert/migrate.h"

#include "command.h"
#include "convert/conversion.h"
#include "shader/shaders.h"

namespace fx::tools {
namespace {

/// Each of these changes of look goes one way only.
enum class OnlyChoice : std::uint8_t { Chosen };
constexpr Names<OnlyChoice, 1> kFixedOnly{{"fixed"}};
constexpr Names<OnlyChoice, 1> kLinearOnly{{"linear"}};

Exit runMigrate(const Arguments& arguments) {
  if (arguments.has("--out") && arguments.has("--in-place"))
    throw CannotRun("pass --out or --in-place, not both");
  if (!arguments.has("--out") && !arguments.has("--in-place") && !arguments.has("--check")) {
    throw CannotRun("say where the results go: --out DIR, or --in-place for JSON effects");
  }
  particles::MigrateOptions options{
      .generator = arguments.choice("--rng", kGeneratorNames),
      .fixedTiming = arguments.choice("--timing", kFixedOnly).has_value(),
      .linearColor = arguments.choice("--color-space", kLinearOnly).has_value()};
  const convert::Batch batch = batchFrom(arguments);
  options.migrateShader = [&](const project::Input& input) {
    particles::MigratedShader migrated;
    migrated.bytes = migrateShader(input, batch.settings, migrated.findings);
    return migrated;
  };
  return publishConversion(particles::migrate(batch, options), arguments, "migrate");
}

}  // namespace

Command migrateCommand() {
  return {
      .name = "migrate",
      .summary = "Convert legacy and older files to the current format, and verify each by replay",
      .options = withEngineOption(withConversionOptions({
          {"--in-place", "", "Rewrite JSON effects and shaders where they are"},
          {"--rng", "NAME", "Change the look: take the generator counter or xorshift32", false,
           kGeneratorNames.all},
          {"--timing", "fixed", "Change the look: take fixed timing in place of the engine's", false,
           kFixedOnly.all},
          {"--color-space", "linear", "Change the look: convert sRGB colours to linear", false,
           kLinearOnly.all},
      })),
      .examples =
          "Examples:\n"
          "  fxgate migrate Resources --out effects\n"
          "  fxgate migrate effects --in-place --rng counter\n"
          "  fxgate migrate effects --check",
      .run = runMigrate,
  };
}

}  // namespace fx::tools
