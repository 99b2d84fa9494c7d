#include "usage/usage.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <optional>
#include <tuple>
#include <unordered_map>
#include <unordered_set>

#include "base/file_damage.h"
#include "base/rules/usage.h"
#include "base/utf8.h"
#include "os/parallel.h"
#include "os/paths.h"
#include "usage/effect_names.h"
#include "usage/lookup.h"
#include "usage/readers.h"

namespace fx::usage {
namespace {

/// What code holds if it loads effects, or changes where they are looked for.
std::vector<std::string> signsOfLoading(const project::Game& game) {
  if (game.engine == project::Engine::Creator) return {"ParticleAsset", "Dir("};
  if (game.engine == project::Engine::Solar2D) return {"newEmitter"};
  return {"ParticleSystem", "Search", "ResourceDirectory"};
}

/// Empty if the file cannot be read whole.
std::optional<SourceText> sourceAt(const os::Files& files, const std::string& path) {
  auto bytes = files.peek(path);
  if (!bytes || bytes->size() == limits::kFileBytes || isLfsPointer(*bytes)) return std::nullopt;
  if (path.ends_with(".csb")) return SourceText{path, *std::move(bytes), Encoding::Binary};
  SourceText source = decodeSource(path, *std::move(bytes));
  // Compiled or encrypted, if it is a script. No text has these bytes.
  const std::string_view head = std::string_view(source.text).substr(0, 512);
  if (std::ranges::any_of(head, [](char c) { return static_cast<unsigned char>(c) < '\b'; }))
    source.encoding = Encoding::Binary;
  return source;
}

/// The accepted findings and fxgate's reports name effects too, but not for the game.
bool isOwnOutput(std::string_view text) {
  static const WordSearch kSigns(
      {"\"findings\"", "\"check_name\"", "\"verdict\"", "peak_count", "<testsuites"});
  return kSigns.occursIn(text);
}

/// Whether a name says no more than its ending, as "*.plist".
bool isVague(std::string_view name) {
  return name.substr(0, name.rfind('.')).find_first_not_of("\x01\x02/") == std::string_view::npos;
}

/// A mention that may matter, with lines for its places.
struct Entry {
  Mention mention;
  /// In `Inventory::sources`: its own, and that of its overrides.
  std::size_t source = 0;
  std::size_t overridesSource = 0;
  std::uint32_t line = 0;
  std::vector<std::size_t> effects;
};

struct Scanned {
  std::vector<Entry> entries;
  bool isHidden = false;
  bool downloads = false;
};

class Scan {
 public:
  Scan(os::Files& files, const project::Settings& settings, const project::Games& games,
       const project::AssetIndex& ids, const project::Game& game, std::span<const std::string> effects)
      : files_(files),
        game_(game),
        effects_(effects),
        inventory_(files, settings, games, game),
        names_(files, game, inventory_, effects),
        words_(names_.words()),
        signs_(signsOfLoading(game)),
        lookup_(files, ids, game, inventory_),
        isHidden_(inventory_.hasHiddenParts),
        usage_{std::vector<EffectUsage>(effects.size())} {}

  GameUsage run(unsigned jobs) && {
    // Most files cost less to read than to hand over between threads.
    constexpr std::size_t kBatch = 32;
    const std::size_t count = inventory_.sources.size();
    os::mapInOrder((count + kBatch - 1) / kBatch, jobs,
                   [&](std::size_t batch) {
                     Scanned scanned;
                     for (std::size_t i = batch * kBatch; i < std::min(count, (batch + 1) * kBatch); ++i)
                       read(i, scanned);
                     return scanned;
                   },
                   [&](std::size_t, Scanned scanned) { collect(std::move(scanned)); },
                   [](std::size_t) { return Scanned{.isHidden = true}; });
    followWrappers();
    followConstants();
    resolveLoads();
    listUses();
    return std::move(usage_);
  }

 private:
  std::string absoluteOf(std::size_t source) const {
    return game_.root + inventory_.paths[inventory_.sources[source].index];
  }

  Mentions mentionsIn(const SourceText& source, const Inventory::Source& file) const {
    const Notation notation = file.notation;
    const std::string_view text = source.text;
    const bool isBinary = source.encoding == Encoding::Binary;
    const Language language = notation == Notation::Cpp   ? Language::Cpp
                              : notation == Notation::Lua ? Language::Lua
                                                          : Language::Script;
    if (isCode(notation) && !isBinary) {
      const bool hasSigns = file.isForeign ? text.find("addSearchPath") != text.npos : signs_.occursIn(text);
      return hasSigns || words_.occursIn(text) ? readCode(text, language, words_) : Mentions();
    }
    Mentions mentions = notation == Notation::Layout    ? readLayout(source)
                        : notation == Notation::Creator ? readEffectProperties(text)
                                                        : Mentions();
    // Binary data has nothing that is sure to stand between its strings.
    if (isBinary && notation != Notation::Layout) {
      if (!words_.occursIn(text)) return {};
      for (std::string& name : names_.fileNamesIn(text)) mentions.push_back({.name = std::move(name)});
      return mentions;
    }
    std::unordered_set<std::string> loaded;
    // Without lines, a second load of one name could not be told from the first.
    std::erase_if(mentions,
                  [&](const Mention& load) { return !loaded.insert(load.name).second && isBinary; });
    for (Mention& name : readData(text, words_)) {
      if (!loaded.contains(name.name)) mentions.push_back(std::move(name));
    }
    if (!mentions.empty() && loaded.empty() && notation != Notation::Creator && isOwnOutput(text))
      mentions.clear();
    return mentions;
  }

  void read(std::size_t index, Scanned& scanned) const {
    const Inventory::Source& file = inventory_.sources[index];
    const std::optional<SourceText> source = sourceAt(files_, absoluteOf(index));
    const bool isBinary = source && source->encoding == Encoding::Binary;
    scanned.isHidden |= !file.isForeign && (!source || (isBinary && isCode(file.notation)));
    if (!source) return;
    std::vector<std::uint32_t> lineStarts;
    const auto lineAt = [&](std::uint32_t offset) {
      const std::string_view text = source->text;
      for (std::size_t at = lineStarts.empty() && !isBinary ? 0 : text.size(); at < text.size();
           at = std::min(text.find('\n', at), text.size()) + 1)
        lineStarts.push_back(static_cast<std::uint32_t>(at));
      return static_cast<std::uint32_t>(std::ranges::upper_bound(lineStarts, offset) - lineStarts.begin());
    };
    bool addsPaths = false;
    for (Mention& mention : mentionsIn(*source, file)) {
      if (file.isForeign && isVague(mention.name)) continue;
      if (file.isForeign && mention.loads()) mention = {.name = mention.name, .span = mention.span};
      if (file.isForeign) mention.parameter.clear();
      addsPaths |= mention.role == Mention::Role::SearchPath && !file.isForeign;
      Entry entry{.source = index, .overridesSource = index};
      if (mention.role == Mention::Role::Name) {
        entry.effects = names_.meantBy(mention.name);
        if (entry.effects.empty() && mention.constant.empty() && mention.parameter.empty()) continue;
      }
      entry.line = lineAt(mention.span.offset);
      for (Override& each : mention.overrides) each.place = lineAt(each.place);
      entry.mention = std::move(mention);
      scanned.entries.push_back(std::move(entry));
    }
    scanned.downloads |= addsPaths && source->text.find("WritablePath") != std::string::npos;
  }

  void collect(Scanned scanned) {
    isHidden_ |= scanned.isHidden;
    if (scanned.isHidden) lookup_.searchEverywhere();
    if (scanned.downloads) lookup_.expectDownloads();
    for (Entry& entry : scanned.entries) {
      if (entry.mention.role == Mention::Role::SearchPath) {
        lookup_.addSearchPath(entry.mention.name);
      } else {
        entries_.push_back(std::move(entry));
      }
    }
  }

  /// A name that is passed to a function which loads its parameter is as good as loaded.
  void followWrappers() {
    std::unordered_map<std::string, Entry> wrappers;
    for (const Entry& entry : entries_) {
      const Mention& load = entry.mention;
      if (!load.loads() || load.parameter.empty() || !load.name.ends_with(kAnyText)) continue;
      Mention& known = wrappers.try_emplace(load.parameter, entry).first->second.mention;
      if (known.name != load.name) known.name = {kAnyText, kAnyText};
      if (load.role == Mention::Role::GuardedLoad) known.role = load.role;
    }
    for (Entry& entry : entries_) {
      Mention& call = entry.mention;
      const auto wrapper = call.loads() ? wrappers.end() : wrappers.find(call.parameter);
      if (wrapper == wrappers.end()) continue;
      const Mention& load = wrapper->second.mention;
      call.name = normalName(load.name.substr(0, load.name.size() - 1) + call.name);
      call.role = std::max(load.role, Mention::Role::LikelyLoad);
      call.overrides = load.overrides;
      entry.overridesSource = wrapper->second.source;
    }
  }

  void followConstants() {
    std::unordered_map<std::string, std::string> values;
    for (const Entry& entry : entries_) {
      const Mention& name = entry.mention;
      if (name.loads() || name.constant.empty()) continue;
      std::string& known = values.try_emplace(name.constant, name.name).first->second;
      if (known != name.name) known = kAnyText;
    }
    for (Entry& entry : entries_) {
      Mention& load = entry.mention;
      const auto value =
          load.loads() && load.name == std::string{kAnyText} ? values.find(load.constant) : values.end();
      if (value == values.end()) continue;
      load.name = value->second;
      load.role = std::max(load.role, Mention::Role::LikelyLoad);
    }
  }

  void resolveLoads() {
    std::map<std::tuple<std::string, Mention::Role, Mention::Base>, Outcome> outcomes;
    std::optional<SourceText> source;
    for (Entry& entry : entries_) {
      const Mention& load = entry.mention;
      // Of a name that is wholly unknown, the strings that may be it tell more.
      if (!load.loads() || load.name == std::string{kAnyText}) continue;
      const auto [known, isNew] = outcomes.try_emplace({load.name, load.role, load.base});
      if (isNew) known->second = lookup_.resolve(load);
      const Outcome& outcome = known->second;
      entry.effects = outcome.files.empty() ? names_.meantBy(load.name) : names_.among(outcome.files);
      const std::string absolute = absoluteOf(entry.source);
      if (usage_.loaders.empty() || usage_.loaders.back().absolute != absolute) {
        usage_.loaders.push_back({absolute});
        source.reset();
      }
      if (outcome.fault.empty()) continue;
      if (!source) source = sourceAt(files_, absolute).value_or(SourceText());
      source->path = files_.shown(absolute);
      const std::string name = shownName(load.name);
      Reporter(*source, usage_.loaders.back().findings)
          .add(rules::kEffectMissing, load.span, name,
               fmt::format("the game loads {}, which {}", inQuotes(name, 120), outcome.fault), outcome.help);
    }
  }

  void listUses() {
    // Only through these can a name that is at no load reach the engine.
    bool loadsAnyName = false;
    bool anyNameGetsTexture = true;
    const auto setsTexture = [](const Mention& load) {
      return std::ranges::any_of(load.overrides, &Override::setsTexture);
    };
    for (const Entry& entry : entries_) {
      if (!entry.mention.loads() || !entry.mention.name.ends_with(kAnyText)) continue;
      loadsAnyName = true;
      anyNameGetsTexture &= setsTexture(entry.mention);
    }
    std::vector<bool> lacksTexture(usage_.effects.size());
    for (const Entry& entry : entries_) {
      const Mention& mention = entry.mention;
      if (entry.effects.empty() || (!mention.loads() && isVague(mention.name) && !loadsAnyName)) continue;
      const Use use{files_.shown(absoluteOf(entry.source)), entry.line,
                    isComputed(mention.name) ? Use::How::Computed
                    : mention.loads()        ? Use::How::Loaded
                                             : Use::How::Named,
                    mention.overrides, files_.shown(absoluteOf(entry.overridesSource))};
      for (const std::size_t effect : entry.effects) {
        usage_.effects[effect].uses.push_back(use);
        if (!(mention.loads() ? setsTexture(mention) : anyNameGetsTexture)) lacksTexture[effect] = true;
        usage_.effects[effect].getsTextureFromCode |= mention.loads() || loadsAnyName;
      }
    }
    // A folder of art alone shows nothing of what the game uses.
    const bool hasCode = game_.engine == project::Engine::Creator ||
                         std::ranges::any_of(inventory_.sources, [](const Inventory::Source& source) {
                           return isCode(source.notation) && !source.isForeign;
                         });
    for (std::size_t i = 0; i < usage_.effects.size(); ++i) {
      EffectUsage& effect = usage_.effects[i];
      std::ranges::stable_sort(effect.uses, {}, &Use::how);
      const auto isSame = [](const Use& a, const Use& b) { return a.path == b.path && a.line == b.line; };
      effect.uses.erase(std::unique(effect.uses.begin(), effect.uses.end(), isSame), effect.uses.end());
      effect.isUnused = effect.uses.empty() && hasCode && !isHidden_ &&
                        !inventory_.find(effects_[i].substr(game_.root.size())).empty();
      effect.getsTextureFromCode &= !lacksTexture[i];
    }
  }

  os::Files& files_;
  const project::Game& game_;
  std::span<const std::string> effects_;
  const Inventory inventory_;
  const EffectNames names_;
  const WordSearch words_;
  const WordSearch signs_;
  Lookup lookup_;
  /// In the order of their files.
  std::vector<Entry> entries_;
  bool isHidden_;
  GameUsage usage_;
};

}  // namespace

GameUsage scanGame(os::Files& files, const project::Settings& settings, const project::Games& games,
                   const project::AssetIndex& ids, const project::Game& game,
                   std::span<const std::string> effects) {
  return Scan(files, settings, games, ids, game, effects).run(settings.jobs);
}

bool mayLoadEffects(const os::Files& files, const project::Game& game, const std::string& path) {
  const Notation notation = notationOf(path, game.engine);
  if (!isCode(notation) && notation != Notation::Layout) return false;
  const std::optional<SourceText> source = sourceAt(files, path);
  if (!source) return false;
  if (!isCode(notation)) return !readLayout(*source).empty();
  return WordSearch({".plist", "Particle", "newEmitter"}).occursIn(source->text);
}

std::string describe(const Use& use) {
  const auto place = [](const std::string& path, std::uint32_t line) {
    return line == 0 ? path : fmt::format("{}:{}", path, line);
  };
  std::string text = fmt::format("{} {}",
                                 use.how == Use::How::Computed ? "may be the computed name at"
                                 : use.how == Use::How::Loaded ? "loaded at"
                                                               : "named at",
                                 place(use.path, use.line));
  for (const Override& each : use.overrides) {
    text += fmt::format("{}{}", &each == &use.overrides.front() ? ", then overridden by " : ", ", each.name);
    if (each.place == 0) continue;
    text += use.overridesPath == use.path ? fmt::format(" (line {})", each.place)
                                          : fmt::format(" ({})", place(use.overridesPath, each.place));
  }
  return text;
}

}  // namespace fx::usage
