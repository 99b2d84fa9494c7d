#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <unordered_set>

#include "base/text.h"
#include "usage/expressions.h"
#include "usage/readers.h"

namespace fx::usage {
namespace {

using Role = Mention::Role;

/// What a file sets and code can replace, in lower case and without "set" or "Var".
constexpr auto kTextureProperties =
    std::to_array<std::string_view>({"texture", "texturewithrect", "displayframe", "spriteframe"});
constexpr auto kOtherProperties = std::to_array<std::string_view>({"totalparticles",
                                                                   "duration",
                                                                   "life",
                                                                   "emissionrate",
                                                                   "blendadditive",
                                                                   "blendfunc",
                                                                   "srcblendfactor",
                                                                   "dstblendfactor",
                                                                   "emittermode",
                                                                   "angle",
                                                                   "speed",
                                                                   "gravity",
                                                                   "pos",
                                                                   "radialaccel",
                                                                   "tangentialaccel",
                                                                   "rotationisdir",
                                                                   "startradius",
                                                                   "endradius",
                                                                   "rotatepersecond",
                                                                   "rotatepers",
                                                                   "startsize",
                                                                   "endsize",
                                                                   "startspin",
                                                                   "endspin",
                                                                   "startcolor",
                                                                   "endcolor"});

/// How many tokens after a load still count as nearby.
constexpr Index kNearby = 1000;
/// Bounds the work on a file that is made of nothing but loads.
constexpr std::size_t kMostLoads = 5000;

class CodeReader {
 public:
  CodeReader(std::string_view text, Language language) : code_(text, language) {}

  Mentions read(const WordSearch& words) && {
    for (Index i = 0; i < code_.size(); ++i) {
      if (code_[i].kind == Token::Kind::Word) readGuard(i);
    }
    code_.forgetUses();
    for (Index i = 0; i < code_.size() && mentions_.size() < kMostLoads; ++i) {
      if (code_[i].kind == Token::Kind::Word) readCall(i);
    }
    for (Index i = 0; i < code_.size(); ++i) {
      if (code_[i].isString()) readName(i, words);
    }
    return std::move(mentions_);
  }

 private:
  std::string spelling(Range range) const {
    std::string text;
    for (Index i = range.begin; i < range.end && i < range.begin + 20; ++i) text += code_[i].text;
    return text;
  }

  /// A test for a file excuses the loads of that name, and all those in its branch. So does `if false`.
  void readGuard(Index i) {
    const bool isDead = code_.isAny(i, {"false", "0"}) && code_.isAny(i + 1, {")", "then"}) &&
                        code_[code_[i - 1].is("(") ? i - 2 : i - 1].is("if");
    if (!isDead) {
      if (code_[i].text.find("xist") == std::string_view::npos) return;
      const std::vector<Range> arguments = code_.argumentsOf(i);
      if (arguments.empty()) return;
      tested_.insert(spelling(arguments.front()));
      for (const Candidate& value : code_.valuesOf(arguments.front())) {
        if (value.literal != kNoToken) tested_.insert(normalName(value.name));
      }
    }
    Index test = code_[i].parent;
    for (int depth = 0; depth < 8 && code_[test].is("(") &&
                        (code_[code_[test].parent].is("(") || code_.language == Language::Lua);
         ++depth)
      test = code_[test].parent;
    if (code_.language == Language::Lua) {
      // Only in the condition, and not in the branch itself.
      Index then = test + 1;
      while (then < i && then < test + 50 && !code_[then].is("then")) ++then;
      if (then == i && code_.isAny(test, {"if", "elseif"})) guarded_.insert(test);
    } else if (code_[test - 1].is("if")) {
      guarded_.insert(code_.after(test));
    }
  }

  bool isGuarded(Index callee, Range argument, const std::string& name) const {
    Index block = callee;
    for (int depth = 0; depth < 32 && block != kNoToken; ++depth, block = code_[block].parent) {
      if (guarded_.contains(block)) return true;
    }
    return tested_.contains(name) || tested_.contains(spelling(argument));
  }

  bool isParticleClass(Index i) const {
    return code_.isAny(i,
                       {"ParticleSystemQuad", "ParticleSystem", "CCParticleSystemQuad", "CCParticleSystem"});
  }

  void readCall(Index i) {
    const std::string_view word = code_[i].text;
    const Index owner = code_.selects(i - 1) ? i - 2 : i - 1;
    if (isParticleClass(i)) {
      particleVariables_.insert(code_[targetOf(i)].text);
      if (code_.language == Language::Script) addLoad(i, Role::Load);
    } else if (code_.isAny(i, {"create", "new", "particleWithFile", "initWithFile"})) {
      const bool isMethod = code_.selects(i - 1) || code_[i + 1].is(":");
      if (isMethod && isParticleClass(owner)) {
        addLoad(i, Role::Load);
      } else if (isMethod && code_.isName(owner) && particleVariables_.contains(code_[owner].text)) {
        addLoad(i, Role::LikelyLoad);
      }
    } else if (code_.language == Language::Script && code_.selects(i - 1) &&
               code_.isAny(i, {"load", "preload", "loadRes", "loadResArray", "loadDir", "preloadDir",
                               "loadResDir"})) {
      readCreatorLoad(i);
    } else if (word == "pathForFile") {
      lastPath_ = i;
    } else if (word == "newEmitter" && code_[owner].is("display")) {
      readSolar2dLoad(i);
    } else if (code_.isAny(i, {"addSearchPath", "setSearchPaths", "addSearchResolutionsOrder",
                               "setSearchResolutionsOrder", "setResourceDirectory"})) {
      for (const Candidate& value : firstArgumentOf(i))
        mentions_.push_back({Role::SearchPath, normalName(value.name), code_[i].span()});
    } else if (word.find("SpriteFrames") != word.npos || word.starts_with("addArmatureFileInfo") ||
               word == "addAnimationsWithFile") {
      // What goes to a reader of sprite sheets names no effect.
      for (const Range argument : code_.argumentsOf(i)) code_.valuesOf(argument);
    }
  }

  Candidates firstArgumentOf(Index callee) {
    const std::vector<Range> arguments = code_.argumentsOf(callee);
    return arguments.empty() ? Candidates() : code_.valuesOf(arguments.front());
  }

  /// The last word of what the expression around `callee` is assigned to, or `kNoToken`.
  Index targetOf(Index callee) const {
    Index start = code_.startOfPath(callee);
    if (code_[start - 1].is("new") || code_[start - 1].is("[")) --start;
    if (!code_[start - 1].is("=")) return kNoToken;
    return code_[start - 2].is("]") ? code_[start - 2].partner - 1 : start - 2;
  }

  void addLoad(Index callee, Role role) {
    const std::vector<Range> arguments = code_.argumentsOf(callee);
    if (arguments.empty()) return;
    const std::string_view first = code_[arguments.front().begin].text;
    const bool isCount = !code_[arguments.front().begin].isString() && first.find_first_of("0123456789") == 0;
    if (isCount) return;
    const Index object = code_[callee].is("initWithFile") ? callee - 2 : targetOf(callee);
    addLoads(callee, arguments.front(), {.role = role, .overrides = overridesOf(object, callee)});
  }

  /// A copy of `load` for each name that the argument could be.
  void addLoads(Index callee, Range argument, Mention load) {
    const Role role = load.role;
    traceArgument(argument, load);
    for (const Candidate& value : code_.valuesOf(argument)) {
      if (value.name.empty()) continue;
      load.name = normalName(value.name);
      if (load.base != Mention::Base::SearchPaths && !load.name.ends_with(".plist")) load.name += ".plist";
      const bool isHere = value.literal >= argument.begin && value.literal < argument.end;
      load.span = code_[isHere ? value.literal : argument.begin].span();
      // A class of the game's own may be called ParticleSystem, and add the ending itself.
      const bool lacksEnding = !load.name.ends_with(kAnyText) && load.name.find('.') == std::string::npos;
      const bool isSure =
          !lacksEnding || (argument.end == argument.begin + 1 && code_[callee - 2].text.ends_with("Quad"));
      load.role = isSure && !isGuarded(callee, argument, load.name) ? role : Role::GuardedLoad;
      mentions_.push_back(load);
      // A caller's name says nothing if an unknown folder goes in front of it.
      if (value.name.find_first_of(kWildcards) + 1 != value.name.size()) mentions_.back().parameter.clear();
    }
  }

  /// Notes the parameter or the constant that the name ends with, for other files to fill in.
  void traceArgument(Range argument, Mention& load) {
    const Index last = argument.end - (code_[argument.end - 3].is("c_str") ? 5 : 1);
    if (last < argument.begin || !code_.isName(last)) return;
    const Index first = code_.startOfPath(last);
    const Index origin = code_.originOf(first);
    const Index open = code_[origin].parent;
    if (!code_[open].is("(")) {
      if (first == argument.begin &&
          (origin == kNoToken || first != last || code_[origin].parent == kNoToken))
        load.constant = constantAt(last);
    } else if (first == last && code_.after(open) <= first) {
      const Index assigned = code_[open - 1].is("function") ? open - 2 : open - 1;
      load.parameter = parameterAt(code_.isAny(assigned, {"=", ":"}) ? assigned - 1 : assigned, open, origin);
    }
  }

  std::string constantAt(Index last) const {
    if (!code_[last - 1].is(".")) return code_[last - 1].is("->") ? "" : std::string(code_[last].text);
    return code_.isAny(last - 2, {"self", "this"}) ? "" : spelling({last - 2, last + 1});
  }

  /// Empty for a function whose name too many classes share.
  std::string parameterAt(Index function, Index open, Index argument) const {
    if (!code_.isName(function) || argument - open > 100 ||
        code_.isAny(function, {"create", "new", "init", "ctor", "constructor", "load", "play", "show", "add",
                               "initWithFile"}))
      return {};
    int number = 0;
    for (Index i = open + 1; i < argument; i = code_.after(i)) number += code_[i].is(",") ? 1 : 0;
    return fmt::format("{}/{}", code_[function].text, number);
  }

  /// The setters that are called on the variable at `object`, from `callee` until it is given another value
  /// or its function ends.
  std::vector<Override> overridesOf(Index object, Index callee) const {
    std::vector<Override> overrides;
    const Index begin = code_.after(callee + 1);
    if (code_.selects(begin)) addOverride(begin + 1, overrides);
    if (!code_.isName(object)) return overrides;
    const bool isLocal = code_.isName(object - 1) || code_[object - 1].is("*");
    Index scope = code_[object].parent;
    for (int depth = 0; depth < 32 && !isLocal && code_.opensBranch(scope); ++depth)
      scope = code_[scope].parent;
    const Index end = std::min({scope == kNoToken ? code_.size() : code_.after(scope), begin + kNearby});
    for (Index i = begin; i < end; ++i) {
      if (!code_[i].is(code_[object].text) || (isLocal && code_.selects(i - 1))) continue;
      const Index next = code_[i + 1].is("[") ? code_.after(i + 1) : i + 1;
      // Another branch may give it a value in place of this one, but not after it.
      const Index block = code_[i].parent;
      if (code_[next].is("=") && (block == kNoToken || block < object) && code_[object - 1].text != ":" &&
          !code_[i - 1].is("else"))
        break;
      const bool isMessage = code_[i - 1].is("[") && code_[next + 1].is(":");
      if (code_.selects(next) || isMessage) addOverride(isMessage ? next : next + 1, overrides);
    }
    return overrides;
  }

  void addOverride(Index member, std::vector<Override>& overrides) const {
    const Token& token = code_[member];
    const bool isSetter = token.text.starts_with("set");
    if (token.kind != Token::Kind::Word || !(isSetter || code_[member + 1].is("="))) return;
    std::string property = lowerCase(token.text.substr(isSetter ? 3 : 0));
    if (property.ends_with("var")) property.resize(property.size() - 3);
    const bool setsTexture = std::ranges::count(kTextureProperties, property) > 0;
    if ((setsTexture || std::ranges::count(kOtherProperties, property) > 0) &&
        std::ranges::count(overrides, token.text, &Override::name) == 0)
      overrides.push_back({std::string(token.text), token.offset, setsTexture});
  }

  /// Creator loads by a path without an ending. Only the type that is asked for shows that it is an effect.
  void readCreatorLoad(Index callee) {
    const std::vector<Range> arguments = code_.argumentsOf(callee);
    if (arguments.empty()) return;
    Range names = arguments.front();
    const std::string_view type =
        arguments.size() > 1 && !code_[arguments[1].begin].is("this") ? code_[arguments[1].end - 1].text : "";
    if (type != "ParticleAsset" && type != "Asset" && type.find_first_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ") == 0) {
      code_.valuesOf(names);
    } else if (code_[callee].text.ends_with("Dir")) {
      for (const Candidate& value : code_.valuesOf(names)) {
        const std::string name =
            normalName(value.name + (value.name.empty() ? "" : "/") + kAnyText + ".plist");
        if (value.literal != kNoToken || type == "ParticleAsset")
          mentions_.push_back({Role::GuardedLoad, name, code_[names.begin].span(), baseOf(callee)});
      }
    } else if (type == "ParticleAsset") {
      Mention load{.role = Role::Load, .base = baseOf(callee)};
      const Index end = std::min(code_.after(callee + 1), callee + kNearby);
      for (Index i = names.end; i < end && load.overrides.empty(); ++i) {
        if (code_[i].is("file") && code_[i + 1].is("=")) load.overrides = overridesOf(i - 2, i);
      }
      if (!code_[names.begin].is("[")) return addLoads(callee, names, load);
      for (Index i = names.begin + 1; i + 1 < std::min(names.end, end); i = code_.endOfExpression(i) + 1)
        addLoads(callee, {i, code_.endOfExpression(i)}, load);
    }
  }

  Mention::Base baseOf(Index callee) const {
    const bool inResources = code_[callee - 2].is("resources") || code_[callee].text.starts_with("loadRes");
    return inResources ? Mention::Base::CreatorResources : Mention::Base::CreatorBundle;
  }

  /// The game reads the JSON itself. It is taken to be the file that the same function has just looked up.
  void readSolar2dLoad(Index callee) {
    const std::vector<Range> path = code_.argumentsOf(lastPath_);
    Index block = code_[lastPath_].parent;
    for (int depth = 0; depth < 8 && code_[block].is("("); ++depth) block = code_[block].parent;
    const bool isPacked =
        path.size() == 1 || (path.size() == 2 && code_[path[1].end - 1].is("ResourceDirectory"));
    if (!isPacked || callee - lastPath_ > 100 || (block != kNoToken && code_.after(block) < callee))
      return mentions_.push_back({Role::LikelyLoad, std::string(1, kAnyText), code_[callee].span()});
    addLoads(callee, path.front(), {.role = Role::LikelyLoad});
  }

  void readName(Index i, const WordSearch& words) {
    if (code_.isUsed(i) && constantDefinedAt(i).empty()) return;
    const Index open = code_[i].parent;
    const bool isTail = code_.joins(i - 1) || code_[i - 1].is("+=") || code_[i].text.starts_with('.') ||
                        (code_[open].is("(") && code_.isAny(open - 1, {"append", "strcat", "concat"}));
    const bool isAlone = !isTail && !code_.joins(i + 1) && !code_[i + 1].isString();
    if (isAlone && !words.occursIn(code_[i].text) && code_[i].text.find('\\') == std::string_view::npos)
      return;
    Index end = i;
    for (const Candidate& value : code_.sumAt(end)) {
      Mention mention{.name = normalName(isTail ? kAnyText + value.name : value.name),
                      .span = code_[i].span()};
      if (!words.occursIn(mention.name)) continue;
      if (isAlone && code_.endOfExpression(i) == end) mention.constant = constantDefinedAt(i);
      if (isAlone && code_[open].is("(") && code_.isAny(i - 1, {"(", ","}) && code_.isAny(end, {",", ")"}) &&
          !isGuarded(i, {i, end}, mention.name))
        mention.parameter = parameterAt(open - 1, open, i);
      mentions_.push_back(std::move(mention));
    }
  }

  /// What the string is the value of, if that is the same for the whole game.
  std::string constantDefinedAt(Index literal) const {
    if (code_[literal - 2].is("#define")) return std::string(code_[literal - 1].text);
    const Index name = code_[literal - 2].is("]") ? code_[literal - 2].partner - 1 : literal - 2;
    const Index block = code_[literal].parent;
    if (!code_.isAny(literal - 1, {"=", ":"}) || !code_.isName(name) || code_[name - 1].is("local"))
      return {};
    if (block == kNoToken) return constantAt(name);
    if (code_.language == Language::Cpp) {
      const bool isShared =
          code_.isAny(block - 2, {"namespace", "struct", "class"}) && code_[literal - 1].is("=");
      return isShared ? constantAt(name) : "";
    }
    const Index table = code_[block - 1].is("=")                    ? block - 2
                        : code_.isAny(block - 2, {"enum", "class"}) ? block - 1
                                                                    : kNoToken;
    if (!code_[block].is("{") || code_[block].parent != kNoToken || !code_.isName(table)) return {};
    return fmt::format("{}.{}", code_[table].text, code_[name].text);
  }

  Code code_;
  Mentions mentions_;
  /// The names, and the spellings of the expressions, whose existence the code asks about.
  std::unordered_set<std::string> tested_;
  /// The blocks that such a question stands in front of.
  std::unordered_set<Index> guarded_;
  /// Those that were given a particle system, or its class.
  std::unordered_set<std::string_view> particleVariables_;
  Index lastPath_ = kNoToken;
};

}  // namespace

Mentions readCode(std::string_view text, Language language, const WordSearch& words) {
  return text.size() > kMostParsedBytes ? readData(text, words) : CodeReader(text, language).read(words);
}

}  // namespace fx::usage
