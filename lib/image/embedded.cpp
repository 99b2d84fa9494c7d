#include "image/embedded.h"

#include "base/base64.h"
#include "image/decode.h"
#include "image/deflate.h"

namespace fx::image {

std::string embed(std::string_view fileBytes) {
  return encodeBase64(deflated(fileBytes, Wrapper::Gzip));
}

Result<Unpacked, DecodeError> unpack(std::string_view text) {
  auto bytes = decodeBase64(text);
  if (!bytes) return DecodeError{bytes.error().message};
  const std::optional<Wrapper> wrapper = wrapperOf(*bytes);
  if (!wrapper) {
    if (codecOf(*bytes) == Codec::Unknown) return DecodeError{"it is not base64 of gzip or zlib data"};
    return Unpacked{*std::move(bytes), false};
  }
  auto file = inflated(*bytes, *wrapper);
  if (!file) return file.error();
  return Unpacked{*std::move(file)};
}

}  // namespace fx::image
