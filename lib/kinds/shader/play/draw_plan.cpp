#include "kinds/shader/play/draw_plan.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <map>
#include <set>
#include <string>

#include "base/rules/shader.h"
#include "base/text.h"
#include "base/utf8.h"
#include "image/decode.h"
#include "kinds/shader/glsl/compiler.h"
#include "kinds/shader/glsl/uniforms.h"
#include "kinds/shader/read/render_state.h"
#include "os/files.h"
#include "os/paths.h"

namespace fx::shader {
namespace {

constexpr int kSpriteSide = 160;

using Rgb = std::array<std::uint8_t, 3>;

/// `x` and `y` are from the centre, with y down.
Rgb tileColor(int x, int y) {
  const bool head = y >= -48 && y < -8 && std::abs(2 * x + 1) <= 3 * (y + 48) / 2;
  const bool shaft = y >= -8 && y < 48 && std::abs(2 * x + 1) < 22;
  if (head || shaft) return {255, 255, 255};
  if ((x + kSpriteSide + 1) % 20 < 2 || (y + kSpriteSide + 1) % 20 < 2) return {24, 24, 32};
  constexpr std::array<Rgb, 4> kQuarters{{{230, 70, 60}, {250, 200, 50}, {60, 180, 100}, {150, 90, 220}}};
  return kQuarters[(x >= 0 ? 1 : 0) + (y >= 0 ? 2 : 0)];
}

/// Opaque up to 70 pixels from the centre, and clear from 74. In half pixels and whole numbers, so that every
/// machine gets the same bytes.
std::uint8_t tileAlpha(int x, int y) {
  const int across = std::max(0, std::abs(2 * x + 1) - 100);
  const int down = std::max(0, std::abs(2 * y + 1) - 100);
  constexpr int kInner = 40 * 40;
  constexpr int kOuter = 48 * 48;
  return static_cast<std::uint8_t>(
      std::clamp(255 * (kOuter - across * across - down * down) / (kOuter - kInner), 0, 255));
}

/// Gives the uniforms of each pass their values: the properties' defaults, over them the material's, and over
/// those the setup's.
class UniformBinder {
 public:
  UniformBinder(const ShaderFile& file, const SpriteSetup& setup, const Material* material,
                DiagnosticLog& log)
      : file_(file), setup_(setup), material_(material), log_(log) {}

  std::shared_ptr<const image::Image> sprite();

  void bind(const Pass& pass, const PassCode& code, DrawPass& draw);

  /// After all passes: a name in the setup that none of them has is a mistake, and would change nothing.
  void reportUnknownNames();

  void addPicturePaths(std::vector<std::string>& reads) const;

 private:
  std::shared_ptr<const image::Image> picture(const std::string& relativePath);
  bool bindMaterialTexture(const Value* given, TextureBinding& binding);
  TextureBinding textureFor(const Pass& pass, const Variable& sampler, const Value* property);
  std::vector<float> initialNumbers(const Pass& pass, const std::string& name, const Value* property) const;
  void setNumbers(const std::string& name, const PropertyTarget& target, std::vector<float> numbers,
                  UniformValue& value);

  const ShaderFile& file_;
  const SpriteSetup& setup_;
  const Material* material_;
  DiagnosticLog& log_;
  std::map<std::string, std::shared_ptr<const image::Image>> pictures_;
  std::set<std::string> numbers_;
  std::set<std::string> samplers_;
  std::set<std::string> switches_;
};

constexpr std::uint32_t kLargestPictureSide = 2048;

std::string picturePath(const ShaderEnvironment& environment, const std::string& relativePath) {
  return environment.files->realPath(paths::join(paths::parent(environment.path), relativePath));
}

/// One texel for a built-in texture of the engine; grey for any name not listed.
std::shared_ptr<const image::Image> plainTexture(std::string_view name) {
  image::Image texel{1, 1, {128, 128, 128, 255}};
  if (name == "white") texel.rgba = {255, 255, 255, 255};
  if (name == "black") texel.rgba = {0, 0, 0, 255};
  if (name == "normal") texel.rgba = {128, 128, 255, 255};
  if (name == "empty" || name == "transparent") texel.rgba = {0, 0, 0, 0};
  return std::make_shared<const image::Image>(std::move(texel));
}

std::shared_ptr<const image::Image> UniformBinder::picture(const std::string& relativePath) {
  std::shared_ptr<const image::Image>& known = pictures_[relativePath];
  if (known) return known;
  Result<image::Image> read = pictures_.size() > kMostPictures
                                  ? Error{fmt::format("the limit is {} pictures", kMostPictures)}
                              : relativePath.empty() ? testSprite()
                                                     : readPicture(file_.environment, relativePath);
  if (!read) {
    log_.add(rules::kShaderNotRun,
             {.key = relativePath,
              .message = fmt::format("cannot use the picture {}: {}", inQuotes(relativePath, 200),
                                     read.error().message)});
  }
  // Grey after an error, so that binding goes on and reports the rest.
  known = read ? std::make_shared<const image::Image>(*std::move(read)) : plainTexture("");
  return known;
}

std::shared_ptr<const image::Image> UniformBinder::sprite() {
  return picture(setup_.sprite);
}

/// False for a texture that cannot be drawn, such as a render texture. A game may well use one, so it is no
/// error.
bool UniformBinder::bindMaterialTexture(const Value* given, TextureBinding& binding) {
  const auto texture = material_->textures.find(given != nullptr ? creator::uuidOf(*given) : "");
  if (texture == material_->textures.end() || texture->second.path.empty()) return false;
  const std::string& path = texture->second.path;
  if (!pictures_.contains(path)) {
    if (pictures_.size() >= kMostPictures) return false;
    Result<image::Image> read = readPicture(file_.environment, path);
    if (!read) return false;
    pictures_[path] = std::make_shared<const image::Image>(*std::move(read));
  }
  binding.picture = pictures_[path];
  binding.repeats = texture->second.repeats;
  return true;
}

TextureBinding UniformBinder::textureFor(const Pass& pass, const Variable& sampler, const Value* property) {
  TextureBinding binding{std::string(sampler.name.text)};
  if (sampler.type != "sampler2D") return binding;
  const std::string& name = property != nullptr ? property->key : binding.name;
  samplers_.insert(name);
  const Value* value = memberOf(property, "value");
  const Value* address = memberOf(memberOf(property, "sampler"), "addressU");
  if (const auto given = setup_.pictures.find(name); given != setup_.pictures.end()) {
    binding.picture = picture(given->second);
    binding.repeats = address == nullptr || lowerCase(address->text) == "wrap";
    return binding;
  }
  const bool ofSprite = binding.name == (file_.dialect == Dialect::Creator2 ? "texture" : "cc_spriteTexture");
  if (material_ != nullptr && (!ofSprite || setup_.sprite.empty()) &&
      bindMaterialTexture(material_->valueIn(pass, name), binding))
    return binding;
  binding.picture = ofSprite ? sprite() : plainTexture(value != nullptr ? value->text : "");
  return binding;
}

std::vector<float> UniformBinder::initialNumbers(const Pass& pass, const std::string& name,
                                                 const Value* property) const {
  const Value* given = material_ != nullptr ? material_->valueIn(pass, name) : nullptr;
  std::optional<std::vector<float>> numbers =
      given != nullptr ? creator::uniformNumbers(*given) : std::nullopt;
  if (!numbers) {
    const Value* usual = memberOf(property, "value");
    return usual != nullptr ? numbersOf(*usual) : std::vector<float>();
  }
  // The engine takes a material's colour for sRGB, and squares it.
  if (file_.dialect == Dialect::Creator3 && isOn(memberOf(property, "linear"), false)) {
    for (std::size_t i = 0; i < std::min<std::size_t>(numbers->size(), 3); ++i)
      (*numbers)[i] *= (*numbers)[i];
  }
  return *std::move(numbers);
}

void UniformBinder::setNumbers(const std::string& name, const PropertyTarget& target,
                               std::vector<float> numbers, UniformValue& value) {
  numbers_.insert(name);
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

void UniformBinder::bind(const Pass& pass, const PassCode& code, DrawPass& draw) {
  for (const Switch& each : code.switches) switches_.insert(each.name);
  const Uniforms uniforms = uniformsOf(code);
  std::multimap<const Variable*, std::pair<const Value*, PropertyTarget>> properties;
  std::size_t unmatched = 0;
  for (const Value* property : eachProperty(pass.properties)) {
    const Result<PropertyTarget, Diagnostic> target = targetOf(*property, uniforms);
    if (target) properties.emplace(target->uniform, std::pair(property, *target));
    if (!target && ++unmatched > Reporter::kMostPerRule) break;
  }
  for (const auto& [name, uniform] : uniforms) {
    const Variable& variable = *uniform.variable;
    const auto [first, last] = properties.equal_range(&variable);
    const std::size_t size = componentsOf(variable.type);
    if (isOpaqueType(variable.type)) {
      if (uniform.read)
        draw.textures.push_back(textureFor(pass, variable, first != last ? first->second.first : nullptr));
    } else if (!uniform.supplied && size > 0) {
      UniformValue value{std::string(name), isOneOf(variable.type.substr(0, 1), {"i", "b"}),
                         std::vector<float>(size), std::vector<Decay>(size)};
      for (auto each = first; each != last; ++each) {
        const auto& [property, target] = each->second;
        setNumbers(property->key, target, initialNumbers(pass, property->key, property), value);
        const Value* hints = property->find(property->find("editor") != nullptr ? "editor" : "inspector");
        value.parts.push_back({property->key, target.first, target.components,
                               hints != nullptr ? *hints : Value(), property->keySpan.offset});
      }
      if (first == last && uniform.read) value.parts.push_back({value.name, 0, size});
      // A flag or a material may also name the uniform itself, which need have no property.
      setNumbers(value.name, {&variable, 0, size},
                 memberOf(pass.properties, name) != nullptr ? std::vector<float>()
                                                            : initialNumbers(pass, value.name, nullptr),
                 value);
      draw.uniforms.push_back(std::move(value));
    }
  }
}

void UniformBinder::addPicturePaths(std::vector<std::string>& reads) const {
  for (const auto& [path, pixels] : pictures_) {
    if (!path.empty()) reads.push_back(picturePath(file_.environment, path));
  }
}

void UniformBinder::reportUnknownNames() {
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

/// Other passes cast shadows, add lights or belong to a pipeline.
bool drawsSprites(const Pass& pass) {
  const Value* phase = pass.node->find("phase");
  return pass.node->find("compute") == nullptr &&
         (phase == nullptr || isOneOf(phase->text, {"default", "forward"}));
}

/// glslang goes first, because it can point into the user's file and a driver cannot.
std::vector<GlslText> compiledStages(const PassCode& code, const Variant& variant, Assembler& assembler,
                                     DiagnosticLog& log) {
  const Glsl glsl = assembler.dialect() == Dialect::Creator2 ? Glsl::Es100 : Glsl::Es300;
  std::vector<GlslText> texts;
  for (const ShaderStage& stage : code.stages) {
    const Result<TranslationUnit, Diagnostic> unit = preprocess(stage, variant, glsl, assembler);
    if (!unit) {
      log.add(rules::kShaderCompile, unit.error());
      return {};
    }
    // Loose uniforms can be set by name, whatever the layout of the blocks in the engine's chunks or our
    // stand-ins.
    texts.push_back(lower(*unit, true));
  }
  std::vector<Diagnostic> diagnostics = compile(texts);
  if (diagnostics.empty()) return texts;
  for (Diagnostic& diagnostic : diagnostics) {
    diagnostic.code = 0;
    if (diagnostic.help.empty()) diagnostic.help = "if it needs a switch, set that with --define NAME";
    log.add(rules::kShaderCompile, std::move(diagnostic));
  }
  return {};
}

DrawPlan buildPlan(const ShaderFile& file, const SpriteSetup& setup, const Material* material,
                   DiagnosticLog& log) {
  // What a material sets belongs to its own technique.
  if (material != nullptr && setup.technique && *setup.technique != material->technique) material = nullptr;
  const std::size_t technique = material != nullptr ? material->technique : setup.technique.value_or(0);
  UniformBinder binder(file, setup, material, log);
  DrawPlan plan{file.source->path, file.dialect, binder.sprite(), setup.grid.value_or(1), setup.bounds};
  Assembler assembler(file, log);
  for (const Pass& pass : file.passes) {
    if (pass.technique != technique || !drawsSprites(pass) || (material != nullptr && !material->draws(pass)))
      continue;
    const std::optional<PassCode> code = assembler.assemble(pass);
    if (!code) return plan;
    Variant variant = spriteVariant(pass, *code, material, file.dialect);
    for (const auto& [name, value] : setup.switches) variant[name] = value;
    std::vector<GlslText> texts = compiledStages(*code, variant, assembler, log);
    if (texts.empty()) return plan;
    plan.passes.push_back({std::move(texts[0].text), std::move(texts[1].text),
                           renderStateOf(*pass.node, file.dialect,
                                         material != nullptr ? material->pass(pass.index).states : Value())});
    binder.bind(pass, *code, plan.passes.back());
    for (const Switch& each : code->switches) {
      if (each.own) plan.ownSwitches.push_back({each, variant[each.name]});
    }
  }
  plan.reads = assembler.projectChunkPaths();
  binder.addPicturePaths(plan.reads);
  if (plan.passes.empty()) {
    log.add(rules::kShaderNotRun,
            {.key = "technique",
             .message = fmt::format("the file has no technique {} that draws a sprite", technique)});
  } else {
    binder.reportUnknownNames();
  }
  return plan;
}

}  // namespace

Result<image::Image> readPicture(const ShaderEnvironment& environment, const std::string& relativePath) {
  const std::string path = picturePath(environment, relativePath);
  if (!environment.mayRead(path)) return Error{"it lies outside the project"};
  const auto bytes = environment.files->read(path);
  if (!bytes) return Error{bytes.error().message};
  auto picture = image::decode(*bytes);
  if (!picture) return Error{picture.error().message};
  if (std::max(picture->width, picture->height) > kLargestPictureSide) {
    return Error{fmt::format("a side is longer than {} pixels", kLargestPictureSide)};
  }
  return *std::move(picture);
}

float zoomToFit(const DrawPlan& plan, std::uint32_t width, std::uint32_t height) {
  const auto along = [](std::uint32_t picture, std::uint32_t sprite) {
    return static_cast<float>(picture) / (static_cast<float>(sprite) + 2 * kSpriteCorner);
  };
  return std::min(along(width, plan.sprite->width), along(height, plan.sprite->height));
}

image::Image testSprite() {
  image::Image sprite = image::blankImage(kSpriteSide, kSpriteSide);
  for (int y = 0; y < kSpriteSide; ++y) {
    for (int x = 0; x < kSpriteSide; ++x) {
      const Rgb color = tileColor(x - kSpriteSide / 2, y - kSpriteSide / 2);
      std::uint8_t* pixel = sprite.at(x, y);
      std::copy(color.begin(), color.end(), pixel);
      pixel[3] = tileAlpha(x - kSpriteSide / 2, y - kSpriteSide / 2);
    }
  }
  return sprite;
}

Result<DrawPlan, Findings> planDrawing(const SourceText& source, const ShaderEnvironment& environment,
                                       std::span<const SetupFlag> flags, const Material* material) {
  DiagnosticLog log(source);
  try {
    if (const std::optional<ShaderFile> file = readShaderFile(source, environment, log)) {
      SpriteSetup setup = setupIn(*file, log);
      for (const SetupFlag& flag : flags) {
        const Status applied = applyFlag(flag, setup);
        if (!applied) log.add(rules::kShaderNotRun, {.key = flag.name, .message = applied.error().message});
      }
      DrawPlan plan = buildPlan(*file, setup, material, log);
      if (log.errorCount() == 0) return plan;
    }
  } catch (const OverLimit& limit) {
    log.add(limit);
  }
  return errorsOf(log.take());
}

}  // namespace fx::shader
