#include "kinds/shader/play/material.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/paths.h"
#include "base/rules/shader.h"
#include "base/text.h"
#include "base/utf8.h"
#include "image/decode.h"
#include "kinds/shader/play/test_sprite.h"
#include "kinds/shader/read/state_words.h"
#include "os/files.h"

namespace fx::shader {
namespace {

constexpr std::uint32_t kLargestPictureSide = 2048;
constexpr std::size_t kMostPictures = 16;

Result<image::Image> readPicture(const Site& site, const std::string& relativePath) {
  const std::string path = os::realPath(paths::join(paths::parent(site.path), relativePath));
  if (!site.mayRead(path)) return Error{"it lies outside the project"};
  const auto bytes = os::readFile(path);
  if (!bytes) return Error{bytes.error().message};
  auto picture = image::decode(*bytes);
  if (!picture) return Error{picture.error().message};
  if (std::max(picture->width, picture->height) > kLargestPictureSide) {
    return Error{fmt::format("a side is longer than {} pixels", kLargestPictureSide)};
  }
  return *std::move(picture);
}

std::shared_ptr<const image::Image> plainTexture(std::string_view name) {
  image::Image texel{1, 1, {128, 128, 128, 255}};
  if (name == "white") texel.rgba = {255, 255, 255, 255};
  if (name == "black") texel.rgba = {0, 0, 0, 255};
  if (name == "normal") texel.rgba = {128, 128, 255, 255};
  if (name == "empty" || name == "transparent") texel.rgba = {0, 0, 0, 0};
  return std::make_shared<const image::Image>(std::move(texel));
}

}  // namespace

std::shared_ptr<const image::Image> MaterialBinder::picture(const std::string& relativePath) {
  std::shared_ptr<const image::Image>& known = pictures_[relativePath];
  if (known) return known;
  Result<image::Image> read = pictures_.size() > kMostPictures
                                  ? Error{fmt::format("the limit is {} pictures", kMostPictures)}
                              : relativePath.empty() ? testSprite()
                                                     : readPicture(file_.site, relativePath);
  if (!read) {
    log_.add(rules::kShaderNotRun,
             {.key = relativePath,
              .message = fmt::format("cannot use the picture {}: {}", inQuotes(relativePath, 200),
                                     read.error().message)});
  }
  known = read ? std::make_shared<const image::Image>(*std::move(read)) : plainTexture("");
  return known;
}

std::shared_ptr<const image::Image> MaterialBinder::sprite() {
  return picture(setup_.sprite);
}

TextureBinding MaterialBinder::textureFor(const Variable& sampler, const Value* property) {
  TextureBinding binding{std::string(sampler.name.text)};
  if (sampler.type != "sampler2D") return binding;
  const std::string& name = property != nullptr ? property->key : binding.name;
  samplers_.insert(name);
  const Value* value = memberOf(property, "value");
  const Value* address = memberOf(memberOf(property, "sampler"), "addressU");
  if (const auto given = setup_.pictures.find(name); given != setup_.pictures.end()) {
    binding.picture = picture(given->second);
    binding.repeats = address == nullptr || lowerCase(address->text) == "wrap";
  } else if (binding.name == (file_.dialect == Dialect::Creator2 ? "texture" : "cc_spriteTexture")) {
    binding.picture = sprite();
  } else {
    binding.picture = plainTexture(value != nullptr ? value->text : "");
  }
  return binding;
}

void MaterialBinder::setNumbers(const std::string& name, const PropertyTarget& target, const Value* property,
                                UniformValue& value) {
  numbers_.insert(name);
  const Value* initial = memberOf(property, "value");
  std::vector<float> numbers = initial != nullptr ? numbersOf(*initial) : std::vector<float>();
  if (const auto given = setup_.values.find(name); given != setup_.values.end()) {
    numbers = given->second;
    if (numbers.size() != target.components) {
      log_.add(rules::kShaderNotRun,
               {.key = name,
                .message = fmt::format("{} takes {}, but --set gives {}", name,
                                       counted(target.components, "number"), numbers.size())});
    }
  }
  const auto decay = setup_.decays.find(name);
  for (std::size_t i = 0; i < target.components; ++i) {
    if (i < numbers.size()) value.numbers[target.first + i] = numbers[i];
    if (decay != setup_.decays.end()) value.decays[target.first + i] = decay->second;
  }
}

void MaterialBinder::bind(const Pass& pass, const PassCode& code, DrawPass& draw) {
  for (const Switch& each : code.switches) switches_.insert(each.name);
  const Uniforms uniforms = uniformsOf(code);
  std::multimap<const Variable*, std::pair<const Value*, PropertyTarget>> properties;
  std::size_t unmatched = 0;
  for (const Value* property : eachProperty(pass.properties)) {
    const Result<PropertyTarget, Fault> target = targetOf(*property, uniforms);
    if (target) properties.emplace(target->uniform, std::pair(property, *target));
    if (!target && ++unmatched > Reporter::kMostPerRule) break;
  }
  for (const auto& [name, uniform] : uniforms) {
    const Variable& variable = *uniform.variable;
    const auto [first, last] = properties.equal_range(&variable);
    const std::size_t size = componentsOf(variable.type);
    if (isOpaqueType(variable.type)) {
      if (uniform.read)
        draw.textures.push_back(textureFor(variable, first != last ? first->second.first : nullptr));
    } else if (!uniform.supplied && size > 0) {
      UniformValue value{std::string(name), isOneOf(variable.type.substr(0, 1), {"i", "b"}),
                         std::vector<float>(size), std::vector<Decay>(size)};
      for (auto each = first; each != last; ++each) {
        setNumbers(each->second.first->key, each->second.second, each->second.first, value);
      }
      setNumbers(value.name, {&variable, 0, size}, nullptr, value);
      draw.uniforms.push_back(std::move(value));
    }
  }
}

void MaterialBinder::reportUnknownNames() {
  const auto check = [&](const auto& given, const std::set<std::string>& known, std::string_view flag,
                         std::string_view what) {
    const std::vector<std::string_view> names(known.begin(), known.end());
    for (const auto& entry : given) {
      if (known.contains(entry.first)) continue;
      log_.add(rules::kShaderNotRun, {.key = entry.first,
                                      .message = fmt::format("{} names {}, but the shader has no such {}",
                                                             flag, inQuotes(entry.first), what),
                                      .help = spellingHelp(entry.first, names)});
      return;
    }
  };
  check(setup_.values, numbers_, "--set", "number or vector");
  check(setup_.decays, numbers_, "--decay", "number or vector");
  check(setup_.pictures, samplers_, "--set", "texture");
  check(setup_.switches, switches_, "--define", "switch");
}

}  // namespace fx::shader
