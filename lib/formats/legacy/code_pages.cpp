#include "formats/legacy/code_pages.h"

#include <iconv.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>

#include "base/text.h"
#include "base/utf8.h"

namespace fx::legacy {
namespace {

class Iconv {
 public:
  explicit Iconv(const char* codePage) : handle_(iconv_open("UTF-8", codePage)) {}
  Iconv(const Iconv&) = delete;
  Iconv& operator=(const Iconv&) = delete;
  ~Iconv() {
    if (isOpen()) iconv_close(handle_);
  }

  bool isOpen() const { return reinterpret_cast<std::intptr_t>(handle_) != -1; }

  std::optional<std::string> decode(std::string bytes) const {
    std::string text(4 * bytes.size(), '\0');
    char* from = bytes.data();
    char* to = text.data();
    std::size_t unread = bytes.size();
    std::size_t room = text.size();
    if (!isOpen() || iconv(handle_, &from, &unread, &to, &room) != 0) return std::nullopt;
    text.resize(text.size() - room);
    return text;
  }

 private:
  iconv_t handle_;
};

// Each of these is given the bytes of one character as a number. It answers as glibc does, where musl would
// answer otherwise, or would read past the end of its tables.
constexpr char32_t kAskIconv = 0;
constexpr char32_t kNoMeaning = 0x110000;

char32_t inGb18030(std::uint32_t code) {
  if (code <= 0xFFFF) return kAskIconv;
  const std::uint32_t third = (code >> 8 & 0xFF) - 0x81;
  const std::uint32_t fourth = (code & 0xFF) - '0';
  if (third >= 126 || fourth >= 10) return kNoMeaning;
  // musl does not skip the surrogates, so it is wrong past U+D7FF.
  if (code < 0x90000000) return code <= 0x8336C738 ? kAskIconv : kNoMeaning;
  // The planes past the first follow one another from 90 30 81 30 on.
  return 0x10000 + ((((code >> 24) - 0x90) * 10 + (code >> 16 & 0xFF) - '0') * 126 + third) * 10 + fourth;
}

char32_t inGbk(std::uint32_t code) {
  return code == 0x80 ? U'€' : inGb18030(code);
}

char32_t inGb2312(std::uint32_t code) {
  return code == 0xA1A4 ? U'\u30FB' : code == 0xA1AA ? U'\u2015' : inGbk(code);
}

char32_t inJis(std::uint32_t code) {
  const std::uint32_t trail = code & 0xFF;
  if (code > 0xFF && (code >= 0xEB00 || trail < 0x40 || trail > 0xFC)) return kNoMeaning;
  return code == 0x815F ? U'\uFF3C' : kAskIconv;
}

char32_t inShiftJis(std::uint32_t code) {
  return code == '\\' ? U'¥' : code == '~' ? U'\u203E' : inJis(code);
}

char32_t inCp932(std::uint32_t code) {
  static const std::map<std::uint32_t, char32_t> kOwnSigns{{0x8160, 0xFF5E}, {0x8161, 0x2225},
                                                           {0x817C, 0xFF0D}, {0x8191, 0xFFE0},
                                                           {0x8192, 0xFFE1}, {0x81CA, 0xFFE2}};
  return kOwnSigns.contains(code) ? kOwnSigns.at(code) : inJis(code);
}

char32_t inEucJp(std::uint32_t code) {
  if (code >= 0x80 && code < 0xA100 && code >> 8 != 0x8E) return kNoMeaning;
  return code == 0xA1C0 ? U'\uFF3C' : kAskIconv;
}

char32_t inCp949(std::uint32_t code) {
  const std::uint32_t trail = code & 0xFF;
  if (code > 0xFF && (trail == 0xFF || code < 0x8100 || code >= 0xFE00 || (code > 0xC652 && trail < 0xA1)))
    return kNoMeaning;
  return code == 0xA2E8 ? U'\u327E' : kAskIconv;
}

enum class Script : std::uint8_t { Chinese, ShiftJis, EucJp, Korean };

struct CodePage {
  /// Their letters and digits, in lower case.
  std::string_view names;
  /// Editors write a narrow name over text in the wider page that holds it.
  const char* decodedAs;
  Script script;
  char32_t (*meaningOf)(std::uint32_t code);

  std::size_t lengthOfFirst(std::string_view bytes) const {
    const auto lead = static_cast<unsigned char>(bytes[0]);
    if (lead <= 0x80 || (script == Script::ShiftJis && lead >= 0xA1 && lead <= 0xDF)) return 1;
    if (script == Script::Chinese && bytes.size() > 1 && bytes[1] >= '0' && bytes[1] <= '9') return 4;
    return script == Script::EucJp && lead == 0x8F ? 3 : 2;
  }
};

/// The first row that iconv has counts.
constexpr auto kCodePages = std::to_array<CodePage>({
    {"gb18030", "GB18030", Script::Chinese, inGb18030},
    {"gbk cp936 ms936 windows936", "GB18030", Script::Chinese, inGbk},
    {"gb2312 euccn", "GB18030", Script::Chinese, inGb2312},
    {"shiftjis sjis mskanji", "SHIFT_JIS", Script::ShiftJis, inShiftJis},
    {"cp932 ms932 windows31j", "CP932", Script::ShiftJis, [](std::uint32_t) { return kAskIconv; }},
    {"cp932 ms932 windows31j", "SHIFT_JIS", Script::ShiftJis, inCp932},
    {"eucjp", "EUC-JP", Script::EucJp, inEucJp},
    {"euckr cp949 uhc ksc5601 ksx1001 ksc56011987", "CP949", Script::Korean, inCp949},
});

std::optional<std::string> byCharacter(std::string_view bytes, const CodePage& page, const Iconv& converter) {
  // musl searches a whole table for each of the rarer characters.
  std::map<std::string_view, std::optional<std::string>> known;
  std::string text;
  while (!bytes.empty()) {
    const std::size_t length = page.lengthOfFirst(bytes);
    if (length > bytes.size()) return std::nullopt;
    const std::string_view character = bytes.substr(0, length);
    bytes.remove_prefix(length);
    std::uint32_t code = 0;
    for (const char byte : character) code = code << 8 | static_cast<unsigned char>(byte);
    const char32_t meaning = page.meaningOf(code);
    if (meaning >= kNoMeaning) return std::nullopt;
    if (meaning != kAskIconv || code < 0x80) {
      appendUtf8(text, meaning != kAskIconv ? meaning : code);
      continue;
    }
    const auto [entry, isNew] = known.try_emplace(character);
    std::optional<std::string>& decoded = entry->second;
    if (isNew) decoded = converter.decode(std::string(character));
    if (!decoded) return std::nullopt;
    text += *decoded;
  }
  return text;
}

}  // namespace

std::optional<std::string> fromCodePage(std::string_view bytes, const std::string& name) {
  std::string plain = lowerCase(name);
  std::erase_if(plain, [](char c) { return (c < 'a' || c > 'z') && (c < '0' || c > '9'); });
  for (const CodePage& page : kCodePages) {
    if (std::ranges::count(split(page.names, ' '), plain) == 0) continue;
    if (const Iconv converter(page.decodedAs); converter.isOpen()) return byCharacter(bytes, page, converter);
  }
  return Iconv(name.c_str()).decode(std::string(bytes));
}

}  // namespace fx::legacy
