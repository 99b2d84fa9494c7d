#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/finding.h"
#include "base/value.h"
#include "command.h"
#include "measure/table.h"

namespace fx::tools {

/// Prints what `stats` measures in the format of --format. Text and CSV are printed as they come.
class StatsOutput {
 public:
  enum class Style : std::uint8_t { Text, Csv, Json };
  static constexpr Names<Style, 3> kStyleNames{{"text", "csv", "json"}};

  /// With `severalInputs`, the rows of each input name it.
  StatsOutput(const Arguments& arguments, bool severalInputs);

  /// One row for each input.
  void addSummary(const measure::Table& table);
  /// `member` is what JSON calls the rows.
  void addRowsOf(const std::string& path, std::string_view member, measure::Table table);
  void addFailure(const Findings& findings);
  void addSkipped() { ++skipped_; }

  std::size_t skipped() const { return skipped_; }

  Exit finish();

 private:
  Style style_;
  bool severalInputs_;
  std::size_t skipped_ = 0;
  std::vector<std::string> lastColumns_;
  Value results_ = Value::array();
  Value findings_ = Value::array();
};

}  // namespace fx::tools
