#include "kinds/particles/convert/lost_extras.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/number.h"
#include "base/text.h"
#include "base/utf8.h"
#include "formats/legacy/key_values.h"
#include "formats/legacy/plist_writer.h"
#include "formats/legacy/remainder.h"
#include "gate/convert/naming.h"

namespace fx::particles {
namespace {

std::optional<double> numberOrFlag(const Value& value) {
  if (value.kind == Value::Kind::Boolean) return value.text == "true" ? 1 : 0;
  return parseDouble(trimmed(value.text));
}

/// Whether a value of the plist says what the extra does.
bool saysTheSame(const Value& extra, const Value& written) {
  if (written.kind == Value::Kind::Data || written.kind == Value::Kind::Date)
    return extra.children.size() == 1 && extra.children[0].text == written.text;
  if (extra.isNumber()) return written.isNumber() && numberOrFlag(extra) == numberOrFlag(written);
  return extra.kind == written.kind && extra.text == written.text &&
         std::equal(extra.children.begin(), extra.children.end(), written.children.begin(),
                    written.children.end(),
                    [](const Value& a, const Value& b) { return a.key == b.key && saysTheSame(a, b); });
}

void addPlistKeys(const Value& kept, const Value& root, std::vector<LostExtra>& lost) {
  std::map<std::string_view, const Value*> written;
  for (const Value& member : root.children) written[member.key] = &member;
  for (const Value& extra : kept.children) {
    const Value* value = written[extra.key];
    const std::optional<legacy::Key> key = legacy::findKey(extra.key);
    if (value != nullptr && saysTheSame(extra, *value)) continue;
    if (!key || value == nullptr) {
      lost.push_back(
          {extra.key, "a plist cannot hold this as it is: it has no null and no control characters"});
      continue;
    }
    const std::optional<double> was = numberOrFlag(extra);
    const std::optional<double> is = numberOrFlag(*value);
    if (was && is && static_cast<float>(*was) == static_cast<float>(*is)) continue;
    lost.push_back({extra.key,
                    fmt::format("written as {}, because {} from the extras would play differently",
                                inQuotes(value->text), inQuotes(extra.text)),
                    Severity::Note});
  }
}

}  // namespace

std::vector<LostExtra> extrasLostBy(const EffectFile& plist, const Effect& effect, std::size_t emitter) {
  std::vector<LostExtra> lost;
  const Emitter& source = effect.emitters[emitter];
  // Several plists carry the ids in their file names, as far as those are plain.
  if (source.id !=
      (effect.emitters.size() == 1 ? plist.effect.value().emitters[0].id : convert::portableName(source.id)))
    lost.push_back(
        {"id", fmt::format("a plist has no name for its emitter, so {} is left out", inQuotes(source.id)),
         Severity::Note});
  std::vector<std::string> others;
  for (const Value& extra : source.extras.children) {
    if (extra.key == legacy::kExtrasName && extra.isObject()) {
      addPlistKeys(extra, plist.root(), lost);
    } else {
      others.push_back(inQuotes(extra.key));
    }
  }
  for (const Value& extra : effect.extras.children) {
    const bool isWritten = extra.key == legacy::kCommentsName && extra.isArray() &&
                           std::all_of(extra.children.begin(), extra.children.end(), legacy::fitsComment);
    if (emitter == 0 && !isWritten) others.push_back(inQuotes(extra.key));
  }
  if (!others.empty()) {
    lost.push_back(
        {"extras", fmt::format("a plist has no place for {}",
                               listed(std::vector<std::string_view>(others.begin(), others.end())))});
  }
  lost.resize(std::min(lost.size(), Reporter::kMostPerRule));
  return lost;
}

}  // namespace fx::particles
