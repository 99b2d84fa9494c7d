#pragma once

#include <initializer_list>
#include <vector>

#include "command.h"
#include "project/discovery.h"
#include "project/settings.h"
#include "textures/library.h"

namespace fx::tools {

/// `own`, then the options of every command that reads inputs: --target, --y-axis, --textures, --config,
/// --jobs and --allow-empty.
std::vector<Option> withInputOptions(std::initializer_list<Option> own);

/// The same, with --frames, --fps, --seed and --profile.
std::vector<Option> withReplayOptions(std::initializer_list<Option> own);

/// The nearest fxgate.toml, overridden by the options above and by --baselines and --engine where a command
/// declares them. Ends the run if a link would lead an output out of the repository.
project::Settings settingsFrom(const Arguments& arguments);

/// Ends the run if nothing was `found`, unless --allow-empty is given: a gate must not pass on nothing.
void requireInputs(const Arguments& arguments, std::size_t found);

/// Ends the run if the picture that `option` names would replace a texture: `--out fire.png` is easily typed.
void requireNoTextureAt(const std::string& path, std::string_view option,
                        const textures::TextureLibrary& textures);

enum class TextOrJson : std::uint8_t { Text, Json };
inline constexpr Names<TextOrJson, 2> kTextOrJsonNames{{"text", "json"}};
inline constexpr Option kTextOrJsonOption{"--format", "FORMAT", "What to print: text (default), json", false,
                                          kTextOrJsonNames.all};

/// Reads that option.
bool wantsJson(const Arguments& arguments);

}  // namespace fx::tools
