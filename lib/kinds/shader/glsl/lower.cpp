#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "kinds/shader/glsl/compiler.h"

// Authors write one source, in the style of GLSL ES 3.00, and the editor derives the other versions from it.
// The same is done here, since a stage can be valid in one version and not in the next.
namespace fx::shader {
namespace {

class Lowering {
 public:
  Lowering(const TranslationUnit& unit, bool looseUniforms)
      : unit_(unit), old_(unit.glsl == Glsl::Es100), loose_(looseUniforms || old_) {
    // One mention of a uniform is its declaration; a second is a use.
    for (std::size_t i = 0; loose_ && i < unit.tokens.size(); ++i) {
      if (unit.tokens[i].isWord()) ++mentions_[unit.tokens[i].text];
    }
    for (const Declaration& declaration : unit.outline.declarations) {
      if (!old_ || !isOutput(declaration)) continue;
      const std::int64_t location = layoutValue(declaration.layout.of(unit.tokens), "location").value_or(0);
      for (const Variable& output : declaration.variables) outputs_[output.name.text] = location;
    }
  }

  Tokens run() {
    std::size_t from = 0;
    for (const Declaration& declaration : unit_.outline.declarations) {
      putCode({from, declaration.extent.begin});
      putDeclaration(declaration);
      from = declaration.extent.end;
    }
    putCode({from, unit_.tokens.size()});
    return std::move(out_);
  }

 private:
  bool isOutput(const Declaration& declaration) const {
    return unit_.kind == StageKind::Fragment && declaration.storage == "out";
  }

  void put(std::string_view text, const Token& at) {
    out_.push_back({text, Token::Kind::Word, true, at.origin});
  }

  bool isPrefixStep(std::size_t i) const {
    return isOneOf(unit_.tokens[i].text, {"++", "--"}) && tokenAt(unit_.tokens, i - 1) == ";" &&
           tokenAt(unit_.tokens, i + 2) == ")";
  }

  void putCode(TokenRange extent) {
    for (std::size_t i = extent.begin; i < extent.end; ++i) {
      const Token& token = unit_.tokens[i];
      if (old_ && isPrefixStep(i)) {
        // glslang 12 takes only i++ for a counted loop, where WebGL also takes ++i.
        out_.push_back(unit_.tokens[++i]);
        out_.push_back(token);
      } else if (!old_ || !token.isWord()) {
        out_.push_back(token);
      } else if (const auto output = outputs_.find(token.text);
                 output != outputs_.end() && tokenAt(unit_.tokens, i - 1) != ".") {
        putOutput(output->second, token);
      } else {
        if (token.text.starts_with("sampler")) samplers_[tokenAt(unit_.tokens, i + 1).text] = token.text;
        put(tokenAt(unit_.tokens, i + 1) == "(" ? oldCall(token.text, tokenAt(unit_.tokens, i + 2).text)
                                                : token.text,
            token);
      }
    }
  }

  /// ES 1.00 declares no outputs: it has gl_FragColor, or gl_FragData for several.
  void putOutput(std::int64_t location, const Token& at) {
    if (outputs_.size() == 1) return put("gl_FragColor", at);
    for (const std::string_view text : {"gl_FragData", "["}) put(text, at);
    put(std::string_view("01234567").substr(static_cast<std::size_t>(location & 7), 1), at);
    put("]", at);
  }

  /// ES 1.00 has the sampler's kind in the name of the function.
  std::string_view oldCall(std::string_view name, std::string_view sampler) {
    if (!isOneOf(name, {"texture", "textureLod", "textureProj", "textureProjLod"})) return name;
    const auto& functions = unit_.outline.functions;
    if (std::any_of(functions.begin(), functions.end(), [&](const Function& f) { return f.name == name; }))
      return name;
    const bool cube = samplers_[sampler] == "samplerCube";
    if (name == "texture") return cube ? "textureCube" : "texture2D";
    if (name == "textureLod") return cube ? "textureCubeLod" : "texture2DLod";
    return name == "textureProj" ? "texture2DProj" : "texture2DProjLod";
  }

  void putLooseUniforms(const Declaration& block) {
    for (const Variable& member : block.variables) {
      // The editor leaves out what the stage does not read.
      if (mentions_[member.name.text] < 2) continue;
      put("uniform", member.name);
      if (!member.precision.empty()) put(member.precision, member.name);
      put(member.type, member.name);
      out_.push_back(member.name);
      if (member.length) {
        put("[", member.name);
        out_.insert(out_.end(), member.length->begin(), member.length->end());
        put("]", member.name);
      }
      put(";", member.name);
    }
  }

  /// Sets, bindings and the locations of varyings are the engine's business, and have their own check.
  bool keepsLayout(const Declaration& declaration) const {
    if (old_) return false;
    if (isOutput(declaration) || declaration.storage == "buffer" || declaration.variables.empty())
      return true;
    return !declaration.block && declaration.variables[0].type.find("sampler") == std::string_view::npos &&
           declaration.storage == "uniform";
  }

  void putDeclaration(const Declaration& declaration) {
    if (loose_ && declaration.block && declaration.storage == "uniform") return putLooseUniforms(declaration);
    if (old_ && isOutput(declaration)) return;
    const TokenRange layout = declaration.layout;
    const bool keep = keepsLayout(declaration);
    for (std::size_t i = declaration.extent.begin; i < declaration.extent.end; ++i) {
      const Token& token = unit_.tokens[i];
      if (i >= layout.begin && i < layout.end) {
        // Only Vulkan has sets. `set = N` goes, with one of the commas beside it.
        if (keep && unit_.glsl != Glsl::Vulkan && token == "set") {
          i += tokenAt(unit_.tokens, i + 3) == "," ? 3 : 2;
          if (unit_.tokens[std::min(i, layout.end - 1)] != "," && out_.back() == ",") out_.pop_back();
        } else if (keep) {
          out_.push_back(token);
        }
      } else if (old_ && i == declaration.storageAt && (token == "in" || token == "out")) {
        put(unit_.kind == StageKind::Vertex && token == "in" ? "attribute" : "varying", token);
      } else {
        putCode({i, i + 1});
      }
    }
  }

  const TranslationUnit& unit_;
  /// Whether the target is ES 1.00.
  bool old_;
  /// Whether blocks are dissolved into single uniforms.
  bool loose_;
  std::unordered_map<std::string_view, std::size_t> mentions_;
  std::unordered_map<std::string_view, std::int64_t> outputs_;
  /// The type in the latest declaration of each name.
  std::unordered_map<std::string_view, std::string_view> samplers_;
  Tokens out_;
};

/// The word is a legal name in the user's code, but would be refused in what we compile: glslang reserves
/// more than GLSL ES does, and a uniform that leaves its block meets the built-in functions.
bool needsGuard(TokenView tokens, std::size_t i, Glsl glsl, bool looseUniforms) {
  const std::string_view word = tokens[i].text;
  if (glsl == Glsl::Es100) return isOneOf(word, {"active", "common", "filter", "partition", "shared"});
  return glsl == Glsl::Es300 &&
         (word == "shared" || (looseUniforms && isEs3Function(word) && tokenAt(tokens, i + 1) != "("));
}

}  // namespace

bool isEs3Function(std::string_view word) {
  return isOneOf(word, {"round", "roundEven", "trunc", "inverse", "transpose", "determinant", "outerProduct",
                        "sinh", "cosh", "tanh", "asinh", "acosh", "atanh", "modf", "isnan", "isinf",
                        "textureSize", "texelFetch"});
}

GlslText lower(const TranslationUnit& unit, bool looseUniforms) {
  GlslText result{unit.kind, unit.glsl, unit.where};
  const bool saysEs = unit.glsl == Glsl::Es300 || unit.glsl == Glsl::Es310;
  result.text = fmt::format("#version {}{}\n", versionNumber(unit.glsl), saysEs ? " es" : "");
  for (const std::string_view extension : unit.extensions) {
    result.text += fmt::format("#extension {} : enable\n", extension);
  }
  result.headingLines = 1 + unit.extensions.size();
  result.tokens = Lowering(unit, looseUniforms).run();
  for (std::size_t i = 0; i < result.tokens.size(); ++i) {
    const Token& token = result.tokens[i];
    if (needsGuard(result.tokens, i, unit.glsl, looseUniforms)) result.text += kGuardPrefix;
    // At the start of a line, a stray # would become a directive that nobody has checked.
    result.text += token.text.starts_with('#') ? "@" : token.text;
    result.text += '\n';
  }
  return result;
}

}  // namespace fx::shader
