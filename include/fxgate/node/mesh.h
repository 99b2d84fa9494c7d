// The quads of FxNode.h, without an engine: from an effect to runs of vertices that Cocos2d-x takes as they
// are. C++11.
#ifndef FXGATE_NODE_MESH_H
#define FXGATE_NODE_MESH_H

#include <fxgate/node/files.h>

#include <cstddef>
#include <cstring>

namespace fxgate {
namespace node {

/// Laid out as the engine's V3F_C4B_T2F.
struct MeshVertex {
  float x, y, z;
  std::uint8_t r, g, b, a;
  float u, v;
};

/// OpenGL's constants.
enum : int { kOne = 1, kSourceAlpha = 770, kOneMinusSourceAlpha = 771 };

struct Blend {
  int source;
  int destination;

  bool operator==(const Blend& other) const {
    return source == other.source && destination == other.destination;
  }
  bool operator!=(const Blend& other) const { return !(*this == other); }
};

constexpr Blend kPremultipliedBlend{kOne, kOneMinusSourceAlpha};
constexpr Blend kAlphaBlend{kSourceAlpha, kOneMinusSourceAlpha};
constexpr Blend kAdditiveBlend{kSourceAlpha, kOne};

/// What one command of the engine draws. It lasts until the mesh is next built.
struct Run {
  /// Four a quad: bottom left, bottom right, top left, top right.
  MeshVertex* vertices;
  std::size_t quads;
  void* texture;
  Blend blend;
};

/// The pictures and the blend that an effect is drawn with.
struct Looks {
  struct Named {
    std::string name;
    bool isFile;
    Picture picture;
  };

  std::vector<Named> named;
  /// For the emitters that are not in `named`.
  Picture other;
  /// Whether `blend` holds for all. The definition then gives the vertex colours that the engine would.
  bool hasBlend = false;
  Blend blend = kPremultipliedBlend;
};

class Mesh {
 public:
  /// The engine's indices have 16 bits, so a longer batch becomes several runs.
  enum : std::size_t { kQuadsInRun = 4096 };

  /// Six for each quad of a run, in the engine's own order.
  static unsigned short* indices() {
    static std::vector<unsigned short> all = [] {
      std::vector<unsigned short> made;
      for (std::size_t quad = 0; quad < kQuadsInRun; ++quad) {
        for (const unsigned corner : {2U, 0U, 3U, 1U, 3U, 0U})
          made.push_back(static_cast<unsigned short>(4 * quad + corner));
      }
      return made;
    }();
    return all.data();
  }

  const std::vector<Run>& runs() const { return runs_; }

  /// An emitter whose picture has no texture is left out.
  bool build(fxgate_owner* owner, fxgate_effect* effect, const Looks& looks, fxgate_error* error) {
    runs_.clear();
    const std::size_t quads = fxgate_particle_count(effect);
    if (quads == 0) return true;
    if (vertices_.size() < 4 * quads) vertices_.resize(4 * quads);
    fxgate_layout layout{};
    layout.stride = sizeof(MeshVertex);
    layout.color = offsetof(MeshVertex, r);
    layout.uv = offsetof(MeshVertex, u);
    fxgate_view view{};
    view.find_texture = findTexture;
    view.user = const_cast<Looks*>(&looks);
    fxgate_mesh mesh{};
    mesh.vertices = vertices_.data();
    mesh.most_quads = quads;
    mesh.layout = &layout;
    if (!fxgate_draw_all(owner, &effect, 1, &view, &mesh, error)) return false;
    for (std::size_t i = 0; i < mesh.batch_count; ++i) add(mesh.batches[i], looks);
    return true;
  }

 private:
  /// A handle counts the named pictures from 1. The one after the last is the other.
  static const Picture& pictureOf(const Looks& looks, std::uint64_t handle) {
    return handle <= looks.named.size() ? looks.named[static_cast<std::size_t>(handle - 1)].picture
                                        : looks.other;
  }

  static void findTexture(void* user, fxgate_texture* texture) {
    const Looks& looks = *static_cast<const Looks*>(user);
    texture->handle = 1;
    for (const Looks::Named& named : looks.named) {
      if (named.isFile == texture->is_file && named.name == texture->name) break;
      ++texture->handle;
    }
    const Picture& picture = pictureOf(looks, texture->handle);
    texture->aspect = picture.aspect;
    if (!picture.rotated) std::memcpy(texture->region, picture.region, sizeof picture.region);
  }

  void add(const fxgate_batch& batch, const Looks& looks) {
    const Picture& picture = pictureOf(looks, batch.texture.handle);
    if (!picture.texture) return;
    Run whole{&vertices_[4 * std::size_t{batch.first_quad}], batch.quads, picture.texture.get(),
              Blend{batch.blend_source, batch.blend_destination}};
    if (picture.rotated) turnIntoRegion(whole, picture.region);
    if (looks.hasBlend) {
      whole.blend = looks.blend;
    } else if (picture.premultiplied != batch.texture.premultiply) {
      fitToTexture(whole, picture.premultiplied);
    }
    for (std::size_t done = 0; done < whole.quads; done += kQuadsInRun) {
      runs_.push_back({whole.vertices + 4 * done, (std::min<std::size_t>)(kQuadsInRun, whole.quads - done),
                       whole.texture, whole.blend});
    }
  }

  static void turnIntoRegion(const Run& run, const float* region) {
    for (MeshVertex* vertex = run.vertices; vertex != run.vertices + 4 * run.quads; ++vertex) {
      const float across = vertex->u;
      vertex->u = region[0] + (1 - vertex->v) * region[2];
      vertex->v = region[1] + across * region[3];
    }
  }

  /// The engine's loader decides whether a texture is premultiplied, and not the effect. Where the two
  /// differ, alpha's factor moves between the blend and the vertices, which draws the same.
  static void fitToTexture(Run& run, bool premultiplied) {
    if (premultiplied ? run.blend.source != kSourceAlpha : run.blend != kPremultipliedBlend) return;
    run.blend.source = premultiplied ? kOne : kSourceAlpha;
    for (MeshVertex* vertex = run.vertices; vertex != run.vertices + 4 * run.quads; ++vertex) {
      const int times = premultiplied ? vertex->a : 255;
      const int over = premultiplied ? 255 : (std::max<int>)(vertex->a, 1);
      for (std::uint8_t* channel : {&vertex->r, &vertex->g, &vertex->b})
        *channel = static_cast<std::uint8_t>((std::min)(255, (*channel * times + over / 2) / over));
    }
  }

  std::vector<MeshVertex> vertices_;
  std::vector<Run> runs_;
};

}  // namespace node
}  // namespace fxgate

#endif
