#include "runtime/definition.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "base/limits.h"
#include "base/rules/reading.h"
#include "base/text.h"
#include "base/utf8.h"
#include "effect/json/assignment.h"
#include "effect/json/effect_reader.h"
#include "effect/json/effect_writer.h"
#include "effect/json/key_path.h"
#include "effect/json/parser.h"

namespace fx::runtime {
namespace {

/// Without this, a plist would be called broken JSON.
bool refuseLegacy(const ParsedFile& file, Reporter& reporter) {
  const std::string_view text = trimmed(file.source.text);
  const bool markup =
      file.source.encoding == Encoding::Binary || (text.starts_with('<') && !text.starts_with("<<"));
  const Value& root = file.document.root;
  if (!markup && (root.find("maxParticles") == nullptr || root.find("emitters") != nullptr)) return false;
  reporter.add(rules::kVersionUnsupported, {}, "",
               "the runtime plays JSON effects only; convert this file with fxgate migrate, or read it with "
               "the library fxgate::plist");
  return true;
}

}  // namespace

std::string errorLines(const Findings& findings) {
  std::string lines;
  for (const Finding& finding : errorsOf(findings)) lines += (lines.empty() ? "" : "\n") + headline(finding);
  return lines;
}

SourceText sourceOf(const std::string& name, std::string_view bytes) {
  if (bytes.size() <= limits::kFileBytes) return decodeSource(name, std::string(bytes));
  return {name, std::string(bytes.substr(0, limits::kFileBytes + 1))};
}

CallResult<sim::Definition> readDefinition(const std::string& name, std::string_view bytes) {
  const auto parsed = std::make_shared<ParsedFile>();
  parsed->source = sourceOf(name, bytes);
  Reporter reporter(parsed->source, parsed->findings);
  // Asked twice: a plist or pex shows in its first bytes, Designer JSON only in its keys.
  if (!refuseLegacy(*parsed, reporter)) parsed->document = json::parse(reporter);
  const bool readable = parsed->document.complete && !refuseLegacy(*parsed, reporter);
  EffectFile file(parsed);
  if (readable) json::readEffect(file);
  if (!file.effect) return CallStatus{FXGATE_BAD_EFFECT, errorLines(file.findings)};
  return sim::definitionOf(*std::move(file.effect));
}

fxgate_texture textureOf(const Look& look, const char* effect) {
  return {.name = look.texture.name.c_str(),
          .is_file = look.texture.kind == TextureName::Kind::File,
          .premultiply = look.premultiplyTexture,
          .region = {0, 0, 1, 1},
          .aspect = 1,
          .effect = effect};
}

bool isSameTexture(const fxgate_texture& a, const fxgate_texture& b) {
  if (a.handle != b.handle || a.premultiply != b.premultiply) return false;
  if (a.handle != 0 || a.name == b.name) return true;
  const auto folderOf = [](std::string_view file) { return file.substr(0, file.find_last_of("/\\") + 1); };
  return a.is_file == b.is_file && std::strcmp(a.name, b.name) == 0 &&
         (!a.is_file || folderOf(a.effect) == folderOf(b.effect));
}

fxgate::Definition hostDefinition(std::string name, sim::Definition effect) {
  const auto state = std::make_shared<fxgate::Definition::State>();
  state->name = std::move(name);
  state->effect = std::move(effect);
  for (const bool inWorld : {false, true})
    state->plans[inWorld ? 1 : 0] = std::make_shared<sim::SharedPlans>(state->effect, inWorld);
  std::vector<fxgate_texture>& textures = state->textures;
  for (const Emitter& emitter : state->effect->emitters) {
    state->emitters.push_back(emitter.id.c_str());
    const fxgate_texture texture = textureOf(emitter.look, state->name.c_str());
    const auto isIt = [&](const fxgate_texture& other) { return isSameTexture(texture, other); };
    if (*texture.name != '\0' && std::none_of(textures.begin(), textures.end(), isIt))
      textures.push_back(texture);
  }
  state->info = {state->name.c_str(),    static_cast<std::size_t>(capacityOf(*state->effect)),
                 state->emitters.data(), state->emitters.size(),
                 textures.data(),        textures.size()};
  return fxgate::Definition(state);
}

}  // namespace fx::runtime

namespace fxgate {

Result<Definition> Definition::parse(std::string_view bytes, const char* name) {
  return fx::runtime::guarded([&]() -> Result<Definition> {
    std::string shown = name != nullptr ? name : "effect";
    const auto effect = fx::runtime::readDefinition(shown, bytes);
    if (!effect) return {effect.error()};
    return {{}, fx::runtime::hostDefinition(std::move(shown), *effect)};
  });
}

Result<Definition> Definition::derive(std::string_view key, std::string_view value) const {
  return fx::runtime::guarded([&]() -> Result<Definition> {
    if (!state_) return {fx::runtime::noDefinition()};
    const auto refusal = [&](const std::string& cause) -> Result<Definition> {
      return {{FXGATE_BAD_ARGUMENT, fx::printable(fmt::format("{}: {}", state_->name, cause))}};
    };
    // A document that is written from the model has no keys that a later version would wake.
    fx::ParsedFile written{.document = {fx::json::writeEffect(*state_->effect), true}};
    std::vector<std::string> named;
    auto changed = fx::json::assignInJson(fx::json::raised(std::move(written)),
                                          {std::string(key), std::string(value)}, named);
    if (!changed) return refusal(fx::json::asError(changed.error(), key).message);
    fx::EffectFile file(std::make_shared<fx::ParsedFile>(*std::move(changed)));
    fx::json::readEffect(file);
    if (!file.effect) return refusal(fx::errorsOf(file.findings).front().message);
    return {{}, fx::runtime::hostDefinition(state_->name, fx::sim::definitionOf(*std::move(file.effect)))};
  });
}

const Info& Definition::info() const {
  static constexpr Info kNone{.name = ""};
  return state_ ? state_->info : kNone;
}

}  // namespace fxgate
