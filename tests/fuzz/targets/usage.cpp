#include "fuzz/targets.h"
#include "usage/readers.h"

namespace fx::fuzz {
namespace {

/// Every reader gets the bytes, since a game's files can have any ending.
bool runUsageReaders(std::string_view bytes) {
  static const WordSearch kFew({".plist", "fx/"});
  static const WordSearch kMany(
      {".plist", ".json", "fx/", "hit", "aura_", "torch", "spark", "smoke", "fire"});
  const SourceText source{"layout", std::string(bytes)};
  bool accepted = false;
  for (const usage::Mentions& mentions :
       {usage::readCode(bytes, usage::Language::Cpp, kFew),
        usage::readCode(bytes, usage::Language::Lua, kFew),
        usage::readCode(bytes, usage::Language::Script, kMany), usage::readData(bytes, kMany),
        usage::readLayout(source), usage::readEffectProperties(bytes)}) {
    for (const usage::Mention& mention : mentions) {
      require(mention.span.offset <= bytes.size(), "a mention starts in its file", mention.name);
      require(usage::fitsEnd(mention.name, "/res/" + mention.name) || usage::isComputed(mention.name),
              "a name fits its own file", mention.name);
      accepted |= mention.loads() && usage::fitsEnd(mention.name, "/res/fx/hit.plist");
    }
  }
  for (const usage::Language language :
       {usage::Language::Cpp, usage::Language::Lua, usage::Language::Script}) {
    usage::Wrappers wrappers;
    for (const usage::Mention& load : usage::readCode(bytes, language, kFew)) {
      if (!load.parameter.empty()) wrappers.emplace(load.parameter, load);
    }
    for (const auto& [key, call] : usage::readCalls(bytes, language, wrappers).loads)
      require(wrappers.contains(key) && call.span.offset <= bytes.size(),
              "a call is of a wrapper, in its file", key);
  }
  return accepted;
}

}  // namespace

Fuzzer usageFuzzer() {
  return {"usage", [] { return Inputs(); }, runUsageReaders};
}

}  // namespace fx::fuzz
