#include "kinds/shader/glsl/compiler.h"

#include <fmt/core.h>
#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>

#include <algorithm>
#include <array>
#include <list>
#include <mutex>
#include <set>
#include <unordered_map>
#include <utility>

#include "base/limits.h"
#include "base/number.h"
#include "base/text.h"
#include "kinds/shader/diagnostics.h"

namespace fx::shader {
namespace {

void limitStatements(TokenView tokens) {
  std::size_t length = 0;
  std::size_t dimensions = 0;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const Token& token = tokens[i];
    length = token == ";" ? 0 : length + 1;
    if (length > kMostStatementTokens) {
      throw OverLimit(token.origin.span, fmt::format("a statement has over {} tokens", kMostStatementTokens));
    }
    if (token == "[") dimensions = tokenAt(tokens, i - 1) == "]" ? dimensions + 1 : 1;
    if (dimensions > 3) throw OverLimit(token.origin.span, "an array has over 3 dimensions");
  }
}

/// Counts the members of each struct, through the structs and arrays that it holds.
void limitStructs(TokenView tokens) {
  std::unordered_map<std::string_view, double> sizes;
  for (std::size_t i = 0; i + 2 < tokens.size(); ++i) {
    if (tokens[i] != "struct" || tokens[i + 2] != "{") continue;
    const std::size_t close = closingBracket(tokens, i + 2);
    double total = 0;
    double type = 1;
    double count = 1;
    for (std::size_t k = i + 3; k < close; ++k) {
      if (const auto inner = sizes.find(tokens[k].text); inner != sizes.end()) type = inner->second;
      // A length that is no plain number is taken to be small but not 1.
      if (tokens[k] == "[") count *= std::max(1.0, parseDouble(tokenAt(tokens, k + 1).text).value_or(16));
      if (tokens[k] == "," || tokens[k] == ";") total += type * std::exchange(count, 1);
      if (tokens[k] == ";") type = 1;
    }
    if (total > kMostStructMembers) {
      throw OverLimit(tokens[i + 1].origin.span,
                      fmt::format("a struct has over {} members in all", kMostStructMembers));
    }
    double& size = sizes[tokens[i + 1].text];
    size = std::max(size, total + 1);
    i = close;
  }
}

/// Throws `OverLimit` on code that would cost glslang its stack, or time and memory out of all proportion:
/// endless statements, and structs or arrays that multiply by nesting.
void limitComplexity(TokenView tokens) {
  limitStatements(tokens);
  limitStructs(tokens);
}

/// How many tokens before glslang's line the one that it names is looked for.
constexpr std::size_t kLookBack = 256;

bool mentions(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

/// The log from its first error on, without the label.
std::string_view fromFirstError(std::string_view log) {
  const std::size_t start = log.find("ERROR: ");
  return start == std::string_view::npos ? log : log.substr(start + 7);
}

/// Without the qualifiers that glslang puts before each type, and with single spaces.
std::string inPlainWords(std::string_view text) {
  std::string plain;
  for (const std::string_view word : split(text.substr(0, 600), ' ')) {
    if (word.empty() || isOneOf(word, {"temp", "global", "highp", "mediump", "lowp", "smooth"})) continue;
    if (!plain.empty() && !plain.ends_with(" '")) plain += ' ';
    plain += word;
  }
  return plain;
}

/// An undeclared name of the engine's nearly always means a missing include. Other names get a near spelling,
/// unless they are so short that any would do.
std::string undeclaredHelp(std::string_view name, const GlslText& stage) {
  if (isOneOf(name, {"gl_FragColor", "gl_FragData"}))
    return "return the colour from the entry function (frag: PROGRAM:FUNCTION), or declare layout(location = "
           "0) out vec4";
  if (name == "cc_spriteTexture") return "add #include <builtin/internal/sprite-texture>";
  if (name.starts_with("cc_matWorld"))
    return "include cc-local in this program (from 3.6: builtin/uniforms/cc-local)";
  std::set<std::string_view> words;
  for (const Token& token : stage.tokens) {
    if (token.isWord() && token != name && words.size() < kMostDeclarations) words.insert(token.text);
  }
  const bool global =
      isOneOf(name, {"cc_time", "cc_screenSize", "cc_cameraPos"}) || name.starts_with("cc_mat");
  if (global) return "include cc-global in this program (from 3.6: builtin/uniforms/cc-global)";
  return name.size() < 4 ? "" : spellingHelp(name, std::vector(words.begin(), words.end()));
}

std::string helpFor(std::string_view subject, std::string_view reason, const GlslText& stage) {
  if (isOneOf(subject, {"texture2D", "textureCube"}) && stage.glsl != Glsl::Es100)
    return "write texture; the editor renames it for WebGL 1";
  if (isOneOf(subject, {"varying", "attribute"}))
    return "write in or out; the editor renames them for WebGL 1";
  if (mentions(reason, "undeclared identifier")) return undeclaredHelp(subject, stage);
  if (subject.starts_with("limitation"))
    return "WebGL 1 needs loops of the form for (int i = 0; i < CONSTANT; i++)";
  if (mentions(reason, "cannot convert from 'void'"))
    return "a function whose result is used, as that of PROGRAM:FUNCTION is, must return a value";
  if (mentions(reason, "default precision")) return "start the program with precision highp float;";
  if (mentions(reason, "const int") && mentions(reason, "float"))
    return "GLSL ES turns no whole number into a float: write 1.0 for 1";
  if (mentions(reason, "syntax error")) return "look for a missing semicolon or bracket just before this";
  return {};
}

/// glslang notices a fault some tokens after its cause, but names the token.
const Token& blamedToken(const GlslText& stage, std::size_t index, std::string_view subject) {
  for (std::size_t back = 0; back <= std::min(index, kLookBack); ++back) {
    if (stage.tokens[index - back] == subject) return stage.tokens[index - back];
  }
  return stage.tokens[index];
}

/// The first error of a stage; later ones mostly follow from it.
Diagnostic readCompileLog(std::string_view log, const GlslText& stage) {
  // "0:LINE: 'SUBJECT' : REASON"
  std::string_view line = fromFirstError(log);
  line = line.substr(0, line.find('\n'));
  const std::size_t open = line.find(": '");
  const std::size_t close = line.find("' :", open);
  if (!line.starts_with("0:") || close == std::string_view::npos || close < open + 3 ||
      stage.tokens.empty()) {
    return {{stage.where}, "", inPlainWords(line), "", 2406};
  }
  std::string_view subject = line.substr(open + 3, close - open - 3);
  if (subject.starts_with(kGuardPrefix)) subject.remove_prefix(kGuardPrefix.size());
  std::string reason = inPlainWords(line.substr(close + 3));
  // The rest lists tokens of glslang's grammar, which mean nothing to an author.
  if (reason.starts_with("syntax error")) reason = "syntax error";
  const std::int64_t number = parseInteger(line.substr(2, open - 2)).value_or(0);
  // Each token has a line to itself; see `GlslText`.
  const auto index = static_cast<std::size_t>(
      std::clamp<std::int64_t>(number - 1 - static_cast<std::int64_t>(stage.headingLines), 0,
                               static_cast<std::int64_t>(stage.tokens.size()) - 1));
  const Token& token = blamedToken(stage, index, subject);
  const bool nameless = subject.empty() && reason == "syntax error";
  const std::string_view named = token == subject || nameless ? token.text : "";
  return {token.origin, std::string(token.text.substr(0, 60)),
          named.empty() ? reason : fmt::format("'{}': {}", named.substr(0, 60), reason),
          helpFor(subject, reason, stage), mentions(reason, "Reserved word") ? 2402 : 2406};
}

Diagnostic readLinkLog(std::string_view log, std::span<const GlslText> stages) {
  // "Linking ... stages: REASON:", and then the declarations at odds, each ending in a name and a quote.
  const std::string_view error = fromFirstError(log);
  const std::vector<std::string_view> lines = split(error, '\n');
  std::string_view reason = lines[0];
  if (const std::size_t colon = reason.find(": "); colon != std::string_view::npos)
    reason.remove_prefix(colon + 2);
  if (reason.ends_with(':')) reason.remove_suffix(1);
  Diagnostic diagnostic{{stages.back().where},
                        "link",
                        fmt::format("the stages do not link: {}", inPlainWords(reason)),
                        "",
                        2407};
  const Tokens detail = tokenize(lines.size() > 1 ? lines[1] : "");
  const auto name = std::find_if(detail.rbegin(), detail.rend(), [](const Token& t) { return t.isWord(); });
  if (name == detail.rend()) return diagnostic;
  diagnostic.key = name->text;
  diagnostic.message += fmt::format(" ({})", name->text);
  for (const GlslText& stage : stages) {
    const auto use = std::find(stage.tokens.begin(), stage.tokens.end(), name->text);
    if (use != stage.tokens.end()) diagnostic.origin = use->origin;
  }
  return diagnostic;
}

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
    // Vulkan demands bindings and locations, which `lower` has taken out.
    shader.setAutoMapBindings(true);
    shader.setAutoMapLocations(true);
  }
  const TBuiltInResource resources = resourcesFor(stage.glsl);
  return shader.parse(&resources, 100, false, messagesFor(stage.glsl));
}

}  // namespace

std::vector<Diagnostic> compile(std::span<const GlslText> stages) {
  static std::once_flag started;
  std::call_once(started, glslang::InitializeProcess);

  std::vector<Diagnostic> diagnostics;
  // The program must be destroyed before its shaders.
  std::list<glslang::TShader> shaders;
  glslang::TProgram program;
  for (const GlslText& stage : stages) {
    limitComplexity(stage.tokens);
    glslang::TShader& shader = shaders.emplace_back(languageOf(stage.kind));
    if (!parseStage(shader, stage)) diagnostics.push_back(readCompileLog(shader.getInfoLog(), stage));
    program.addShader(&shader);
  }
  if (diagnostics.empty() && !program.link(messagesFor(stages[0].glsl))) {
    diagnostics.push_back(readLinkLog(program.getInfoLog(), stages));
  }
  return diagnostics;
}

}  // namespace fx::shader
