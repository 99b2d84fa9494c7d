#pragma once

#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/source.h"
#include "base/word_search.h"
#include "usage/mention.h"
#include "usage/names.h"
#include "usage/tokens.h"

/// From the bytes of one file to its mentions. Names are as `normalName` gives them.
namespace fx::usage {

/// The loads and search paths, and as names those other strings that hold one of `words`.
Mentions readCode(std::string_view text, Language language, const WordSearch& words);

/// Loads, by their `Mention::parameter`.
using Wrappers = std::map<std::string, Mention>;

struct Calls {
  /// Each with the key of the wrapper that is called, and the argument as its name.
  std::vector<std::pair<std::string, Mention>> loads;
  /// The wrappers whose name a function of this file has.
  std::vector<std::string> defined;
};

Calls readCalls(std::string_view text, Language language, const Wrappers& wrappers);

/// As names, the cells, strings and elements that hold one of `words`, in any notation, even a binary one.
Mentions readData(std::string_view text, const WordSearch& words);

/// The particle nodes of a Cocos Studio layout: a .csb, a .csd or JSON. Other text has none.
Mentions readLayout(const SourceText& source);

/// The properties in a prefab, scene or clip of Creator 3 that say that they hold an effect. A particle
/// component's own file is not among them, since the component answers for that.
Mentions readEffectProperties(std::string_view text);

}  // namespace fx::usage
