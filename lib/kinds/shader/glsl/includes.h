#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "kinds/shader/glsl/token.h"
#include "kinds/shader/read/shader_file.h"

/// Finds and expands `#include`, as the editor does. A name is looked for among the file's own programs, then
/// the engine's chunks, then the project's.
namespace fx::shader {

/// Its tokens have no span in the user's file until an include gives them one.
std::unique_ptr<Chunk> makeChunk(std::string name, std::string text);

/// The folder of chunks in a checkout of the engine or an installation of the editor. Empty if it is neither.
std::string chunksOfEngine(const os::Files& files, const std::string& folder, Dialect dialect);

/// Whether a finding is `shader-not-compiled` for a chunk that Creator has, in a file whose Creator is known
/// but not at hand. Then nothing speaks against the shader.
bool lacksOnlyEditor(const Finding& finding, const ShaderEnvironment& environment);

/// The chunks of one engine. It does not change once built, so threads may share it.
class ChunkSet {
 public:
  /// The engine's chunks for `dialect`. Our own declarations for sprite effects stand in if `engineFolder` is
  /// empty or holds none. Each folder is read once in a process.
  static const ChunkSet& of(os::Files& files, const std::string& engineFolder, Dialect dialect);

  /// By its path without the extension, or by its file name alone. Null if there is none.
  const Chunk* find(std::string_view name) const;
  std::vector<std::string_view> names() const;

  bool standsIn() const { return standsIn_; }

  /// Before Creator 3.5 the editor expands `#define` itself, and `#pragma define` describes a switch.
  bool expandsDefine() const { return expandsDefine_; }

  /// The advice that the engine gives for each withdrawn chunk, and each withdrawn identifier.
  std::map<std::string, std::string, std::less<>> withdrawnChunks;
  std::map<std::string, std::string, std::less<>> withdrawnNames;

 private:
  void add(std::unique_ptr<Chunk> chunk);
  void addFolder(os::Files& files, const std::string& folder, const std::string& prefix,
                 std::string_view extension, std::size_t depth);
  void load(os::Files& files, const std::string& engineFolder, Dialect dialect);

  std::vector<std::unique_ptr<Chunk>> chunks_;
  std::map<std::string, const Chunk*, std::less<>> byName_;
  bool standsIn_ = false;
  bool expandsDefine_ = true;
};

/// Expands the includes of one file. It owns the project's chunks, so it must outlive the tokens.
class Includer {
 public:
  Includer(const ShaderFile& file, DiagnosticLog& log);

  /// The program or chunk `name` with all that it includes, each once and whatever the `#if` around it. What
  /// cannot be found is reported. Throws `OverLimit`.
  Tokens expand(std::string_view name, Span where);

  const ChunkSet& engine() const { return engine_; }

  /// As `ChunkSet::expandsDefine`. Stand-ins cannot tell, so with them the file's Creator does.
  bool expandsDefine() const;

  /// The file's program or the project's chunk of that name, whatever the engine has. Null if there is none.
  const Tokens* ownCode(const std::string& name);

  /// The real paths of the project's chunks that were read so far.
  std::vector<std::string> projectChunkPaths() const;

 private:
  void include(std::string name, const TokenOrigin& from, std::size_t depth);
  void foldIntoMacro(std::size_t start);
  const Tokens* find(const std::string& name, const TokenOrigin& from);
  const Chunk* projectChunk(const std::string& name);

  void reportMissing(const std::string& name, const TokenOrigin& from, bool isStage);

  const ShaderFile& file_;
  DiagnosticLog& log_;
  const ChunkSet& engine_;
  std::map<std::string_view, const Program*> programs_;
  /// By real path; null for what cannot be read.
  std::map<std::string, std::unique_ptr<Chunk>> projectChunks_;
  std::set<std::string> included_;
  std::size_t missing_ = 0;
  Tokens out_;
  /// The macros of chunks that are included inside a macro. They hold for the whole stage, so they go last.
  Tokens hoisted_;
};

/// Without the extension that an include may have.
std::string chunkName(std::string included);

/// The tokens after the one at `index`, to the end of its line in a directive.
TokenView restOfLine(TokenView tokens, std::size_t index);

/// The name between the brackets or quotes of an include directive; empty if it is malformed.
std::string includedName(TokenView directive);

}  // namespace fx::shader
