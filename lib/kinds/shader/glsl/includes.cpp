#include "kinds/shader/glsl/includes.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/limits.h"
#include "base/rules/shader.h"
#include "base/text.h"
#include "base/utf8.h"
#include "kinds/shader/glsl/macros.h"
#include "os/files.h"
#include "os/paths.h"
#include "project/spelling.h"

namespace fx::shader {
namespace {

/// The folders in which the editor looks for a project's chunk.
std::vector<std::string> projectChunkFolders(const std::string& effectPath) {
  std::vector<std::string> folders{paths::parent(effectPath)};
  for (std::size_t at = 0; (at = effectPath.find("/assets/", at)) != std::string::npos; ++at) {
    folders.push_back(effectPath.substr(0, at) + "/assets/chunks");
  }
  return folders;
}

}  // namespace

std::string chunkName(std::string included) {
  if (included.ends_with(".chunk") || included.ends_with(".inc")) included.resize(included.rfind('.'));
  return included;
}

TokenView restOfLine(TokenView tokens, std::size_t index) {
  const TokenView rest = tokens.subspan(index + 1);
  return {rest.begin(),
          std::find_if(rest.begin(), rest.end(), [](const Token& t) { return t.text.empty(); })};
}

std::string includedName(TokenView directive) {
  if (directive.size() < 4 || !isOneOf(directive[1].text, {"<", "\""})) return {};
  const TokenView rest = directive.subspan(2);
  const auto end =
      std::find_if(rest.begin(), rest.end(), [](const Token& t) { return t == ">" || t == "\""; });
  return end == rest.end() ? std::string() : spell({rest.begin(), end});
}

Includer::Includer(const ShaderFile& file, DiagnosticLog& log)
    : file_(file),
      log_(log),
      engine_(ChunkSet::of(*file.environment.files, file.environment.engineFolder, file.dialect)) {
  for (const Program& program : file.blocks.programs) programs_[program.name] = &program;
}

bool Includer::expandsDefine() const {
  return engine_.expandsDefine() || (engine_.standsIn() && file_.environment.isBefore3(5));
}

std::vector<std::string> Includer::projectChunkPaths() const {
  std::vector<std::string> read;
  for (const auto& [path, chunk] : projectChunks_) {
    if (chunk) read.push_back(path);
  }
  return read;
}

Tokens Includer::expand(std::string_view name, Span where) {
  included_.clear();
  out_.clear();
  include(std::string(name), {where}, 0);
  out_.insert(out_.end(), hoisted_.begin(), hoisted_.end());
  hoisted_.clear();
  return std::move(out_);
}

void Includer::include(std::string name, const TokenOrigin& from, std::size_t depth) {
  name = chunkName(std::move(name));
  // Once by spelling, as in the editor: a chunk named by its path and by its file name expands twice.
  if (!included_.insert(name).second) return;
  if (depth > limits::kNesting || included_.size() > kMostIncludes) {
    throw OverLimit(from.span, fmt::format("a stage may include {} chunks, nested {} deep", kMostIncludes,
                                           limits::kNesting));
  }
  const Tokens* tokens = find(name, from);
  if (tokens == nullptr) return reportMissing(name, from, depth == 0);
  if (out_.size() + hoisted_.size() + tokens->size() > kMostTokens) {
    throw OverLimit(from.span, fmt::format("the includes expand to over {} tokens", kMostTokens));
  }
  // A chunk's tokens take the span of the include, through any depth, so that findings lie in the user's
  // file.
  const auto placed = [&](Token token) {
    if (token.origin.chunk != nullptr) token.origin.span = from.span;
    return token;
  };
  for (std::size_t i = 0; i < tokens->size(); ++i) {
    Token first = (*tokens)[i];
    if (first != "#" || tokenAt(*tokens, i + 1) != "include") {
      out_.push_back(placed(first));
      continue;
    }
    // A `#` that opens no directive stands on a continued line of a macro. The editor expands includes there
    // too.
    const bool inMacro = first.kind != Token::Kind::Hash;
    const TokenView line = restOfLine(*tokens, i);
    first.origin.span.length = line.back().origin.span.end() - first.origin.span.offset;
    const TokenOrigin origin = placed(first).origin;
    const std::size_t start = out_.size();
    if (std::string inner = includedName(line); !inner.empty()) {
      include(std::move(inner), origin, depth + 1);
    } else {
      log_.add(rules::kShaderInclude,
               {origin, "include", "this include names no chunk", "write #include <name>"});
    }
    if (inMacro) foldIntoMacro(start);
    i += inMacro ? line.size() : directiveAt(*tokens, i).size() + 1;
  }
}

/// Turns the tokens from `start` on into continued lines of the macro that is being defined.
void Includer::foldIntoMacro(std::size_t start) {
  const Tokens lines(out_.begin() + static_cast<std::ptrdiff_t>(start), out_.end());
  out_.resize(start);
  const Token lineBreak{{}, Token::Kind::Break};
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (lines[i].kind != Token::Kind::Hash) {
      out_.push_back(lines[i]);
      continue;
    }
    const TokenView directive = directiveAt(lines, i);
    const bool hoist = editorMacro(directive, expandsDefine()).has_value();
    Tokens& to = hoist ? hoisted_ : out_;
    if (!hoist) to.push_back(lineBreak);
    to.push_back({"#", hoist ? Token::Kind::Hash : Token::Kind::Symbol, true, lines[i].origin});
    std::copy_if(directive.begin(), directive.end(), std::back_inserter(to),
                 [&](const Token& token) { return hoist || token.kind != Token::Kind::Break; });
    to.push_back({{}, hoist ? Token::Kind::End : Token::Kind::Break});
    i += directive.size() + 1;
  }
}

const Tokens* Includer::find(const std::string& name, const TokenOrigin& from) {
  static const Tokens kNothing;
  if (const auto program = programs_.find(name); program != programs_.end()) return &program->second->tokens;
  if (const auto advice = engine_.withdrawnChunks.find(name); advice != engine_.withdrawnChunks.end()) {
    log_.add(rules::kShaderInclude,
             {from, name, fmt::format("the engine has withdrawn the chunk {}", name), advice->second, 2003});
    return &kNothing;
  }
  const Chunk* chunk = engine_.find(name);
  // A project that holds copies of the engine's chunks is better served by those than by our declarations.
  if (chunk == nullptr || chunk->standIn) {
    if (const Chunk* own = projectChunk(name)) chunk = own;
  }
  return chunk == nullptr ? nullptr : &chunk->tokens;
}

const Tokens* Includer::ownCode(const std::string& name) {
  if (const auto program = programs_.find(name); program != programs_.end()) return &program->second->tokens;
  const Chunk* chunk = projectChunk(name);
  return chunk == nullptr ? nullptr : &chunk->tokens;
}

const Chunk* Includer::projectChunk(const std::string& name) {
  if (name.find('\0') != std::string::npos) return nullptr;
  for (const std::string& folder : projectChunkFolders(file_.environment.path)) {
    for (const char* extension : {".chunk", ".inc"}) {
      os::Files& files = *file_.environment.files;
      const std::string named = paths::join(folder, name + extension);
      const std::string path = files.realPath(named);
      if (!file_.environment.mayRead(path)) continue;
      if (path != named && project::isMisspelt(files, paths::parent(file_.environment.path), named)) continue;
      const auto [entry, isNew] = projectChunks_.try_emplace(path);
      if (isNew) {
        auto text = files.read(path, kMostSourceBytes);
        if (text) entry->second = makeChunk(name, std::move(*text));
      }
      if (entry->second) return entry->second.get();
    }
  }
  return nullptr;
}

void Includer::reportMissing(const std::string& name, const TokenOrigin& from, bool isStage) {
  std::vector<std::string_view> own;
  // Looking for a near miss is the costly part, and further findings are dropped anyway.
  if (++missing_ <= Reporter::kMostPerRule) {
    for (const auto& [known, program] : programs_) own.push_back(known);
  }
  const std::string ownHelp = spellingHelp(name, own);
  const std::string help = ownHelp.empty() && !own.empty() ? spellingHelp(name, engine_.names()) : ownHelp;
  const bool isPath = name.starts_with('.') || paths::isAbsolute(name);
  if (isPath && !file_.environment.mayRead(file_.environment.files->realPath(
                    paths::join(paths::parent(file_.environment.path), name + ".chunk")))) {
    log_.add(
        rules::kShaderInclude,
        {from, name,
         fmt::format("{} lies outside the project and the engine folder, so it is not read", inQuotes(name)),
         "move the chunk into the project"});
  } else if (engine_.standsIn() && !isPath && ownHelp.empty()) {
    // It may well be a chunk of the engine that has no stand-in. Then the file is not wrong, only unchecked.
    const std::string cause = file_.environment.engineFolder.empty() ? "no engine folder is given"
                              : file_.dialect == Dialect::Creator2   ? "the engine folder holds no 2.x chunks"
                                                                   : "the engine folder holds no 3.x chunks";
    log_.add(rules::kShaderNotCompiled,
             {from, name,
              fmt::format("not compiled: {} is not in the project, and {}", inQuotes(name, 100), cause),
              help + (help.empty() ? "" : " Otherwise ") +
                  "pass --engine DIR or set engine in fxgate.toml: the folder of Cocos Creator, or of its "
                  "engine"});
  } else {
    log_.add(isStage ? rules::kShaderEntry : rules::kShaderInclude,
             {from, name, fmt::format("there is no program or chunk {}", inQuotes(name, 100)), help, 2001});
  }
}

}  // namespace fx::shader
