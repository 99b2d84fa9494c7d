// The `readEffect` of any_format.h. It stands apart since it knows Creator's components, which no game links.
#include "base/float_mode.h"
#include "formats/any_format.h"
#include "formats/creator/particles_2d.h"
#include "formats/creator/particles_3d.h"

namespace fx::formats {

EffectFile readEffect(std::shared_ptr<const ParsedFile> parsed, const ReadOptions& options,
                      legacy::UnreadKeys unread) {
  const StandardFloatMode floatMode;
  const ParsedFile& given = *parsed;
  EffectFile file(std::move(parsed));
  file.format = formatOf(given);
  if (!given.document.complete) return file;
  if (file.format == Format::Component) {
    if (isWithinLimit(file)) creator::readParticles(file, options);
  } else if (file.format == Format::Component3d) {
    if (isWithinLimit(file)) creator::readParticles3d(file);
  } else {
    readDocument(file, options, unread);
  }
  return file;
}

EffectFile readEffect(std::string path, std::string bytes, const ReadOptions& options) {
  auto parsed =
      std::make_shared<ParsedFile>(ParsedFile{.source = decodeSource(std::move(path), std::move(bytes))});
  parse(*parsed);
  if (!isEffect(*parsed)) *parsed = {};
  return readEffect(std::move(parsed), options);
}

}  // namespace fx::formats
