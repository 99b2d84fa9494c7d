#include "editor/pictures.h"

#include <algorithm>
#include <deque>

#include "base/utf8.h"
#include "gate/presets.h"
#include "image/png.h"
#include "os/memory_files.h"
#include "os/paths.h"
#include "project/config.h"

namespace fx::editor {
namespace {

constexpr std::string_view kStockAddress = "stock/";
constexpr std::string_view kFileAddress = "file/";

Value pictureAsJson(std::string_view name, const std::string& address, bool stock) {
  return json::objectOf(
      {{"name", Value::string(name)}, {"address", Value::string(address)}, {"stock", Value::boolean(stock)}});
}

}  // namespace

std::string thumbnailOf(const gate::Asset& asset) {
  Findings forLint;
  const OrFindings<render::Footage> footage = asset.kind->draw(asset, {.width = 256, .height = 208}, forLint);
  if (!footage) return {};
  const OrFinding<image::Image> picture = footage->picture(footage->timeline.highlight);
  return picture ? image::encodePng(*picture) : "";
}

std::string thumbnailOfPreset(const Library& library, std::string_view preset) {
  const std::string path = "preset.fx.json";
  os::MemoryFiles files("/presets");
  const project::Settings settings = project::defaultSettings(files.workingFolder());
  orRefuse(gate::createFromPreset({files, settings, library.kinds()}, path, preset));
  const gate::Workspace workspace(files, settings, library.kinds());
  return thumbnailOf(workspace.load(workspace.fileAt(path)).at(0));
}

Value picturesFor(const Library& library, const Opened& opened) {
  constexpr std::size_t kMostPictures = 400;
  constexpr std::size_t kMostFolders = 100;
  // Cocos2d-x looks for a legacy file's texture beside it, whatever folders its name has.
  const bool descends = opened.asset.parsed->document.root.find("emitters") != nullptr;
  const std::string top = paths::parent(opened.asset.file.absolute);
  Value pictures = Value::array();
  std::deque<std::string> folders{top};
  for (std::size_t i = 0; i < std::min(folders.size(), kMostFolders); ++i) {
    const auto entries = library.files().list(folders[i]);
    for (const os::FolderEntry& entry : entries ? *entries : std::vector<os::FolderEntry>()) {
      const std::string path = paths::join(folders[i], entry.name);
      if (entry.name.starts_with('.') || entry.isLink) continue;
      if (entry.type == os::FileType::Folder && descends) folders.push_back(path);
      if (entry.type != os::FileType::File || !image::hasImageExtension(path) ||
          pictures.children.size() == kMostPictures)
        continue;
      const std::string address =
          std::string(kFileAddress) + paths::relativeTo(path, library.settings().root);
      pictures.add(pictureAsJson(paths::relativeTo(path, top), address, false));
    }
  }
  for (const gate::StockTexture& texture : gate::stockTextures())
    pictures.add(pictureAsJson(texture.name, std::string(kStockAddress).append(texture.name), true));
  return pictures;
}

std::string pictureAt(const Library& library, std::string_view address) {
  for (const gate::StockTexture& texture : gate::stockTextures()) {
    if (address == std::string(kStockAddress).append(texture.name)) return std::string(texture.png);
  }
  const bool isFile = address.starts_with(kFileAddress) && image::hasImageExtension(address);
  const std::string path =
      isFile ? paths::join(library.settings().root, address.substr(kFileAddress.size())) : "";
  if (!isFile || !library.mayRead(path))
    throw Refusal("the project has no picture " + inQuotes(address, 200));
  const auto decoded = image::decode(orRefuse(library.files().peek(path)));
  if (!decoded) throw Refusal(decoded.error().message);
  return image::encodePng(image::thumbnailOf(*decoded, 128));
}

}  // namespace fx::editor
