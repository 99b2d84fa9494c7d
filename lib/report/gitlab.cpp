#include <algorithm>
#include <array>

#include "base/utf8.h"
#include "effect/json/printer.h"
#include "report/styles.h"

namespace fx::report {

std::string writeGitlab(const Entries& entries) {
  constexpr std::array<std::string_view, 3> kGitlabSeverities{"info", "minor", "critical"};
  Value issues = Value::array();
  for (const Entry& entry : entries) {
    const Finding& finding = *entry.finding;
    Value& issue = issues.add(Value::object());
    issue.add("description", Value::string(printable(fullMessage(finding))));
    issue.add("check_name", Value::string(finding.rule->name));
    issue.add("fingerprint", Value::string(entry.fingerprint));
    issue.add("severity", Value::string(kGitlabSeverities[static_cast<std::size_t>(finding.severity)]));
    Value& location = issue.add("location", Value::object());
    location.add("path", Value::string(entry.path));
    location.add("lines", Value::object()).add("begin", Value::integer(std::max(1U, finding.location.line)));
  }
  return json::print(issues);
}

}  // namespace fx::report
