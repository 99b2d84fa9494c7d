#pragma once

#include <initializer_list>
#include <string_view>
#include <vector>

#include "command.h"
#include "gate/convert/batch.h"

/// What `migrate` and `export-plist` share.
namespace fx::tools {

/// --out, then `own`, then --dry-run, --check, --force, --format, --frames and the input options.
std::vector<Option> withConversionOptions(std::initializer_list<Option> own);

/// The inputs and those options, with a progress bar if the log is a terminal.
convert::Batch batchFrom(const Arguments& arguments);

/// Prints the findings, the plan of a dry run or check, and the summary line; or the JSON report.
Exit publishConversion(const convert::Summary& summary, const Arguments& arguments, std::string_view command);

}  // namespace fx::tools
