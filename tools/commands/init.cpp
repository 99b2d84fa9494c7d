#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "base/utf8.h"
#include "options.h"
#include "os/console.h"
#include "os/paths.h"
#include "project/config.h"
#include "project/repository.h"

namespace fx::tools {
namespace {

enum class Service : std::uint8_t { Github, Gitlab, None };
constexpr Names<Service, 3> kServiceNames{{"github", "gitlab", "none"}};

constexpr unsigned char kGithubPipeline[] = {
#include "github-actions.yml.inc"
};
constexpr unsigned char kGitlabPipeline[] = {
#include "gitlab-ci.yml.inc"
};
constexpr unsigned char kGithubWithBaselines[] = {
#include "github-baselines.yml.inc"
};
constexpr unsigned char kGitlabWithBaselines[] = {
#include "gitlab-baselines.yml.inc"
};

Service serviceOf(const os::Files& files, const std::string& repository) {
  if (files.exists(paths::join(repository, ".gitlab-ci.yml"))) return Service::Gitlab;
  const auto remotes = files.peek(paths::join(repository, ".git/config"));
  return remotes && remotes->find("gitlab") != std::string::npos ? Service::Gitlab : Service::Github;
}

std::string settingsText(const std::optional<Target>& target) {
  return fmt::format(
      "# Settings of fxgate. Its manual describes them all, in docs/reference/settings.md.\n"
      "version = 1\n\n"
      "# The engine that plays the effects. Without this line, each game's own files tell it.\n"
      "{}target = \"{}\"\n\n"
      "# Hold each effect to the budget of a device.\n"
      "# profile = \"mobile\"\n\n"
      "# Files to leave out.\n"
      "# exclude = [\"old\"]\n",
      target ? "" : "# ", kTargetNames.of(target.value_or(ReadOptions().target)));
}

/// A template of ci/templates/ without its first line, which says where to copy it, and for a game in
/// `folder`.
std::string pipelineText(std::span<const unsigned char> bytes, const std::string& folder) {
  // The services expand these even in a quoted value.
  if (folder.find_first_of("$%\"\\") != std::string::npos || printableLine(folder) != folder) {
    throw CannotRun(fmt::format("a pipeline cannot name the folder {}; rename it, or pass --ci none",
                                inQuotes(folder, 200)));
  }
  constexpr std::string_view kSetting = "GAME: \".\"";
  std::string text(std::ranges::find(bytes, '\n') + 1, bytes.end());
  return text.replace(text.find(kSetting), kSetting.size(), fmt::format("GAME: \"{}\"", folder));
}

bool callsFxgate(const os::Files& files, const std::string& path) {
  const auto text = files.peek(path);
  return text && text->find("fxgate") != std::string::npos;
}

Exit runInit(const Arguments& arguments, os::Files& files) {
  const std::string here = files.workingFolder();
  const gate::Workspace workspace = workspaceFrom(arguments, files);
  const project::Discovery found = orStop(workspace.discover(std::array{std::string(".")}));
  const std::string repository = project::repositoryOf(files, here);
  const std::optional<std::string> settingsFile = project::findSettingsFile(files, here);

  std::vector<std::pair<std::string, std::string>> outputs;
  const std::optional<Target> chosen = arguments.choice("--target", kTargetNames);
  outputs.emplace_back(settingsFile.value_or(paths::join(here, "fxgate.toml")),
                       settingsText(chosen ? chosen : project::sharedTarget(found.games)));
  const std::string folder = paths::relativeTo(here, repository);
  const std::string gitlabMain = paths::join(repository, ".gitlab-ci.yml");
  std::string toInclude;
  using Pipeline = std::span<const unsigned char>;
  const bool hasBaselines = files.exists(workspace.settings().baselines);
  switch (arguments.choice("--ci", kServiceNames).value_or(serviceOf(files, repository))) {
    case Service::Github:
      outputs.emplace_back(
          paths::join(repository, ".github/workflows/effects.yml"),
          pipelineText(hasBaselines ? Pipeline(kGithubWithBaselines) : kGithubPipeline, folder));
      break;
    case Service::Gitlab:
      if (files.exists(gitlabMain) && !callsFxgate(files, gitlabMain)) toInclude = ".gitlab/fxgate.yml";
      outputs.emplace_back(
          toInclude.empty() ? gitlabMain : paths::join(repository, toInclude),
          pipelineText(hasBaselines ? Pipeline(kGitlabWithBaselines) : kGitlabPipeline, folder));
      break;
    case Service::None:
      break;
  }
  for (const auto& [path, text] : outputs) {
    if (!files.exists(path)) orStop(project::requireNoLinkOut(files, path, here));
  }

  std::string said = gamesInWords(workspace, found.games) + '\n';
  for (const auto& [path, text] : outputs) {
    const bool exists = files.exists(path);
    if (!exists) orStop(files.write(path, text));
    said += fmt::format("{} {}\n", exists ? "kept " : "wrote", printable(files.shown(path)));
  }
  if (!files.exists(workspace.settings().acceptedFile)) {
    said +=
        "next, run this and commit what it writes:\n"
        "  fxgate validate --accept    # today's findings no longer fail\n";
  }
  if (!toInclude.empty()) said += fmt::format("add to .gitlab-ci.yml:  include: {}\n", toInclude);
  if (outputs.size() > 1 && !files.exists(paths::join(repository, "tools/fxgate")) &&
      !files.exists(paths::join(repository, "tools/fxgate.tar.gz"))) {
    said +=
        "the pipeline needs fxgate: commit its static Linux package as tools/fxgate.tar.gz,\n"
        "  or add its source as a git submodule at tools/fxgate\n";
  }
  os::print(os::Stream::Out, said);
  return Exit::Passed;
}

}  // namespace

Command initCommand() {
  return {.name = "init",
          .summary = "Write the settings and a pipeline for the game in the working folder",
          .operands = "no operand",
          .mostOperands = 0,
          .options = {{"--ci", "SERVICE",
                       "The pipeline to write: github, gitlab, none (default: by the repository)", false,
                       kServiceNames.all},
                      {"--target", "ENGINE", "The engine to name, in place of the one that is recognised",
                       false, kTargetNames.all}},
          .examples = "Examples:\n  fxgate init\n  fxgate init --ci gitlab",
          .run = runInit};
}

}  // namespace fx::tools
