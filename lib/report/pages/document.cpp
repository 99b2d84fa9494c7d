#include "report/pages/document.h"

#include <utility>

#include "base/base64.h"
#include "base/fingerprint.h"
#include "base/utf8.h"
#include "effect/json/printer.h"
#include "image/deflate.h"
#include "os/parallel.h"

namespace fx::pages {
namespace {

constexpr unsigned char kPageTemplate[] = {
#include "page_template.inc"
};
constexpr std::string_view kDataMark = "{{data}}";

/// Without a `<`, nothing in it can end its element.
void appendIndex(std::string& html, const Value& index) {
  html += R"(<script type="application/json" id="index">)";
  for (const char c : json::printCompact(index)) {
    if (c == '<') {
      html += "\\u003c";
    } else {
      html += c;
    }
  }
  html += "</script>\n";
}

}  // namespace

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

Value shownText(std::string_view text) {
  return Value::string(printable(text));
}

Value shownTexts(std::span<const std::string> texts) {
  Value list = Value::array();
  for (const std::string& text : texts) list.add(shownText(text));
  return list;
}

std::string pageOf(Value index, std::size_t count, unsigned jobs, const MakeEntry& makeEntry) {
  Value& entries = index.add("entries", Value::array());
  Blobs blobs;
  os::mapInOrder(
      count, jobs,
      [&](std::size_t i) {
        std::pair<Value, Blobs> made;
        made.first = makeEntry(i, &made.second);
        return made;
      },
      [&](std::size_t, std::pair<Value, Blobs> made) {
        entries.add(std::move(made.first));
        blobs.merge(std::move(made.second));
      },
      [&](std::size_t i) { return std::pair(makeEntry(i, nullptr), Blobs()); });

  const std::string_view page(reinterpret_cast<const char*>(kPageTemplate), sizeof kPageTemplate);
  const std::size_t mark = page.find(kDataMark);
  std::string html(page.substr(0, mark));
  appendIndex(html, index);
  blobs.appendTo(html);
  html += page.substr(mark + kDataMark.size());
  return html;
}

}  // namespace fx::pages
