#include <array>
#include <mutex>
#include <span>
#include <string_view>

#include "base/rules/shader.h"
#include "base/text.h"
#include "kinds/shader/diagnostics.h"
#include "kinds/shader/glsl/includes.h"
#include "kinds/shader/read/shader_file.h"
#include "os/files.h"
#include "os/paths.h"

// The engine's chunks are not ours to ship. They are read from the user's engine folder; without one,
// declarations of our own stand in for the few that sprite effects use.
namespace fx::shader {
namespace {

struct StandIn {
  std::string_view name;
  std::string_view text;
};

constexpr std::string_view kAlphaTestStandIn = R"(
#if USE_ALPHA_TEST
uniform AlphaCutoff { float alphaThreshold; };
#endif
void ALPHA_TEST(float coverage) {
#if USE_ALPHA_TEST
  if (alphaThreshold > coverage) { discard; }
#endif
}
void ALPHA_TEST(vec4 rgba) { ALPHA_TEST(rgba.w); }
)";

constexpr std::array kStandIns3{
    StandIn{"builtin/uniforms/cc-global", R"(
uniform CCGlobal {
  highp vec4 cc_time;
  mediump vec4 cc_debug_view_mode, cc_nativeSize, cc_probeInfo, cc_screenSize;
};
uniform CCCamera {
  highp mat4 cc_matProj, cc_matProjInv, cc_matView, cc_matViewInv, cc_matViewProj, cc_matViewProjInv;
  highp vec4 cc_cameraPos;
  mediump vec4 cc_ambientGround, cc_ambientSky, cc_exposure, cc_fogAdd, cc_fogBase, cc_fogColor;
  mediump vec4 cc_mainLitColor, cc_mainLitDir, cc_nearFar, cc_screenScale, cc_surfaceTransform, cc_viewPort;
};
)"},
    StandIn{"builtin/uniforms/cc-local", R"(
uniform CCLocal {
  highp mat4 cc_matWorld, cc_matWorldIT;
  highp vec4 cc_lightingMapUVParam, cc_localShadowBias;
};
)"},
    StandIn{"builtin/internal/alpha-test", kAlphaTestStandIn},
    StandIn{"builtin/internal/sprite-texture", "uniform sampler2D cc_spriteTexture;"},
    StandIn{"builtin/internal/embedded-alpha", R"(
vec4 CCSampleWithAlphaSeparated(sampler2D picture, vec2 at) {
  vec4 texel = texture(picture, at);
#if CC_USE_EMBEDDED_ALPHA
  texel.w = texture(picture, vec2(at.x, at.y + 0.5)).x;
#endif
  return texel;
}
)"},
    StandIn{"common/common-define", R"(
#define PI 3.141592653589793
#define PI2 (PI * 2.0)
#define PI4 (PI * 4.0)
#define HALF_PI (PI / 2.0)
#define QUATER_PI (PI / 4.0)
#define INV_PI (1.0 / PI)
#define INV_PI2 (0.5 / PI)
#define INV_PI4 (0.25 / PI)
#define INV_HALF_PI (2.0 / PI)
#define INV_QUATER_PI (4.0 / PI)
#define EXP_VALUE 2.718281828459045
#define LOG2 1.4426950408889634
#define EPSILON 0.000001
#define EPSILON_LOWP 0.0001
#define FP_MAX 65504.0
#define GRAY_VECTOR (vec3(299.0, 587.0, 114.0) / 1000.0)
#pragma define lerp(from, to, share) mix(from, to, share)
#pragma define clip(x) if (0.0 > x) discard;
#pragma define equalf(x, y) (distance(float(x), float(y)) < EPSILON)
#pragma define CC_HANDLE_RT_SAMPLE_FLIP(at) at.y = mix(at.y, 1.0 - at.y, float(cc_cameraPos.w > 1.0))
#pragma define CC_HANDLE_GET_CLIP_FLIP(at) at.y *= 1.0 - 2.0 * float(cc_cameraPos.w == 0.0)
float saturate(float x) { return min(max(x, 0.0), 1.0); }
vec2 saturate(vec2 x) { return min(max(x, 0.0), 1.0); }
vec3 saturate(vec3 x) { return min(max(x, 0.0), 1.0); }
vec4 saturate(vec4 x) { return min(max(x, 0.0), 1.0); }
)"},
    StandIn{"common/color/gamma", R"(
vec3 SRGBToLinear(vec3 rgb) { rgb *= rgb; return rgb; }
vec3 LinearToSRGB(vec3 rgb) { return sqrt(rgb); }
)"},
    StandIn{"legacy/output", R"(
#include <common/color/gamma>
#include <builtin/uniforms/cc-global>
vec4 CCFragOutput(vec4 rgba) { return rgba; }
)"},
};

constexpr std::array kStandIns2{
    StandIn{"cc-global", R"(
uniform CCGlobal {
  mat4 cc_matProj, cc_matProjInv, cc_matView, cc_matViewInv, cc_matViewProj, cc_matViewProjInv;
  vec4 cc_cameraPos, cc_time;
  mediump vec4 cc_screenScale, cc_screenSize;
};
)"},
    StandIn{"cc-local", "uniform CCLocal { mat4 cc_matWorld, cc_matWorldIT; };"},
    StandIn{"alpha-test", kAlphaTestStandIn},
    StandIn{"common", R"(
#define PI 3.141592653589793
#define PI2 6.283185307179586
#define LOG2 1.4426950408889634
#define EPSILON 0.000001
#define saturate(x) min(max(x, 0.0), 1.0)
)"},
    StandIn{"gamma", R"(
#define SRGBToLinear(rgb) ((rgb) * (rgb))
#define LinearToSRGB(rgb) sqrt(rgb)
)"},
    StandIn{"output", R"(
#include <gamma>
vec4 CCFragOutput(vec4 rgba) {
#if OUTPUT_TO_GAMMA
  return vec4(sqrt(rgba.xyz), rgba.w);
#else
  return rgba;
#endif
}
)"},
    StandIn{"texture", R"(
#include <gamma>
#define CCTextureRGB(picture, at, tint) \
  vec4 picture##_tmp = texture(picture, at); \
  #if CC_USE_ALPHA_ATLAS_##picture \
  picture##_tmp.w *= texture(picture, vec2(0.0, 0.5) + (at)).x; \
  #endif \
  tint.xyz *= picture##_tmp.xyz; \
  #if INPUT_IS_GAMMA \
  tint.xyz *= picture##_tmp.xyz; \
  #endif
#define CCTexture(picture, at, tint) CCTextureRGB(picture, at, tint) tint.w *= picture##_tmp.w
)"},
};

/// Our own declarations of the names that the engine's chunks give to a sprite effect. Names, types and
/// precisions match the engine's; the memory layout does not, and need not.
std::span<const StandIn> standInsFor(Dialect dialect) {
  if (dialect == Dialect::Creator2) return kStandIns2;
  return kStandIns3;
}

constexpr std::size_t kDeepestChunkFolder = 8;

/// The file names of the chunks of Creator 2.2 to 2.4, and of 3.0 to 3.8, each with a space after it.
constexpr std::string_view kChunkNames2 =
    "attr-base attr-standard cc-lights diffuse emissive encodings input-standard normal packing "
    "particle-common particle-trail particle-vs-gpu particle-vs-legacy phong-fs phong-vs rect-area-light "
    "shading-phong shading-toon shadow shadow-map-fs shadow-map-vs skinning specular transform unlit-fs "
    "unlit-vs unpack ";
constexpr std::string_view kChunkNames3 =
    "aces alpha-test anti-aliasing attenuation base brdf bxdf cc-csm cc-diffusemap cc-environment cc-fog "
    "cc-fog-base cc-fog-fs cc-fog-vs cc-forward-light cc-global cc-light-map cc-local cc-local-batch "
    "cc-local-batched cc-morph cc-reflection-probe cc-sh cc-shadow cc-shadow-map cc-shadow-map-base "
    "cc-shadow-map-fs cc-shadow-map-vs cc-skinning cc-skinning-uniforms cc-sprite-common "
    "cc-sprite-texture cc-world-bound common common-define common-flow common-fs common-macros common-vs "
    "coordinates cubemap debug-view debug-view-define decode decode-base decode-standard deferred-fs "
    "embedded-alpha fog fog-base fog-fs fog-vs forward-fs fs fs-input functions fxaa fxaa-hq gamma "
    "general-vs input input-standard light-map lighting lighting-intermediate-data lighting-misc-data "
    "lighting-result lightingmap-fs lightingmap-vs local-batch material morph morph-animation native-pcf "
    "number octahedron-transform outline-fs outline-vs output output-standard packing particle-common "
    "particle-trail particle-vs-gpu particle-vs-legacy pipeline probe rect-area-light "
    "render-planar-shadow render-to-shadowmap sh sh-fs sh-vs shading-cluster-additive shading-standard "
    "shading-standard-additive shading-standard-base shading-toon shadow-map shadow-map-base "
    "shadow-map-fs shadow-map-vs silhouette-edge silhouette-edge-fs silhouette-edge-vs simple-skin skin "
    "skinning skinning-animation-dqs skinning-animation-lbs skinning-dqs skinning-lbs sky sky-fs sky-vs "
    "special-effects sprite-common sprite-texture standard standard-common standard-fs "
    "standard-surface-entry standard-vs terrain texture-lod texture-misc tone-mapping toon toon-fs "
    "toon-vs transform unlit unlit-flow unlit-fs unpack vat-animation vs vs-fs vs-input vs-intermediate "
    "vs-output world-transform ";

/// The user may also name the folder of chunks itself, or the one above it.
std::string chunkFolderIn(os::Files& files, const std::string& folder, Dialect dialect) {
  if (std::string chunks = chunksOfEngine(files, folder, dialect); !chunks.empty()) return chunks;
  if (paths::fileName(folder) == "chunks") return folder;
  return paths::join(folder, "chunks");
}

}  // namespace

std::string chunksOfEngine(const os::Files& files, const std::string& folder, Dialect dialect) {
  for (const std::string_view bundle :
       {".", "resources", "Contents/Resources", "CocosCreator.app/Contents/Resources"}) {
    for (const std::string_view engine : {".", "resources/3d/engine", "engine"}) {
      std::string chunks = paths::join(
          paths::join(paths::join(folder, bundle), engine),
          dialect == Dialect::Creator3 ? "editor/assets/chunks" : "cocos2d/renderer/build/chunks");
      if (files.type(chunks) == os::FileType::Folder) return chunks;
    }
  }
  return {};
}

bool lacksOnlyEditor(const Finding& finding, const ShaderEnvironment& environment) {
  if (finding.rule != &rules::kShaderNotCompiled || environment.creator.empty() ||
      !environment.engineFolder.empty())
    return false;
  const std::string_view name = finding.key;
  if (name.empty()) return false;
  if (environment.dialect == Dialect::Creator2) return isOneOf(name, split(kChunkNames2, ' '));
  const bool inItsFolders =
      name.find('/') == std::string_view::npos ||
      isOneOf(name.substr(0, name.find('/')), {"builtin", "common", "legacy", "lighting-models",
                                               "post-process", "shading-entries", "surfaces"});
  return inItsFolders && isOneOf(paths::fileName(name), split(kChunkNames3, ' '));
}

std::unique_ptr<Chunk> makeChunk(std::string name, std::string text) {
  auto chunk = std::make_unique<Chunk>(Chunk{std::move(name), decodeSource({}, std::move(text)).text});
  chunk->tokens = tokenize(chunk->text);
  for (Token& token : chunk->tokens) token.origin = {{}, chunk.get(), token.origin.span.offset};
  return chunk;
}

const ChunkSet& ChunkSet::of(os::Files& files, const std::string& engineFolder, Dialect dialect) {
  static std::mutex mutex;
  static std::map<std::pair<std::string, Dialect>, ChunkSet> sets;
  const std::lock_guard lock(mutex);
  const auto [entry, isNew] = sets.try_emplace({engineFolder, dialect});
  if (isNew) entry->second.load(files, engineFolder, dialect);
  return entry->second;
}

const Chunk* ChunkSet::find(std::string_view name) const {
  const auto found = byName_.find(name);
  return found == byName_.end() ? nullptr : found->second;
}

std::vector<std::string_view> ChunkSet::names() const {
  std::vector<std::string_view> all;
  all.reserve(byName_.size());
  for (const auto& [name, chunk] : byName_) all.emplace_back(name);
  return all;
}

void ChunkSet::add(std::unique_ptr<Chunk> chunk) {
  for (const TokenView directive : directivesOf(chunk->tokens)) {
    if (directive.size() < 5 || directive[0] != "pragma" || directive[2] != "-") continue;
    // `#pragma define-meta` came with Creator 3.5, so the chunks themselves tell the engine's age.
    if (directive[1] == "define") expandsDefine_ = false;
    if (directive[1] != "deprecate") continue;
    const std::string text = spell(directive.subspan(4));
    const std::size_t space = std::min(text.find(' '), text.size());
    (directive[3] == "chunk" ? withdrawnChunks : withdrawnNames)[text.substr(0, space)] =
        text.substr(std::min(space + 1, text.size()));
  }
  chunk->ofEngine = true;
  byName_[chunk->name] = chunk.get();
  // Of two chunks with one file name the later wins, as in the editor.
  byName_[std::string(paths::fileName(chunk->name))] = chunk.get();
  chunks_.push_back(std::move(chunk));
}

void ChunkSet::addFolder(os::Files& files, const std::string& folder, const std::string& prefix,
                         std::string_view extension, std::size_t depth) {
  const auto entries = files.list(folder);
  if (!entries || depth > kDeepestChunkFolder) return;
  for (const os::FolderEntry& entry : *entries) {
    // A link could lead out of the engine folder.
    if (entry.isLink) continue;
    const std::string path = paths::join(folder, entry.name);
    if (entry.type == os::FileType::Folder) {
      addFolder(files, path, prefix + entry.name + "/", extension, depth + 1);
    } else if (paths::extension(entry.name) == extension) {
      auto text = files.read(path, kMostSourceBytes);
      if (text) add(makeChunk(prefix + std::string(paths::stem(entry.name)), std::move(*text)));
    }
  }
}

void ChunkSet::load(os::Files& files, const std::string& engineFolder, Dialect dialect) {
  if (!engineFolder.empty()) {
    const std::string folder = chunkFolderIn(files, engineFolder, dialect);
    if (paths::isInside(files.realPath(folder), files.realPath(engineFolder)))
      addFolder(files, folder, "", dialect == Dialect::Creator3 ? ".chunk" : ".inc", 0);
  }
  if (!chunks_.empty()) return;
  standsIn_ = true;
  expandsDefine_ = dialect == Dialect::Creator2;
  for (const StandIn& standIn : standInsFor(dialect)) {
    std::unique_ptr<Chunk> chunk = makeChunk(std::string(standIn.name), std::string(standIn.text));
    chunk->standIn = true;
    add(std::move(chunk));
  }
}

}  // namespace fx::shader
