#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/names.h"
#include "base/value.h"
#include "kinds/shader/diagnostics.h"
#include "os/files.h"
#include "project/game.h"

/// Parses a `.effect` file: one `CCEffect %{ }%` block of YAML that lists techniques and their passes, and
/// `CCProgram` blocks of GLSL that the passes name. Tokens and values keep their spans, for findings and for
/// the edits of a migration.
namespace fx::shader {

/// A `CCProgram NAME %{ ... }%` block.
struct Program {
  std::string_view name;
  Tokens tokens;
};

struct FileBlocks {
  /// What `CCEffect %{` and `}%` enclose.
  Span yaml;
  std::vector<Program> programs;
  /// The `//` comments outside the blocks, without their slashes.
  std::vector<Span> comments;
};

/// Creator 2.2 to 2.4, or 3.x. They share the layout of the file, but not the names of chunks and attributes,
/// the meaning of `#define`, or the defaults of the render state.
enum class Dialect : std::uint8_t { Creator2, Creator3 };
inline constexpr Names<Dialect, 2> kDialectNames{{"creator-2", "creator-3"}};

/// `creator` is not empty.
inline Dialect dialectOf(const project::EngineVersion& creator) {
  return creator[0] < 3 ? Dialect::Creator2 : Dialect::Creator3;
}

/// What the text of a `.meta` file says, if anything. Creator 2 keeps its compiled output there.
std::optional<Dialect> dialectOfMeta(std::string_view meta);

/// Where a shader file lies, and what it may read. Paths are absolute, with links resolved.
struct ShaderEnvironment {
  os::Files* files = nullptr;
  std::string path;
  /// Includes stay inside these and the engine folder.
  std::vector<std::string> folders;
  /// May be empty.
  std::string engineFolder;
  /// What `creator` says, or else its `.meta` file. Empty leaves it to the content.
  std::optional<Dialect> dialect;
  /// As the project or the user states it. May be empty.
  project::EngineVersion creator;

  /// Whether it is known to be for a Creator 3 before 3.`minor`.
  bool isBefore3(std::uint32_t minor) const {
    return creator.size() > 1 && creator[0] == 3 && creator[1] < minor;
  }

  /// A shader may come from a stranger's pull request, and findings quote what it includes. So every chunk
  /// and picture that it names is held against the folders, after links are resolved.
  bool mayRead(const std::string& realPath) const;
};

struct Pass {
  /// Its map in the YAML part.
  const Value* node = nullptr;
  std::size_t technique = 0;
  /// The map of properties that it draws with: its own, or by `propertyIndex` another's. May be null.
  const Value* properties = nullptr;
  /// Such as "techniques[0].passes[1]".
  std::string path;
  /// Within its technique.
  std::size_t index = 0;
};

/// A shader file, parsed but not compiled. It points into its source, which must outlive it.
struct ShaderFile {
  const SourceText* source = nullptr;
  ShaderEnvironment environment;
  Dialect dialect = Dialect::Creator3;
  /// The name that decided it, if that made it 2.x without a `.meta` file, or 3.x against one.
  std::optional<Token> dialectSign;
  FileBlocks blocks;
  /// On the heap, so that the pointers in `passes` survive a move.
  std::unique_ptr<const Value> yaml;
  std::vector<Pass> passes;
};

/// Empty, with a finding, unless the file has techniques with passes that name their stages. Throws
/// `OverLimit`.
std::optional<ShaderFile> readShaderFile(const SourceText& source, const ShaderEnvironment& environment,
                                         DiagnosticLog& log);

/// Parses the part `block` of `text` as the editor does: `#` starts a comment even inside quotes, a tab is
/// two spaces, and aliases and `<<` merges are resolved. A copy made by an alias keeps the spans of its
/// anchor. The span of a list or map is its first character. Empty, with a finding, on a syntax error. Throws
/// `OverLimit`.
std::optional<Value> parseYaml(std::string_view text, Span block, bool slashComments, DiagnosticLog& log);

/// The elements of a list, or else the value alone.
inline std::span<const Value> itemsOf(const Value& value) {
  return value.isArray() ? std::span(value.children) : std::span(&value, 1);
}

}  // namespace fx::shader
