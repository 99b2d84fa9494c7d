#include "formats/legacy/salvage.h"

#include "formats/legacy/effect_reader.h"
#include "formats/legacy/keys.h"

namespace fx::legacy {

void salvageKeys(Document& document, std::string_view bytes, std::string_view suffix) {
  if (isEffect(document)) return;
  // Particle files hold their keys before or after one embedded image, and are far smaller than this.
  bytes = bytes.substr(0, std::size_t{2} << 20);
  Document found{.root = Value::object()};
  for (const KeyInfo& info : allKeys()) {
    if (bytes.find(std::string(info.name).append(suffix)) != std::string_view::npos)
      found.root.add(info.name, {});
  }
  if (found.root.children.size() >= 3 && isEffect(found)) document = std::move(found);
}

}  // namespace fx::legacy
