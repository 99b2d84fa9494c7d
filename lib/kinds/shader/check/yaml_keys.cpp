#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string_view>

#include "base/number.h"
#include "base/rules/reading.h"
#include "base/rules/shader.h"
#include "base/text.h"
#include "base/utf8.h"
#include "kinds/shader/check/checks.h"
#include "kinds/shader/glsl/token.h"
#include "kinds/shader/read/key_table.h"

namespace fx::shader {
namespace {

/// Other engines' names for a blend factor: `src`, `srcBlend`, `destinationAlphaFactor`.
std::optional<std::string_view> blendFactorKey(std::string_view key) {
  const std::string lower = lowerCase(key);
  const auto has = [&](std::string_view part) { return lower.find(part) != std::string::npos; };
  if (has("src") || has("source")) return has("alpha") ? "blendSrcAlpha" : "blendSrc";
  if (has("dst") || has("dest")) return has("alpha") ? "blendDstAlpha" : "blendDst";
  return std::nullopt;
}

/// The section in which a misplaced key has a meaning.
std::optional<Section> homeOfKey(std::string_view key) {
  for (const KeyRow& row : kKeyRows) {
    if (isOneOf(key, split(row.keys, ' '))) return row.section;
  }
  return std::nullopt;
}

/// The key of the section that an unknown one misspells or abbreviates.
std::optional<std::string_view> meantKey(Section section, std::string_view key) {
  std::vector<std::string_view> keys;
  for (const KeyRow& row : kKeyRows) {
    if (row.section != section) continue;
    for (const std::string_view known : split(row.keys, ' ')) {
      if (section == Section::Target && lowerCase(known) == "blend" + lowerCase(key)) return known;
      keys.push_back(known);
    }
  }
  if (section == Section::Property && isOneOf(key, {"default", "defaultValue"})) return "value";
  const std::optional<std::string_view> meant = suggestSpelling(key, keys);
  return meant || section != Section::Target ? meant : blendFactorKey(key);
}

/// `srcAlpha` and `SRC-ALPHA` as `src_alpha`.
std::string snakeCase(std::string_view word) {
  std::string snake;
  for (std::size_t i = 0; i < word.size(); ++i) {
    if (i > 0 && word[i] >= 'A' && word[i] <= 'Z' && word[i - 1] >= 'a') snake += '_';
    snake += word[i] == '-' ? '_' : word[i];
  }
  return lowerCase(snake);
}

/// 0 to 255, or `min`, `max` or `default` with an offset that stays in that range.
bool isPriority(std::string_view text) {
  const std::string lower = lowerCase(text);
  std::string_view rest = lower;
  std::int64_t base = 0;
  for (const auto& [name, value] :
       {std::pair<std::string_view, int>{"min", 0}, {"max", 255}, {"default", 128}}) {
    if (!rest.starts_with(name)) continue;
    base = value;
    rest.remove_prefix(name.size());
  }
  std::string digits(rest);
  std::erase(digits, ' ');
  if (digits.find("0x") <= 1) return true;
  const std::optional<std::int64_t> offset = digits.empty() ? 0 : parseInteger(digits);
  return offset && *offset >= -base && *offset <= 255 - base;
}

class KeyChecker {
 public:
  KeyChecker(const ShaderFile& file, DiagnosticLog& log) : file_(file), log_(log) {}

  void checkMap(const Value& map, Section section) {
    if (!map.isObject()) {
      log_.add(rules::kShaderSyntax, {{map.span},
                                      map.key,
                                      fmt::format("a map is expected in {}", kSectionNames.of(section)),
                                      "write name: { value: ... }, with a space after each colon",
                                      1003});
      return;
    }
    for (const Value& member : map.children) {
      if (member.key.find(':') != std::string::npos) {
        log_.add(rules::kShaderSyntax, {{member.keySpan},
                                        member.key,
                                        fmt::format("the key {} holds a colon", inQuotes(member.key)),
                                        "put a space after the colon",
                                        1004});
      } else if (section == Section::Properties) {
        checkMap(member, Section::Property);
      } else if (const KeyRow* row = findKey(section, member.key)) {
        checkValue(member, *row);
      } else if (section != Section::Editor) {
        reportUnknown(member, section);
      }
    }
    if (section == Section::DepthStencil) checkStencilSides(map);
    if (section == Section::Target) checkBlendFactors(map);
  }

 private:
  void checkValue(const Value& value, const KeyRow& row) {
    if (value.kind == Value::Kind::Null && (row.form == ValueForm::Map || row.form == ValueForm::Maps))
      return;
    switch (row.form) {
      case ValueForm::Anything:
        return;
      case ValueForm::Map:
        return checkMap(value, row.inner);
      case ValueForm::Maps:
        if (!value.isArray()) {
          return log_.add(rules::kShaderSyntax, {{value.keySpan},
                                                 value.key,
                                                 fmt::format("{} must be a list", value.key),
                                                 "start each entry with a dash",
                                                 1002});
        }
        for (const Value& element : value.children) checkMap(element, row.inner);
        return;
      case ValueForm::Flag:
        if (!isOneOf(lowerCase(value.text), {"true", "false", "0", "1"}))
          reportValue(value, value.key, "write true or false");
        return;
      case ValueForm::Number:
        if (!value.isNumber() && !parseDouble(value.text)) reportValue(value, value.key, "write a number");
        return;
      case ValueForm::Word:
        for (const Value& element : itemsOf(value)) checkWord(element, value.key, row.words);
        return;
      case ValueForm::Priority:
        if (isPriority(value.text)) return;
        return log_.add(rules::kShaderState, Severity::Warning,
                        {{value.span},
                         value.key,
                         fmt::format("the priority {} is not understood", inQuotes(value.text)),
                         "write 0 to 255, or such as max - 10",
                         3000});
    }
  }

  void checkWord(const Value& value, const std::string& key, StateWords kind) {
    // Creator 2 takes the numbers of OpenGL.
    if (stateIndex(value, kind, file_.dialect) || (value.isNumber() && file_.dialect == Dialect::Creator2))
      return;
    const std::vector<std::string_view> words = stateWords(kind, file_.dialect);
    const std::optional<std::string_view> meant = suggestSpelling(snakeCase(value.text), words);
    reportValue(value, key, meant ? fmt::format("did you mean {}?", *meant) : "write " + listed(words));
  }

  void reportValue(const Value& value, const std::string& key, std::string help) {
    log_.add(rules::kShaderState, {{value.span},
                                   key,
                                   fmt::format("{} is no value for {}", inQuotes(value.text), key),
                                   std::move(help)});
  }

  /// A spare top-level key may hold an anchor; it is in use if a pass has a copy of its content.
  bool isAliased(const Value& value) const {
    const auto isCopy = [&](const Value& other) { return other.span.offset == value.span.offset; };
    const std::string_view after = std::string_view(file_.source->text).substr(value.keySpan.end(), 64);
    return trimmed(after.substr(after.find(':') + 1)).starts_with('&') ||
           std::any_of(file_.passes.begin(), file_.passes.end(), [&](const Pass& pass) {
             return std::any_of(pass.node->children.begin(), pass.node->children.end(), isCopy);
           });
  }

  void reportUnknown(const Value& member, Section section) {
    const std::string key = inQuotes(member.key);
    Diagnostic diagnostic{{member.keySpan},
                          member.key,
                          fmt::format("the key {} means nothing in {}", key, kSectionNames.of(section))};
    const std::optional<Section> home = homeOfKey(member.key);
    // Spare top-level keys are the usual place for anchors. Only one that belongs further in is a mistake.
    if (section == Section::Effect && (!home || isAliased(member))) return;
    const std::optional<std::string_view> meant = meantKey(section, member.key);
    diagnostic.help = meant  ? fmt::format("did you mean {}?", *meant)
                      : home ? fmt::format("move it into {}", kSectionNames.of(*home))
                             : "";
    if (const auto inner = meantKey(Section::Target, member.key);
        inner && diagnostic.help.empty() && section == Section::Blend) {
      diagnostic.help = fmt::format("write {} in {}", *inner, kSectionNames.of(Section::Target));
    }
    if (section == Section::Target) {
      // Graver than other unknown keys: the sprite is drawn with the wrong blend.
      diagnostic.message += ", so the blend keeps its default";
      log_.add(rules::kShaderState, diagnostic);
      if (const KeyRow* row = meant ? findKey(section, *meant) : nullptr) checkValue(member, *row);
      return;
    }
    if (section == Section::Sampler) diagnostic.code = 3301;
    if (section == Section::Property && !meant) {
      // Inspector hints beside the value are common, and harmless.
      return log_.add(rules::kKeyUnknown, std::move(diagnostic));
    }
    log_.add(meant ? rules::kKeyMisspelt : rules::kShaderKeyIgnored, std::move(diagnostic));
  }

  /// `blend: true` alone is enough in Creator 2 only.
  void checkBlendFactors(const Value& target) {
    const Value* blend = target.find("blend");
    if (file_.dialect != Dialect::Creator3 || target.children.size() != 1 || !isOn(blend, false)) return;
    log_.add(rules::kShaderState, Severity::Warning,
             {{blend->keySpan},
              "blend",
              "without factors Creator 3 blends by one and zero, so nothing is transparent",
              "add blendSrc: src_alpha and blendDst: one_minus_src_alpha to this entry, without a dash"});
  }

  void checkStencilSides(const Value& state) {
    int code = 3100;
    for (const std::string key : {"stencilWriteMask", "stencilReadMask", "stencilRef"}) {
      const Value* front = state.find(key + "Front");
      const Value* back = state.find(key + "Back");
      const Value* given = front != nullptr ? front : back;
      if (given != nullptr && state.find(key) == nullptr &&
          (front == nullptr || back == nullptr || front->text != back->text)) {
        log_.add(rules::kShaderState, Severity::Warning,
                 {{given->keySpan},
                  key,
                  fmt::format("WebGL needs the same {} for front and back", key),
                  "write " + key + " alone",
                  code});
      }
      ++code;
    }
  }

  const ShaderFile& file_;
  DiagnosticLog& log_;
};

}  // namespace

void checkYamlKeys(const ShaderFile& file, DiagnosticLog& log) {
  KeyChecker(file, log).checkMap(*file.yaml, Section::Effect);
}

}  // namespace fx::shader
