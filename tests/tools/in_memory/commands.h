#pragma once

#include <gtest/gtest.h>

#include "command_line.h"
#include "os/console.h"
#include "support/json.h"
#include "support/memory_project.h"

namespace fx::test {

/// What a user would see of one run.
struct CommandOutput {
  int status = 0;
  std::string out;
  std::string err;
};

/// Runs the real commands, inside this process, on a project in memory.
class CommandTest : public testing::Test, public MemoryProject {
 protected:
  using MemoryProject::MemoryProject;

  /// `line` is what follows "fxgate", split at its spaces. A run that cannot start gives its reason in `err`.
  CommandOutput run(std::string_view line) {
    Lines words{"fxgate"};
    for (const std::string_view word : split(line, ' ')) words.emplace_back(word);
    std::vector<const char*> argv;
    for (const std::string& word : words) argv.push_back(word.c_str());
    testing::internal::CaptureStdout();
    testing::internal::CaptureStderr();
    tools::Exit exit = tools::Exit::CouldNotRun;
    std::string reason;
    try {
      exit = tools::runCommandLine(static_cast<int>(argv.size()), argv.data(), files());
    } catch (const std::exception& error) {
      reason = error.what();
    }
    EXPECT_TRUE(os::flushResults());
    return {static_cast<int>(exit), testing::internal::GetCapturedStdout(),
            testing::internal::GetCapturedStderr() + reason};
  }

  /// The standard output of a run that must end with `status`.
  std::string output(std::string_view line, int status = 0) {
    const CommandOutput done = run(line);
    EXPECT_EQ(done.status, status) << "fxgate " << line << '\n' << done.out << done.err;
    return done.out;
  }

  Value json(const std::string& line, int status = 0) {
    return parseJson(output(line + " --format json", status));
  }

  /// Those of `validate` or `replay-hash --check`, each as "path:line severity rule".
  Lines findings(const std::string& line, int status = 0) {
    const Value report = json(line, status);
    Lines found;
    for (const Value& each : report.find("findings")->children) {
      found.push_back(textAt(each, "path") + ':' + textAt(each, "line") + ' ' + textAt(each, "severity") +
                      ' ' + textAt(each, "rule"));
    }
    return found;
  }
};

}  // namespace fx::test
