#pragma once

#include <string>

#include "gate/convert/batch.h"
#include "report/report.h"

/// What `migrate` and `export-plist` print.
namespace fx::report {

/// The findings, the plan of a dry run or check, and a summary line.
std::string conversionAsText(const convert::Summary& summary, const Telling& telling);

/// As schemas/conversion-report.schema.json describes it.
std::string conversionAsJson(const convert::Summary& summary, std::string_view command);

}  // namespace fx::report
