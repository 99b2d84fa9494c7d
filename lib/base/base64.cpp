#include "base/base64.h"

#include <algorithm>
#include <array>
#include <cstdint>

namespace fx {
namespace {

constexpr std::string_view kBase64Alphabet =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
/// A bit that no sextet has, so that one test covers four characters.
constexpr std::uint8_t kNoSextet = 64;

constexpr std::array<std::uint8_t, 256> kSextets = [] {
  std::array<std::uint8_t, 256> table{};
  table.fill(kNoSextet);
  for (std::uint8_t i = 0; i < 64; ++i) table[static_cast<std::uint8_t>(kBase64Alphabet[i])] = i;
  return table;
}();

std::uint32_t sextetOf(char c) {
  return kSextets[static_cast<std::uint8_t>(c)];
}

char* putTriple(char* out, std::uint32_t bits) {
  out[0] = static_cast<char>(bits >> 16);
  out[1] = static_cast<char>(bits >> 8);
  out[2] = static_cast<char>(bits);
  return out + 3;
}

}  // namespace

std::string encodeBase64(std::string_view bytes) {
  std::string text((bytes.size() + 2) / 3 * 4, '=');
  for (std::size_t i = 0; i < bytes.size(); i += 3) {
    const std::size_t count = std::min<std::size_t>(3, bytes.size() - i);
    std::uint32_t bits = 0;
    for (std::size_t k = 0; k < count; ++k) {
      bits |= std::uint32_t{static_cast<std::uint8_t>(bytes[i + k])} << (16 - 8 * k);
    }
    for (std::size_t k = 0; k <= count; ++k) text[i / 3 * 4 + k] = kBase64Alphabet[bits >> (18 - 6 * k) & 63];
  }
  return text;
}

Result<std::string> decodeBase64(std::string_view text) {
  text = text.substr(0, text.find('='));
  std::string bytes(text.size() / 4 * 3 + 3, '\0');
  char* out = bytes.data();
  std::uint32_t bits = 0;
  int held = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    // Whole groups at once, until a line break interrupts them.
    for (; held == 0 && i + 4 < text.size(); i += 4) {
      const std::uint32_t a = sextetOf(text[i]), b = sextetOf(text[i + 1]);
      const std::uint32_t c = sextetOf(text[i + 2]), d = sextetOf(text[i + 3]);
      if (((a | b | c | d) & kNoSextet) != 0) break;
      out = putTriple(out, a << 18 | b << 12 | c << 6 | d);
    }
    const std::uint32_t sextet = sextetOf(text[i]);
    if (sextet == kNoSextet) continue;
    bits = bits << 6 | sextet;
    if (++held == 4) {
      out = putTriple(out, bits);
      held = 0;
    }
  }
  if (held == 1) return Error{"the base64 text is cut short"};
  if (held != 0) out = putTriple(out, bits << (24 - 6 * held)) - (4 - held);
  bytes.resize(static_cast<std::size_t>(out - bytes.data()));
  return bytes;
}

}  // namespace fx
