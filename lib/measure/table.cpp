#include "measure/table.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/utf8.h"
#include "sim/hash/dump_writer.h"

namespace fx::measure {
namespace {

std::string cellAsCsv(const Value& cell) {
  return cell.isString() ? hash::csvCell(printableLine(cell.text)) : cell.text;
}

}  // namespace

Value measured(double value) {
  if (!std::isfinite(value)) return {};
  return {.kind = Value::Kind::Real, .text = fmt::format("{:.7g}", value + 0.0)};
}

std::string tableAsText(const Table& table) {
  std::vector<std::vector<std::string>> lines{table.columns};
  std::vector<bool> isText(table.columns.size());
  for (const std::vector<Value>& row : table.rows) {
    std::vector<std::string>& line = lines.emplace_back();
    for (const Value& cell : row) {
      if (cell.isString()) isText[line.size()] = true;
      line.push_back(cell.kind == Value::Kind::Null ? "-" : printableLine(cell.text));
    }
  }
  std::vector<std::size_t> widths(table.columns.size());
  for (const auto& line : lines) {
    for (std::size_t i = 0; i < line.size(); ++i) widths[i] = std::max(widths[i], terminalWidth(line[i]));
  }
  std::string text;
  for (const auto& line : lines) {
    for (std::size_t i = 0; i < line.size(); ++i) {
      const std::string padding(widths[i] - terminalWidth(line[i]), ' ');
      text += isText[i] ? line[i] + padding : padding + line[i];
      text += "  ";
    }
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  return text;
}

std::string tableAsCsv(const Table& table) {
  std::string text;
  for (const std::string& column : table.columns)
    text += column + (&column == &table.columns.back() ? '\n' : ',');
  for (const std::vector<Value>& row : table.rows) {
    for (const Value& cell : row) text += cellAsCsv(cell) + (&cell == &row.back() ? '\n' : ',');
  }
  return text;
}

Value tableAsJson(const Table& table) {
  Value rows = Value::array();
  for (const std::vector<Value>& row : table.rows) {
    Value& object = rows.add(Value::object());
    for (std::size_t i = 0; i < row.size(); ++i) object.add(table.columns[i], row[i]);
  }
  return rows;
}

}  // namespace fx::measure
