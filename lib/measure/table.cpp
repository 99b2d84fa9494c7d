#include "measure/table.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/rules/reading.h"
#include "base/utf8.h"
#include "measure/measure_kernels.h"
#include "measure/play.h"
#include "sim/hash/dump_writer.h"

namespace fx::measure {
namespace {

std::string cellAsCsv(const Value& cell) {
  return cell.isString() ? hash::csvCell(printableLine(cell.text)) : cell.text;
}

constexpr std::array kColumnOrder{Attribute::X,     Attribute::Y,        Attribute::Red,
                                  Attribute::Green, Attribute::Blue,     Attribute::Alpha,
                                  Attribute::Size,  Attribute::Rotation, Attribute::Z};

struct FrameTotals {
  double count = 0;
  std::array<Moments, kAttributeCount> moments{};

  /// False if a value is not finite.
  bool add(Frame frame) {
    double all = 0;
    for (const ParticleView& view : frame) {
      if (view.count == 0 || view.onlyDrawn) continue;
      count += view.count;
      for (std::size_t i = 0; i < kAttributeCount; ++i) {
        const Moments more = momentsOf(view.columns[i], view.count);
        moments[i].sum += more.sum;
        moments[i].squares += more.squares;
        all += more.squares;
      }
    }
    // One infinity or NaN spoils the sum, so no value needs a test of its own.
    return std::isfinite(all);
  }
};

std::vector<Value> statisticsRow(std::uint32_t number, const FrameTotals& totals, std::uint32_t runs) {
  std::vector<Value> row{Value::integer(number), measured(totals.count / runs)};
  for (const Attribute attribute : kColumnOrder) {
    const Moments& moments = totals.moments[static_cast<std::size_t>(attribute)];
    row.push_back(measured(totals.count > 0 ? moments.sum / totals.count : 0));
    row.push_back(measured(deviationOf(moments, totals.count)));
  }
  return row;
}

}  // namespace

Value measured(double value) {
  if (!std::isfinite(value)) return {};
  // Adding 0 turns -0 into 0.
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

OrFinding<Table> frameStatistics(FrameSource& source, const ReplaySettings& settings, std::uint32_t runs) {
  // One row of a dump can name any frame, and a row of the table takes kilobytes.
  constexpr std::uint32_t kMostDefaultRows = 100'000;
  if (!settings.framesChosen && settings.frames > kMostDefaultRows) {
    return fileFinding(
        rules::kLimitExceeded, source.path(),
        fmt::format("its {} frames are more than the limit of {} rows", settings.frames, kMostDefaultRows),
        "choose the length with --frames, which lifts this limit");
  }
  runs = std::min(runs, source.runs());
  if (auto refusal = source.refusalOfRuns(runs, settings.frames)) return *std::move(refusal);
  std::vector<FrameTotals> totals(settings.frames);
  for (std::uint32_t run = 0; run < runs; ++run) {
    source.restart(run);
    for (std::uint32_t i = 0; i < settings.frames; ++i) {
      const OrFinding<Frame> frame = source.next();
      if (!frame) return frame.error();
      if (!totals[i].add(*frame)) return nonFiniteFinding(source.path(), i + 1, *frame);
    }
  }
  Table table{.columns = {"frame", "count"}};
  for (const Attribute attribute : kColumnOrder) {
    table.columns.push_back(fmt::format("{}_mean", kAttributeNames.of(attribute)));
    table.columns.push_back(fmt::format("{}_sd", kAttributeNames.of(attribute)));
  }
  for (std::uint32_t i = 0; i < settings.frames; ++i)
    table.rows.push_back(statisticsRow(i + 1, totals[i], runs));
  return table;
}

}  // namespace fx::measure
