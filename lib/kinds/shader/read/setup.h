#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"
#include "kinds/shader/read/shader_file.h"

/// What a game would supply and the file does not: the sprite, its mesh, and the values of properties over
/// time. The command line, a comment in the file and a baseline all state it by the same flags.
namespace fx::shader {

/// How the game would drive a property down to zero.
struct Decay {
  /// What it is multiplied by in each frame; or, if `seconds` is set, it follows the square of the time left.
  double factor = 1;
  double seconds = 0;

  bool falls() const { return factor < 1 || seconds > 0; }

  /// What is left of the value in frame `frame`, counted from 1.
  double shareAt(std::uint32_t frame, std::uint32_t fps) const;
};

inline constexpr std::int64_t kFinestGrid = 128;

/// How a shader is put on a sprite.
struct SpriteSetup {
  /// Cells along each side.
  std::optional<std::uint32_t> grid;
  /// How many pixels beyond the sprite's rectangle it may draw.
  std::optional<double> bounds;
  /// Empty leaves it to the material.
  std::optional<std::uint32_t> technique;
  /// Pictures are relative to the shader's folder. Empty for our test sprite.
  std::string sprite;
  std::map<std::string, std::string> pictures;
  std::map<std::string, std::vector<float>> values;
  std::map<std::string, Decay> decays;
  std::map<std::string, std::string> switches;
};

/// One of the flags below, with its value.
struct SetupFlag {
  std::string name;
  std::string value;
  /// For a `--set` whose name some input of the run has: a shader without that name passes it over.
  bool onlyIfKnown = false;

  bool operator==(const SetupFlag&) const = default;
};

inline constexpr std::array<std::string_view, 7> kSetupFlags{"--set",    "--decay",  "--define",   "--grid",
                                                             "--bounds", "--sprite", "--technique"};

/// A later flag wins over an earlier one that sets the same thing. The error says what the flag takes.
Status applyFlag(const SetupFlag& flag, SpriteSetup& setup);

/// The file that a flag names; else empty. It is the end of the flag's value.
std::string_view pictureIn(const SetupFlag& flag);

/// The words of a comment of the form `// fxgate: --grid 8`, after that mark. Empty for any other comment.
std::vector<std::string_view> setupWords(std::string_view comment);

/// What the file's comments of the form `// fxgate: --grid 8` say. Mistakes in them are reported.
SpriteSetup setupIn(const ShaderFile& file, DiagnosticLog& log);

}  // namespace fx::shader
