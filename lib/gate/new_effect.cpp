// Writes a new effect with its textures, from a preset or as a copy.
#include "gate/presets.h"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "base/text.h"
#include "base/utf8.h"
#include "effect/json/printer.h"
#include "formats/any_format.h"
#include "formats/legacy/keys.h"
#include "gate/convert/batch.h"
#include "gate/convert/naming.h"
#include "image/decode.h"
#include "os/memory_files.h"
#include "os/paths.h"

namespace fx::gate {
namespace {

/// Engines premultiply by how an image is stored, so the pixels alone do not tell.
bool isSameImage(std::string_view one, std::string_view other) {
  if (one == other) return true;
  const auto decoded = image::decode(one);
  return decoded && convert::showsPixels(other, image::fingerprintOf(*decoded)) &&
         image::storageOf(one) == image::storageOf(other);
}

/// The files of one new effect. None is written before all are known to be new.
class NewFiles {
 public:
  /// `folder` is absolute.
  NewFiles(os::Files& files, std::string folder) : files_(files), folder_(std::move(folder)) {
    if (auto entries = files.list(folder_)) entries_ = *std::move(entries);
  }

  /// The name that the image has or will have in the folder.
  std::string addImage(std::string_view name, std::string_view bytes) {
    const std::size_t dot = std::min(name.find('.', 1), name.size());
    for (std::size_t number = 1;; ++number) {
      std::string tried = number == 1 ? std::string(name)
                                      : fmt::format("{}-{}{}", name.substr(0, dot), number, name.substr(dot));
      // Windows and macOS take two names that differ in case for one.
      const auto isIt = [&](std::string_view other) { return lowerCase(other) == lowerCase(tried); };
      if (const auto own = std::ranges::find_if(images_, isIt, &Planned::name); own != images_.end()) {
        if (own->bytes == bytes) return own->name;
      } else if (const auto old = std::ranges::find_if(entries_, isIt, &os::FolderEntry::name);
                 old != entries_.end()) {
        const Result<std::string> held = files_.peek(pathOf(old->name));
        if (held && isSameImage(bytes, *held)) return old->name;
      } else {
        images_.push_back({tried, std::string(bytes)});
        return tried;
      }
    }
  }

  /// Under a name that every engine and system takes.
  std::string addImage(const convert::Picture& picture) {
    return addImage(convert::portableName(paths::stem(paths::withSlashes(picture.name))) + picture.extension,
                    *picture.bytes);
  }

  void add(std::string_view name, std::string bytes) {
    others_.push_back({std::string(name), std::move(bytes)});
  }

  std::string pathOf(std::string_view name) const { return paths::join(folder_, name); }

  Status requireFree(std::string_view name) const {
    const auto old = std::ranges::find_if(
        entries_, [&](const os::FolderEntry& entry) { return lowerCase(entry.name) == lowerCase(name); });
    if (old == entries_.end()) return kOk;
    return Error{fmt::format("{} exists already; choose another name", files_.named(pathOf(old->name)))};
  }

  /// Gives the paths, with those of the images last.
  Result<std::vector<std::string>> write() {
    std::vector<std::string> written;
    for (const Planned& file : others_) {
      if (const Status free = requireFree(file.name); !free) return free.error();
    }
    // The images go first, so that no effect names one that is not there.
    for (const std::vector<Planned>* group : {&images_, &others_}) {
      for (const Planned& file : *group) {
        if (const Status done = files_.write(pathOf(file.name), file.bytes); !done) {
          for (const std::string& path : written) std::ignore = files_.remove(path);
          return done.error();
        }
        written.push_back(pathOf(file.name));
      }
    }
    std::rotate(written.begin(), written.begin() + std::ssize(images_), written.end());
    return written;
  }

 private:
  struct Planned {
    std::string name;
    std::string bytes;
  };

  os::Files& files_;
  std::string folder_;
  std::vector<os::FolderEntry> entries_;
  std::vector<Planned> images_;
  std::vector<Planned> others_;
};

Error errorAmong(const Findings& findings) {
  const Findings errors = errorsOf(findings);
  if (errors.empty()) return {"it cannot be converted"};
  const Finding& first = errors.front();
  return {fmt::format("{}: {}{}{}", first.path, first.message, first.help.empty() ? "" : "; ", first.help)};
}

Result<Findings> planConversion(const Asset& original, const project::InputFile& place, NewFiles& plan) {
  convert::Batch batch{.workspace = *original.workspace,
                       .out = paths::parent(place.absolute),
                       .exporting = {.allowLoss = true}};
  const std::string ending = paths::extension(place.absolute);
  const std::unique_ptr<convert::Job> job = ending == ".plist" ? original.kind->exportPlist(original, batch)
                                                               : original.kind->migrate(original, batch);
  if (!job) return Error{original.name() + " is no effect"};
  Findings& findings = job->outcome.findings;
  if (hasErrors(findings)) return errorAmong(findings);
  for (convert::Product& product : job->products) {
    product.path =
        &product == job->products.data()
            ? place.absolute
            : plan.pathOf(fmt::format("{}{}{}", paths::stem(place.absolute), product.suffix, ending));
    for (const convert::Picture& picture : product.pictures)
      product.picturePaths.push_back(picture.bytes ? plan.pathOf(plan.addImage(picture)) : "");
  }
  std::vector<convert::NewFile> made = job->produce();
  if (hasErrors(findings) || made.empty()) return errorAmong(findings);
  std::stable_partition(made.begin(), made.end(),
                        [&](const convert::NewFile& file) { return file.path == place.absolute; });
  for (const convert::NewFile& file : made) {
    if (!file.pixels) plan.add(paths::fileName(file.path), *file.bytes);
  }
  std::erase_if(findings, [](const Finding& finding) { return finding.severity == Severity::Note; });
  original.claim(findings);
  return std::move(findings);
}

/// Empty if it does not load.
std::vector<image::Texture> texturesOfAsset(const Asset& asset) {
  const ReadOptions reading = asset.settings().replay.readOptions();
  const EffectFile file = formats::readEffect(asset.parsed, reading);
  Findings forValidate;
  return file.effect ? asset.workspace->textures().resolve(asset.file, file, reading, forValidate)
                     : std::vector<image::Texture>();
}

Edit textureEdit(const EffectFile& file, std::size_t emitter, const std::string& name) {
  if (isLegacy(file.format))
    return {.name = std::string(legacy::infoOf(legacy::Key::TextureFileName).name), .value = name};
  Value texture = Value::string(paths::stem(name));
  if (file.effect->emitters[emitter].look.texture.kind == TextureName::Kind::File) {
    texture = Value::object();
    texture.add("file", Value::string(name));
  }
  return {.name = fmt::format("emitters[{}].texture", emitter), .value = json::printCompact(texture)};
}

/// The bytes of a copy in the same format. A texture that it would not find is named by the way to it, where
/// the format has such names and the way is open, and is otherwise put beside it.
Result<std::string> planPlainCopy(const Workspace& workspace, const Asset& original,
                                  const project::InputFile& place, NewFiles& plan) {
  const std::string bytes = encodeLike(original.source(), original.source().text);
  const EffectFile file = formats::readEffect(original.parsed, original.settings().replay.readOptions());
  const std::vector<image::Texture> wanted = texturesOfAsset(original);
  // A workspace lists a folder once, and the caller's may have done so long ago.
  const Workspace fresh(workspace.files(), workspace.settings(), workspace.kinds());
  const auto lostBy = [&](const std::string& copy) {
    const std::vector<Asset> assets = fresh.load(place, copy);
    std::vector<image::Texture> found =
        assets.empty() ? std::vector<image::Texture>() : texturesOfAsset(assets[0]);
    found.resize(wanted.size());
    std::vector<std::size_t> lost;
    for (std::size_t i = 0; i < wanted.size(); ++i) {
      if (wanted[i].fingerprint != 0 && wanted[i].fingerprint != found[i].fingerprint) lost.push_back(i);
    }
    return lost;
  };
  std::vector<Edit> edits;
  for (const std::size_t i : isLegacy(file.format) ? std::vector<std::size_t>() : lostBy(bytes)) {
    if (file.effect->emitters[i].look.texture.kind == TextureName::Kind::File)
      edits.push_back(textureEdit(file, i, paths::relativeTo(wanted[i].path, paths::parent(place.absolute))));
  }
  const Result<std::string> pointed = edits.empty() ? bytes : original.kind->edit(original, edits);
  if (!pointed) return pointed.error();
  convert::PictureStore pictures(original.workspace->files());
  for (const std::size_t i : lostBy(*pointed)) {
    Result<convert::Picture> picture = pictures.copy(wanted[i], file);
    if (!picture) return Error{fmt::format("{}: {}", original.name(), picture.error().message)};
    if (!picture->bytes) continue;
    const std::string& name = file.effect->emitters[i].look.texture.name;
    picture->name = name.empty() ? place.absolute : name;
    const bool keepsName = paths::isPortableName(name) && paths::extension(name) == picture->extension;
    edits.push_back(
        textureEdit(file, i, keepsName ? plan.addImage(name, *picture->bytes) : plan.addImage(*picture)));
  }
  return edits.empty() ? bytes : original.kind->edit(original, edits);
}

bool keepsFormat(const Asset& original, const std::string& ending) {
  if (!original.part.empty()) return false;
  const Format format = formats::formatOf(*original.parsed);
  if (ending == ".json") return !isLegacy(format);
  if (ending == ".plist") return format == Format::XmlPlist || format == Format::BinaryPlist;
  return ending == paths::extension(original.file.path);
}

}  // namespace

Result<std::string> placeTexture(os::Files& files, const std::string& folder, std::string_view name,
                                 std::string_view bytes) {
  if (name != paths::fileName(name) || !paths::isPortableName(name) || !image::hasImageExtension(name)) {
    return Error{fmt::format("{} is no name that an image can have on every system; it must end in {}",
                             inQuotes(name), listed(image::kExtensions))};
  }
  if (const auto decoded = image::decode(bytes); !decoded)
    return Error{
        fmt::format("{} is no image that fxgate reads: {}", inQuotes(name), decoded.error().message)};
  NewFiles plan(files, folder);
  std::string placed = plan.addImage(name, bytes);
  if (const auto written = plan.write(); !written) return written.error();
  return placed;
}

Result<Created> createAsCopy(const Workspace& workspace, const std::string& path, const Asset& original) {
  if (!original.kind->traits.isOneEffect || original.isBaseline || original.parsed->syntax == Syntax::Table)
    return Error{original.name() + " is no particle effect"};
  if (!original.parsed->document.complete) return errorAmong(original.parsed->findings);
  const project::InputFile place = workspace.fileAt(path);
  const std::string_view name = paths::fileName(path);
  const std::string ending = paths::extension(name);
  const bool isPlain = keepsFormat(original, ending);
  if (!isPlain && ending != ".plist" && ending != ".json")
    return Error{fmt::format("{} must end in .plist or .json, which chooses its format", inQuotes(name))};
  if (!paths::isPortableName(name))
    return Error{fmt::format("{} is no name that a file can have on every system", inQuotes(name))};
  NewFiles plan(workspace.files(), paths::parent(place.absolute));
  if (const Status free = plan.requireFree(name); !free) return free.error();
  Created created;
  if (isPlain) {
    Result<std::string> bytes = planPlainCopy(workspace, original, place, plan);
    if (!bytes) return bytes.error();
    plan.add(name, *std::move(bytes));
  } else {
    Result<Findings> findings = planConversion(original, place, plan);
    if (!findings) return findings.error();
    created.findings = *std::move(findings);
  }
  Result<std::vector<std::string>> written = plan.write();
  if (!written) return written.error();
  created.written = *std::move(written);
  return created;
}

Result<Created> createFromPreset(const Workspace& workspace, const std::string& path,
                                 std::string_view preset) {
  const auto chosen = std::ranges::find(presets(), preset, &Preset::name);
  if (chosen == presets().end()) return Error{"there is no preset " + inQuotes(preset)};
  // It is copied from a folder in memory that stands where the new file will.
  const project::InputFile place = workspace.fileAt(path);
  const std::string folder = paths::parent(place.absolute);
  os::MemoryFiles stock(folder);
  for (const StockTexture& texture : stockTextures()) {
    if (const Status put = stock.write(std::string(texture.name), texture.png); !put) return put.error();
  }
  const Workspace stocked(stock, workspace.settingsFor(place), workspace.kinds());
  const std::vector<Asset> assets =
      stocked.load(stocked.fileAt(std::string(preset) + ".fx.json"), std::string(chosen->json));
  Result<Created> created = createAsCopy(workspace, path, assets.at(0));
  // How a plist differs from JSON that the user has never had is of no use to them.
  if (created) created->findings.clear();
  return created;
}

}  // namespace fx::gate
