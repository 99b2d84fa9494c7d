#include "kinds/particles/components.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "base/file_damage.h"
#include "base/limits.h"
#include "base/number.h"
#include "base/rules/component.h"
#include "base/rules/lint.h"
#include "base/rules/reading.h"
#include "base/rules/replay.h"
#include "base/rules/texture.h"
#include "base/text.h"
#include "base/utf8.h"
#include "formats/any_format.h"
#include "formats/creator/field_paths.h"
#include "formats/creator/fields_3d.h"
#include "formats/creator/material.h"
#include "formats/creator/particles_2d.h"
#include "formats/creator/particles_3d.h"
#include "formats/legacy/key_values.h"
#include "gate/baseline_folder.h"
#include "gate/overrides.h"
#include "kinds/particles/material_look.h"
#include "os/paths.h"
#include "project/built_in_assets.h"
#include "project/spelling.h"

namespace fx::particles {
namespace {

using creator::AssetField;
using creator::ParticleComponent;
using creator::Particles2d;
using creator::Particles3d;
using creator::Surface;

/// The sprite frame of the plist that comes with Creator.
constexpr std::string_view kBuiltInFrame2 = "472df5d3-35e7-4184-9e6c-7f41bee65ee3";
constexpr std::string_view kBuiltInFrame3 = "24c419ea-63a8-4ea1-a9d0-7fc469489bbc@f9941";

/// The texture of the material for 3D particles that comes with Creator.
constexpr std::string_view kBuiltInParticleTexture = "b5b27ab1-e740-4398-b407-848fc2b2c897@6c48a";

/// The uuids of the prefabs that a file has instances of.
std::set<std::string> prefabsIn(std::string_view text) {
  if (!creator::mentions(text, "cc.PrefabInstance")) return {};
  // The uuid may stand before or after the type that is expected of it.
  std::set<std::string> uuids;
  for (const std::string_view uuid : creator::textsAfter(text, "\"asset\"", 1)) uuids.emplace(uuid);
  if (uuids.erase("cc.Prefab") == 0) return uuids;
  for (const std::string_view uuid : creator::textsAfter(text, "\"__uuid__\"")) uuids.emplace(uuid);
  return uuids;
}

/// The other files of the project, as the components of one file need them.
class ComponentLinker {
 public:
  ComponentLinker(const gate::Workspace& workspace, const project::InputFile& place,
                  std::shared_ptr<const SourceText> source, ShaderBlendReader blendOfShader)
      : workspace_(workspace), place_(place), source_(std::move(source)), blendOfShader_(blendOfShader) {}

  /// Whether the prefab or one within it mentions particles, as far as their bytes tell.
  bool mayHoldParticles(std::string_view uuid) {
    const auto [known, isNew] = holding_.try_emplace(std::string(uuid));
    if (!isNew) return known->second;
    std::set<std::string> seen;
    for (std::vector<std::string> pending{std::string(uuid)}; !pending.empty();) {
      const std::string path = workspace_.assetIndex().find(place_, pending.back());
      pending.pop_back();
      if (!path.ends_with(".prefab") || !seen.insert(path).second) continue;
      if (path == place_.absolute && loop_.empty()) loop_ = uuid;
      const std::shared_ptr<const gate::Outline> outline = workspace_.outlines().get(path, [&] {
        const Result<std::string> bytes = workspace_.files().peek(path, creator::kMostGraphBytes);
        const bool isThere = bytes && project::existsAsSpelt(workspace_.files(), path);
        const std::string text = decodeSource(path, isThere ? *bytes : "").text;
        return gate::Outline{
            creator::mentions(text, creator::kParticleClass) || !trimmed(text).ends_with(']'),
            prefabsIn(text)};
      });
      known->second |= outline->mayHoldAssets;
      pending.insert(pending.end(), outline->references.begin(), outline->references.end());
    }
    return known->second;
  }

  /// The prefab, among those asked about, that leads back to the file itself; else empty.
  const std::string& loop() const { return loop_; }

  /// Null if no file has the uuid.
  std::shared_ptr<const SourceText> read(std::string_view uuid, std::size_t most) const {
    const std::string path = workspace_.assetIndex().find(place_, uuid);
    if (path.empty() || !project::existsAsSpelt(workspace_.files(), path)) return nullptr;
    auto bytes = workspace_.files().read(path, most);
    return std::make_shared<SourceText>(decodeSource(shown(path), bytes ? *std::move(bytes) : ""));
  }

  /// Why the project has no asset with the uuid. Empty if it has, and for none or a built-in one.
  std::string lackOf(std::string_view uuid) const {
    if (uuid.empty() || project::builtInAsset(uuid)) return {};
    if (const std::string path = workspace_.assetIndex().find(place_, uuid); !path.empty())
      return project::existsAsSpelt(workspace_.files(), path)
                 ? ""
                 : fmt::format("only the .meta file of {} is left", shown(path));
    const std::string whole = workspace_.assetIndex().find(place_, uuid.substr(0, uuid.find('@')));
    return whole.empty() ? fmt::format("no .meta file of the project has the uuid {}", inQuotes(uuid))
                         : fmt::format("{} has no part with the uuid {}", shown(whole), inQuotes(uuid));
  }

  /// Creator's order of precedence is in docs/reference/components.md.
  void link(Particles2d& component) {
    if (place_.game && traitsOf(place_.game->target).creatorRules) component.home = place_.game->target;
    const bool named = !component.file.uuid.empty() || (component.custom && !component.frame.uuid.empty());
    linkFrame(component);
    linkPlist(component);
    linkMaterial(component);
    component.linkedPaths = {component.plistPath, component.materialPath};
    std::erase(component.linkedPaths, "");
    if (named) return;
    report(component, rules::kComponentBlank, component.custom ? component.frame : component.file,
           component.custom
               ? "it has no sprite frame and no plist, so it shows nothing unless a script assigns one"
               : "it has no plist and is not custom, so it shows nothing unless a script assigns one",
           "assign one in Creator; if a script does, waive this rule for the file");
  }

  void link(Particles3d& component) {
    if (place_.game && traitsOf(place_.game->target).creatorRules) component.home = place_.game->target;
    Findings ignored;
    Reporter reporter(*source_, ignored);
    const creator::SavedField fields(component.fields, component.span, reporter);
    const creator::SavedField renderer = fields["renderer"];
    linkSurface(component, renderer["_useGPU"].flag() ? SurfaceUse::GpuParticles : SurfaceUse::Particles);
    constexpr int kMeshMode = 4;
    if (const creator::SavedField mesh = renderer["_mesh"];
        mesh && renderer["_renderMode"].number() == kMeshMode)
      fileOf(component, {std::string(creator::uuidOf(*mesh)), mesh.path(), mesh.span()}, "mesh");
    // The material of trails that are off is not drawn, so its faults are nobody's concern.
    const Findings faults = component.faults;
    linkSurface(component, SurfaceUse::Trails);
    if (!creator::moduleOf(fields, "_trailModule")) component.faults = faults;
  }

 private:
  /// From the folder of the file, which also holds in a revision.
  std::string shown(const std::string& path) const {
    return paths::relativeTo(path, paths::parent(place_.absolute));
  }

  Finding& report(ParticleComponent& component, const Rule& rule, const AssetField& field,
                  std::string message, std::string help) const {
    return Reporter(*source_, component.faults)
        .add(rule, field.span, field.name, std::move(message), std::move(help));
  }

  /// The file of the asset that a field names. Empty if it is built in, or after a finding if there is none.
  std::string fileOf(ParticleComponent& component, const AssetField& field, std::string_view noun) const {
    if (field.uuid.empty() || project::builtInAsset(field.uuid)) return {};
    const std::string lack = lackOf(field.uuid);
    if (lack.empty()) return workspace_.assetIndex().find(place_, field.uuid);
    report(component, rules::kComponentAssetMissing, field, fmt::format("its {} is missing: {}", noun, lack),
           "commit the asset with its .meta file, or assign it again in Creator");
    return {};
  }

  void linkFrame(Particles2d& component) const {
    fileOf(component, component.frame, "sprite frame");
    if (!component.custom && !component.faults.empty()) {
      component.faults.back().severity = Severity::Warning;
      component.faults.back().message += "; without _custom it would not be drawn";
    }
    if (!component.custom || !component.faults.empty()) component.frame.uuid.clear();
  }

  void linkPlist(Particles2d& component) {
    const AssetField& field = component.file;
    if (project::builtInAsset(field.uuid)) {
      // The editor has copied its numbers into the component.
      const bool isCreator2 = creator::textAt(component.fields, "__type__") == creator::kParticleClass;
      if (component.frame.uuid.empty())
        component.frame = {std::string(isCreator2 ? kBuiltInFrame2 : kBuiltInFrame3), field.name, field.span};
      return;
    }
    const std::string path = fileOf(component, field, "plist");
    if (field.uuid.empty() || !component.frame.uuid.empty()) return;
    component.plays = component.custom;
    if (path.empty()) return;
    std::shared_ptr<const ParsedFile>& plist = plists_[path];
    if (!plist) {
      const std::shared_ptr<const SourceText> text = read(field.uuid, limits::kFileBytes);
      ParsedFile parsed{text ? *text : SourceText()};
      formats::parse(parsed);
      plist = std::make_shared<ParsedFile>(std::move(parsed));
    }
    component.plistPath = path;
    if (plist->document.complete && formats::isEffect(*plist) && plist->syntax != Syntax::Json &&
        plist->document.root.countValues() <= limits::kEffectValues) {
      component.plist = plist;
      component.plays = true;
      return;
    }
    const Findings errors = errorsOf(plist->findings);
    report(component, errors.empty() ? rules::kComponentAssetMissing : *errors.front().rule, field,
           fmt::format("its plist {} {}", shown(path),
                       errors.empty() ? "is no particle effect" : "cannot be read"),
           errors.empty() ? "assign it again in Creator" : headline(errors.front()));
  }

  void linkMaterial(Particles2d& component) {
    const AssetField& field = component.material;
    const std::string path = fileOf(component, field, "material");
    component.materialPath = path;
    // In Creator 2, the component sets its own blend on the material.
    if (creator::bareField(field.name) != "customMaterial") return;
    if (const auto builtIn = project::builtInAsset(field.uuid))
      component.materialBlend = blendOfBuiltIn(*builtIn, 0);
    if (path.empty()) return;
    if (const LinkedMaterial* material = materialAt(component, field, path))
      component.materialBlend = withStates(material->blend, material->pass(0).states);
  }

  void linkSurface(Particles3d& component, SurfaceUse use) {
    const bool ofTrails = use == SurfaceUse::Trails;
    Surface& surface = component.surfaces[ofTrails ? 1 : 0];
    const AssetField& field = surface.material;
    if (const auto builtIn = project::builtInAsset(field.uuid)) takeBuiltInMaterial(*builtIn, use, surface);
    const std::string path = fileOf(component, field, "material");
    if (path.empty()) {
      const bool hasOwn = !ofTrails && field.uuid.empty() && !component.mainTexture.uuid.empty();
      surface.texture = ofTrails ? creator::kGreyTexture : kBuiltInParticleTexture;
      if (hasOwn) surface.texture = component.mainTexture.uuid;
      return requireTexture(component, hasOwn ? component.mainTexture : field, surface);
    }
    component.linkedPaths.push_back(path);
    const LinkedMaterial* material = materialAt(component, field, path);
    if (material == nullptr) return;
    takeMaterial(*material, material->blend, use, shown(path), surface);
    requireTexture(component, field, surface);
  }

  void requireTexture(Particles3d& component, const AssetField& field, Surface& surface) const {
    if (surface.texture == creator::kGreyTexture || lackOf(surface.texture).empty()) return;
    fileOf(component, {std::exchange(surface.texture, {}), field.name, field.span}, "texture");
  }

  struct LinkedMaterial : creator::Material {
    /// Of its shader, before its own states.
    ShaderBlend blend;
  };

  /// Null after a finding.
  const LinkedMaterial* materialAt(ParticleComponent& component, const AssetField& field,
                                   const std::string& path) {
    auto known = materials_.find(path);
    if (known == materials_.end()) known = materials_.emplace(path, readLinkedMaterial(field.uuid)).first;
    if (known->second) return &*known->second;
    report(component, rules::kComponentAssetMissing, field,
           fmt::format("its material {} {}", shown(path), known->second.error().message),
           "mend the material, or assign another");
    return nullptr;
  }

  Result<LinkedMaterial> readLinkedMaterial(const std::string& uuid) const {
    const std::shared_ptr<const SourceText> text = read(uuid, creator::kMostMaterialBytes);
    if (!text) return Error{"cannot be read"};
    Findings findings;
    Reporter reporter(*text, findings);
    const creator::Material material = creator::readMaterial(reporter);
    if (hasErrors(findings)) return Error{"cannot be read: " + errorsOf(findings).front().message};
    // What is wrong with its shader is said of the material or the shader.
    std::optional<ShaderBlend> blend;
    if (const auto builtIn = project::builtInAsset(material.effect)) {
      blend = {true, blendOfBuiltIn(*builtIn, material.technique)};
    } else if (const auto shader = read(material.effect, limits::kFileBytes);
               shader && blendOfShader_ != nullptr) {
      blend = blendOfShader_(*shader, material.technique);
    }
    return LinkedMaterial{material, blend.value_or(ShaderBlend{true, kAlphaBlend})};
  }

  const gate::Workspace& workspace_;
  const project::InputFile& place_;
  std::shared_ptr<const SourceText> source_;
  ShaderBlendReader blendOfShader_;
  std::map<std::string, bool> holding_;
  std::string loop_;
  std::map<std::string, std::shared_ptr<const ParsedFile>> plists_;
  std::map<std::string, Result<LinkedMaterial>> materials_;
};

/// Other engines have files with these endings too, and a scene of our own may end in ".scene".
bool seemsCreators(std::string_view text, std::string_view ending, bool inCreator) {
  const bool isDocument =
      text.starts_with('{') || (text.starts_with('<') && !text.starts_with(kConflictStart));
  const bool hasTypes = creator::mentions(text, "\"__type__\"");
  if (!inCreator) return hasTypes && !isDocument;
  return hasTypes || !isDocument || ending != ".scene" || text.find_first_of("\"<") == std::string_view::npos;
}

/// The search for a texture knows only the ids of images, and takes any other for unknown.
void explainWrongFrame(const gate::Asset& asset, Findings& findings) {
  const auto unresolved = std::ranges::find(findings, &rules::kAssetIdUnresolved, &Finding::rule);
  if (unresolved == findings.end()) return;
  const std::string path =
      asset.workspace->assetIndex().find(asset.file, creator::flatComponentOf(*asset.parsed)->frame.uuid);
  if (path.empty()) return;
  findings.erase(unresolved);
  for (Finding& finding : findings) {
    if (finding.rule == &rules::kTextureMissing)
      finding.message = fmt::format("its sprite frame names {}, which is another kind of asset",
                                    asset.workspace->files().shown(path));
  }
}

bool isReadByAnyClass(std::string_view bare) {
  return creator::isParticleField(bare) || creator::isSpatialField(bare);
}

bool isOnlyOfParticles(std::string_view bare) {
  return creator::isOnlyParticleField(bare) || creator::isOnlySpatialField(bare);
}

template <typename Class>
std::shared_ptr<const ParticleComponent> linked(creator::Component found, ComponentLinker& linker) {
  const auto component = std::make_shared<Class>(std::move(found));
  linker.link(*component);
  return component;
}

/// The pool of the trails is fxgate's own, and so is their rate.
void reviewSpatial(const gate::Asset& asset, gate::LintResult& result) {
  std::erase_if(result.findings, [](const Finding& finding) {
    return finding.key.starts_with("/emitters/1") &&
           (finding.rule == &rules::kPoolTooSmall || finding.rule == &rules::kPoolTooLarge);
  });
  for (const std::string& path : asset.parsed->component->linkedPaths) {
    if (paths::extension(path) == ".mtl")
      result.uses.push_back(asset.workspace->fileAt(asset.workspace->files().shown(path)));
  }
}

/// Most files have no particles, and are left unparsed. One that was cut short may have had some.
bool isWorthParsing(std::string_view text, ComponentLinker& linker) {
  if (!text.starts_with('[') || !text.ends_with(']') || !creator::mentions(text, "\"__type__\"") ||
      creator::mentions(text, creator::kParticleClass))
    return true;
  const std::vector<std::string_view> fields = creator::textsAfter(text, "\"propertyPath\"");
  if (std::ranges::any_of(fields, isOnlyOfParticles, creator::bareField)) return true;
  return std::ranges::any_of(fields, isReadByAnyClass, creator::bareField) &&
         std::ranges::any_of(prefabsIn(text),
                             [&](const std::string& uuid) { return linker.mayHoldParticles(uuid); });
}

}  // namespace

std::optional<gate::Unpacked> unpackComponents(const gate::Workspace& workspace,
                                               const project::InputFile& file,
                                               const std::shared_ptr<SourceText>& source,
                                               ShaderBlendReader blendOfShader) {
  const project::InputFile place = file.home.empty() ? file : workspace.fileAt(file.home);
  const std::string_view text = trimmed(source->text);
  const bool inCreator = place.game && place.game->engine == project::Engine::Creator;
  if (!seemsCreators(text, paths::extension(file.path), inCreator) &&
      !gate::BaselineFolder(workspace).holdsPartsOf(place.inProject))
    return std::nullopt;
  ComponentLinker linker(workspace, place, source, blendOfShader);
  gate::Unpacked unpacked;
  const bool asWhole = file.asWhole && file.parts.empty();
  const auto mayHold = [&](const std::string& uuid) { return linker.mayHoldParticles(uuid); };
  if (!isWorthParsing(text, linker) && !(asWhole && std::ranges::any_of(prefabsIn(text), mayHold)))
    return unpacked;

  markLines(*source);
  creator::Graph graph(source);
  const bool isCreator2 = paths::extension(file.path) == ".fire" ||
                          (inCreator && !place.game->version.empty() && place.game->version.front() < 3);
  for (const std::string& uuid : prefabsIn(text)) linker.mayHoldParticles(uuid);
  if (const std::string& uuid = linker.loop(); !uuid.empty()) {
    graph.fail(rules::kPrefabInvalid,
               {static_cast<std::uint32_t>(source->text.find(uuid)), static_cast<std::uint32_t>(uuid.size())},
               "through this instance the prefab holds itself, so Creator would expand it without end",
               "remove the instance");
  }
  const auto isSpatial = [&](const Value& fields) {
    return creator::particleClassOf(fields, isCreator2) == creator::ParticleClass::Spatial;
  };
  std::vector<creator::Component> components = creator::componentsOf(
      graph,
      {.takes =
           [&](creator::Graph& each, std::size_t index) {
             return each.typeOf(index).starts_with(creator::kParticleClass) &&
                    creator::particleClassOf(each.object(index), isCreator2) != creator::ParticleClass::None;
           },
       .reads =
           [&](const Value* fields, std::string_view bare) {
             if (fields == nullptr) return isReadByAnyClass(bare);
             return isSpatial(*fields) ? creator::isSpatialField(bare) : creator::isParticleField(bare);
           },
       .holdsObjects = isSpatial,
       .ownsAlone = isOnlyOfParticles,
       .lackOf = [&](std::string_view uuid) { return linker.lackOf(uuid); },
       .mayHold = [&](std::string_view uuid) { return linker.mayHoldParticles(uuid); },
       .prefab = [&](std::string_view uuid) { return linker.read(uuid, creator::kMostGraphBytes); },
       .takesInherited = asWhole});
  unpacked.faults = graph.faults();
  for (creator::Component& found : components) {
    const auto link = isSpatial(found.fields) ? linked<Particles3d> : linked<Particles2d>;
    const std::shared_ptr<const ParticleComponent> component = link(std::move(found), linker);
    unpacked.parts.push_back({component->address, component->nodePath,
                              std::make_shared<ParsedFile>(ParsedFile{.source = {source->path},
                                                                      .syntax = Syntax::Component,
                                                                      .document = {Value::object(), true},
                                                                      .whole = source,
                                                                      .component = component})});
  }
  return unpacked;
}

Target targetOf(const gate::Asset& asset, Target wanted) {
  return asset.parsed->component ? asset.parsed->component->targetFor(wanted) : wanted;
}

Findings refusalOfTarget(const gate::Asset& asset) {
  const Target wanted = asset.settings().target();
  if (!asset.settings().targetIsOption || targetOf(asset, wanted) == wanted) return {};
  return {
      fileFinding(rules::kReplayUnsupported, asset.file.path,
                  fmt::format("{} has no particle components, so this one cannot be played on it",
                              kTargetNames.of(wanted)),
                  fmt::format("leave that target out, or play the plist that export-plist --target {} writes",
                              kTargetNames.of(wanted)))};
}

std::vector<image::Texture> texturesOf(const gate::Asset& asset, const EffectFile& file, ReadOptions reading,
                                       Findings& findings) {
  const Particles2d* component = creator::flatComponentOf(*asset.parsed);
  project::InputFile place = asset.file;
  if (component != nullptr && component->hasPlistTexture()) {
    place.inArgument = paths::relativeTo(component->plistPath, place.namedFolder());
    if (place.inArgument.starts_with("..")) place.inArgument = paths::fileName(component->plistPath);
    place.absolute = component->plistPath;
  } else if (component != nullptr && component->frame.uuid.empty()) {
    return std::vector<image::Texture>(1);
  }
  reading.target = targetOf(asset, reading.target);
  return asset.workspace->textures().resolve(place, file, reading, findings);
}

void reviewForComponent(const gate::Asset& asset, gate::LintResult& result) {
  if (creator::spatialComponentOf(*asset.parsed) != nullptr) return reviewSpatial(asset, result);
  const Particles2d* component = creator::flatComponentOf(*asset.parsed);
  if (component == nullptr) return;
  const gate::Workspace& workspace = *asset.workspace;
  for (Finding& finding : result.findings) {
    if (finding.rule != &rules::kNeverVisible ||
        finding.key != legacy::infoOf(legacy::Key::EmissionRate).name)
      continue;
    finding.severity = Severity::Warning;
    finding.message += ", unless a clip or a script raises its rate";
    finding.help = "raise emissionRate; if the game does, waive this rule for the file";
  }
  explainWrongFrame(asset, result.findings);
  if (paths::extension(component->materialPath) == ".mtl")
    result.uses.push_back(workspace.fileAt(workspace.files().shown(component->materialPath)));
  if (component->plistPath.empty()) return;
  const project::InputFile file = workspace.fileAt(workspace.files().shown(component->plistPath));
  result.uses.push_back(file);
  if (result.findings.empty()) return;
  const std::vector<gate::Asset> plists = gate::loadOverridden(workspace, file).assets;
  if (plists.size() != 1 || !isEffect(plists.front()) || !plists.front().part.empty()) return;
  const Findings own = plists.front().kind->lint(plists.front()).value_or(gate::LintResult()).findings;
  // Nobody else tells the errors of a plist that the project leaves out.
  const bool isExcluded = !workspace.settings().selects(file.inProject);
  std::erase_if(result.findings, [&](const Finding& finding) {
    if (isExcluded && finding.severity == Severity::Error) return false;
    // The plist could not be read at all.
    if (finding.key == component->file.name)
      return finding.rule != &rules::kComponentAssetMissing && hasErrors(own);
    return !creator::ownsKey(*component, finding.key) && std::ranges::any_of(own, [&](const Finding& each) {
      // A budget goes by the path, and fill by the nodes.
      return each.rule == finding.rule && each.key == finding.key &&
             (each.message == finding.message || !each.rule->name.starts_with("budget-"));
    });
  });
}

}  // namespace fx::particles
