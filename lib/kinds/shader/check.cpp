#include "kinds/shader/check.h"

#include <fmt/core.h>

#include "base/rules/reading.h"
#include "base/rules/shader.h"
#include "kinds/shader/check/declarations.h"
#include "kinds/shader/check/properties.h"
#include "kinds/shader/check/sprite_space.h"
#include "kinds/shader/check/variants.h"
#include "kinds/shader/check/yaml_keys.h"
#include "kinds/shader/read/setup.h"

namespace fx::shader {
namespace {

void checkFile(const ShaderFile& file, Log& log) {
  if (const std::optional<Token>& sign = file.dialectSign) {
    log.add(rules::kShaderDialect, {sign->place, "dialect",
                                    fmt::format("checked as Creator 2.x, because it uses {} and has no .meta "
                                                "file; it will not work in Creator 3",
                                                sign->text),
                                    "for Creator 3, convert it with fxgate migrate"});
  }
  checkYamlKeys(file, log);
  const Setup setup = setupIn(file, log);
  Assembler assembler(file, log);
  PropertyChecker properties(file, log);
  VariantChecker variants(assembler, log);
  std::size_t assembled = 0;
  for (const Pass& pass : file.passes) {
    const std::optional<PassCode> code = assembler.assemble(pass);
    if (!code) continue;
    ++assembled;
    properties.checkPass(pass, *code);
    checkSpriteSpace(pass, *code, setup.grid.has_value(), log);
    const std::size_t errors = log.errorCount();
    checkDeclarations(*code, file.dialect, log);
    // The compiler would only repeat a fault of layout in worse words.
    if (log.errorCount() == errors) variants.checkPass(pass, *code);
  }
  if (assembled == file.passes.size()) properties.reportUnused();
}

}  // namespace

Findings check(const SourceText& source, const Site& site) {
  Log log(source);
  try {
    if (const std::optional<ShaderFile> file = readShaderFile(source, site, log)) checkFile(*file, log);
  } catch (const OverLimit& limit) {
    log.add(rules::kLimitExceeded, {{limit.span}, "", limit.what()});
  }
  return log.take();
}

}  // namespace fx::shader
