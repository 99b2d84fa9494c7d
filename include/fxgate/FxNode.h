// A node for Cocos2d-x 3.17 and 4.0 and for Axmol 2, in place of ParticleSystemQuad:
//
//     addChild(fxgate::FxNode::create("fx/hit.plist"));
//
// It plays plists, pex files and JSON effects. Link fxgate::plist. C++11, for the engine's thread. This file
// has only what names the engine; the other methods are in node/controls.h.
#ifndef FXGATE_FXNODE_H
#define FXGATE_FXNODE_H

#include <fxgate/node/controls.h>

#if defined(__has_include)
#if __has_include("axmol.h")
#define FXGATE_NODE_AXMOL
#endif
#endif

#ifdef FXGATE_NODE_AXMOL
#include "axmol.h"
#else
#include "cocos2d.h"
#endif

namespace fxgate {
namespace node {

#if defined(FXGATE_NODE_AXMOL)
namespace cc = ::ax;
constexpr const char* kTarget = "axmol";
#elif COCOS2D_VERSION >= 0x00040000
namespace cc = ::cocos2d;
constexpr const char* kTarget = "cocos2d-x-4";
#else
#define FXGATE_NODE_COCOS_3
namespace cc = ::cocos2d;
constexpr const char* kTarget = "cocos2d-x-3";
#endif

static_assert(sizeof(MeshVertex) == sizeof(cc::V3F_C4B_T2F), "the engine's vertex has another layout");

/// `rect` is in points, and has the size of the upright image.
inline Picture pictureOf(cc::Texture2D* texture, const cc::Rect& rect, bool rotated = false) {
  Picture picture;
  if (texture == nullptr) return picture;
  texture->retain();
  picture.texture.reset(texture, [](cc::Texture2D* held) { held->release(); });
  picture.premultiplied = texture->hasPremultipliedAlpha();
  picture.rotated = rotated;
  const float scale = cc::Director::getInstance()->getContentScaleFactor();
  const auto wide = static_cast<float>(texture->getPixelsWide());
  const auto high = static_cast<float>(texture->getPixelsHigh());
  picture.region[0] = rect.origin.x * scale / wide;
  picture.region[1] = rect.origin.y * scale / high;
  picture.region[2] = (rotated ? rect.size.height : rect.size.width) * scale / wide;
  picture.region[3] = (rotated ? rect.size.width : rect.size.height) * scale / high;
  if (rect.size.height > 0) picture.aspect = rect.size.width / rect.size.height;
  return picture;
}

inline Picture pictureOf(cc::Texture2D* texture) {
  return texture != nullptr ? pictureOf(texture, cc::Rect(cc::Vec2::ZERO, texture->getContentSize()))
                            : Picture();
}

inline Picture pictureOf(cc::SpriteFrame* frame) {
  return frame != nullptr ? pictureOf(frame->getTexture(), frame->getRect(), frame->isRotated()) : Picture();
}

class CocosEngine : public Engine {
 public:
  std::string fullPath(const std::string& name) override {
    // Most names that are asked for are guesses, which the engine would log.
    cc::FileUtils* utils = cc::FileUtils::getInstance();
    const bool notifies = utils->isPopupNotify();
    utils->setPopupNotify(false);
    std::string path = utils->fullPathForFilename(name);
    utils->setPopupNotify(notifies);
    return path;
  }

  std::string bytesOf(const std::string& path) override {
    const cc::Data data = cc::FileUtils::getInstance()->getDataFromFile(path);
    return std::string(data.getBytes(), data.getBytes() + data.getSize());
  }

  Picture imageFile(const std::string& name) override {
    return fullPath(name).empty() ? Picture() : pictureOf(cache()->addImage(name));
  }

  Picture spriteFrame(const std::string& name) override {
    return pictureOf(cc::SpriteFrameCache::getInstance()->getSpriteFrameByName(name));
  }

  Picture cached(const std::string& key) override { return pictureOf(cache()->getTextureForKey(key)); }

  Picture decode(const std::string& fileBytes, const std::string& key) override {
    auto* image = new cc::Image();
    const auto* bytes = reinterpret_cast<const unsigned char*>(fileBytes.data());
    return keep(image, image->initWithImageData(bytes, static_cast<ssize_t>(fileBytes.size())), key);
  }

  Picture upload(const std::vector<unsigned char>& pixels, int side, const std::string& key) override {
    auto* image = new cc::Image();
    return keep(
        image,
        image->initWithRawData(pixels.data(), static_cast<ssize_t>(pixels.size()), side, side, 8, true), key);
  }

  void report(const std::string& error) override {
#ifdef FXGATE_NODE_AXMOL
    AXLOGE("fxgate: {}", error);
#else
    cc::log("fxgate: %s", error.c_str());
#endif
  }

 private:
  static cc::TextureCache* cache() {
    return cc::Director::getInstance()->getTextureCache();
  }

  /// On Android the cache retains the image, to restore the texture after a lost context.
  static Picture keep(cc::Image* image, bool isSound, const std::string& key) {
    cc::Texture2D* texture = isSound ? cache()->addImage(image, key) : nullptr;
    image->release();
    return pictureOf(texture);
  }
};

#ifdef FXGATE_NODE_COCOS_3
inline cc::BlendFunc engineBlend(Blend blend) {
  return {static_cast<GLenum>(blend.source), static_cast<GLenum>(blend.destination)};
}
inline Blend blendOf(const cc::BlendFunc& blend) {
  return {static_cast<int>(blend.src), static_cast<int>(blend.dst)};
}
#else
inline cc::BlendFunc engineBlend(Blend blend) {
  return {cc::utils::toBackendBlendFactor(blend.source), cc::utils::toBackendBlendFactor(blend.destination)};
}
inline Blend blendOf(const cc::BlendFunc& blend) {
  return {cc::utils::toGLBlendFactor(blend.src), cc::utils::toGLBlendFactor(blend.dst)};
}
#endif

/// Draws one run. The renderer merges neighbours of one texture and blend, also with sprites.
class RunCommand : public cc::TrianglesCommand {
 public:
  void prepare(cc::Node& owner, const Run& run, const cc::Mat4& transform, std::uint32_t flags) {
    auto* texture = static_cast<cc::Texture2D*>(run.texture);
    held_ = texture;
    Triangles triangles{};
    triangles.verts = reinterpret_cast<cc::V3F_C4B_T2F*>(run.vertices);
    triangles.indices = Mesh::indices();
    triangles.vertCount = static_cast<decltype(triangles.vertCount)>(4 * run.quads);
    triangles.indexCount = static_cast<decltype(triangles.indexCount)>(6 * run.quads);
#ifdef FXGATE_NODE_COCOS_3
    init(owner.getGlobalZOrder(), texture, owner.getGLProgramState(), engineBlend(run.blend), triangles,
         transform, flags);
#else
    if (state_.get() == nullptr) makeState();
    const cc::Mat4& projection =
        cc::Director::getInstance()->getMatrix(cc::MATRIX_STACK_TYPE::MATRIX_STACK_PROJECTION);
    state_->setUniform(projectionPlace_, projection.m, sizeof projection.m);
    state_->setTexture(texturePlace_, 0, texture->getBackendTexture());
    init(owner.getGlobalZOrder(), texture, engineBlend(run.blend), triangles, transform, flags);
#endif
  }

 private:
  cc::RefPtr<cc::Texture2D> held_;

#ifndef FXGATE_NODE_COCOS_3
  void makeState() {
    namespace backend = cc::backend;
    auto* program = backend::Program::getBuiltinProgram(backend::ProgramType::POSITION_TEXTURE_COLOR);
    state_.weakAssign(new backend::ProgramState(program));
    getPipelineDescriptor().programState = state_.get();
    projectionPlace_ = state_->getUniformLocation(backend::Uniform::MVP_MATRIX);
    texturePlace_ = state_->getUniformLocation(backend::Uniform::TEXTURE);
#ifndef FXGATE_NODE_AXMOL
    const auto layout = state_->getVertexLayout();
    const auto add = [&](const char* name, backend::VertexFormat format, std::size_t offset) {
      layout->setAttribute(name, state_->getAttributeLocation(name), format, offset,
                           format == backend::VertexFormat::UBYTE4);
    };
    add("a_position", backend::VertexFormat::FLOAT3, offsetof(MeshVertex, x));
    add("a_color", backend::VertexFormat::UBYTE4, offsetof(MeshVertex, r));
    add("a_texCoord", backend::VertexFormat::FLOAT2, offsetof(MeshVertex, u));
    layout->setLayout(sizeof(MeshVertex));
#endif
  }

  cc::RefPtr<cc::backend::ProgramState> state_;
  cc::backend::UniformLocation projectionPlace_;
  cc::backend::UniformLocation texturePlace_;
#endif
};

class FxNode : public cc::Node,
               public cc::TextureProtocol,
               public Controls<cc::ParticleSystem, cc::Vec2, cc::Color4F> {
 public:
  /// Null, with the cause in the log, if the file is missing or broken.
  static FxNode* create(const std::string& file) {
    auto* made = new FxNode();
    if (made->initWithFile(file)) return static_cast<FxNode*>(made->autorelease());
    made->release();
    return nullptr;
  }

  /// The cache of parsed files, with `reloadChanged` and `removeUnused`. It is never destroyed, since nodes
  /// may outlive any static object.
  static Files& files() {
#ifdef FXGATE_NODE_AXMOL
    fxgate_plist_needs_pugixml_source();
#endif
    static auto* const shared = new Files(*new CocosEngine(), kTarget);
    return *shared;
  }

  /// Hot reload: reads all files in the cache again at this interval. 0 ends it.
  static void watchFiles(float seconds) {
    cc::Scheduler* scheduler = cc::Director::getInstance()->getScheduler();
    scheduler->unschedule("fxgate", &files());
    if (seconds > 0)
      scheduler->schedule([](float) { files().reloadChanged(); }, &files(), seconds, false, "fxgate");
  }

  cc::Texture2D* getTexture() const override {
    return static_cast<cc::Texture2D*>(playback_.picture().texture.get());
  }
  void setTexture(cc::Texture2D* texture) override {
    playback_.setPicture(pictureOf(texture));
  }
  void setTextureWithRect(cc::Texture2D* texture, const cc::Rect& rect) {
    playback_.setPicture(pictureOf(texture, rect));
  }
  void setDisplayFrame(cc::SpriteFrame* frame) {
    playback_.setPicture(pictureOf(frame));
  }
  void setBlendFunc(const cc::BlendFunc& blend) override {
    playback_.setBlend(blendOf(blend));
  }
  const cc::BlendFunc& getBlendFunc() const override {
    return shownBlend_ = engineBlend(playback_.blend());
  }
  const std::string& getResourceFile() const {
    return playback_.fullPath();
  }
  void updateWithNoTime() {
    update(0);
  }

  void onEnter() override {
    Node::onEnter();
    // After the actions have moved it.
    scheduleUpdateWithPriority(1);
  }

  void onExit() override {
    unscheduleUpdate();
    Node::onExit();
  }

  void update(float seconds) override {
#ifdef FXGATE_NODE_AXMOL
    if (!isVisible()) return;
#endif
    const bool isOver =
        playback_.update(seconds, getNodeToWorldTransform().m, getPositionX(), getPositionY());
    if (isOver && isAutoRemoveOnFinish()) removeFromParent();
  }

  void draw(cc::Renderer* renderer, const cc::Mat4& transform, std::uint32_t flags) override {
    const std::vector<Run>& runs = playback_.runs();
    const cc::Mat4 whole = transform * cc::Mat4(playback_.toNode().data());
    while (commands_.size() < runs.size()) commands_.emplace_back(new RunCommand());
    for (std::size_t i = 0; i < runs.size(); ++i) {
      commands_[i]->prepare(*this, runs[i], whole, flags);
      renderer->addCommand(commands_[i].get());
    }
  }

 protected:
  FxNode() : Controls(files()) {}

  /// Once, before anything else.
  bool initWithFile(const std::string& file) {
    if (!Node::init() || !playback_.open(file)) return false;
    const fxgate_plist& plist = playback_.plist();
    if (plist.format == FXGATE_FORMAT_PLIST) setPosition(plist.source_position[0], plist.source_position[1]);
#ifdef FXGATE_NODE_COCOS_3
    setGLProgramState(cc::GLProgramState::getOrCreateWithGLProgramName(
        cc::GLProgram::SHADER_NAME_POSITION_TEXTURE_COLOR_NO_MVP));
#endif
    return true;
  }

 private:
  std::vector<std::unique_ptr<RunCommand>> commands_;
  mutable cc::BlendFunc shownBlend_{};
};

}  // namespace node

using node::FxNode;

}  // namespace fxgate

#endif
