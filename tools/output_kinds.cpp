#include "output_kinds.h"

#include <algorithm>
#include <array>

#include "base/text.h"
#include "gate/comparison.h"
#include "image/deflate.h"
#include "image/png.h"
#include "project/all_rules.h"

namespace fx::tools {
namespace {

using namespace std::string_view_literals;

bool holdsText(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

/// The start of a file without its white space, which a formatter or version control may have changed.
std::string squeezedHead(std::string_view bytes) {
  std::string head(bytes.substr(0, 16384));
  std::erase_if(head, [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; });
  return head;
}

/// Other linters write this format too, but not with our rules.
bool isGitlabReport(std::string_view head) {
  constexpr std::string_view kRuleKey = R"("check_name":")";
  if (!head.starts_with(R"([{"description":)") || !holdsText(head, kRuleKey)) return head == "[]";
  head.remove_prefix(head.find(kRuleKey) + kRuleKey.size());
  return project::findRule(head.substr(0, head.find('"'))) != nullptr;
}

/// Both ends are looked at, so that notes with a report pasted into them do not pass.
bool isTextReport(std::string_view text) {
  const auto isSummary = [](std::string_view line) {
    return line.find_first_not_of("0123456789") == line.find(" effect") && holdsText(line, " checked") &&
           holdsText(line, " error") && holdsText(line, " warning");
  };
  const auto isFinding = [](std::string_view line) {
    return holdsText(line, ": error[") || holdsText(line, ": warning[") || holdsText(line, ": note[") ||
           (line.starts_with("::") && holdsText(line, ",title=fxgate "));
  };
  const bool isCut = text.size() == limits::kFileBytes;
  text = trimmed(text);
  const std::string_view first = text.substr(0, text.find('\n'));
  return (isFinding(first) || isSummary(first)) && (isCut || isSummary(text.substr(text.rfind('\n') + 1)));
}

/// That of `diff-frames`, which ends with a count of the verdicts.
bool isDiffText(std::string_view text) {
  const auto holdsVerdict = [](std::string_view line, std::string_view before) {
    return std::ranges::any_of(gate::kVerdictNames.all, [&](std::string_view verdict) {
      return holdsText(line, std::string(before).append(verdict));
    });
  };
  text = trimmed(text);
  const std::string_view first = text.substr(0, text.find('\n'));
  const std::string_view last = text.substr(text.rfind('\n') + 1);
  const std::size_t digits = std::min(last.find_first_not_of("0123456789"), last.size());
  const std::string_view verdict = last.substr(digits, last.find_first_of(",;") - digits);
  return (last.starts_with("nothing compared") ||
          (digits > 0 && gate::kVerdictNames.parse(trimmed(verdict)))) &&
         (first == last || holdsVerdict(first, ": ") || holdsText(first, ": cannot be compared") ||
          holdsText(first, " file)") || holdsText(first, " files)") || holdsText(first, "[fix-failed]"));
}

bool isReport(std::string_view bytes) {
  const std::string head = squeezedHead(bytes);
  return (head.starts_with(R"({"version":1,"command":")") && holdsText(head, R"(","summary":{)")) ||
         (head.starts_with(R"({"$schema":)") && holdsText(head, R"("driver":{"name":"fxgate")")) ||
         head.starts_with(R"(<?xmlversion="1.0"encoding="UTF-8"?><testsuitesname="fxgate)") ||
         head.starts_with("##fxgatevalidate:") || head.starts_with("##fxgatereplay-hash:") ||
         head.starts_with(R"({"version":1,"summary":{"identical":)") || head.starts_with("##fxgate:") ||
         isDiffText(bytes) || isGitlabReport(head) || isTextReport(bytes);
}

bool isPage(std::string_view bytes) {
  return bytes.starts_with("<!DOCTYPE html>") && holdsText(bytes, R"(<span class="brand">fxgate</span>)") &&
         holdsText(bytes, R"(<script type="application/json" id="index">)");
}

bool isSavedState(std::string_view bytes) {
  const std::string head = squeezedHead(bytes);
  return head.starts_with('{') && holdsText(head, R"("format":"fxgate-scene-state")");
}

/// Where the chunk after a PNG's header starts.
constexpr std::size_t kAfterPngHeader = 33;

std::string signatureChunk() {
  std::string chunk;
  image::appendChunk(chunk, "tEXt", "Software\0fxgate"sv);
  return chunk;
}

/// Whether its first pixel data has the one filter of our encoder in every row.
bool isPackedByUs(std::string_view png, const image::Image& picture) {
  constexpr char kPaeth = 4;
  const std::size_t at = png.find("IDAT", kAfterPngHeader);
  if (at == std::string_view::npos) return false;
  const auto rows =
      image::inflated(png.substr(at + 4, image::bigEndianAt(png.substr(at - 4))), image::Wrapper::Zlib);
  const std::size_t stride = std::size_t{picture.width} * 4 + 1;
  if (!rows || rows->size() != stride * picture.height) return false;
  for (std::size_t row = 0; row < rows->size(); row += stride) {
    if ((*rows)[row] != kPaeth) return false;
  }
  return true;
}

/// Release 0.1 did not sign its pictures. The textures that conversions write come from the same encoder, but
/// only a picture is opaque and shows one of that release's backgrounds.
bool isUnsignedPicture(std::string_view png) {
  using Rgb = std::array<int, 3>;
  // The faint edge of a glow may lie over all of the dark one.
  const auto isHazyDark = [](const Rgb& color) {
    const auto [least, most] = std::minmax({color[0] - 16, color[1] - 18, color[2] - 24});
    return least >= 0 && most <= 6;
  };
  constexpr std::array<Rgb, 4> kBackgrounds{{{216, 219, 224}, {38, 41, 50}, {246, 247, 249}, {30, 34, 45}}};
  const auto picture = image::decodePng(png);
  if (!picture || !isPackedByUs(png, *picture)) return false;
  std::size_t plain = 0;
  std::size_t greys = 0;
  std::array<std::size_t, 2> checks{};
  for (std::size_t i = 0; i < picture->rgba.size(); i += 4) {
    const Rgb color{picture->rgba[i], picture->rgba[i + 1], picture->rgba[i + 2]};
    if (picture->rgba[i + 3] != 255) return false;
    plain += isHazyDark(color) || std::ranges::count(kBackgrounds, color) > 0 ? 1 : 0;
    checks[0] += color == Rgb{88, 88, 88} ? 1 : 0;
    checks[1] += color == Rgb{120, 120, 120} ? 1 : 0;
    greys += color == Rgb{104, 104, 104} ? 1 : 0;
  }
  // A grey texture has the two shades of the checks too, but about as much of the one between them.
  const bool checked = std::min(checks[0], checks[1]) > 10 * greys;
  return (plain + (checked ? checks[0] + checks[1] : 0)) * 200 >= picture->rgba.size() / 4;
}

bool isPicture(std::string_view bytes) {
  if (bytes.size() <= kAfterPngHeader + 8) return false;
  // No shared palette, an endless loop, and then a picture that stays, with 256 colours of its own.
  if (bytes.starts_with("GIF89a")) {
    return bytes.substr(10).starts_with("\x70\0\0!\xFF\x0BNETSCAPE2.0\x03\x01\0\0\0!\xF9\x04\x04"sv) &&
           bytes.find('\x87', 49) == 49;
  }
  return bytes.starts_with(image::kPngSignature) &&
         (bytes.substr(kAfterPngHeader).starts_with(signatureChunk()) || isUnsignedPicture(bytes));
}

}  // namespace

// A search of the folder that holds a report reads it, only to find that it is no input.
constexpr os::OutputKind kReportFile{"a report of fxgate", isReport, true};
constexpr os::OutputKind kPageFile{"a page that fxgate wrote", isPage};
constexpr os::OutputKind kPictureFile{
    "a picture that fxgate drew, and may be where an effect looks for its texture", isPicture};
constexpr os::OutputKind kStateFile{"a saved state", isSavedState, true};

std::string signedPicture(std::string bytes) {
  if (bytes.starts_with(image::kPngSignature)) bytes.insert(kAfterPngHeader, signatureChunk());
  return bytes;
}

}  // namespace fx::tools
