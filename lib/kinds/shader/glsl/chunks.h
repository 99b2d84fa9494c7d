#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "kinds/shader/glsl/token.h"
#include "kinds/shader/read/dialect.h"

namespace fx::shader {

std::unique_ptr<Chunk> makeChunk(std::string name, std::string text);

/// The chunks of one engine. It does not change once built, so threads may share it.
class ChunkSet {
 public:
  /// The engine's chunks for `dialect`. Our own declarations for sprite effects stand in if `engineFolder` is
  /// empty or holds none. Each folder is read once in a process.
  static const ChunkSet& of(const std::string& engineFolder, Dialect dialect);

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
  void addFolder(const std::string& folder, const std::string& prefix, std::string_view extension,
                 std::size_t depth);
  void load(const std::string& engineFolder, Dialect dialect);

  std::vector<std::unique_ptr<Chunk>> chunks_;
  std::map<std::string, const Chunk*, std::less<>> byName_;
  bool standsIn_ = false;
  bool expandsDefine_ = true;
};

}  // namespace fx::shader
