#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/rules/shader.h"
#include "kinds/shader/glsl/compiler.h"
#include "kinds/shader/glsl/outline.h"
#include "kinds/shader/migrate/rewrite.h"
#include "kinds/shader/read/render_state.h"

// The GLSL half of a migration. It reads the tokens of each program as the file has them, before includes and
// macros, so that every arm of every `#if` is rewritten.
namespace fx::shader {
namespace {

using NameSet = std::set<std::string_view>;

/// Free in GLSL ES 1.00, but a keyword in a later version, or reserved by the editor.
bool isLaterKeyword(std::string_view word) {
  return isOneOf(word, {"sample",     "smooth",        "layout",   "centroid", "uint",     "buffer",
                        "shared",     "patch",         "filter",   "active",   "common",   "partition",
                        "resource",   "precise",       "coherent", "restrict", "readonly", "writeonly",
                        "subroutine", "noperspective", "case",     "sampler",  "texture"});
}

/// Where a chunk of Creator 2 has been since 3.6; empty for any other name. A bare name is not enough:
/// `common`, for one, now finds another chunk.
std::string_view movedChunk(std::string_view name) {
  static const std::map<std::string_view, std::string_view> kMoved{
      {"cc-global", "builtin/uniforms/cc-global"},
      {"cc-local", "builtin/uniforms/cc-local"},
      {"alpha-test", "builtin/internal/alpha-test"},
      {"texture", "builtin/internal/embedded-alpha"},
      {"common", "common/common-define"},
      {"gamma", "common/color/gamma"},
      {"output", "legacy/output"},
      {"packing", "common/data/packing"},
      {"unpack", "common/data/unpack"},
      {"transform", "common/math/transform"}};
  const auto found = kMoved.find(name);
  return found == kMoved.end() ? "" : found->second;
}

class ProgramRewriter {
 public:
  ProgramRewriter(const ShaderFile& file, PendingEdits& edits, DiagnosticLog& log)
      : file_(file), edits_(edits), log_(log) {
    for (const Program& program : file.blocks.programs) {
      programs_[program.name] = &program;
      for (const Token& token : program.tokens) words_.insert(token.text);
    }
  }

  Renames run() {
    chooseNames();
    NameSet vertexPrograms;
    for (const Pass& pass : file_.passes) {
      if (const Value* name = pass.node->find("vert")) reach(name->text, vertexPrograms);
      if (const Value* name = pass.node->find("frag")) declareOutput(name->text);
    }
    for (const Program& program : file_.blocks.programs) {
      // The one word whose new spelling depends on the stage.
      renames_["varying"] = vertexPrograms.contains(program.name) ? "out" : "in";
      for (const TokenView directive : directivesOf(program.tokens)) rewriteDirective(directive);
      for (std::size_t i = 0; i < program.tokens.size(); ++i) rewriteWord(program.tokens, i);
    }
    return renames_;
  }

 private:
  /// `name`, made longer until the file has no such word.
  std::string freeName(std::string name) const {
    while (words_.contains(name)) name += '0';
    return name;
  }

  void chooseNames() {
    renames_ = {{"a_uv0", "a_texCoord"},
                {"a_uv1", "a_texCoord1"},
                {"attribute", "in"},
                {"texture2D", "texture"},
                {"textureCube", "texture"},
                {"texture2DProj", "textureProj"},
                {"texture2DLod", "textureLod"},
                {"textureCubeLod", "textureLod"},
                {"CC_USE_MODEL", "USE_LOCAL"},
                {"CC_USE_ALPHA_ATLAS_TEXTURE", "CC_USE_EMBEDDED_ALPHA"},
                {"CC_USE_ALPHA_ATLAS_texture", "CC_USE_EMBEDDED_ALPHA"},
                {"gl_FragColor", freeName("fragColor")}};
    const Token* sampler = nullptr;
    for (const Program& program : file_.blocks.programs) {
      const TokenView tokens = program.tokens;
      for (std::size_t i = 1; i < tokens.size(); ++i) {
        const std::string_view type = tokens[i - 1].text;
        const bool taken = isLaterKeyword(tokens[i].text) ||
                           (isEs3Function(tokens[i].text) && tokenAt(tokens, i + 1) == "(");
        if (isSpriteSampler(tokens, i)) {
          if (sampler == nullptr) sampler = &tokens[i];
        } else if (taken && (componentsOf(type) > 0 || isOpaqueType(type) || type == "void")) {
          renames_.try_emplace(tokens[i].text, freeName(std::string(tokens[i].text) + "0"));
        }
      }
    }
    if (sampler != nullptr) nameSampler(*sampler);
  }

  /// In Creator 2 a sprite sets the sampler `texture`, and on a mesh the material does. Creator 3 has a name
  /// for the first only, and the file does not say which it is for. No sprite has normals or joints; a world
  /// matrix in every variant and a depth test are only rare on one.
  void nameSampler(const Token& sampler) {
    const auto uses = [&](std::initializer_list<std::string_view> names) {
      return std::any_of(names.begin(), names.end(),
                         [&](std::string_view name) { return words_.contains(name); });
    };
    const bool movesAsModel = uses({"cc_matWorld"}) && !uses({"CC_USE_MODEL"});
    const bool usesDepth = std::any_of(file_.passes.begin(), file_.passes.end(), [](const Pass& pass) {
      const RenderState state = renderStateOf(*pass.node, Dialect::Creator2);
      return state.depthTest || state.depthWrite;
    });
    const bool isMesh = uses({"a_normal", "a_tangent", "a_joints", "a_weights", "cc_matWorldIT",
                              "CCVertInput", "SKIN_VERTEX"}) ||
                        (movesAsModel && usesDepth);
    const std::string& name = renames_["texture"] =
        isMesh ? freeName("meshTexture") : std::string(kSpriteSampler);
    if (isMesh) {
      log_.add(
          rules::kShaderMigration, uses({"CC_USE_MODEL"}) ? Severity::Warning : Severity::Note,
          {sampler.origin, "texture",
           fmt::format(
               "taken for a mesh's shader: the sampler is now {}, and materials set it as texture, as before",
               name),
           uses({"CC_USE_MODEL"})
               ? "turn the switch USE_LOCAL on in its materials; it takes the place of CC_USE_MODEL"
               : ""});
    } else {
      const bool inDoubt = movesAsModel || usesDepth;
      log_.add(
          rules::kShaderMigration, inDoubt ? Severity::Warning : Severity::Note,
          {sampler.origin, "texture",
           fmt::format(
               "taken for a sprite's shader{}: texture is now {}, which the sprite sets and no material can",
               !inDoubt    ? ""
               : usesDepth ? ", though it uses depth"
                           : ", though it always uses cc_matWorld",
               name),
           inDoubt ? "for a mesh, give the sampler and its property another name, and migrate again" : ""});
    }
  }

  static bool isSpriteSampler(TokenView tokens, std::size_t i) {
    return tokens[i] == "texture" && tokenAt(tokens, i - 1) == "sampler2D" && tokenAt(tokens, i + 1) == ";" &&
           (tokenAt(tokens, i - 2) == "uniform" || tokenAt(tokens, i - 3) == "uniform");
  }

  /// Adds the program that a stage names, and those of this file that it includes.
  void reach(std::string_view stage, NameSet& names) const {
    for (std::vector<std::string> open{std::string(stage.substr(0, stage.find(':')))}; !open.empty();) {
      const auto program = programs_.find(open.back());
      open.pop_back();
      if (program == programs_.end() || !names.insert(program->first).second) continue;
      for (const TokenView directive : directivesOf(program->second->tokens)) {
        if (tokenAt(directive, 0) == "include") open.push_back(includedName(directive));
      }
    }
  }

  /// The output goes after the precision and the extensions, and outside any `#if` around them.
  void declareOutput(std::string_view stage) {
    const auto program = programs_.find(stage);
    const bool used = words_.contains("gl_FragColor") || words_.contains("gl_FragData");
    if (program == programs_.end() || !used || program->second->tokens.empty()) return;
    const TokenView tokens = program->second->tokens;
    auto at = static_cast<std::size_t>(std::find(tokens.begin(), tokens.end(), "precision") - tokens.begin());
    const bool stated = at + 3 < tokens.size();
    const std::string line = fmt::format("layout(location = 0) out {}vec4 {};", stated ? "" : "mediump ",
                                         renames_["gl_FragColor"]);
    const std::string indent = edits_.indentTo(tokens[0].origin.span.offset);
    if (!stated) return edits_.insert(tokens[0].origin.span.offset, line + "\n" + indent);
    const std::string nextLine = "\n" + indent + line;
    int depth = 0;
    for (std::size_t i = 0; i < tokens.size() && (i <= at + 3 || depth > 0); ++i) {
      if (tokenAt(tokens, i - 1).kind != Token::Kind::Hash) continue;
      depth += tokens[i].text.starts_with("if") ? 1 : tokens[i] == "endif" ? -1 : 0;
      if (i > at + 3 && depth == 0) return edits_.insert(tokens[i].origin.span.end(), nextLine);
    }
    const std::uint32_t end = tokens[at + 3].origin.span.end();
    const bool alone = tokenAt(tokens, at + 4).origin.span.offset > edits_.lineEnd(end);
    edits_.insert(alone ? edits_.lineEnd(end) : end, nextLine);
  }

  void rewriteDirective(TokenView directive) {
    if (directive.size() < 3) return;
    // Creator 2 expands `#define` itself. From 3.5 that takes `#pragma define`, whose old job went to
    // `define-meta`.
    if (directive[0] == "define") return edits_.insert(directive[0].origin.span.offset, "pragma ");
    if (directive[0] == "pragma" && directive[1] == "define")
      return edits_.replace(directive[1].origin.span, "define-meta");
    const std::string name = directive[0] == "include" ? includedName(directive) : "";
    if (name.empty()) return;
    const std::string_view moved =
        programs_.contains(name) ? "" : movedChunk(std::string_view(name).substr(0, name.find(".inc")));
    std::string line = fmt::format("<{}>", moved);
    // The chunk that takes its place does not bring the gamma functions along.
    if (name == "texture" && (words_.contains("SRGBToLinear") || words_.contains("LinearToSRGB"))) {
      line += fmt::format("\n{}#include <{}>", edits_.indentTo(directive[0].origin.span.offset - 1),
                          movedChunk("gamma"));
    }
    // An edit of the whole name also keeps its words from being renamed.
    const Span span = spanOver(directive[1], directive.back());
    edits_.replace(span, moved.empty() ? file_.source->at(span) : line);
  }

  void rewriteWord(TokenView tokens, std::size_t i) {
    const Token& token = tokens[i];
    const bool called = tokenAt(tokens, i + 1) == "(";
    if (called && isOneOf(token.text, {"CCTexture", "CCTextureRGB"})) return rewriteSampling(tokens, i);
    if (token == "gl_FragData" && tokenAt(tokens, i + 2) == "0" && tokenAt(tokens, i + 3) == "]")
      return edits_.replace(spanOver(token, tokens[i + 3]), renames_["gl_FragColor"]);
    if (isSpriteSampler(tokens, i) && renames_["texture"] == kSpriteSampler) {
      // How the engine finds the sprite's picture; the binding is that of 3.7 and later.
      const std::uint32_t start = tokens[tokens[i - 2] == "uniform" ? i - 2 : i - 3].origin.span.offset;
      const std::string indent = edits_.indentTo(start);
      const bool first = edits_.text().substr(edits_.lineStart(start), indent.size()) == indent;
      edits_.insert(start, fmt::format("{}#pragma builtin(local)\n{}layout(set = 2, binding = 12) ",
                                       first ? "" : "\n" + indent, indent));
    }
    const auto rename = renames_.find(token.text);
    if (rename != renames_.end() && !(called && token == "texture"))
      edits_.replace(token.origin.span, rename->second);
  }

  /// `CCTexture(picture, uv, color)` multiplies the colour by the texel. The arguments stay, with their own
  /// edits.
  void rewriteSampling(TokenView tokens, std::size_t at) {
    const std::size_t close =
        closingBracket(tokens.first(std::min(tokens.size(), at + kMostStatementTokens)), at + 1);
    const std::vector<TokenView> arguments = splitAtCommas(TokenRange{at + 2, close}.of(tokens));
    if (tokenAt(tokens, close) != ")" || arguments.size() != 3 || arguments[0].size() != 1 ||
        arguments[1].empty())
      return;
    const std::string_view picture = arguments[0][0].text;
    const std::string texel = std::string(picture) + "_tmp";
    const char* part = tokens[at] == "CCTextureRGB" ? ".rgb" : "";
    const char* function = picture == "texture" ? "CCSampleWithAlphaSeparated" : "texture";
    std::string color = spell(arguments[2]);
    if (const auto rename = renames_.find(color); rename != renames_.end()) color = rename->second;
    // Creator 2's macro leaves the texel in PICTURE_tmp, which the code after it may read.
    const bool keepsTexel = words_.contains(texel);
    edits_.replace(tokens[at].origin.span, keepsTexel ? fmt::format("vec4 {} = {}", texel, function)
                                                      : fmt::format("{}{} *= {}", color, part, function));
    std::string end =
        keepsTexel ? fmt::format("); {}{} *= {}{}", color, part, texel, part) : fmt::format("){}", part);
    if (tokenAt(tokens, close + 1) != ";") end += ';';
    edits_.replace(spanOver(*(&arguments[1].back() + 1), tokens[close]), end);
    log_.add(
        rules::kShaderMigration, Severity::Note,
        {tokens[at].origin, "CCTexture",
         "Creator 3 has no CCTexture: the texel is now read directly, without the switch INPUT_IS_GAMMA"});
  }

  const ShaderFile& file_;
  PendingEdits& edits_;
  DiagnosticLog& log_;
  std::map<std::string_view, const Program*> programs_;
  NameSet words_;
  Renames renames_;
};

struct UniformBlock {
  TokenView tokens;
  Token name;
  Declaration declaration;
};

std::size_t slotsOf(const Variable& member) {
  const std::size_t components = componentsOf(member.type);
  return components >= 3 ? 4 : std::max<std::size_t>(components, 1);
}

bool hasGap(const std::vector<Variable>& members) {
  std::size_t offset = 0;
  for (const Variable& member : members) {
    if (offset % slotsOf(member) != 0) return true;
    offset += slotsOf(member);
  }
  return false;
}

/// Puts the largest members first, which leaves no gap. Each takes along the comments above it and beside it.
void sortMembers(const UniformBlock& block, PendingEdits& edits) {
  const TokenView tokens = block.declaration.extent.of(block.tokens);
  const std::vector<Variable>& members = block.declaration.variables;
  std::vector<std::uint32_t> cuts;
  for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {
    if (tokens[i] != "{" && tokens[i] != ";") continue;
    const std::uint32_t end = tokens[i].origin.span.end();
    const std::string_view gap = edits.text().substr(end, tokens[i + 1].origin.span.offset - end);
    const std::size_t lineEnd = gap.find_first_of("\r\n");
    cuts.push_back(lineEnd == std::string_view::npos ? end : end + static_cast<std::uint32_t>(lineEnd));
  }
  // Not one member to a declaration. The block stays, and the check of the result reports it.
  if (cuts.size() != members.size() + 1) return;
  std::multimap<std::size_t, std::string, std::greater<>> pieces;
  for (std::size_t i = 0; i < members.size(); ++i)
    pieces.emplace(slotsOf(members[i]), edits.applied({cuts[i], cuts[i + 1] - cuts[i]}));
  std::string sorted;
  for (const auto& [slots, text] : pieces) sorted += text;
  edits.overwrite({cuts.front(), cuts.back() - cuts.front()}, std::move(sorted));
}

/// A block shared no name space with other things while Creator 2 dissolved it.
void mendName(const UniformBlock& block, const std::set<std::string_view>& otherWords, PendingEdits& edits) {
  const Token& name = block.name;
  if (name.isWord() && !otherWords.contains(name.text) && !isEngineName(name.text)) return;
  edits.replace(name.origin.span, fmt::format("Block_{}", name.text));
}

void widen(const UniformBlock& block, WidenedUniforms& widened, PendingEdits& edits, DiagnosticLog& log) {
  const TokenView tokens = block.declaration.extent.of(block.tokens);
  for (std::size_t i = 0; i + 2 < tokens.size(); ++i) {
    if (tokens[i] != "vec3" || tokens[i + 2] != ";") continue;
    const Token& name = tokens[i + 1];
    edits.replace(tokens[i].origin.span, "vec4");
    widened.insert(name.text);
    log.add(rules::kShaderMigration, Severity::Warning,
            {name.origin, std::string(name.text),
             fmt::format("{} is now a vec4, because Creator 3 allows no vec3 in a block", name.text),
             "set it with a Vec4 or a Color in the game's code"});
  }
}

/// Adds `.xyz` to each use of a widened uniform that has no swizzle, so that expressions keep their types.
void narrowUses(TokenView tokens, const WidenedUniforms& widened, PendingEdits& edits) {
  for (std::size_t i = 1; i < tokens.size(); ++i) {
    const bool declares = componentsOf(tokens[i - 1].text) > 0;
    if (widened.contains(tokens[i].text) && !declares && tokens[i - 1] != "." &&
        tokenAt(tokens, i + 1) != ".") {
      edits.insert(tokens[i].origin.span.end(), ".xyz");
    }
  }
}

}  // namespace

Renames rewritePrograms(const ShaderFile& file, PendingEdits& edits, DiagnosticLog& log) {
  return ProgramRewriter(file, edits, log).run();
}

WidenedUniforms rewriteBlocks(const ShaderFile& file, PendingEdits& edits, DiagnosticLog& log) {
  std::vector<UniformBlock> blocks;
  std::set<std::string_view> otherWords;
  for (const Program& program : file.blocks.programs) {
    for (const Declaration& declaration : outlineOf(program.tokens).declarations) {
      if (declaration.block) blocks.push_back({program.tokens, *declaration.block, declaration});
    }
    for (std::size_t i = 0; i < program.tokens.size(); ++i) {
      if (tokenAt(program.tokens, i - 1) != "uniform") otherWords.insert(program.tokens[i].text);
    }
  }
  WidenedUniforms widened;
  for (const UniformBlock& block : blocks) {
    if (!block.declaration.closed)
      edits.insert(block.tokens[block.declaration.extent.end - 1].origin.span.end(), ";");
    mendName(block, otherWords, edits);
    widen(block, widened, edits, log);
    if (hasGap(block.declaration.variables)) sortMembers(block, edits);
  }
  for (const Program& program : file.blocks.programs) narrowUses(program.tokens, widened, edits);
  return widened;
}

}  // namespace fx::shader
