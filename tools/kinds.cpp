#include "kinds.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/rules/shader.h"
#include "base/utf8.h"
#include "gate/convert/job.h"
#include "gate/overrides.h"
#include "kinds/particles/kind.h"
#include "kinds/scene/kind.h"
#include "os/paths.h"
#include "output_kinds.h"
#include "project/config.h"

#ifdef FXGATE_SHADERS
#include "kinds/shader/kind.h"
#endif

namespace fx::tools {
namespace {

struct KindOption {
  Option option;
  std::array<std::string_view, 5> commands;
};

constexpr std::array<std::string_view, 5> kDrawingCommands{"replay-hash", "diff-frames", "render"};

// A build without shaders still takes their options, so that one pipeline serves both builds.
constexpr auto kKindOptions = std::to_array<KindOption>({
    {{"--seeds", "K", "Scenes: play K seeds, and judge the worst (default 1)"}, {"validate"}},
    {{"--frame-times", "FILE", "Scenes: recorded frame times in ms, in place of the cost model"},
     {"validate", "replay-hash", "diff-frames", "stats", "render"}},
    {{"--logic-only", "", "Scenes: turn presentation off"}, {"replay-hash", "diff-frames"}},
    {outputOption("--save-state", "Scenes: save the logic after the last frame", kStateFile),
     {"replay-hash"}},
    {{"--load-state", "FILE", "Scenes: go on from saved logic"}, {"replay-hash", "stats"}},
    {{"--set", "NAME=VALUE",
      "Play a parameter of an effect, scene or shader with this value; may be repeated", true},
     kDrawingCommands},
    {{"--decay", "NAME=RATE", "Shaders: fade a property by a factor a frame (0.85) or over a time (0.3s)",
      true},
     kDrawingCommands},
    {{"--define", "NAME[=VALUE]", "Shaders: set a switch; may be repeated", true}, kDrawingCommands},
    {{"--grid", "N", "Shaders: cells along each side of the sprite (default: 1)"}, kDrawingCommands},
    {{"--bounds", "PIXELS", "Shaders: how far beyond the sprite it may draw"}, kDrawingCommands},
    {{"--sprite", "FILE", "Shaders: the picture to draw (default: a test tile)"}, kDrawingCommands},
    {{"--technique", "N", "Shaders: the technique to draw, from 0"}, kDrawingCommands},
    {{"--engine", "DIR", "Shaders: the folder of Cocos Creator or of its engine, for its chunks"},
     {"validate", "migrate", "replay-hash", "diff-frames", "render"}},
    {{"--creator", "VERSION", "Shaders: the Creator to read them for, such as 3.6 (default: the project's)"},
     {"validate", "migrate", "replay-hash", "diff-frames", "render"}},
});

std::optional<std::string> existingFile(const Arguments& arguments, const os::Files& files,
                                        std::string_view option) {
  std::optional<std::string> path = arguments.text(option);
  if (path && files.type(*path) != os::FileType::File) {
    throw CannotRun(fmt::format("{}: there is no file {}", option, inQuotes(*path, 200)));
  }
  return path;
}

/// A state belongs to one scene, and a baseline always holds a whole run.
void checkStateOptions(const Arguments& arguments, os::Files& files, const gate::Kinds& kinds) {
  if (!arguments.has("--save-state") && !arguments.has("--load-state")) return;
  const std::string_view option = arguments.has("--save-state") ? "--save-state" : "--load-state";
  const gate::Workspace workspace(files, project::defaultSettings(files.workingFolder()), kinds);
  const auto assetsAt = [&](const std::string& path) {
    return files.type(path) == os::FileType::File ? workspace.load(workspace.fileAt(path))
                                                  : std::vector<gate::Asset>();
  };
  if (arguments.operands.size() != 1 || files.type(arguments.operands[0]) == os::FileType::Folder) {
    throw CannotRun(fmt::format("{} needs exactly one scene file", option));
  }
  if (const auto assets = assetsAt(arguments.operands[0]);
      assets.empty() || assets[0].isBaseline || assets[0].kind->traits.noun != "scene") {
    throw CannotRun(fmt::format("{} needs a scene file, and {} is not one", option,
                                inQuotes(arguments.operands[0], 200)));
  }
  if (arguments.has("--check") || arguments.has("--update"))
    throw CannotRun(fmt::format("{} does not go with --check or --update", option));
  for (const std::string_view seeding : {"--seed", "--seeds"}) {
    if (arguments.has("--load-state") && arguments.has(seeding)) {
      throw CannotRun(fmt::format("{} does not go with --load-state: a state holds its own seed", seeding));
    }
  }
  existingFile(arguments, files, "--load-state");
}

std::unique_ptr<gate::Kind> sceneKind(const Arguments& arguments, os::Files& files) {
  constexpr std::uint32_t kMostSweptSeeds = 100'000;
  if (arguments.has("--logic-only") && arguments.has("--dump")) {
    throw CannotRun("--dump does not go with --logic-only, which plays no particles");
  }
  scene::KindOptions options{.play = {.frameTimesFile = existingFile(arguments, files, "--frame-times"),
                                      .stateFile = arguments.text("--load-state"),
                                      .logicOnly = arguments.has("--logic-only")}};
  // `stats` has a --seeds of its own.
  if (arguments.command == "validate")
    options.sweptSeeds = arguments.integer("--seeds", 1, kMostSweptSeeds).value_or(1);
  if (const std::optional<std::string> path = arguments.text("--save-state")) {
    options.saveState = [&files, path = *path](const std::string& text) {
      if (text.size() > limits::kFileBytes)
        throw CannotRun("the state is larger than the limit on files, so it could not be loaded again");
      orStop(files.write(path, text, kStateFile));
    };
  }
  return scene::makeKind(std::move(options));
}

/// For each --set, whether some input has its name. A shader then need not.
using KnownNames = std::vector<bool>;

KnownNames checkAssignments(const Arguments& arguments, const gate::Workspace& workspace) {
  const std::vector<gate::NameUse> uses = orStop(gate::surveyNames(workspace, arguments.operands));
  KnownNames known;
  for (const gate::NameUse& use : uses) {
    const std::string name = inQuotes(workspace.settings().assignments[known.size()].name, 200);
    // git shows one file at a time, and stops at the first failure.
    const bool elsewhere = arguments.has("--git") && !use.refusedByKind;
    if (use.inputsWith == 0 && use.inputsWithout > 0 && !use.refusedByKind && !elsewhere) {
      throw CannotRun(fmt::format("--set names {}, but no input has such a parameter{}{}", name,
                                  use.help.empty() ? "" : "; ", use.help));
    }
    if (arguments.has("--update") && !use.unrecordable.empty()) {
      throw CannotRun(
          fmt::format("--set {} does not go with --update: the baseline of {} would hold a value that its "
                      "file does not; edit the file instead",
                      name, use.unrecordable));
    }
    known.push_back(use.inputsWith > 0 || elsewhere);
  }
  return known;
}

#ifdef FXGATE_SHADERS
constexpr particles::ShaderBlendReader kShaderBlendReader = shader::blendOf;

gate::Kinds shaderKinds(const Arguments& arguments, const os::Files& files, const KnownNames& known) {
  std::vector<shader::SetupFlag> flags;
  shader::SpriteSetup scratch;
  for (const std::string_view name : shader::kSetupFlags) {
    for (std::size_t i = 0; i < arguments.all(name).size(); ++i) {
      const std::string& value = arguments.all(name)[i];
      shader::SetupFlag flag{std::string(name), value, name == "--set" && known[i]};
      Status fits = shader::applyFlag(flag, scratch);
      if (const std::string picture(shader::pictureIn(flag)); fits && !picture.empty()) {
        if (files.type(picture) != os::FileType::File)
          fits = Error{flag.name + ": there is no file " + picture};
        flag.value = value.substr(0, value.size() - picture.size()) + files.realPath(picture);
      }
      if (!fits && flag.onlyIfKnown) continue;
      orStop(fits);
      flags.push_back(std::move(flag));
    }
  }
  using shader::MaterialFiles;
  const bool usesBaselines =
      arguments.has("--check") || arguments.has("--update") || arguments.has("--prune");
  return shader::makeKinds(flags, arguments.command == "validate" ? MaterialFiles::All
                                  : usesBaselines                 ? MaterialFiles::None
                                                                  : MaterialFiles::Named);
}

#else
constexpr particles::ShaderBlendReader kShaderBlendReader = nullptr;

/// Gives each shader an error that says what this build lacks. Skipping them would let a gate pass on files
/// that it never saw.
class MissingShaderKind final : public gate::Kind {
 public:
  MissingShaderKind()
      : Kind({.noun = "shader", .extensions = kExtensions, .plainText = true, .hasStats = false}) {}

  std::vector<std::string> recognise(const ParsedFile& file) const override {
    return wholeFileIf(file.syntax == Syntax::Text && paths::extension(file.source.path) == kExtensions[0]);
  }
  std::optional<gate::LintResult> lint(const gate::Asset& asset) const override {
    return gate::LintResult{lack(asset), false};
  }
  OrFindings<measure::Playback> open(const gate::Asset& asset) const override { return lack(asset); }
  OrFindings<std::string> record(const gate::Asset& asset, const SourceText*, Findings&) const override {
    return lack(asset);
  }
  gate::Comparison check(const SourceText&, const gate::Asset& asset) const override {
    return gate::unreadable(lack(asset));
  }
  OrFindings<render::Footage> draw(const gate::Asset& asset, const render::PictureOptions&,
                                   Findings&) const override {
    return lack(asset);
  }
  std::unique_ptr<convert::Job> migrate(const gate::Asset& asset, convert::Batch&) const override {
    auto job = std::make_unique<convert::Job>(asset, kResults);
    job->outcome.findings = lack(asset);
    return job;
  }

 private:
  static constexpr std::array<std::string_view, 1> kExtensions{".effect"};
  static constexpr std::array<convert::ResultKind, 1> kResults{{{kExtensions[0], os::kNewFile}}};

  static Findings lack(const gate::Asset& asset) {
    return {fileFinding(rules::kShaderNotCompiled, asset.file.path,
                        "this fxgate was built without support for shaders",
                        "build it with -DFXGATE_SHADERS=ON, or exclude *.effect in fxgate.toml")};
  }
  gate::Comparison compareAssets(const gate::Asset&, const gate::Asset& after,
                                 const gate::CompareOptions&) const override {
    return gate::unreadable(lack(after));
  }
};

gate::Kinds shaderKinds(const Arguments&, const os::Files&, const KnownNames&) {
  return {std::make_shared<MissingShaderKind>()};
}
#endif

}  // namespace

void addKindOptions(Command& command) {
  for (const auto& [option, commands] : kKindOptions) {
    if (std::count(commands.begin(), commands.end(), command.name) > 0) command.options.push_back(option);
  }
}

gate::Kinds kindsFrom(const Arguments& arguments, os::Files& files, const project::Settings& settings) {
  const auto kindsFor = [&](const KnownNames& known) {
    gate::Kinds all{particles::makeKind(kShaderBlendReader), sceneKind(arguments, files)};
    for (auto& kind : shaderKinds(arguments, files, known)) all.push_back(std::move(kind));
    return all;
  };
  gate::Kinds kinds = kindsFor(KnownNames(settings.assignments.size(), true));
  checkStateOptions(arguments, files, kinds);
  return settings.assignments.empty() ? kinds
                                      : kindsFor(checkAssignments(arguments, {files, settings, kinds}));
}

}  // namespace fx::tools
