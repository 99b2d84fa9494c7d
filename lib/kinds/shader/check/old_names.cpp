#include "kinds/shader/check/old_names.h"

#include <unordered_set>

namespace fx::shader {
namespace {

/// Many ported files keep `v = a_uv0;` and assign `v` again below it, which does no harm.
bool dependsOn(const Unit& unit, std::string_view attribute) {
  for (const Function& function : unit.outline.functions) {
    const TokenView body = function.body.of(unit.tokens);
    // Read backwards: the names whose next use is to be assigned whole, and those the statement reads.
    std::unordered_set<std::string_view> overwritten;
    std::unordered_set<std::string_view> read;
    for (std::size_t i = body.size(); i-- > 0;) {
      const std::string_view word = body[i].text;
      const std::string_view before = tokenAt(body, i - 1).text;
      if (word == ";") read.clear();
      if (!body[i].isWord() || before == ".") continue;
      if (word == attribute && !(before == "=" && overwritten.contains(tokenAt(body, i - 2).text)))
        return true;
      if (tokenAt(body, i + 1) == "=" && !read.contains(word)) {
        overwritten.insert(word);
      } else {
        overwritten.erase(word);
        read.insert(word);
      }
    }
  }
  return false;
}

}  // namespace

std::vector<Fault> oldNameFaults(const Unit& unit) {
  std::vector<Fault> faults;
  for (const Declaration& declaration : unit.outline.declarations) {
    for (const Variable& variable : declaration.variables) {
      if (variable.name == "texture") {
        faults.push_back(
            {variable.name.place, "texture", "Creator 3 reserves the name texture",
             "for the sprite's picture, #include <builtin/internal/sprite-texture> and read cc_spriteTexture",
             2402});
      } else if (variable.name == "a_uv0" && unit.kind == StageKind::Vertex && dependsOn(unit, "a_uv0")) {
        faults.push_back({variable.name.place, "a_uv0",
                          "Creator 3 never fills the attribute a_uv0, so the sprite shows one flat colour",
                          "call it a_texCoord"});
      }
    }
  }
  return faults;
}

}  // namespace fx::shader
