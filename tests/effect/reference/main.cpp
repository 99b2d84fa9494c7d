// Fails if the effect's schemas or the manual's generated tables differ from what the code gives. With
// --write, it rewrites them.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <iterator>
#include <string_view>

#include "reference.h"

namespace {

std::string pathOf(std::string_view file) {
  return fmt::format("{}/{}", FXGATE_SOURCE_DIR, file);
}

std::string textOf(std::string_view file) {
  std::ifstream stream(pathOf(file), std::ios::binary);
  return {std::istreambuf_iterator<char>(stream), {}};
}

}  // namespace

int main(int argc, char** argv) {
  const bool write = argc == 2 && std::string_view(argv[1]) == "--write";
  const auto holds = [&](std::string_view file, const std::string& text) {
    if (textOf(file) == text) return true;
    if (write && std::ofstream(pathOf(file), std::ios::binary) << text << std::flush) return true;
    fmt::print(stderr, "{} is out of date; run {} --write\n", file, argv[0]);
    return false;
  };
  using namespace fx::reference;
  constexpr std::string_view kFormat = "docs/reference/effect-format.md";
  constexpr std::string_view kSettings = "docs/reference/settings.md";
  constexpr std::string_view kLegacy = "docs/reference/legacy-files.md";
  constexpr std::string_view kLimits = "docs/reference/limits.md";
  const std::array held{
      holds("schemas/effect-2.schema.json", effectSchema(2)),
      holds("schemas/effect-3.schema.json", effectSchema(3)),
      holds(kFormat, withKeyTables(textOf(kFormat))),
      holds(kSettings, withSettingTables(textOf(kSettings), textOf("schemas/settings-1.schema.json"))),
      holds(kLegacy, withLegacyTables(textOf(kLegacy))),
      holds(kLimits, withLimitTable(textOf(kLimits)))};
  return std::find(held.begin(), held.end(), false) == held.end() ? 0 : 1;
}
