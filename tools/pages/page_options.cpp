#include "pages/page_options.h"

#include <fmt/core.h>

#include "base/utf8.h"
#include "common_options.h"
#include "image/png.h"
#include "os/atomic_file.h"
#include "os/paths.h"
#include "report/pages/diff_page.h"
#include "report/pages/dot_plot.h"

namespace fx::tools {
namespace {

void requirePageExtension(const Arguments& arguments, std::string_view option, std::string_view wanted) {
  const std::string path = arguments.text(option).value_or("");
  const std::string extension = paths::extension(path);
  // A device has none, and .htm will do for .html.
  if (extension.empty() || extension == wanted || extension + "l" == wanted) return;
  throw CannotRun(
      fmt::format("{} takes the name of a {} file to write, not {}", option, wanted, inQuotes(path)));
}

/// The operands, and the options that say what they are compared with.
std::string pageSubject(const Arguments& arguments) {
  std::string words;
  for (const std::string& operand : arguments.operands) words += " " + operand;
  for (const auto& [name, values] : arguments.options) {
    if (name != "--base" && name != "--target" && !name.starts_with("--to-")) continue;
    for (const std::string& value : values) words += fmt::format(" {} {}", name, value);
  }
  return words.erase(0, 1);
}

}  // namespace

void checkPageNames(const Arguments& arguments) {
  requirePageExtension(arguments, "--html", ".html");
  requirePageExtension(arguments, "--plot", ".png");
}

void writeDiffPages(const Arguments& arguments, const gate::Differ& differ,
                    std::span<const gate::DiffResult> results) {
  if (const auto path = arguments.text("--html")) {
    orStop(os::writeFile(*path, pages::diffPage(pageSubject(arguments), differ, results)));
  }
  if (const auto path = arguments.text("--plot")) {
    for (const gate::Conditions* side : {&differ.before, &differ.after})
      requireNoTextureAt(*path, "--plot", side->textures());
    orStop(os::writeFile(*path, image::encodePng(pages::dotPlot(differ, results))));
  }
}

void writeGallery(const Arguments& arguments, std::span<const pages::GalleryItem> items,
                  const gate::Kinds& kinds, const gate::Conditions& conditions) {
  if (const auto path = arguments.text("--html")) {
    orStop(os::writeFile(*path, pages::galleryPage(pageSubject(arguments), items, kinds, conditions)));
  }
}

}  // namespace fx::tools
