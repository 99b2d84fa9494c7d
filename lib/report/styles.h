#pragma once

#include <string>
#include <vector>

#include "report/report.h"

/// The writers behind `render`, and what they share.
namespace fx::report {

/// A finding to list, with what CI services know it by.
struct ListedFinding {
  const Finding* finding = nullptr;
  /// Relative to the repository.
  std::string path;
  /// Of rule, path, key and occurrence, so that it survives edits elsewhere in the file.
  std::string fingerprint;
};

using ListedFindings = std::vector<ListedFinding>;

/// Errors, then warnings, then notes, for a service that keeps only the first ones.
ListedFindings worstFirst(ListedFindings entries);

/// The message, followed by the help.
std::string fullMessage(const Finding& finding);

/// "12 effects checked, 3 other files skipped: 1 error, 2 warnings".
std::string summaryLine(const Report& report, std::string_view engines = "", bool hidesNotes = false);

std::string writeText(const Report& report, const ListedFindings& entries, const ReportOptions& options);
std::string writeJson(const Report& report, const ListedFindings& entries);
std::string writeSarif(const ListedFindings& entries, const ReportOptions& options);
std::string writeJunit(const Report& report, const ListedFindings& entries, const ReportOptions& options);
std::string writeGithub(const Report& report, const ListedFindings& entries);
std::string writeGitlab(const ListedFindings& entries);
std::string writeMarkdown(const Report& report, const ListedFindings& entries, const ReportOptions& options);

}  // namespace fx::report
