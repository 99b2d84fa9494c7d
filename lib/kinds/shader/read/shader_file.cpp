#include "kinds/shader/read/shader_file.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/number.h"
#include "base/rules/shader.h"
#include "base/text.h"
#include "kinds/shader/diagnostics.h"
#include "os/paths.h"

namespace fx::shader {
namespace {

constexpr std::string_view kBlanks = " \t\r\n";
constexpr std::string_view kNameBytes = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-";

Span between(std::size_t from, std::size_t to) {
  return {static_cast<std::uint32_t>(from), static_cast<std::uint32_t>(to - from)};
}

std::size_t skipAll(std::string_view text, std::size_t at, std::string_view bytes) {
  return std::min(text.find_first_not_of(bytes, at), text.size());
}

/// Where the block that starts at `at` closes. Empty if the file ends, or another block opens, before that.
/// The editor takes both `}%` and `%}`; neither counts inside a comment.
std::optional<std::size_t> blockEnd(std::string_view text, std::size_t at, bool yaml) {
  while (at < text.size()) {
    const std::string_view two = text.substr(at, 2);
    if (two == "}%" || two == "%}") return at;
    if (two == "%{") break;
    if (yaml) {
      at = text[at] == '#' ? text.find_first_of("\r\n", at) : at + 1;
    } else {
      at += std::max<std::size_t>(commentLength(text.substr(at)), 1);
    }
  }
  return std::nullopt;
}

/// A `%{` with no word before it is the header of Creator 2.1, which deserves better than a syntax error.
void reportNoEffect(std::optional<std::size_t> bareBlock, DiagnosticLog& log) {
  if (bareBlock) {
    log.add(rules::kShaderObsolete,
            {{between(*bareBlock, *bareBlock + 2)},
             "",
             "this is the syntax of Creator 2.1, which no later editor reads",
             "rewrite the header as YAML in CCEffect %{ }%, and put each program in CCProgram NAME %{ }%"});
  } else {
    log.add(rules::kShaderSyntax, {.message = "the file has no CCEffect %{ }% block", .code = 1000});
  }
}

/// Empty, with a finding, if a block is open, or if there is no CCEffect block.
std::optional<FileBlocks> splitBlocks(std::string_view text, DiagnosticLog& log) {
  FileBlocks blocks;
  bool hasEffect = false;
  std::optional<std::size_t> bareBlock;
  for (std::size_t at = 0; at < text.size();) {
    const std::string_view rest = text.substr(at);
    if (const std::size_t end = at + commentLength(rest); end > at) {
      if (rest[1] == '/') blocks.comments.push_back(between(at + 2, end));
      at = end;
      continue;
    }
    const bool effect = rest.starts_with("CCEffect");
    if (!effect && !rest.starts_with("CCProgram")) {
      if (rest.starts_with("%{") && !bareBlock) bareBlock = at;
      ++at;
      continue;
    }
    const std::size_t name = skipAll(text, at + (effect ? 8 : 9), kBlanks);
    const std::size_t nameEnd = effect ? name : skipAll(text, name, kNameBytes);
    const std::size_t open = skipAll(text, nameEnd, kBlanks);
    if (text.substr(open, 2) != "%{") {
      at = open;
      continue;
    }
    const std::optional<std::size_t> end = blockEnd(text, open + 2, effect);
    if (!end) {
      log.add(rules::kShaderSyntax,
              {{between(at, open + 2)}, "", "this block is never closed", "end it with }%"});
      return std::nullopt;
    }
    const Span body = between(open + 2, *end);
    if (!effect) {
      blocks.programs.push_back(
          {text.substr(name, nameEnd - name), tokenize(text.substr(body.offset, body.length), body.offset)});
    } else if (hasEffect) {
      log.add(rules::kShaderKeyIgnored,
              {{between(at, open + 2)}, "", "only the first CCEffect block is read"});
    } else {
      blocks.yaml = body;
      hasEffect = true;
    }
    at = *end + 2;
  }
  if (hasEffect) return blocks;
  reportNoEffect(blocks.programs.empty() ? bareBlock : std::nullopt, log);
  return std::nullopt;
}

/// Whether a pass says `vert: program:function`, as nearly all 3.x files and hardly any 2.x files do.
bool namesEntryFunction(std::string_view yaml) {
  const Tokens tokens = tokenize(yaml);
  for (std::size_t i = 0; i + 2 < tokens.size(); ++i) {
    if (!isOneOf(tokens[i].text, {"vert", "frag"}) || tokens[i + 1] != ":" || !tokens[i + 2].spaced) continue;
    for (std::size_t k = i + 3; k < tokens.size() && !tokens[k].spaced; ++k) {
      if (tokens[k] == ":") return true;
    }
  }
  return false;
}

/// Includes in folders, the 3.x names of the sprite's inputs, `layout(...)` and `#pragma define-meta`.
bool isSignOfCreator3(TokenView tokens, std::size_t i) {
  const std::string_view word = tokens[i].text;
  const Token& next = tokenAt(tokens, i + 1);
  if (word == "include") {
    return isOneOf(tokenAt(tokens, i + 2).text, {"builtin", "legacy", "common", "surfaces"}) &&
           tokenAt(tokens, i + 3) == "/";
  }
  return isOneOf(word, {"cc_spriteTexture", "a_texCoord", "USE_LOCAL", "CCSampleWithAlphaSeparated"}) ||
         (word == "layout" && next == "(") || (word == "define" && next == "-");
}

bool isSignOfCreator2(TokenView tokens, std::size_t i) {
  return isOneOf(tokens[i].text, {"a_uv0", "gl_FragColor", "CC_USE_MODEL", "CCTexture"}) ||
         (tokens[i] == "texture" && tokenAt(tokens, i - 1) == "sampler2D");
}

/// The first name that only 2.x uses, unless the file also shows a sign of 3.x: then such a name is a
/// mistake.
const Token* signOfCreator2(std::string_view text, const FileBlocks& blocks) {
  if (namesEntryFunction(text.substr(blocks.yaml.offset, blocks.yaml.length))) return nullptr;
  const Token* sign = nullptr;
  for (const Program& program : blocks.programs) {
    for (std::size_t i = 0; i < program.tokens.size(); ++i) {
      if (isSignOfCreator3(program.tokens, i)) return nullptr;
      if (sign == nullptr && isSignOfCreator2(program.tokens, i)) sign = &program.tokens[i];
    }
  }
  return sign;
}

/// The first name that only 3.x uses, if the file uses none of 2.x: as after a migration.
const Token* signOfMigration(const FileBlocks& blocks) {
  const Token* sign = nullptr;
  for (const Program& program : blocks.programs) {
    for (std::size_t i = 0; i < program.tokens.size(); ++i) {
      if (isSignOfCreator2(program.tokens, i)) return nullptr;
      // Creator 2 takes these two names as any others.
      const bool isProof = !isOneOf(program.tokens[i].text, {"a_texCoord", "USE_LOCAL"});
      if (sign == nullptr && isProof && isSignOfCreator3(program.tokens, i)) sign = &program.tokens[i];
    }
  }
  return sign;
}

/// Where `map` is, with a hint if one of its keys is a near miss of `key`.
Diagnostic missingKey(const Value& map, std::string_view key, std::string message, int code) {
  Diagnostic diagnostic{{map.span}, std::string(key), std::move(message), "", code};
  for (const Value& member : map.children) {
    if (!suggestSpelling(member.key, {&key, 1}) || member.key == key) continue;
    diagnostic.origin.span = member.keySpan;
    diagnostic.help = fmt::format("did you mean {}?", key);
  }
  return diagnostic;
}

/// The maps in the list `key` of `owner`.
std::vector<const Value*> mapsOf(const Value& owner, std::string_view key, DiagnosticLog& log) {
  std::vector<const Value*> maps;
  const Value* list = owner.find(key);
  if (list == nullptr || !list->isArray() || list->children.empty()) {
    Diagnostic diagnostic = missingKey(owner, key, fmt::format("a list of {} is expected here", key), 1002);
    if (list != nullptr) diagnostic.origin.span = list->keySpan;
    log.add(rules::kShaderSyntax, std::move(diagnostic));
    return maps;
  }
  for (const Value& element : list->children) {
    if (element.isObject()) {
      maps.push_back(&element);
    } else {
      log.add(rules::kShaderSyntax, {{element.span},
                                     std::string(key),
                                     fmt::format("each of the {} must be a map", key),
                                     "put a space after each colon",
                                     1003});
    }
  }
  return maps;
}

void requireStages(const Value& pass, DiagnosticLog& log) {
  const bool compute = pass.find("compute") != nullptr;
  for (const std::string_view stage : {"vert", "frag", "compute"}) {
    const Value* name = pass.find(stage);
    const bool wanted = (stage == "compute") == compute;
    if (wanted && (name == nullptr || name->text.empty())) {
      log.add(rules::kShaderSyntax,
              missingKey(pass, stage, fmt::format("the pass names no {} program", stage), 0));
    } else if (!wanted && name != nullptr) {
      log.add(rules::kShaderSyntax,
              {{name->keySpan}, std::string(stage), "a pass has vert and frag, or compute, but not both"});
    }
  }
}

/// `propertyIndex` borrows the properties of another pass of the same technique.
const Value* propertiesOf(const Value& pass, const std::vector<const Value*>& siblings) {
  const Value* owner = &pass;
  if (const Value* index = pass.find("propertyIndex");
      index != nullptr && pass.find("properties") == nullptr) {
    const std::size_t number = parseIndex(index->text);
    if (number < siblings.size()) owner = siblings[number];
  }
  const Value* properties = owner->find("properties");
  return properties != nullptr && properties->isObject() ? properties : nullptr;
}

std::vector<Pass> readPasses(const Value& root, DiagnosticLog& log) {
  std::vector<Pass> passes;
  std::size_t index = 0;
  for (const Value* technique : mapsOf(root, "techniques", log)) {
    const std::vector<const Value*> nodes = mapsOf(*technique, "passes", log);
    for (const Value* const& node : nodes) {
      if (passes.size() == kMostPasses) {
        throw OverLimit(node->span, fmt::format("the file has over {} passes", kMostPasses));
      }
      requireStages(*node, log);
      const auto place = static_cast<std::size_t>(&node - nodes.data());
      passes.push_back({node, index, propertiesOf(*node, nodes),
                        fmt::format("techniques[{}].passes[{}]", index, place), place});
    }
    ++index;
  }
  return passes;
}

}  // namespace

std::optional<Dialect> dialectOfMeta(std::string_view meta) {
  if (meta.find("\"compiledShaders\"") != std::string_view::npos) return Dialect::Creator2;
  if (meta.find("\"imported\"") != std::string_view::npos) return Dialect::Creator3;
  return std::nullopt;
}

bool ShaderEnvironment::mayRead(const std::string& realPath) const {
  const auto holds = [&](const std::string& folder) {
    return !folder.empty() && paths::isInside(realPath, folder);
  };
  return holds(engineFolder) || std::any_of(folders.begin(), folders.end(), holds);
}

std::optional<ShaderFile> readShaderFile(const SourceText& source, const ShaderEnvironment& environment,
                                         DiagnosticLog& log) {
  if (source.text.size() > kMostSourceBytes) {
    throw OverLimit(
        {}, fmt::format("the shader has {} bytes; the limit is {}", source.text.size(), kMostSourceBytes));
  }
  if (source.encoding == Encoding::Utf16Le || source.encoding == Encoding::Utf16Be) {
    log.add(rules::kShaderSyntax,
            {{}, "encoding", "the file is UTF-16, which the editor cannot read", "save it as UTF-8", 1000});
  }
  std::optional<FileBlocks> blocks = splitBlocks(source.text, log);
  if (!blocks) return std::nullopt;
  ShaderFile file{.source = &source, .environment = environment, .blocks = std::move(*blocks)};
  const Token* migrated = environment.dialect == Dialect::Creator2 ? signOfMigration(file.blocks) : nullptr;
  if (migrated != nullptr) {
    // The .meta file is Creator 2's until Creator 3 has imported the shader.
    file.dialectSign = *migrated;
  } else if (environment.dialect) {
    file.dialect = *environment.dialect;
  } else if (const Token* sign = signOfCreator2(source.text, file.blocks)) {
    file.dialect = Dialect::Creator2;
    file.dialectSign = *sign;
  }
  std::optional<Value> yaml =
      parseYaml(source.text, file.blocks.yaml, file.dialect == Dialect::Creator2, log);
  if (!yaml) return std::nullopt;
  // An empty block has no text of its own to point at, so findings point at its `%{`.
  if (!yaml->isObject()) yaml->span = {file.blocks.yaml.offset - 2, 2};
  file.yaml = std::make_unique<const Value>(std::move(*yaml));
  const std::size_t errors = log.errorCount();
  file.passes = readPasses(*file.yaml, log);
  if (log.errorCount() > errors) return std::nullopt;
  return file;
}

}  // namespace fx::shader
