#include "kinds/shader/play/show.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/rules/reading.h"
#include "base/rules/shader.h"
#include "kinds/shader/glsl/compiler.h"
#include "kinds/shader/play/material.h"

namespace fx::shader {
namespace {

/// Other passes cast shadows, add lights or belong to a pipeline.
bool drawsSprites(const Pass& pass) {
  const Value* phase = pass.node->find("phase");
  return pass.node->find("compute") == nullptr &&
         (phase == nullptr || isOneOf(phase->text, {"default", "forward"}));
}

Variant variantFor(const Pass& pass, const PassCode& code, const Setup& setup) {
  Variant variant = defaultVariant(code.switches);
  variant["USE_TEXTURE"] = "1";
  variant = withEmbeddedMacros(std::move(variant), pass);
  for (const auto& [name, value] : setup.switches) variant[name] = value;
  return variant;
}

/// glslang goes first, because it can point into the user's file and a driver cannot.
std::vector<GlslText> compiledStages(const PassCode& code, const Variant& variant, Assembler& assembler,
                                     Log& log) {
  const Glsl glsl = assembler.dialect() == Dialect::Creator2 ? Glsl::Es100 : Glsl::Es300;
  std::vector<GlslText> texts;
  for (const Stage& stage : code.stages) {
    const Result<Unit, Fault> unit = preprocess(stage, variant, glsl, assembler);
    if (!unit) {
      log.add(rules::kShaderCompile, unit.error());
      return {};
    }
    texts.push_back(lower(*unit, true));
  }
  std::vector<Fault> faults = compile(texts);
  if (faults.empty()) return texts;
  for (Fault& fault : faults) {
    fault.code = 0;
    if (fault.help.empty()) fault.help = "if it needs a switch, set that with --define NAME";
    log.add(rules::kShaderCompile, std::move(fault));
  }
  return {};
}

Show buildShow(const ShaderFile& file, const Setup& setup, Log& log) {
  MaterialBinder material(file, setup, log);
  Show show{file.source->path, file.dialect, material.sprite(), setup.grid.value_or(1), setup.bounds};
  Assembler assembler(file, log);
  for (const Pass& pass : file.passes) {
    if (pass.technique != setup.technique || !drawsSprites(pass)) continue;
    const std::optional<PassCode> code = assembler.assemble(pass);
    if (!code) return show;
    std::vector<GlslText> texts = compiledStages(*code, variantFor(pass, *code, setup), assembler, log);
    if (texts.empty()) return show;
    show.passes.push_back(
        {std::move(texts[0].text), std::move(texts[1].text), renderStateOf(*pass.node, file.dialect)});
    material.bind(pass, *code, show.passes.back());
    for (const Switch& each : code->switches) {
      if (each.own && each.values.size() == 2 && each.editorValue == "1")
        show.ownSwitches.push_back(each.name);
    }
  }
  if (show.passes.empty()) {
    log.add(rules::kShaderNotRun,
            {.key = "technique",
             .message = fmt::format("the file has no technique {} that draws a sprite", setup.technique)});
  } else {
    material.reportUnknownNames();
  }
  return show;
}

}  // namespace

Result<Show, Findings> prepareShow(const SourceText& source, const Site& site,
                                   std::span<const SetupFlag> flags) {
  Log log(source);
  try {
    if (const std::optional<ShaderFile> file = readShaderFile(source, site, log)) {
      Setup setup = setupIn(*file, log);
      for (const SetupFlag& flag : flags) {
        const Status applied = applyFlag(flag, setup);
        if (!applied) log.add(rules::kShaderNotRun, {.key = flag.name, .message = applied.error().message});
      }
      Show show = buildShow(*file, setup, log);
      if (log.errorCount() == 0) return show;
    }
  } catch (const OverLimit& limit) {
    log.add(rules::kLimitExceeded, {{limit.span}, "", limit.what()});
  }
  return errorsOf(log.take());
}

}  // namespace fx::shader
