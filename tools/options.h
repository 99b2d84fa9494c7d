#pragma once

#include <initializer_list>
#include <vector>

#include "command.h"
#include "gate/driver.h"

/// The options that say what a command works on, and under which settings.
namespace fx::tools {

/// `own`, then the options of every command that reads inputs: --target, --y-axis, --textures, --config,
/// --jobs, --allow-empty and --verbose.
std::vector<Option> withInputOptions(std::initializer_list<Option> own);

/// The same, with --frames, --fps, --seed and --profile.
std::vector<Option> withReplayOptions(std::initializer_list<Option> own);

/// The nearest fxgate.toml, overridden by the options above and by --baselines, --simulation and --engine
/// where a command declares them. An absolute `from` stands in for the working folder.
project::Settings settingsFrom(const Arguments& arguments, os::Files& files, const std::string& from = {});

/// With those settings and every kind. Call it once a run, before the work: it also claims the outputs.
gate::Workspace workspaceFrom(const Arguments& arguments, os::Files& files);

/// One line on what was recognised, and the target that follows.
std::string gamesInWords(const gate::Workspace& workspace,
                         std::span<const std::shared_ptr<const project::Game>> games);

/// The operands, and --shard where a command declares it. With --verbose, and beside a report for programs,
/// the log names the games that they lie in.
gate::Selection selectionFrom(const Arguments& arguments, const gate::Workspace& workspace);

enum class PrefabView : std::uint8_t { Whole, Parts };
inline constexpr Names<PrefabView, 2> kPrefabViewNames{{"whole", "parts"}};

/// Has each prefab and scene of the selection loaded as one `gate::Whole`.
void selectWholes(gate::Selection& selection);

/// Whether the operands name a single file, and of a prefab at most one component.
bool namesOneAsset(const gate::Workspace& workspace, const gate::Selection& selection);

/// Ends the run if nothing was `found`, unless --allow-empty is given: a gate must not pass on nothing.
void requireInputs(const Arguments& arguments, std::size_t found);

/// The same for a shard, which may be empty provided that another has an input.
void requireInputs(const Arguments& arguments, std::size_t found, const gate::Workspace& workspace,
                   const gate::Selection& selection);

enum class TextOrJson : std::uint8_t { Text, Json };
inline constexpr Names<TextOrJson, 2> kTextOrJsonNames{{"text", "json"}};
inline constexpr Option kTextOrJsonOption{"--format", "FORMAT", "What to print: text (default), json", false,
                                          kTextOrJsonNames.all};

/// Reads that option.
bool wantsJson(const Arguments& arguments);

/// The words that a repeatable option lists, with commas or without. Each must be among its choices.
std::vector<std::string_view> choicesFrom(const Arguments& arguments, const Option& option);

/// The rule that the user named. An unknown name ends the run.
const Rule& ruleCalled(std::string_view name);

}  // namespace fx::tools
