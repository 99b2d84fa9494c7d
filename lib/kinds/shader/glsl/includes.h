#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>

#include "kinds/shader/glsl/chunks.h"
#include "kinds/shader/read/shader_file.h"

namespace fx::shader {

/// Expands the includes of one file. It owns the project's chunks, so it must outlive the tokens.
class Includer {
 public:
  Includer(const ShaderFile& file, Log& log);

  /// The program or chunk `name` with all that it includes, each once and whatever the `#if` around it. What
  /// cannot be found is reported. Throws `OverLimit`.
  Tokens expand(std::string_view name, Span where);

  const ChunkSet& engine() const { return engine_; }

 private:
  void include(std::string name, const Place& from, std::size_t depth);
  void foldIntoMacro(std::size_t start);
  const Tokens* find(const std::string& name, const Place& from);
  const Chunk* projectChunk(const std::string& name);

  void reportMissing(const std::string& name, const Place& from, bool isStage);

  const ShaderFile& file_;
  Log& log_;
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

/// The name between the brackets or quotes of an include directive; empty if it is malformed.
std::string includedName(TokenView directive);

}  // namespace fx::shader
