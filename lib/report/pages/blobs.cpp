#include "report/pages/blobs.h"

#include "base/base64.h"
#include "base/fingerprint.h"
#include "image/deflate.h"

namespace fx::pages {

void Numbers::add(std::int32_t number) {
  std::uint32_t folded = (static_cast<std::uint32_t>(number) << 1) ^ (number < 0 ? ~0U : 0U);
  for (; folded >= 128; folded >>= 7) bytes_.push_back(static_cast<char>(folded | 128));
  bytes_.push_back(static_cast<char>(folded));
}

std::string Numbers::packed() const {
  return image::deflated(bytes_, image::Wrapper::Zlib);
}

std::string Blobs::add(std::string_view bytes) {
  const auto [blob, isNew] = base64_.try_emplace(hex64(fingerprint(bytes)));
  if (isNew) blob->second = encodeBase64(bytes);
  return blob->first;
}

void Blobs::appendTo(std::string& html) const {
  for (const auto& [id, text] : base64_) {
    html.append(R"(<script type="text/plain" id=")")
        .append(id)
        .append("\">")
        .append(text)
        .append("</script>\n");
  }
}

}  // namespace fx::pages
