#include "kinds/shader/migrate/yaml_editor.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"

namespace fx::shader {
namespace {

/// With its opening quote.
std::uint32_t keyStart(const Value& member, std::string_view text) {
  const std::uint32_t at = member.keySpan.offset;
  return text[at - 1] == '"' || text[at - 1] == '\'' ? at - 1 : at;
}

/// Whether the key stands in braces, and not on a line of its own.
bool isInBraces(const Value& member, const Edits& edits) {
  for (std::uint32_t end = keyStart(member, edits.text()); end > 0;) {
    const std::uint32_t start = edits.lineStart(end);
    std::string_view line = edits.text().substr(start, end - start);
    line = trimmed(line.substr(0, std::min(line.find('#'), line.find("//"))));
    if (!line.empty()) return line.back() == ',' || (line.back() == '{' && !line.ends_with("%{"));
    end = start - std::min(start, 1U);
  }
  return false;
}

/// Just after the member's value, with the comma that follows it in braces.
std::uint32_t memberEnd(const Value& member, const Edits& edits) {
  const std::string_view text = edits.text();
  const std::uint32_t start = keyStart(member, text);
  const bool inBraces = isInBraces(member, edits);
  const std::size_t column = edits.indentTo(start).size();
  int depth = 0;
  for (std::uint32_t at = start; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '#' || text.substr(at, 2) == "//") {
      at = edits.lineEnd(at) - 1;
    } else if (c == '{' || c == '[') {
      ++depth;
    } else if ((c == '}' || c == ']') && --depth < 0) {
      return at;
    } else if (depth == 0 && inBraces && c == ',') {
      return at + 1;
    } else if (depth == 0 && !inBraces && (c == '\r' || c == '\n')) {
      const auto next =
          static_cast<std::uint32_t>(std::min(text.find_first_not_of(" \t\r\n", at), text.size()));
      if (next - edits.lineStart(next) <= column) return at;
      at = next - 1;
    }
  }
  return static_cast<std::uint32_t>(text.size());
}

/// The member after which another is written: the last plain value that is not merged in, or else the first
/// member.
const Value& neighbourIn(const Value& map) {
  const Value* neighbour = &map.children[0];
  for (const Value& member : map.children) {
    if (member.keySpan.offset >= map.span.offset && !member.text.empty()) neighbour = &member;
  }
  return *neighbour;
}

void addText(const Value& map, const std::string& inBraces, const std::vector<std::string>& lines,
             Edits& edits) {
  const Value& neighbour = neighbourIn(map);
  const std::uint32_t start = keyStart(neighbour, edits.text());
  if (isInBraces(neighbour, edits)) return edits.insert(start, inBraces + ", ");
  const std::string indent = "\n" + edits.indentTo(start);
  std::string text;
  for (const std::string& line : lines) text += indent + line;
  edits.insert(memberEnd(neighbour, edits), text);
}

}  // namespace

void addMember(const Value& map, std::string_view key, std::string_view value, Edits& edits) {
  const std::string entry = fmt::format("{}: {}", key, value);
  addText(map, entry, {entry}, edits);
}

void addMap(const Value& map, std::string_view key, const std::vector<std::string>& entries, Edits& edits) {
  std::vector<std::string> lines{fmt::format("{}:", key)};
  std::string inBraces;
  for (const std::string& entry : entries) {
    lines.push_back("  " + entry);
    inBraces += (inBraces.empty() ? "" : ", ") + entry;
  }
  addText(map, fmt::format("{}: {{ {} }}", key, inBraces), lines, edits);
}

void removeMember(const Value& member, bool keepAsComment, Edits& edits) {
  const std::string_view text = edits.text();
  std::uint32_t start = keyStart(member, text);
  std::uint32_t end = memberEnd(member, edits);
  if (isInBraces(member, edits)) return edits.replace({start, end - start}, "");
  if (keepAsComment) {
    for (std::size_t at = start; at < end;
         at = text.find_first_not_of(" \t\r\n", edits.lineEnd(static_cast<std::uint32_t>(at)))) {
      edits.insert(static_cast<std::uint32_t>(at), "# ");
    }
    return;
  }
  if (const std::size_t comment = text.substr(start, end - start).find('#');
      comment != std::string_view::npos &&
      edits.lineEnd(start + static_cast<std::uint32_t>(comment)) == end) {
    return edits.replace({start, static_cast<std::uint32_t>(comment)}, "");
  }
  start = edits.lineStart(start);
  end += text.substr(end, 2) == "\r\n" ? 2 : text.substr(end, 1) == "\n" ? 1 : 0;
  edits.replace({start, end - start}, "");
}

}  // namespace fx::shader
