#include "formats/version_raise.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <tuple>

#include "base/number.h"
#include "base/text.h"
#include "base/utf8.h"
#include "effect/json/assignment.h"
#include "effect/json/key_path.h"
#include "effect/json/text_edit.h"
#include "effect/json/vocabulary.h"
#include "effect/parameters.h"
#include "formats/any_format.h"

namespace fx::formats {
namespace {

/// A member that version 2 passes over, wholly or in part, and version 3 reads.
struct LaterKey {
  std::string pointer;
  /// As `fxgate set` calls it.
  std::string name;
  const Value* value = nullptr;

  LaterKey member(const Value& child) const {
    return {pointer + '/' + child.key, name.empty() ? child.key : name + '.' + child.key, &child};
  }

  LaterKey entry(std::size_t index) const {
    return {fmt::format("{}/{}", pointer, index), fmt::format("{}[{}]", name, index),
            &value->children[index]};
  }
};

/// Goes by the table and not by a reader's findings, which stop after so many of a rule.
class LaterKeyFinder {
 public:
  static std::vector<LaterKey> in(const Value& root) {
    LaterKeyFinder finder;
    const LaterKey top{.value = &root};
    finder.search<Effect>(top);
    const Value* list = root.find("emitters");
    for (std::size_t i = 0; list != nullptr && list->isArray() && i < list->children.size(); ++i) {
      LaterKey emitter = top.member(*list).entry(i);
      if (const Value* id = emitter.value->find("id")) emitter.name = id->text;
      finder.search<Emitter>(emitter);
      finder.searchCone(emitter);
    }
    return std::move(finder.found_);
  }

 private:
  template <typename Owner>
  void search(const LaterKey& owner) {
    static const Owner kDefaults;
    for (const Parameter<Owner>& row : parametersOf<Owner>()) {
      const Value* value = owner.value->find(row.key);
      if (value == nullptr) continue;
      if (row.since > 2) {
        found_.push_back(owner.member(*value));
      } else {
        std::visit([&](const auto* type) { this->searchValue(owner.member(*value), type); },
                   row.member.in(kDefaults));
      }
    }
  }

  template <typename Entry>
  void searchValue(const LaterKey& list, const std::vector<Entry>* /*type*/) {
    for (std::size_t i = 0; list.value->isArray() && i < list.value->children.size(); ++i)
      search<Entry>(list.entry(i));
  }

  void searchValue(const LaterKey& curve, const void* /*type*/) {
    if (curve.value->find("keys") == nullptr) return;
    for (const std::string_view key : {"otherKeys", "readAt"}) {
      if (const Value* value = curve.value->find(key)) found_.push_back(curve.member(*value));
    }
  }

  void searchCone(const LaterKey& emitter) {
    const Value* shape = emitter.value->find(keyOf(ParameterId::Shape));
    const Value* measures = emitter.value->find(keyOf(ParameterId::ShapeParams));
    if (shape != nullptr && shape->text == kShapeNames.of(Shape::Cone) && measures != nullptr &&
        measures->children.size() > json::signatureOf(Shape::Cone, 2).most)
      found_.push_back(emitter.member(*measures));
  }

  std::vector<LaterKey> found_;
};

Findings faultsOfReading(const ParsedFile& file) {
  const EffectFile read = readEffect(std::make_shared<ParsedFile>(file), {});
  return read.effect ? Findings() : errorsOf(read.findings);
}

/// Whether the edits have spelt a value in a way that only version 3 reads, such as "#ff8800".
bool hasNewSpelling(const ParsedFile& before, const ParsedFile& after) {
  const Findings faults = faultsOfReading(after);
  if (faults.empty()) return false;
  Findings others = faultsOfReading(before);
  std::ranges::move(faultsOfReading(json::raised(after)), std::back_inserter(others));
  return std::ranges::any_of(faults, [&](const Finding& fault) {
    return std::ranges::find(others, fault.message, &Finding::message) == others.end();
  });
}

Error wouldWake(std::vector<std::string> names) {
  constexpr std::size_t kMostNamed = 6;
  const bool isOne = names.size() == 1;
  if (const std::size_t count = names.size(); count > kMostNamed) {
    names.resize(kMostNamed - 1);
    names.push_back(fmt::format("{} more", count - names.size()));
  }
  const std::vector<std::string_view> words(names.begin(), names.end());
  return {
      fmt::format("this needs version 3, which would also obey {}, ignored so far; remove {} from the "
                  "file, or write \"version\": 3 there to have {} obeyed",
                  listed(words, "and"), isOne ? "it" : "them", isOne ? "it" : "them")};
}

}  // namespace

bool hasDormantKeys(const Value& root) {
  return json::versionOf(root) == 2 && !LaterKeyFinder::in(root).empty();
}

Status raiseIfNeeded(const ParsedFile& before, ParsedFile& after, std::span<const std::string> named) {
  if (json::versionOf(after.document.root) != 2) return kOk;
  const std::vector<LaterKey> earlier = LaterKeyFinder::in(before.document.root);
  bool isNeeded = false;
  std::vector<std::string> dormant;
  for (const LaterKey& key : LaterKeyFinder::in(after.document.root)) {
    const auto namesIt = [&](const std::string& pointer) {
      return (pointer + '/').starts_with(key.pointer + '/');
    };
    // A list that is set as a whole, or an emitter that is copied, takes its dormant keys to other places.
    const auto isItsOriginal = [&](const LaterKey& old) {
      return old.value->key == key.value->key && json::meansTheSame(*old.value, *key.value);
    };
    if (std::ranges::any_of(named, namesIt) || std::ranges::none_of(earlier, isItsOriginal)) {
      isNeeded = true;
    } else {
      dormant.push_back(inQuotes(key.name));
    }
  }
  if (!isNeeded && !hasNewSpelling(before, after)) return kOk;
  if (!dormant.empty()) return wouldWake(std::move(dormant));
  after = json::raised(std::move(after));
  return kOk;
}

}  // namespace fx::formats
