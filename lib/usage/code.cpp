#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "base/number.h"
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
  CodeReader(std::string_view text, Language language) : code_(text, language) {
    for (Index i = 0; i < code_.size(); ++i) {
      if (code_[i].kind == Token::Kind::Word) readGuard(i);
    }
    code_.forgetUses();
  }

  Calls readCalls(const Wrappers& wrappers) && {
    // Each library has its own order for the equal keys of a multimap that hashes.
    std::unordered_map<std::string_view, std::vector<const std::string*>> keys;
    for (const auto& [key, load] : wrappers)
      keys[std::string_view(key).substr(0, key.find('/'))].push_back(&key);
    Calls calls;
    const auto add = [&](const std::string& key, Index callee, std::size_t number) {
      const std::vector<Range> arguments = code_.argumentsOf(callee);
      if (number >= arguments.size() || readsElsewhere(arguments)) return;
      addLoads(callee, arguments[number], {.role = Role::LikelyLoad}, true);
      for (Mention& load : std::exchange(mentions_, {})) calls.loads.emplace_back(key, std::move(load));
    };
    for (Index i = 0; i < code_.size() && calls.loads.size() < kMostLoads; ++i) {
      if (code_[i].kind != Token::Kind::Word || code_[i - 2].is("display")) continue;
      if (code_[i].is("initWithFile") && (!code_.selects(i - 1) || code_[i - 2].is("this"))) {
        const std::string key = fmt::format("{}/this", code_[classAround(i)].text);
        if (wrappers.contains(key)) add(key, i, 0);
      }
      const auto named = keys.find(code_[i].text);
      if (named == keys.end()) continue;
      for (const std::string* each : named->second) {
        const std::string& key = *each;
        if (functionAt(i) != kNoToken) {
          calls.defined.push_back(key);
        } else if (const auto number = parseInteger(key.substr(key.find('/') + 1))) {
          add(key, i, static_cast<std::size_t>(*number));
        }
      }
    }
    return calls;
  }

  Mentions read(const WordSearch& words) && {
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
      testedIn_.emplace(outermostAround(i), spelling(arguments.front()));
      static const WordSearch kOfFiles({"file", "path", "dir", "folder", "res", "asset", "plist"});
      const std::string word = lowerCase(code_[i].text);
      bool asksForFile = kOfFiles.occursIn(word + lowerCase(spelling(arguments.front()))) ||
                         word.starts_with("exist") || word.starts_with("isexist");
      for (const Candidate& value : code_.valuesOf(arguments.front())) {
        if (value.literal != kNoToken) tested_.insert(normalName(value.name));
        asksForFile |= value.name.find_first_of("./") != std::string::npos;
      }
      if (!asksForFile) return;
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

  Index outermostAround(Index i) const {
    for (int depth = 0; depth < 32 && code_[i].parent != kNoToken; ++depth) i = code_[i].parent;
    return i;
  }

  bool isGuarded(Index callee, Range argument, const std::string& name) {
    Index block = callee;
    for (int depth = 0; depth < 32 && block != kNoToken; ++depth, block = code_[block].parent) {
      if (guarded_.contains(block)) return true;
    }
    // Another function's variable is another file.
    const Index function = outermostAround(callee);
    const Index origin = code_.isName(argument.begin) ? code_.originOf(argument.begin) : kNoToken;
    const bool isLocal = origin > function && origin < callee && code_.isAny(function, {"{", "function"});
    return tested_.contains(name) || (isLocal ? testedIn_.contains({function, spelling(argument)})
                                              : tested_.contains(spelling(argument)));
  }

  bool isParticleClass(Index i) const {
    return code_.isAny(i,
                       {"ParticleSystemQuad", "ParticleSystem", "CCParticleSystemQuad", "CCParticleSystem"});
  }

  /// The name of the C++ class in whose body, or in one of whose methods, the token stands.
  Index classAround(Index i) const {
    for (int depth = 0; depth < 32 && i != kNoToken; ++depth, i = code_[i].parent) {
      for (Index k = i - 1; k + 40 > i && !code_.isAny(k, {";", "{", "}"}); --k) {
        if (code_.isAny(k, {"class", "struct"})) return k + 1;
        if (code_[k - 2].is("::") && code_[i].is("{") && code_.bodyOf(k) == i) return k - 3;
      }
    }
    return kNoToken;
  }

  /// The body of the function that is given the name at `i`, or `kNoToken`.
  Index functionAt(Index i) const {
    if (!code_.isAny(i + 1, {"=", ":"})) return code_.bodyOf(i + 1);
    return code_.bodyOf(code_[i + 2].is("function") ? i + 3 : i + 2);
  }

  void readCall(Index i) {
    const std::string_view word = code_[i].text;
    const Index owner = code_.selects(i - 1) ? i - 2 : i - 1;
    if (isParticleClass(i)) {
      particleVariables_.insert(code_[targetOf(i)].text);
      if (code_.language == Language::Script) addLoad(i, Role::Load);
      if (code_.language == Language::Cpp && code_[code_.startOfPath(i) - 1].is("public")) {
        mentions_.push_back({.role = Role::LikelyLoad,
                             .name = {kAnyText},
                             .span = code_[i].span(),
                             .parameter = fmt::format("{}/this", code_[classAround(i)].text)});
      }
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
    } else if (word == "newEmitter" && code_.language == Language::Lua) {
      readSolar2dLoad(i);
    } else if (word.find("FilenameLookup") != word.npos && code_.selects(i - 1)) {
      mentions_.push_back({Role::SearchPath, "aliases", code_[i].span(), Mention::Base::Anywhere});
    } else if (code_.isAny(i, {"addSearchPath", "setSearchPaths", "addSearchResolutionsOrder",
                               "setSearchResolutionsOrder", "setResourceDirectory", "setResourcePath",
                               "setResourceRootPath", "setDefaultResourceRootPath"})) {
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

  /// A copy of `load` for each name that the argument could be. A part of a name is left as it is written.
  void addLoads(Index callee, Range argument, Mention load, bool isPart = false) {
    const Role role = load.role;
    load.constant = constantIn(argument);
    for (const Candidate& value : code_.valuesOf(argument)) {
      if (value.name.empty()) continue;
      load.name = normalName(value.name);
      if (load.base != Mention::Base::SearchPaths && !load.name.ends_with(".plist")) load.name += ".plist";
      const bool isHere = value.literal >= argument.begin && value.literal < argument.end;
      load.span = code_[isHere ? value.literal : argument.begin].span();
      // A class of the game's own may be called ParticleSystem, and add the ending itself.
      const bool lacksEnding = !load.name.ends_with(kAnyText) && load.name.find('.') == std::string::npos;
      const bool isSure = isPart || !lacksEnding ||
                          (argument.end == argument.begin + 1 && code_[callee - 2].text.ends_with("Quad"));
      load.role = isSure && !isGuarded(callee, argument, load.name) ? role : Role::GuardedLoad;
      mentions_.push_back(load);
      if (isPart) mentions_.back().name = value.name;
      if (value.parameter != kNoToken) noteParameter(callee, value, mentions_.back());
    }
  }

  /// For the function's callers to fill in.
  void noteParameter(Index callee, const Candidate& value, Mention& load) const {
    const Index open = code_[value.parameter].parent;
    Index function = code_[open - 1].is("function") ? open - 2 : open - 1;
    if (code_.isAny(function, {"=", ":"})) --function;
    // Too many classes share these names.
    if (!code_.isName(function) || value.parameter - open > 100 || load.base != Mention::Base::SearchPaths ||
        code_.isAny(function, {"create", "new", "init", "ctor", "constructor", "load", "play", "show", "add",
                               "initWithFile"}))
      return;
    int number = code_[open + 1].is("self") ? -1 : 0;
    for (Index i = open + 1; i < value.parameter; i = code_.after(i)) number += code_[i].is(",") ? 1 : 0;
    load.parameter = fmt::format("{}/{}", code_[function].text, number);
    load.before = value.name.substr(0, value.parameterAt);
    load.after = value.name.substr(value.parameterAt + 1);
    load.isConditional = code_.isConditional(callee, open, value.parameter);
    for (Index i = open; i < std::min(callee, open + kNearby); ++i)
      load.isConditional |= code_[i].isString() && !code_[i].text.empty() && isCompared(i);
  }

  /// The constant that the name is, for other files to fill in.
  std::string constantIn(Range argument) {
    const Index last = argument.end - (code_[argument.end - 3].is("c_str") ? 5 : 1);
    if (last < argument.begin || !code_.isName(last) || code_.startOfPath(last) != argument.begin) return {};
    const Index block = code_[code_.originOf(argument.begin)].parent;
    return block == kNoToken || (argument.begin != last && !code_[block].is("(")) ? constantAt(last) : "";
  }

  std::string constantAt(Index last) const {
    if (!code_[last - 1].is(".")) return code_[last - 1].is("->") ? "" : std::string(code_[last].text);
    return code_.isAny(last - 2, {"self", "this"}) ? "" : spelling({last - 2, last + 1});
  }

  /// The setters that are called on the variable at `object`, from `callee` until it is given another value
  /// or its function ends.
  std::vector<Override> overridesOf(Index object, Index callee) const {
    std::vector<Override> overrides;
    const Index begin = code_.after(callee + 1);
    // Two setters under conditions are taken to cover all cases.
    int textures = code_.selects(begin) && addOverride(begin + 1, overrides) ? 2 : 0;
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
      const Index member = isMessage ? next : next + 1;
      if ((code_.selects(next) || isMessage) && addOverride(member, overrides))
        textures += code_.isConditional(i, callee, object) ? 1 : 2;
    }
    for (Override& each : overrides) each.setsTexture &= textures > 1;
    return overrides;
  }

  /// Whether it sets the texture.
  bool addOverride(Index member, std::vector<Override>& overrides) const {
    const Token& token = code_[member];
    const bool isSetter = token.text.starts_with("set");
    if (token.kind != Token::Kind::Word || !(isSetter || code_[member + 1].is("="))) return false;
    std::string property = lowerCase(token.text.substr(isSetter ? 3 : 0));
    if (property.ends_with("var")) property.resize(property.size() - 3);
    const bool setsTexture = std::ranges::count(kTextureProperties, property) > 0;
    if ((setsTexture || std::ranges::count(kOtherProperties, property) > 0) &&
        std::ranges::count(overrides, token.text, &Override::name) == 0)
      overrides.push_back({std::string(token.text), token.offset, setsTexture});
    return setsTexture;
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

  /// Whether it is one of Solar2D's folders that are filled at run time.
  bool isOtherFolder(Index i) const {
    return code_[i].text.ends_with("Directory") && code_[i - 2].is("system") &&
           !code_[i].is("ResourceDirectory");
  }

  bool readsElsewhere(const std::vector<Range>& arguments) const {
    return std::ranges::any_of(arguments, [&](Range each) { return isOtherFolder(each.end - 1); });
  }

  /// The game reads the JSON itself, so the emitter's settings are followed back to a file's name.
  void readSolar2dLoad(Index callee) {
    for (Index i = definitions_.empty() ? 0 : code_.size(); i < code_.size(); ++i) {
      namesOtherFolders_ |= isOtherFolder(i);
      if (code_.isName(i) && !code_[code_[i].parent].is("{") &&
          (valueAt(i) != kNoToken || functionAt(i) != kNoToken))
        definitions_[code_[i].text].push_back(i);
    }
    definitions_.try_emplace("");
    const std::vector<Range> arguments = code_.argumentsOf(callee);
    if (arguments.empty() || functionAt(callee) != kNoToken) return;
    if (!code_[callee - 2].is("display")) {
      addJsonLoad(callee, false);
      return;
    }
    const std::size_t known = mentions_.size();
    followBack(arguments.front(), 0);
    if (mentions_.size() == known) mentions_.push_back({Role::LikelyLoad, {kAnyText}, code_[callee].span()});
  }

  /// Where the value starts that the name at `i`, or an element of it, is given. Otherwise `kNoToken`.
  Index valueAt(Index i) const {
    Index sign = code_[i + 1].is("[") ? code_.after(i + 1) : i + 1;
    while (sign < i + 8 && code_[sign].is(",") && code_.isName(sign + 1)) sign += 2;
    return code_[sign].is("=") ? sign + 1 : kNoToken;
  }

  void followBack(Range range, int depth) {
    for (Index i = range.begin; i < std::min(range.end, range.begin + 100) && depth < 16; ++i) {
      if (code_.isAny(i, {"{", "["})) i = code_.after(i) - 1;
      if (!code_.isName(i) || !followed_.insert(i).second) continue;
      const auto found = definitions_.find(code_[i].text);
      if (addJsonLoad(i, found == definitions_.end())) {
        i = code_.after(i + 1) - 1;
      } else if (found != definitions_.end() && found->second.size() < 100) {
        for (const Index name : found->second) followDefinition(name, i, depth + 1);
      }
    }
  }

  void followDefinition(Index name, Index use, int depth) {
    const Index body = functionAt(name);
    const Index block = code_[name].parent;
    if (body != kNoToken) {
      for (Index i = body; i < std::min(code_.after(body), body + kNearby); ++i) {
        if (code_[i].is("return")) followBack({i + 1, code_.endOfExpression(i + 1)}, depth);
      }
    } else if (!code_[name - 1].is("local") ||
               (name < use && (block == kNoToken || code_.after(block) > use))) {
      followBack({valueAt(name), code_.endOfExpression(valueAt(name))}, depth);
    }
  }

  /// Whether the call is given a file's name. A parameter is taken for one if the function is not known.
  bool addJsonLoad(Index callee, bool isUnknown) {
    const std::vector<Range> arguments = code_.argumentsOf(callee);
    if (arguments.empty() || code_.isAny(callee, {"gsub", "find", "match", "format", "decode"})) return false;
    const Candidate value = code_.valuesOf(arguments.front()).front();
    const bool isPath = code_[callee].is("pathForFile");
    if (!isPath && !value.name.ends_with(".json") && (!isUnknown || value.parameter == kNoToken))
      return false;
    const bool hasUnknownFolder =
        isPath && arguments.size() > 1 && !code_[arguments[1].end - 1].is("ResourceDirectory");
    const bool isElsewhere = readsElsewhere(arguments) || (hasUnknownFolder && namesOtherFolders_);
    addLoads(callee, arguments.front(), {.role = isElsewhere ? Role::GuardedLoad : Role::LikelyLoad});
    return true;
  }

  bool isCompared(Index literal) const {
    const Index open = code_[literal].parent;
    const Index before = code_[literal - 1].is("=") ? literal - 2 : literal - 1;
    return code_.isAny(before, {"==", "~=", "!=", "case"}) || code_.isAny(literal + 1, {"==", "~=", "!="}) ||
           (code_[open].is("(") &&
            code_.isAny(open - 1, {"find", "rfind", "match", "compare", "strcmp", "strstr", "endsWith",
                                   "ends_with", "indexOf", "includes"}));
  }

  void readName(Index i, const WordSearch& words) {
    if ((code_.isUsed(i) && constantDefinedAt(i).empty()) || isCompared(i)) return;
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
  /// The spellings again, with the outermost block around each.
  std::set<std::pair<Index, std::string>> testedIn_;
  /// The blocks that such a question stands in front of.
  std::unordered_set<Index> guarded_;
  /// Those that were given a particle system, or its class.
  std::unordered_set<std::string_view> particleVariables_;
  /// For Solar2D: where each name is given a value or a function, and the tokens that were followed.
  std::unordered_map<std::string_view, std::vector<Index>> definitions_;
  std::unordered_set<Index> followed_;
  bool namesOtherFolders_ = false;
};

}  // namespace

Mentions readCode(std::string_view text, Language language, const WordSearch& words) {
  return text.size() > kMostParsedBytes ? readData(text, words) : CodeReader(text, language).read(words);
}

Calls readCalls(std::string_view text, Language language, const Wrappers& wrappers) {
  return text.size() > kMostParsedBytes ? Calls() : CodeReader(text, language).readCalls(wrappers);
}

}  // namespace fx::usage
