#include "usage/usage.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <iterator>
#include <map>
#include <optional>
#include <set>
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
  return {"ParticleSystem", "Search",           "ResourceDirectory",
          "ResourcePath",   "ResourceRootPath", "FilenameLookup"};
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
  static const WordSearch kSigns({"\"findings\"", "\"check_name\"", "\"verdict\"", "peak_count",
                                  "<testsuites", "\"command\": \"migrate\"", "\"command\": \"export-plist\"",
                                  ": error[", ": warning[", ": note["});
  const bool startsWithHash =
      text.find_first_not_of("0123456789abcdef") == 16 && text.substr(16).starts_with("  ");
  return startsWithHash || kSigns.occursIn(text);
}

/// Whether a name says no more than its ending, as "*.plist".
bool isVague(std::string_view name) {
  return name.substr(0, name.rfind('.')).find_first_not_of("\x01\x02/") == std::string_view::npos;
}

Language languageOf(Notation notation) {
  return notation == Notation::Cpp   ? Language::Cpp
         : notation == Notation::Lua ? Language::Lua
                                     : Language::Script;
}

class Lines {
 public:
  explicit Lines(const SourceText& source)
      : text_(source.encoding == Encoding::Binary ? std::string_view() : source.text) {}

  /// 0 in a binary file.
  std::uint32_t at(std::uint32_t offset) {
    for (std::size_t i = starts_.empty() ? 0 : text_.size(); i < text_.size();
         i = std::min(text_.find('\n', i), text_.size()) + 1)
      starts_.push_back(static_cast<std::uint32_t>(i));
    return static_cast<std::uint32_t>(std::ranges::upper_bound(starts_, offset) - starts_.begin());
  }

 private:
  std::string_view text_;
  std::vector<std::uint32_t> starts_;
};

/// A mention that may matter, with lines for its places.
struct Entry {
  Mention mention;
  /// In `Inventory::sources`: its own, and that of its overrides.
  std::size_t source = 0;
  std::size_t overridesSource = 0;
  std::uint32_t line = 0;
  std::vector<std::size_t> effects;
  /// It only hands a parameter on, and so says no more than the load that it calls.
  bool isRelay = false;
};

struct Scanned {
  std::vector<Entry> entries;
  bool isHidden = false;
  bool downloads = false;
};

// Most files cost less to read than to hand over between threads.
constexpr std::size_t kBatch = 32;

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
    followWrappers(jobs);
    followConstants();
    resolveLoads();
    listUses();
    return std::move(usage_);
  }

 private:
  std::string absoluteOf(std::size_t source) const {
    return game_.absoluteOf(inventory_.paths[inventory_.sources[source].index]);
  }

  Mentions mentionsIn(const SourceText& source, const Inventory::Source& file) const {
    const Notation notation = file.notation;
    const std::string_view text = source.text;
    const bool isBinary = source.encoding == Encoding::Binary;
    if (isCode(notation) && !isBinary) {
      const bool hasSigns = file.isForeign ? text.find("addSearchPath") != text.npos : signs_.occursIn(text);
      return hasSigns || words_.occursIn(text) ? readCode(text, languageOf(notation), words_) : Mentions();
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
    Lines lines(*source);
    bool addsPaths = false;
    for (Mention& mention : mentionsIn(*source, file)) {
      if (file.isForeign && isVague(mention.name)) continue;
      if (file.isForeign && mention.loads()) mention = {.name = mention.name, .span = mention.span};
      addsPaths |= mention.role == Mention::Role::SearchPath && !file.isForeign;
      Entry entry{.source = index, .overridesSource = index};
      if (mention.role == Mention::Role::Name) {
        entry.effects = names_.meantBy(mention.name);
        if (entry.effects.empty() && mention.constant.empty()) continue;
      }
      entry.line = lines.at(mention.span.offset);
      for (Override& each : mention.overrides) each.place = lines.at(each.place);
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
      if (entry.mention.role != Mention::Role::SearchPath) {
        entries_.push_back(std::move(entry));
      } else if (entry.mention.base == Mention::Base::SearchPaths) {
        lookup_.addSearchPath(entry.mention.name);
      } else if (!inventory_.sources[entry.source].isForeign) {
        lookup_.expectAliases();
      }
    }
  }

  /// A name that is passed to a function which loads its parameter is as good as loaded. Which functions
  /// those are is known only now, so the code is read again.
  void followWrappers(unsigned jobs) {
    constexpr int kMostSteps = 3;
    std::unordered_map<std::string, std::size_t> overridesSources;
    for (int step = 0; step < kMostSteps; ++step) {
      Wrappers wrappers;
      for (const Entry& entry : entries_) {
        const Mention& load = entry.mention;
        if (load.parameter.empty() || overridesSources.contains(load.parameter)) continue;
        Mention& known = wrappers.try_emplace(load.parameter, load).first->second;
        if (known.name != load.name) known.before = kAnyText;
        if (known.name != load.name || load.role == Mention::Role::GuardedLoad)
          known.role = Mention::Role::GuardedLoad;
        known.isConditional |= load.isConditional;
      }
      if (wrappers.empty()) return;
      for (const Entry& entry : entries_)
        overridesSources.try_emplace(entry.mention.parameter, entry.overridesSource);
      std::set<std::pair<std::size_t, std::uint32_t>> places;
      std::vector<Entry> loads;
      for (auto& [key, entry] : findCalls(wrappers, jobs)) {
        if (!passOn(entry.mention, wrappers.at(key))) continue;
        entry.overridesSource = overridesSources.at(key);
        entry.isRelay = !entry.mention.parameter.empty() && entry.mention.name == wrappers.at(key).name;
        places.emplace(entry.source, entry.mention.span.offset);
        loads.push_back(std::move(entry));
      }
      std::erase_if(entries_, [&](const Entry& old) {
        return places.contains({old.source, old.mention.span.offset});
      });
      std::ranges::move(loads, std::back_inserter(entries_));
      std::ranges::stable_sort(entries_, {},
                               [](const Entry& each) { return std::pair(each.source, each.line); });
    }
  }

  /// Each with the key of its wrapper. One whose name several functions have becomes conditional.
  std::vector<std::pair<std::string, Entry>> findCalls(Wrappers& wrappers, unsigned jobs) const {
    std::vector<std::string> names;
    for (const auto& [key, load] : wrappers) names.push_back(key.substr(0, key.find('/')));
    const WordSearch search(names);
    struct Found {
      std::vector<std::pair<std::string, Entry>> calls;
      std::vector<std::string> defined;
    } all;
    const auto readBatch = [&](std::size_t batch) {
      Found found;
      for (std::size_t i = batch * kBatch; i < std::min(inventory_.sources.size(), (batch + 1) * kBatch);
           ++i) {
        const Inventory::Source& file = inventory_.sources[i];
        const auto source = isCode(file.notation) ? sourceAt(files_, absoluteOf(i)) : std::nullopt;
        if (!source || source->encoding == Encoding::Binary || !search.occursIn(source->text)) continue;
        Calls calls = readCalls(source->text, languageOf(file.notation), wrappers);
        std::ranges::move(calls.defined, std::back_inserter(found.defined));
        if (file.isForeign) continue;
        Lines lines(*source);
        for (auto& [key, load] : calls.loads)
          found.calls.emplace_back(key, Entry{load, i, i, lines.at(load.span.offset)});
      }
      return found;
    };
    os::mapInOrder((inventory_.sources.size() + kBatch - 1) / kBatch, jobs, readBatch,
                   [&](std::size_t, Found found) {
                     std::ranges::move(found.calls, std::back_inserter(all.calls));
                     std::ranges::move(found.defined, std::back_inserter(all.defined));
                   },
                   [](std::size_t) { return Found(); });
    for (auto& [key, load] : wrappers) load.isConditional |= std::ranges::count(all.defined, key) > 1;
    return std::move(all.calls);
  }

  /// Makes a load of an argument. False if it is none, as a sound for another function of the same name.
  bool passOn(Mention& call, const Mention& wrapper) const {
    const bool hasEnding = call.name.find('.') != std::string::npos;
    const bool isOpen = !hasEnding && isVague(call.name);
    if (isOpen && call.parameter.empty() &&
        (call.constant.empty() || !(wrapper.before + wrapper.after).empty()))
      return false;
    if (hasEnding && wrapper.after.find('.') != std::string::npos) return false;
    call.name = normalName(wrapper.before + call.name + wrapper.after);
    if (!isOpen && !words_.occursIn(call.name)) return false;
    call.before.insert(0, wrapper.before);
    call.after += wrapper.after;
    call.isConditional |= wrapper.isConditional;
    // Only its ending shows that a name is meant for the load.
    const bool isUnsure = !hasEnding && wrapper.isConditional && call.parameter.empty();
    call.role = isUnsure ? Mention::Role::GuardedLoad : std::max(call.role, wrapper.role);
    call.overrides = wrapper.overrides;
    return true;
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
      Mention& load = entry.mention;
      const std::string& path = inventory_.paths[inventory_.sources[entry.source].index];
      if (load.loads() && (path.ends_with(".csd") || lookup_.isStudioSource(path)))
        load.base = Mention::Base::StudioSources;
      // Of a name that is wholly unknown, the strings that may be it tell more.
      if (!load.loads() || entry.isRelay || load.name == std::string{kAnyText}) continue;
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
    // Of the computed names, those that say most come first.
    std::ranges::stable_sort(entries_, std::greater(), [](const Entry& entry) {
      return isComputed(entry.mention.name) ? entry.mention.name.size() : std::string::npos;
    });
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
                        !inventory_.find(game_.withinOf(effects_[i])).empty();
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
