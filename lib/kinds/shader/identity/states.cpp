#include <fmt/core.h>

#include <charconv>

#include "base/number.h"
#include "kinds/shader/glsl/assembler.h"
#include "kinds/shader/identity.h"
#include "kinds/shader/read/key_table.h"

// The YAML half of an identity. Whatever a pass holds counts, known to us or not, unless it is certain to
// leave the game alone: so a key of a later engine is never missed.
namespace fx::shader {
namespace {

std::optional<double> numberIn(const Value& value) {
  if (!value.isNumber()) return std::nullopt;
  if (!value.text.starts_with("0x")) return parseDouble(value.text);
  std::uint32_t whole = 0;
  const auto result =
      std::from_chars(value.text.data() + 2, value.text.data() + value.text.size(), whole, 16);
  return result.ec == std::errc() ? std::optional<double>(whole) : std::nullopt;
}

std::string quotedText(std::string_view text) {
  std::string quoted = "'";
  for (const char c : text) quoted.append(c == '\'' ? 2 : 1, c);
  return quoted + '\'';
}

class StateCollector {
 public:
  StateCollector(Dialect dialect, WorkBudget& budget, Facts& facts)
      : dialect_(dialect), budget_(budget), facts_(facts) {}

  void add(const FactKey& key, std::string text, Span span) {
    budget_.spend(weightOf(key, text));
    facts_[key] = {std::move(text), span};
  }

  /// `section` is empty for a map whose keys are not in our table.
  void addMap(const FactKey& at, const Value& map, std::optional<Section> section) {
    for (const Value& member : map.children) {
      const KeyRow* row = section ? findKey(*section, member.key) : nullptr;
      if (section && isLeftOut(*section, member.key, row)) continue;
      // A key that looks like a path must not pass for the state that it names.
      const std::string step =
          member.key.find_first_of(".['") == std::string::npos ? member.key : quotedText(member.key);
      const FactKey key{at.place, at.name.empty() ? step : fmt::format("{}.{}", at.name, step)};
      budget_.spend(key.name.size());
      if (section == Section::Properties && member.isObject()) {
        // Even without a value, a property is a name that materials can set.
        if (member.key != "__metadata__" && member.find("value") == nullptr)
          add(key, "declared", member.keySpan);
        addMap(key, member, Section::Property);
      } else if (section == Section::Property && member.key == "inspector" && member.isObject()) {
        addMap(key, member, Section::Editor);
      } else {
        addValue(key, member, row);
      }
    }
  }

 private:
  static bool isLeftOut(Section section, std::string_view key, const KeyRow* row) {
    // The inspector's labels and sliders.
    if (section == Section::Editor) return row != nullptr;
    // Other keys at the top hold anchors, or speak to the editor.
    if (section == Section::Effect) return key != "name";
    if (section == Section::Technique) return key == "passes";
    return section == Section::Pass && kStageKeys.parse(key).has_value();
  }

  void addValue(const FactKey& key, const Value& value, const KeyRow* row) {
    const bool holdsMaps = row != nullptr && (row->form == ValueForm::Map || row->form == ValueForm::Maps);
    if (value.isObject()) return addMap(key, value, holdsMaps ? std::optional(row->inner) : std::nullopt);
    if (holdsMaps && value.children.empty() && value.text.empty()) return;
    const auto isScalar = [](const Value& each) { return !each.isArray() && !each.isObject(); };
    if (!std::all_of(value.children.begin(), value.children.end(), isScalar)) {
      for (std::size_t i = 0; i < value.children.size(); ++i)
        addValue({key.place, fmt::format("{}[{}]", key.name, i)}, value.children[i], row);
      return;
    }
    std::string text;
    for (const Value& item : itemsOf(value)) text += (text.empty() ? "" : ",") + spelling(item, row);
    if (value.isArray()) text = '[' + text + ']';
    if (row == nullptr || text != defaultState(value.key, dialect_)) add(key, std::move(text), value.span);
  }

  /// One for all that the editor reads alike.
  std::string spelling(const Value& value, const KeyRow* row) const {
    const ValueForm form = row != nullptr ? row->form : ValueForm::Anything;
    if (form == ValueForm::Word) {
      if (const auto index = stateIndex(value, row->words, dialect_))
        return std::string(stateWords(row->words, dialect_)[*index]);
    }
    if (const std::optional<double> number = numberIn(value)) {
      if (form == ValueForm::Flag && (*number == 0 || *number == 1)) return *number == 1 ? "true" : "false";
      return formatNumber(*number);
    }
    if (!value.isString()) return value.kind == Value::Kind::Null ? "null" : value.text;
    // In quotes, so that no text passes for a number, a flag or a list.
    return quotedText(value.text);
  }

  Dialect dialect_;
  WorkBudget& budget_;
  Facts& facts_;
};

}  // namespace

void addStates(const ShaderFile& file, WorkBudget& budget, ShaderIdentity& identity) {
  StateCollector states(file.dialect, budget, identity.states);
  states.add({kWholeFile, "dialect"}, std::string(kDialectNames.of(file.dialect)), {});
  states.addMap({kWholeFile, ""}, *file.yaml, Section::Effect);
  const std::vector<Value>& techniques = file.yaml->find("techniques")->children;
  for (std::size_t i = 0; i < techniques.size(); ++i)
    states.addMap({fmt::format("techniques[{}]", i), ""}, techniques[i], Section::Technique);
  for (const Pass& pass : file.passes) states.addMap({pass.path, ""}, *pass.node, Section::Pass);
}

}  // namespace fx::shader
