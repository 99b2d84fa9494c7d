#include "gate/accepted.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <unordered_map>

#include "base/number.h"
#include "base/rules/json.h"
#include "base/rules/legacy.h"
#include "base/rules/lint.h"
#include "base/rules/shader.h"
#include "base/rules/texture.h"
#include "base/rules/usage.h"
#include "base/text.h"
#include "base/utf8.h"
#include "effect/json/field.h"
#include "effect/json/parser.h"
#include "effect/json/printer.h"
#include "os/paths.h"
#include "project/absence.h"
#include "project/config.h"
#include "project/glob.h"
#include "project/spelling.h"

namespace fx::gate {
namespace {

/// As it reads back from JSON, which holds only valid UTF-8.
AcceptedFindings::EntryKey keyOf(const Validated& asset, const Finding& finding, bool named) {
  const auto found =
      named && finding.path == asset.file.path ? asset.namedKeys.find(finding.key) : asset.namedKeys.end();
  return {validUtf8(asset.id), std::string(finding.rule->name),
          validUtf8(found == asset.namedKeys.end() ? finding.key : found->second)};
}

std::string pointerStep(std::string_view text) {
  std::string step;
  for (const char c : text) step += c == '~' ? "~0" : c == '/' ? "~1" : std::string_view(&c, 1);
  return step;
}

/// Null if `step` leads nowhere.
const Value* childAt(const Value& parent, std::string_view step) {
  if (parent.isArray()) {
    const std::size_t index = parseIndex(step);
    return index < parent.children.size() ? &parent.children[index] : nullptr;
  }
  return parent.find(step);
}

/// Earlier releases reported more under these rules. Their leftover entries are pruned but not noted, so that
/// an upgrade fails no project that fails on notes.
bool wasNarrowed(std::string_view rule) {
  constexpr std::array kNarrowed{
      &rules::kAxisAssumed,        &rules::kFrameRateDependent, &rules::kPoolTooLarge, &rules::kPoolTooSmall,
      &rules::kShaderUniformUnset, &rules::kTextureNameClash,   &rules::kWashOut};
  return std::ranges::count(kNarrowed, rule, &Rule::name) > 0;
}

}  // namespace

std::string namedPointer(const Value& root, std::string_view pointer) {
  std::string named;
  const Value* value = &root;
  for (const std::string_view step : split(pointer.substr(1), '/')) {
    const bool inList = value != nullptr && value->isArray();
    value = value != nullptr ? childAt(*value, step) : nullptr;
    std::string word(step);
    // The last that it has wins.
    for (const std::string_view key : {"effect", "name", "id"}) {
      const Value* name = inList && value != nullptr ? value->find(key) : nullptr;
      if (name != nullptr && !name->text.empty()) word = fmt::format("{}={}", key, pointerStep(name->text));
    }
    named += '/' + word;
  }
  return named;
}

Result<AcceptedFindings> AcceptedFindings::read(os::Files& files, const std::string& path) {
  AcceptedFindings accepted;
  if (!files.exists(path)) return accepted;
  auto bytes = files.read(path);
  if (!bytes) return Error{fmt::format("{}: {}", path, bytes.error().message)};
  if (bytes->empty()) return accepted;
  accepted.source_ = decodeSource(path, *std::move(bytes));
  Findings faults;
  Reporter reporter(accepted.source_, faults);
  const Document document = json::parse(reporter);
  if (!faults.empty()) return project::errorOf(faults.front());

  json::ReadState reading{reporter};
  json::ObjectReader top(json::Field(reading, document.root));
  top.required("version").readVersion(1);
  top.optional("$schema").read(accepted.schema_);
  for (const json::Field& element : top.required("findings").elements(limits::kDocumentValues)) {
    json::ObjectReader item(element);
    EntryKey identity;
    std::uint32_t count = 1;
    item.required("path").read(identity.path);
    item.required("rule").read(identity.rule);
    item.required("key").read(identity.key);
    item.optional("count").read(count, {.min = 1, .max = 1e6});
    item.reportUnknownKeys();
    // A merge may leave an entry twice.
    Entry& entry = accepted.entries_[identity];
    entry = {std::max(entry.count, count), 0, element->span};
  }
  top.reportUnknownKeys();
  std::erase_if(faults, [](const Finding& finding) { return finding.rule == &rules::kTypeLoose; });
  if (!faults.empty()) return project::errorOf(faults.front());
  return accepted;
}

bool AcceptedFindings::takeEntry(const EntryKey& key) {
  const auto found = entries_.find(key);
  if (found == entries_.end() || found->second.taken == found->second.count) return false;
  ++found->second.taken;
  return true;
}

/// Takes an entry that differs from `key` only by the positions of elements that have names.
bool AcceptedFindings::takeMovedEntry(const EntryKey& key, std::string_view namedKey) {
  const std::vector<std::string_view> steps = split(key.key, '/');
  const std::vector<std::string_view> names = split(namedKey, '/');
  for (auto it = entries_.lower_bound({key.path, key.rule, ""});
       it != entries_.end() && it->first.path == key.path && it->first.rule == key.rule; ++it) {
    const std::vector<std::string_view> stored = split(it->first.key, '/');
    bool fits = stored.size() == steps.size();
    for (std::size_t i = 0; fits && i < steps.size(); ++i)
      fits = stored[i] == steps[i] || (names[i] != steps[i] && parseInteger(stored[i]));
    if (fits && takeEntry(it->first)) return true;
  }
  return false;
}

/// Release 0.1 stored positions. Such an entry answers for the finding at its position, and failing that for
/// the same fault of another element, since that is all that can be seen of a reordering. The closer matches
/// are made first, so that a loose one takes no entry away from them.
std::vector<bool> AcceptedFindings::take(const Validated& asset) {
  const Findings& findings = asset.lint.findings;
  std::vector<bool> taken(findings.size());
  if (entries_.empty()) return taken;
  for (const bool named : {true, false}) {
    for (std::size_t i = 0; i < findings.size(); ++i)
      taken[i] = taken[i] || takeEntry(keyOf(asset, findings[i], named));
  }
  for (std::size_t i = 0; i < findings.size(); ++i) {
    // An image that was accepted as missing may since have been found, under another case.
    if (!taken[i] && findings[i].rule == &rules::kTextureCase) {
      EntryKey missing = keyOf(asset, findings[i], true);
      missing.rule = rules::kTextureMissing.name;
      taken[i] = takeEntry(missing);
    }
    if (taken[i] || !asset.namedKeys.contains(findings[i].key)) continue;
    taken[i] = takeMovedEntry(keyOf(asset, findings[i], false), keyOf(asset, findings[i], true).key);
  }
  return taken;
}

void AcceptedFindings::add(const Validated& asset, const Finding& finding) {
  Entry& entry = entries_[keyOf(asset, finding, true)];
  ++entry.count;
  ++entry.taken;
}

Findings AcceptedFindings::staleFindings(const Covered& covered) const {
  Findings findings;
  Reporter reporter(source_, findings);
  for (const auto& [identity, entry] : entries_) {
    if (entry.taken == entry.count || !covered(identity) || wasNarrowed(identity.rule)) continue;
    const std::string at = identity.key.empty() ? "" : " at " + identity.key;
    reporter.add(rules::kAcceptedStale, entry.span, fmt::format("{} {}{}", identity.path, identity.rule, at),
                 fmt::format("{} no longer has {}{}", identity.path, identity.rule, at),
                 "run validate with --prune");
  }
  return findings;
}

std::size_t AcceptedFindings::prune(const Covered& covered) {
  std::size_t pruned = 0;
  for (auto& [identity, entry] : entries_) {
    if (entry.taken == entry.count || !covered(identity)) continue;
    pruned += entry.count - entry.taken;
    entry.count = entry.taken;
  }
  std::erase_if(entries_, [](const auto& item) { return item.second.count == 0; });
  return pruned;
}

std::string AcceptedFindings::text() const {
  // One line an entry, however long.
  std::string lines;
  for (const auto& [identity, entry] : entries_) {
    Value item = Value::object();
    item.add("path", Value::string(identity.path));
    item.add("rule", Value::string(identity.rule));
    item.add("key", Value::string(identity.key));
    if (entry.count > 1) item.add("count", Value::integer(entry.count));
    lines += fmt::format("{}\n    {}", lines.empty() ? "" : ",", json::printCompact(item));
  }
  const std::string schema =
      schema_.empty() ? "" : fmt::format("  \"$schema\": {},\n", json::printCompact(Value::string(schema_)));
  return fmt::format("{{\n{}  \"version\": 1,\n  \"findings\": [{}\n  ]\n}}\n", schema, lines);
}

AcceptedFindings::Covered coveredBy(const Validation& validation, const Workspace& workspace,
                                    const Selection& selection) {
  // A file stands for the parts that it no longer has.
  std::unordered_map<std::string, bool> checked;
  for (const Validated& asset : validation.assets) {
    checked[validUtf8(asset.id)] = asset.lint.complete;
    checked.try_emplace(validUtf8(asset.file.inProject), true).first->second &= asset.lint.complete;
  }
  for (const project::InputFile& file : selection.found.files) {
    if (!file.parts.empty()) checked.erase(validUtf8(file.inProject));
  }
  const auto absences = std::make_shared<project::Absences>(workspace.files());
  return [checked = std::move(checked), absences, &workspace,
          &selection](const AcceptedFindings::EntryKey& entry) {
    const std::vector<std::string>& folders = selection.found.walkedFolders;
    const bool walked = std::any_of(folders.begin(), folders.end(), [&](const std::string& folder) {
      return paths::isInside(entry.path, folder);
    });
    // A clash shows only when the neighbours are checked too.
    if (entry.rule == rules::kTextureNameClash.name && !(walked && selection.shard.count == 1)) return false;
    if (entry.rule == rules::kEffectUnused.name && !walked) return false;
    if (const auto found = checked.find(entry.path); found != checked.end()) return found->second;
    const std::string file = workspace.fileOf(entry.path);
    if (const auto found = checked.find(file); found != checked.end()) return found->second;
    const std::string path = paths::join(workspace.settings().root, file);
    if (!walked || !selection.shard.holds(file)) return false;
    if (!project::existsAsSpelt(workspace.files(), workspace.settings().root, file))
      return absences->doubtAbout(path).empty();
    // Code that was scanned, and loads no effect any more.
    return entry.rule == rules::kEffectMissing.name &&
           !project::matchesAnyGlob(workspace.settings().exclude, file) &&
           std::ranges::count(selection.found.games, workspace.games().around(paths::parent(path))) > 0;
  };
}

}  // namespace fx::gate
