#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "image/image.h"
#include "kinds/shader/glsl/assembler.h"
#include "kinds/shader/read/material.h"
#include "kinds/shader/read/render_state.h"
#include "kinds/shader/read/setup.h"

/// Turns a shader file into plain data to draw from: GLSL text, states, values and pictures. All reading and
/// checking happens here, with no graphics driver, and the plan points into neither the file nor its tokens.
namespace fx::shader {

/// The numbers of a uniform that go by one name: a property's, or without any the uniform's own.
struct UniformPart {
  std::string name;
  std::size_t first = 0;
  std::size_t components = 0;
  /// What the property says to the inspector. May be null.
  Value hints;
  /// Where the file declares it.
  std::uint32_t offset = UINT32_MAX;
};

struct UniformValue {
  std::string name;
  /// Whether it is an integer or a boolean, which OpenGL sets by other calls.
  bool whole = false;
  std::vector<float> numbers;
  /// For each of the numbers.
  std::vector<Decay> decays;
  std::vector<UniformPart> parts;
};

struct TextureBinding {
  std::string name;
  /// Null for a sampler that is not 2D.
  std::shared_ptr<const image::Image> picture;
  bool repeats = false;
};

struct DrawPass {
  std::string vertex;
  std::string fragment;
  RenderState state;
  std::vector<UniformValue> uniforms;
  std::vector<TextureBinding> textures;
};

struct SetSwitch : Switch {
  /// What the pass was compiled with.
  std::string value;
};

/// All that it takes to draw a shader on a sprite.
struct DrawPlan {
  std::string path;
  Dialect dialect = Dialect::Creator3;
  std::shared_ptr<const image::Image> sprite;
  std::uint32_t grid = 1;
  std::optional<double> bounds;
  std::vector<DrawPass> passes;
  /// Those that the file itself tests, pass by pass.
  std::vector<SetSwitch> ownSwitches;
  /// The project's chunks and pictures that went into it, absolute.
  std::vector<std::string> reads;
  /// Whether the user chose how many frames to play, which lifts the limit on the time for all of them.
  bool framesChosen = false;
};

/// Compiles the passes that would draw a sprite with `material`, or with a new one if that is null. `flags`
/// win over the file's own setup, and both over the material. On failure, the errors that stand in the way.
Result<DrawPlan, Findings> planDrawing(const SourceText& source, const ShaderEnvironment& environment,
                                       std::span<const SetupFlag> flags, const Material* material = nullptr);

/// That one shader is drawn with.
inline constexpr std::size_t kMostPictures = 16;

/// A picture that the shader may be drawn with. The path is from its folder.
Result<image::Image> readPicture(const ShaderEnvironment& environment, const std::string& relativePath);

/// The world is in pixels with y up, and the sprite's lower left corner is at this x and y. As in a game, the
/// vertices are in the world already, and not around the origin.
inline constexpr float kSpriteCorner = 48;

/// Fits the sprite, with that much room around it, into a picture of this size.
float zoomToFit(const DrawPlan& plan, std::uint32_t width, std::uint32_t height);

/// What to draw. The camera looks at the sprite's centre. It goes to the drawing process as bytes, so it
/// holds no pointer.
struct FrameRequest {
  /// From 1; its time is `frame / fps`.
  std::uint32_t frame = 1;
  std::uint32_t fps = 60;
  /// Pixels of the picture for each pixel of the world.
  float zoom = 1;
};

/// The sprite that shaders are drawn on by default: a rounded tile of 160 pixels with a clear margin, four
/// colours, fine lines and an arrow, so that any shift, flip, tint or wrong blend shows. Baselines depend on
/// its pixels, so they must not change.
image::Image testSprite();

}  // namespace fx::shader
