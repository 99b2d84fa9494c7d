#include <fmt/core.h>

#include <algorithm>

#include "base/fingerprint.h"
#include "base/number.h"
#include "image/decode.h"
#include "kinds/shader/identity.h"

// What a material adds to an identity: one spelling for all that the editor saves in several ways.
namespace fx::shader {
namespace {

class MaterialFacts {
 public:
  MaterialFacts(const Material& material, const ShaderEnvironment& environment, Facts& facts)
      : material_(material), environment_(environment), facts_(facts) {}

  void add(std::string name, std::string text) {
    facts_[{material_.name, std::move(name)}].text = std::move(text);
  }

  void addValue(const std::string& name, const Value& value) {
    if (name.size() > kLongestName)
      return add(name.substr(0, kLongestName), hex64(digestOf(value, fingerprint(name))));
    if (const auto texture = material_.textures.find(creator::uuidOf(value));
        texture != material_.textures.end())
      return add(name, textureInWords(texture->first, texture->second));
    if (const auto numbers = creator::uniformNumbers(value); numbers && !numbers->empty()) {
      std::string text;
      for (const float number : *numbers) text += (text.empty() ? "" : ",") + formatNumber(number);
      return add(name, value.kind == Value::Kind::Boolean ? value.text : text);
    }
    if (!value.text.empty() && value.kind != Value::Kind::Null) add(name, value.text);
    for (const Value& child : value.children) {
      addValue(value.isArray() ? fmt::format("{}[{}]", name, &child - value.children.data())
                               : fmt::format("{}.{}", name, child.key),
               child);
    }
  }

 private:
  /// Nesting multiplies the length of names.
  static constexpr std::size_t kLongestName = 200;

  static std::uint64_t digestOf(const Value& value, std::uint64_t digest) {
    digest = fingerprint(value.text, fingerprint(value.key, digest));
    for (const Value& child : value.children) digest = digestOf(child, digest);
    return digest;
  }

  /// By its pixels, so that moving or packing the image again changes nothing.
  const std::string& textureInWords(const std::string& id, const MaterialTexture& texture) {
    const auto [known, isNew] = textures_.try_emplace(id, id);
    const std::string path = texture.path.empty() ? "" : environment_.files->realPath(texture.path);
    if (!isNew || path.empty() || !environment_.mayRead(path)) return known->second;
    const auto bytes = environment_.files->read(path);
    if (!bytes) return known->second;
    const auto picture = image::decode(*bytes);
    // An id that is no image's is a part of the file, as a model's texture is.
    known->second =
        (picture ? hex64(image::fingerprintOf(*picture)) : hex64(fingerprint(id, fingerprint(*bytes)))) +
        (texture.repeats ? ",repeat" : "");
    return known->second;
  }

  const Material& material_;
  const ShaderEnvironment& environment_;
  Facts& facts_;
  std::map<std::string, std::string> textures_;
};

}  // namespace

Facts factsOf(std::span<const Material> materials, const ShaderEnvironment& environment) {
  Facts all;
  for (const Material& material : materials) {
    MaterialFacts facts(material, environment, all);
    facts.add("technique", std::to_string(material.technique));
    for (std::size_t i = 0; i < material.passes.size(); ++i) {
      const creator::MaterialPass& pass = material.passes[i];
      facts.addValue(fmt::format("props[{}]", i), pass.values);
      facts.addValue(fmt::format("states[{}]", i), pass.states);
      for (const Value& each : pass.switches.children) {
        // The editor writes a switch that is off, or leaves it out, as it pleases.
        if (each.text != "false" && each.kind != Value::Kind::Null)
          facts.add(fmt::format("defines[{}].{}", i, each.key), switchText(each));
      }
    }
  }
  return all;
}

std::map<std::string, std::uint64_t> digestsByMaterial(const Facts& facts) {
  std::map<std::string, std::uint64_t> digests;
  for (const auto& [key, fact] : facts) {
    std::uint64_t& digest = digests[key.place];
    digest = fingerprint(fact.text, fingerprint(key.name, digest));
  }
  return digests;
}

}  // namespace fx::shader
