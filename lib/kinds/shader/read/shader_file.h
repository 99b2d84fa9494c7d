#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/value.h"
#include "kinds/shader/read/blocks.h"
#include "kinds/shader/read/dialect.h"

namespace fx::shader {

/// Where a shader file lies, and what it may read. Paths are absolute, with links resolved.
struct Site {
  std::string path;
  /// Includes stay inside these and the engine folder.
  std::vector<std::string> folders;
  /// May be empty.
  std::string engineFolder;
  /// What its `.meta` file says. Empty leaves it to the content.
  std::optional<Dialect> dialect;

  bool mayRead(const std::string& realPath) const;
};

struct Pass {
  /// Its map in the YAML part.
  const Value* node = nullptr;
  std::size_t technique = 0;
  /// The map of properties that it draws with: its own, or by `propertyIndex` another's. May be null.
  const Value* properties = nullptr;
};

/// A shader file, parsed but not compiled. It points into its source, which must outlive it.
struct ShaderFile {
  const SourceText* source = nullptr;
  Site site;
  Dialect dialect = Dialect::Creator3;
  /// The name that made it 2.x, if its content had to tell.
  std::optional<Token> dialectSign;
  Blocks blocks;
  std::unique_ptr<const Value> yaml;
  std::vector<Pass> passes;
};

/// Empty, with a finding, unless the file has techniques with passes that name their stages. Throws
/// `OverLimit`.
std::optional<ShaderFile> readShaderFile(const SourceText& source, const Site& site, Log& log);

}  // namespace fx::shader
