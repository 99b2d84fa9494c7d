#include "kinds/particles/convert/export_plist.h"

#include "command.h"
#include "convert/conversion.h"

namespace fx::tools {
namespace {

Exit runExportPlist(const Arguments& arguments) {
  if (!arguments.has("--out")) throw CannotRun("say where the plists go: --out DIR");
  const particles::ExportOptions options{.embed = arguments.has("--embed"),
                                         .allowLoss = arguments.has("--allow-loss")};
  return publishConversion(particles::exportPlists(batchFrom(arguments), options), arguments, "export-plist");
}

}  // namespace

Command exportPlistCommand() {
  return {
      .name = "export-plist",
      .summary = "Write effects as plists and PNGs that the target engine loads",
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
