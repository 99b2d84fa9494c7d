// From a file's bytes to an `fxgate_plist`, and its embedded image.
#include <fmt/core.h>
#include <fxgate/plist.h>

#include "base/base64.h"
#include "base/limits.h"
#include "base/rules/texture.h"
#include "base/text.h"
#include "base/utf8.h"
#include "formats/any_format.h"
#include "formats/legacy/keys.h"
#include "formats/legacy/legacy_file.h"
#include "image/zlib_stream.h"
#include "runtime/c_results.h"

namespace fx::plist {
namespace {

using legacy::Key;
using runtime::CallResult;
using runtime::CallStatus;

struct HeldFile : fxgate_plist {
  fxgate_definition held;
  /// Still packed, since a file beside the plist or a texture cache usually makes it needless.
  std::string imageText;
  /// What is said of a damaged image, but for the cause.
  Findings imageFault;
};

template <typename Enum, std::size_t N>
CallResult<Enum> named(const Names<Enum, N>& names, const char* name, std::string_view option) {
  if (name == nullptr) return Enum{};
  if (const std::optional<Enum> value = names.parse(name)) return *value;
  std::string all;
  for (const std::string_view each : names.all) all += fmt::format("{}{}", all.empty() ? "" : ", ", each);
  return CallStatus{FXGATE_BAD_ARGUMENT,
                    printable(fmt::format("{} is \"{}\", but must be one of {}", option, name, all))};
}

CallResult<ReadOptions> readOptionsOf(const fxgate_plist_options& options) {
  const auto target = named(kTargetNames, options.target, "target");
  if (!target) return target.error();
  const auto yAxis = named(kYAxisNames, options.y_axis, "y_axis");
  if (!yAxis) return yAxis.error();
  if (options.simulation > sim::kLatestVersion) {
    return CallStatus{FXGATE_BAD_ARGUMENT,
                      fmt::format("simulation is {}, but this runtime knows versions up to {}",
                                  options.simulation, sim::kLatestVersion)};
  }
  return ReadOptions{*target, *yAxis, options.simulation != 0 ? options.simulation : sim::kLatestVersion};
}

CallResult<EffectFile> effectFileOf(const std::string& name, std::string_view bytes,
                                    const ReadOptions& options) {
  const auto parsed = std::make_shared<ParsedFile>(ParsedFile{.source = runtime::sourceOf(name, bytes)});
  formats::parse(*parsed);
  if (!formats::isEffect(*parsed)) {
    const std::string errors = runtime::errorLines(parsed->findings);
    return CallStatus{
        FXGATE_BAD_EFFECT,
        errors.empty() ? printable(name + ": this is no particle file: it has none of their keys") : errors};
  }
  EffectFile file(parsed);
  file.format = formats::formatOf(*parsed);
  if (parsed->document.complete) formats::readDocument(file, options);
  if (!file.effect) return CallStatus{FXGATE_BAD_EFFECT, runtime::errorLines(file.findings)};
  return file;
}

fxgate_format publicFormat(Format format) {
  if (format == Format::Pex) return FXGATE_FORMAT_PEX;
  if (format == Format::DesignerJson) return FXGATE_FORMAT_DESIGNER_JSON;
  return isLegacy(format) ? FXGATE_FORMAT_PLIST : FXGATE_FORMAT_EFFECT;
}

void keepUnplayedKeys(const EffectFile& file, HeldFile& held) {
  for (std::size_t axis = 0; axis < 2; ++axis) {
    const Value* value = file.root().find(legacy::infoOf(Key::SourceX + axis).name);
    const double number = value != nullptr ? legacy::readLikeAtof(value->text) : 0;
    held.source_position[axis] = legacy::fitsFloat(number) ? static_cast<float>(number) : 0;
  }
  const Value* image = file.root().find(legacy::infoOf(Key::TextureImageData).name);
  held.has_image = image != nullptr && image->isString() && !trimmed(image->text).empty();
  if (!held.has_image) return;
  held.imageText = image->text;
  Reporter(file.source(), held.imageFault)
      .add(rules::kTextureCorrupt, image->span, image->key, "the embedded image cannot be read: ");
}

fxgate::Result<std::unique_ptr<HeldFile>> read(std::string_view bytes, const fxgate_plist_options& given) {
  const auto options = readOptionsOf(given);
  if (!options) return {options.error()};
  const std::string name = given.name != nullptr ? given.name : "effect";
  auto file = effectFileOf(name, bytes, *options);
  if (!file) return {file.error()};
  auto held = std::make_unique<HeldFile>();
  if (isLegacy(file->format)) keepUnplayedKeys(*file, *held);
  held->format = publicFormat(file->format);
  held->held = {runtime::hostDefinition(name, sim::definitionOf(*std::move(file->effect)))};
  held->definition = &held->held;
  return {{}, std::move(held)};
}

fxgate::Result<std::string> imageOf(const HeldFile& held) {
  if (!held.has_image)
    return {{FXGATE_BAD_ARGUMENT, printable(fmt::format("{}: it embeds no image", held.held.info().name))}};
  const auto damaged = [&](const std::string& cause) -> fxgate::Result<std::string> {
    Finding finding = held.imageFault.front();
    finding.message += cause;
    return {{FXGATE_BAD_EFFECT, headline(finding)}};
  };
  const auto packed = decodeBase64(held.imageText);
  if (!packed) return damaged(packed.error().message);
  const std::optional<image::Wrapper> wrapper = image::wrapperOf(*packed);
  if (!wrapper) return damaged("it is not base64 of gzip or zlib data");
  // Measured first, so that a stream past the limit takes no memory.
  const auto size =
      image::inflateInPieces(*packed, *wrapper, limits::kInflatedBytes, [](std::string_view) {});
  if (!size) return damaged(size.error().message);
  std::string bytes;
  bytes.reserve(*size);
  const auto written =
      image::inflateInPieces(*packed, *wrapper, *size, [&](std::string_view piece) { bytes += piece; });
  if (!written) return damaged(written.error().message);
  return {{}, std::move(bytes)};
}

}  // namespace
}  // namespace fx::plist

fxgate_plist* fxgate_plist_read(const void* bytes, size_t size, const fxgate_plist_options* options,
                                fxgate_error* error) {
  auto held = fx::runtime::guarded([&] {
    return fx::plist::read(fx::runtime::viewOf(bytes, size),
                           options != nullptr ? *options : fxgate_plist_options{});
  });
  fx::runtime::deliver(held, error);
  return held.value.release();
}

void fxgate_plist_release(fxgate_plist* plist) {
  delete static_cast<fx::plist::HeldFile*>(plist);
}

bool fxgate_plist_image(const fxgate_plist* plist, fxgate_write write, void* user, fxgate_error* error) {
  const auto& held = *static_cast<const fx::plist::HeldFile*>(plist);
  return fx::runtime::deliverBytes(fx::runtime::guarded([&] { return fx::plist::imageOf(held); }), write,
                                   user, error);
}

#ifdef FXGATE_HOLDS_PUGIXML
void fxgate_plist_needs_pugixml_source() {}
#endif
