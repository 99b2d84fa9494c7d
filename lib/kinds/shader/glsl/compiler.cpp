#include "kinds/shader/glsl/compiler.h"

#include <fmt/core.h>
#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>

#include <array>
#include <list>
#include <mutex>

#include "kinds/shader/glsl/complaints.h"
#include "kinds/shader/glsl/complexity.h"

namespace fx::shader {
namespace {

TBuiltInResource resourcesFor(Glsl glsl) {
  TBuiltInResource resources = *GetDefaultResources();
  if (glsl == Glsl::Es100) {
    // WebGL 1 has only counted loops.
    resources.limits.nonInductiveForLoops = false;
    resources.limits.whileLoops = false;
    resources.limits.doWhileLoops = false;
  }
  return resources;
}

EShMessages messagesFor(Glsl glsl) {
  return static_cast<EShMessages>(EShMsgSuppressWarnings |
                                  (glsl == Glsl::Vulkan ? EShMsgSpvRules | EShMsgVulkanRules : 0));
}

EShLanguage languageOf(StageKind kind) {
  constexpr std::array kLanguages{EShLangVertex, EShLangFragment, EShLangCompute};
  return kLanguages[static_cast<std::size_t>(kind)];
}

bool parseStage(glslang::TShader& shader, const GlslText& stage) {
  const char* text = stage.text.data();
  const int length = static_cast<int>(stage.text.size());
  shader.setStringsWithLengths(&text, &length, 1);
  if (stage.glsl == Glsl::Vulkan) {
    shader.setEnvInput(glslang::EShSourceGlsl, languageOf(stage.kind), glslang::EShClientVulkan, 100);
    shader.setEnvClient(glslang::EShClientVulkan, glslang::EShTargetVulkan_1_0);
    shader.setEnvTarget(glslang::EShTargetSpv, glslang::EShTargetSpv_1_0);
    shader.setAutoMapBindings(true);
    shader.setAutoMapLocations(true);
  }
  const TBuiltInResource resources = resourcesFor(stage.glsl);
  return shader.parse(&resources, 100, false, messagesFor(stage.glsl));
}

}  // namespace

std::vector<Fault> compile(std::span<const GlslText> stages) {
  static std::once_flag started;
  std::call_once(started, glslang::InitializeProcess);

  std::vector<Fault> faults;
  // The program must be destroyed before its shaders.
  std::list<glslang::TShader> shaders;
  glslang::TProgram program;
  for (const GlslText& stage : stages) {
    limitComplexity(stage.tokens);
    glslang::TShader& shader = shaders.emplace_back(languageOf(stage.kind));
    if (!parseStage(shader, stage)) faults.push_back(readCompileLog(shader.getInfoLog(), stage));
    program.addShader(&shader);
  }
  if (faults.empty() && !program.link(messagesFor(stages[0].glsl))) {
    faults.push_back(readLinkLog(program.getInfoLog(), stages));
  }
  return faults;
}

}  // namespace fx::shader
