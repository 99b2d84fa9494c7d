// Fails if the effect's schemas or the key tables of its manual differ from what the table of parameters
// gives. With --write, it rewrites them.
#include <fmt/core.h>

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
  constexpr std::string_view kManual = "docs/effect-format.md";
  const bool second = holds("schemas/effect-2.schema.json", fx::reference::effectSchema(2));
  const bool third = holds("schemas/effect-3.schema.json", fx::reference::effectSchema(3));
  const bool manual = holds(kManual, fx::reference::withKeyTables(textOf(kManual)));
  return second && third && manual ? 0 : 1;
}
