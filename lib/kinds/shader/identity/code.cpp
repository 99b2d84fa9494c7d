#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/bit_cast.h"
#include "base/file_name.h"
#include "base/fingerprint.h"
#include "base/limits.h"
#include "base/number.h"
#include "kinds/shader/glsl/assembler.h"
#include "kinds/shader/identity.h"
#include "kinds/shader/read/setup.h"

// The GLSL half of an identity. The assembler is of no use here: what it gives depends on the engine folder,
// and may improve from one release to the next.
namespace fx::shader {
namespace {

/// The condition of an arm is named by its switches, up to this many characters.
constexpr std::size_t kLongestArmName = 80;

/// Whether an engine's chunk is known to call no function of the file. Others do, as those of surface
/// shaders.
bool callsNothingBack(std::string_view chunk) {
  return isOneOf(paths::fileName(chunk), {"cc-global", "cc-local", "alpha-test", "embedded-alpha",
                                          "sprite-texture", "common-define", "gamma", "output", "texture"});
}

/// The line after the `#` of an include at `index`, which may be a continued line of a macro; else empty.
TokenView includeAt(TokenView tokens, std::size_t index) {
  return tokens[index] == "#" && tokenAt(tokens, index + 1) == "include" ? restOfLine(tokens, index)
                                                                         : TokenView();
}

/// The editor splits a condition at its spaces to find the switches and their types, so there a space may
/// count.
void markCondition(TokenView condition, std::span<std::string> words) {
  bool pieceHasName = false;
  for (std::size_t i = 0; i < condition.size(); ++i) {
    const Token& token = condition[i];
    if (token.spaced) pieceHasName = false;
    if (token.isWord() && std::exchange(pieceHasName, true)) words[i] += " hidden";
    if (isOneOf(token.text, {"<", ">", "<=", ">=", "=="}) && token.spaced && tokenAt(condition, i + 1).spaced)
      words[i] += " apart";
  }
}

/// A word for each token, the same however the code is laid out. That of a token that means nothing is empty.
std::vector<std::string> meaningsOf(TokenView tokens) {
  std::vector<std::string> words;
  words.reserve(tokens.size());
  for (const Token& token : tokens) {
    const bool isReal =
        token.kind == Token::Kind::Number && token.text.find_first_of(".eE") != std::string_view::npos;
    const std::optional<double> real = isReal ? parseDouble(token.text) : std::nullopt;
    words.push_back(real                              ? "real " + hex64(bitCast<std::uint64_t>(*real))
                    : token.kind == Token::Kind::Hash ? "directive #"
                    : token.kind == Token::Kind::End  ? "\n"
                                                      : std::string(token.text));
  }
  // A macro's line ends count only once a directive stands on one of its lines.
  bool holdsDirective = false;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const Token& token = tokens[i];
    if (token == "#") holdsDirective = token.kind != Token::Kind::Hash;
    if (token.kind == Token::Kind::Break && (holdsDirective || tokenAt(tokens, i + 1) == "#"))
      words[i] = "\\\n";
    if (token == "(" && !token.spaced && tokenAt(tokens, i - 2) == "define") words[i] += " parameters";
    if (!isOneOf(token.text, {"if", "elif"})) continue;
    if (tokenAt(tokens, i - 1).kind == Token::Kind::Hash) {
      markCondition(directiveAt(tokens, i), std::span(words).subspan(i + 1));
    } else if (tokenAt(tokens, i - 1) == "#" && tokenAt(tokens, i - 2).kind == Token::Kind::Break) {
      markCondition(restOfLine(tokens, i), std::span(words).subspan(i + 1));
    }
  }
  return words;
}

std::uint64_t digestWith(std::uint64_t digest, const std::string& word) {
  return word.empty() ? digest : fingerprint(word, digest);
}

/// One stage with the file's programs and the project's chunks expanded. Other includes stay as they are.
class OwnStage {
 public:
  OwnStage(const Value& name, Includer& includer) : includer_(includer), where_(name.span) {
    const std::size_t colon = name.text.find(':');
    entry = colon == std::string::npos ? "main" : name.text.substr(colon + 1);
    const std::string program = chunkName(name.text.substr(0, colon));
    if (!include(program, 0)) start = program;
  }

  std::string entry;
  /// The stage's own name, if that is a chunk of the engine.
  std::string start;
  Tokens tokens;
  /// For each token, the program or chunk that it comes from.
  std::vector<const std::string*> sources;
  std::set<std::string> included;

  /// Those that no variant can reach, which the editor removes. In doubt, a function counts as reached.
  std::set<std::string_view> unreached(const Outline& outline) const {
    std::set<std::string_view> names;
    if (mayBeCalledBack_ || std::count(tokens.begin(), tokens.end(), "##") > 0) return names;
    std::multimap<std::string_view, TokenView> bodies;
    std::vector<TokenView> open;
    std::size_t from = 0;
    for (const Function& function : outline.functions) {
      const TokenView all = function.extent.of(tokens);
      // An `#if` may hide a brace, so that the function seems to end elsewhere.
      if (function.body.end == tokens.size() || std::count(all.begin(), all.end(), "#") > 0) continue;
      if (function.name == entry || function.name == "main") continue;
      bodies.emplace(function.name.text, all);
      open.push_back(TokenRange{from, function.extent.begin}.of(tokens));
      from = function.extent.end;
    }
    open.push_back(TokenRange{from, tokens.size()}.of(tokens));
    for (std::size_t i = 0; i < open.size(); ++i) {
      for (const Token& token : TokenView(open[i])) {
        while (const auto body = bodies.extract(token.text)) open.push_back(body.mapped());
      }
    }
    for (const auto& [name, body] : bodies) names.insert(name);
    return names;
  }

 private:
  /// False if the name is left to the engine.
  bool include(const std::string& name, std::size_t depth) {
    const auto [source, isNew] = included.insert(name);
    if (!isNew) return true;
    if (included.size() > kMostIncludes)
      throw OverLimit(where_, fmt::format("a stage may include {} chunks", kMostIncludes));
    const Tokens* own = includer_.ownCode(name);
    if (own == nullptr) {
      mayBeCalledBack_ = mayBeCalledBack_ || !callsNothingBack(name);
      return false;
    }
    if (depth > limits::kNesting || tokens.size() + own->size() > kMostTokens)
      throw OverLimit(where_, "the stage's includes are too deep or too long");
    const auto put = [&, from = &*source](const Token& token) {
      tokens.push_back(token);
      sources.push_back(from);
    };
    for (std::size_t i = 0; i < own->size(); ++i) {
      const Token& token = (*own)[i];
      const TokenView line = includeAt(*own, i);
      const std::string inner = chunkName(includedName(line));
      if (inner.empty()) {
        put(token);
        std::for_each(line.begin(), line.end(), put);
        i += line.size();
        continue;
      }
      const bool inMacro = token.kind != Token::Kind::Hash;
      // Inside a macro the line stays too, since the code there is not at the top level.
      if (!include(inner, depth + 1) || inMacro) {
        put(token);
        put((*own)[i + 1]);
        put({*included.find(inner), Token::Kind::Symbol, true, token.origin});
        if (!inMacro) put({{}, Token::Kind::End});
      }
      i += inMacro ? line.size() : directiveAt(*own, i).size() + 1;
    }
    return true;
  }

  Includer& includer_;
  Span where_;
  bool mayBeCalledBack_ = false;
};

/// Follows the `#if` lines of a stage. An arm is named without its numbers, so that editing one renames
/// nothing.
class Arms {
 public:
  /// For the directive that starts at `index`. Its own line belongs to the arm around it.
  void leave(TokenView tokens, std::size_t index) {
    if (open_.empty() || !isOneOf(tokenAt(tokens, index + 1).text, {"elif", "else", "endif"})) return;
    last_ = open_.back().substr(open_.back().find(':') + 1);
    open_.pop_back();
  }

  void enter(TokenView directive) {
    const std::string_view word = tokenAt(directive, 0).text;
    if (!isOneOf(word, {"if", "ifdef", "ifndef", "elif", "else"})) return;
    std::string names = word == "else" ? last_ : "";
    for (const Token& token : directive.subspan(1)) {
      if (token.isWord() && token != "defined") names.append(names.empty() ? "" : ",").append(token.text);
    }
    open_.push_back(fmt::format("/{}:{}", word, names.substr(0, kLongestArmName)));
  }

  std::string_view innermost() const { return open_.empty() ? std::string_view() : open_.back(); }

 private:
  std::vector<std::string> open_;
  std::string last_;
};

class CodeCollector {
 public:
  CodeCollector(const ShaderFile& file, WorkBudget& budget, ShaderIdentity& identity)
      : log_(*file.source), includer_(file, log_), file_(file), budget_(budget), identity_(identity) {
    identity.hasEngine = !includer_.engine().standsIn();
    for (const Program& program : file.blocks.programs) programs_.insert(program.name);
  }

  void addStage(const std::string& place, const Value& name) {
    const OwnStage stage(name, includer_);
    const std::string head = fmt::format("{}:{}", stage.start, stage.entry);
    identity_.programs = fingerprint(fmt::format("stage {} {}", place, head), identity_.programs);
    piece({place, "entry"}) = {head.substr(stage.start.empty() ? 1 : 0), name.span};
    addTokens(place, stage);
    if (!identity_.hasEngine) return;
    for (const std::string& chunk : stage.included) {
      if (!programs_.contains(chunk) && includer_.engine().find(chunk) != nullptr) addEngineChunk(chunk);
    }
  }

  /// The comment is no code, but tells why pictures differ.
  void addSetup() {
    for (const Span comment : file_.blocks.comments) {
      for (const std::string_view word : setupWords(file_.source->at(comment))) {
        Fact& setup = piece({kWholeFile, "setup"});
        budget_.spend(word.size() + 1);
        setup.text.append(setup.text.empty() ? "" : ",").append(word);
        if (setup.span.length == 0) setup.span = comment;
      }
    }
  }

 private:
  Fact& piece(const FactKey& key) {
    budget_.spend(weightOf(key, hex64(0)));
    return identity_.pieces[key];
  }

  void addTokens(const std::string& place, const OwnStage& stage) {
    const TokenView tokens = stage.tokens;
    budget_.spend(16 * tokens.size());
    const std::vector<std::string> words = meaningsOf(tokens);
    const Outline outline = outlineOf(tokens);
    const std::set<std::string_view> unreached = stage.unreached(outline);
    std::map<Fact*, std::uint64_t> digests;
    auto function = outline.functions.begin();
    Arms arms;
    Fact* fact = nullptr;
    std::size_t directive = tokens.size();
    for (std::size_t i = 0; i < tokens.size(); ++i) {
      const bool leaves = function != outline.functions.end() && i == function->extent.end;
      if (leaves) ++function;
      const bool inFunction = function != outline.functions.end() && i >= function->extent.begin;
      if (leaves || (inFunction && i == function->extent.begin)) fact = nullptr;
      if (words[i].empty() || (inFunction && unreached.contains(function->name.text))) continue;
      if (tokens[i].kind == Token::Kind::Hash) arms.leave(tokens, directive = i);
      if (fact == nullptr || directive == i || stage.sources[i] != stage.sources[i - 1]) {
        fact =
            &piece({place, fmt::format("{}/{}{}", *stage.sources[i],
                                       inFunction ? fmt::format("{}()", function->name.text) : "declarations",
                                       arms.innermost())});
      }
      identity_.programs = digestWith(identity_.programs, words[i]);
      const std::uint64_t digest = digests[fact] = digestWith(digests[fact], words[i]);
      if (const Span span = tokens[i].origin.span; span.length > 0) {
        if (fact->trail.empty()) fact->span = span;
        fact->trail.emplace_back(digest, span);
      }
      if (tokens[i].kind != Token::Kind::End || directive > i) continue;
      arms.enter(directiveAt(tokens, std::exchange(directive, tokens.size())));
      fact = nullptr;
    }
    for (const auto& [each, digest] : digests) each->text = hex64(digest);
  }

  /// With all that it includes, which may again be a program of the file or a chunk of the project.
  void addEngineChunk(const std::string& first) {
    for (std::vector<std::string> open{first}; !open.empty();) {
      const FactKey key{kWholeFile, std::move(open.back())};
      open.pop_back();
      if (identity_.engineChunks.contains(key)) continue;
      const Chunk* chunk = programs_.contains(key.name) ? nullptr : includer_.engine().find(key.name);
      const Tokens* tokens = chunk != nullptr ? &chunk->tokens : includer_.ownCode(key.name);
      if (tokens == nullptr) continue;
      budget_.spend(4 * tokens->size() + weightOf(key, hex64(0)));
      std::uint64_t digest = 0;
      for (const std::string& word : meaningsOf(*tokens)) digest = digestWith(digest, word);
      identity_.engineChunks[key].text = hex64(digest);
      for (std::size_t i = 0; i < tokens->size(); ++i) {
        const TokenView line = includeAt(*tokens, i);
        if (!line.empty()) open.push_back(chunkName(includedName(line)));
        i += line.size();
      }
    }
  }

  /// Stays empty: what cannot be found is for `validate` to report.
  DiagnosticLog log_;
  Includer includer_;
  const ShaderFile& file_;
  std::set<std::string_view> programs_;
  WorkBudget& budget_;
  ShaderIdentity& identity_;
};

}  // namespace

void addCode(const ShaderFile& file, WorkBudget& budget, ShaderIdentity& identity) {
  CodeCollector code(file, budget, identity);
  code.addSetup();
  for (const Pass& pass : file.passes) {
    for (const std::string_view stage : kStageKeys.all) {
      if (const Value* name = pass.node->find(stage))
        code.addStage(fmt::format("{}.{}", pass.path, stage), *name);
    }
  }
}

}  // namespace fx::shader
