#include "report/pages/page.h"

#include <utility>

#include "base/utf8.h"
#include "effect/json/printer.h"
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
        made.first = makeEntry(i, made.second);
        return made;
      },
      [&](std::size_t, std::pair<Value, Blobs> made) {
        entries.add(std::move(made.first));
        blobs.merge(std::move(made.second));
      });

  const std::string_view page(reinterpret_cast<const char*>(kPageTemplate), sizeof kPageTemplate);
  const std::size_t mark = page.find(kDataMark);
  std::string html(page.substr(0, mark));
  appendIndex(html, index);
  blobs.appendTo(html);
  html += page.substr(mark + kDataMark.size());
  return html;
}

}  // namespace fx::pages
