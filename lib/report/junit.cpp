#include <fmt/core.h>

#include <map>

#include "base/utf8.h"
#include "report/styles.h"

namespace fx::report {
namespace {

/// `text` has been through `printable`, so it holds no control characters but line ends.
std::string xmlText(std::string_view text) {
  std::string xml;
  for (std::size_t offset = 0; offset < text.size();) {
    const char32_t c = nextCodePoint(text, offset);
    if (c == '<' || c == '>' || c == '&' || c == '"') {
      xml += fmt::format("&#{};", static_cast<int>(c));
    } else if (c == '[' && xml.ends_with('[')) {
      // CI services attach the file that follows "[[ATTACHMENT|".
      xml += " [";
    } else {
      appendUtf8(xml, c == 0xFFFE || c == 0xFFFF ? kReplacementCharacter : c);
    }
  }
  return xml;
}

struct JunitCase {
  const Finding* firstFailure = nullptr;
  std::string failures;
  std::string remarks;
};

std::string caseXml(std::string_view suite, const std::string& path, const JunitCase& result) {
  std::string xml = fmt::format(R"(    <testcase classname="fxgate.{0}" name="{1}" file="{1}">)", suite,
                                xmlText(printable(path)));
  if (result.firstFailure != nullptr) {
    xml += fmt::format(R"(<failure type="{}" message="{}">{}</failure>)", result.firstFailure->rule->name,
                       xmlText(printable(result.firstFailure->message)), xmlText(result.failures));
  }
  if (!result.remarks.empty()) xml += fmt::format("<system-out>{}</system-out>", xmlText(result.remarks));
  return xml + "</testcase>\n";
}

}  // namespace

std::string writeJunit(const Report& report, const Entries& entries, const Options& options) {
  std::map<std::string, JunitCase> cases;
  for (const std::string& file : report.files) cases[repositoryPath(file, options)];
  std::size_t failures = 0;
  for (const Entry& entry : entries) {
    JunitCase& result = cases[entry.path];
    const bool fails = report.fails(*entry.finding);
    (fails ? result.failures : result.remarks) += findingText(*entry.finding);
    if (fails && result.firstFailure == nullptr) {
      result.firstFailure = entry.finding;
      ++failures;
    }
  }
  std::string body;
  for (const auto& [path, result] : cases) body += caseXml(report.command, path, result);
  // Jenkins fails a build whose report holds no case.
  if (cases.empty()) {
    body =
        fmt::format("    <testcase classname=\"fxgate.{}\" name=\"no files to check\"/>\n", report.command);
  }
  const std::string totals = fmt::format(R"(name="fxgate {}" tests="{}" failures="{}" errors="0")",
                                         report.command, cases.empty() ? 1 : cases.size(), failures);
  return fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {0}>\n  <testsuite {0}>\n{1}  </testsuite>\n"
      "</testsuites>\n",
      totals, body);
}

}  // namespace fx::report
