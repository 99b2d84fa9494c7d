#include "kinds/shader/stage.h"

#include <algorithm>
#include <cmath>

#include "kinds/shader/glsl/compiler.h"
#include "kinds/shader/panel.h"
#include "kinds/shader/play/gl_inputs.h"

namespace fx::shader {
namespace {

Value forPage(bool flag) {
  return Value::boolean(flag);
}

Value forPage(std::uint32_t constant) {
  return Value::integer(constant);
}

/// JSON has no infinity, which a material's colour can reach by being squared.
Value forPage(float number) {
  return Value::real(std::isfinite(number) ? number : 0);
}

template <std::ranges::range List>
Value forPage(const List& items) {
  Value list = Value::array();
  for (const auto& item : items) list.add(forPage(item));
  return list;
}

Value forPage(const GlState& state) {
  Value object = Value::object();
  object.add("blend", forPage(state.blend));
  object.add("factors", forPage(state.factors));
  object.add("equations", forPage(state.equations));
  object.add("colorMask", forPage(state.colorMask));
  object.add("depthTest", forPage(state.depthTest));
  object.add("depthWrite", forPage(state.depthWrite));
  object.add("depthFunction", forPage(state.depthFunction));
  object.add("culls", forPage(state.culls));
  object.add("culledFace", forPage(state.culledFace));
  object.add("frontFace", forPage(state.frontFace));
  return object;
}

/// Adds the picture to `materials`, unless it is there.
Value samplerOf(const TextureBinding& binding, std::vector<render::EmitterMaterial>& materials) {
  Value sampler = Value::object();
  sampler.add("name", Value::string(binding.name));
  sampler.add("repeats", forPage(binding.repeats));
  if (!binding.picture) return sampler;
  const auto known = std::ranges::find(materials, binding.picture, &render::EmitterMaterial::texture);
  sampler.add("material", Value::integer(known - materials.begin()));
  if (known == materials.end()) materials.push_back({.texture = binding.picture});
  return sampler;
}

Value programOf(const DrawPlan& plan, std::vector<render::EmitterMaterial>& materials) {
  Value program = Value::object();
  program.add("guardPrefix", Value::string(kGuardPrefix));
  program.add("cameraPosition", forPage(cameraPositionOf(plan)));
  program.add("vertices", forPage(vertexCountOf(plan)));
  Value& attributes = program.add("attributes", Value::array());
  for (const VertexAttribute& each : attributesOf(plan)) {
    Value& attribute = attributes.add(Value::object());
    attribute.add("name", Value::string(each.name));
    attribute.add("perVertex", forPage(each.perVertex));
    attribute.add("constant", forPage(each.constant));
  }
  Value& passes = program.add("passes", Value::array());
  for (const DrawPass& each : plan.passes) {
    Value& pass = passes.add(Value::object());
    pass.add("vertex", Value::string(each.vertex));
    pass.add("fragment", Value::string(each.fragment));
    pass.add("state", forPage(glStateOf(each.state)));
    Value& samplers = pass.add("samplers", Value::array());
    for (const TextureBinding& binding : each.textures) samplers.add(samplerOf(binding, materials));
  }
  return program;
}

class SpriteStage final : public gate::Stage {
 public:
  SpriteStage(DrawPlan plan, const render::Timeline& timeline) : plan_(std::move(plan)) {
    for (const DrawPass& pass : plan_.passes) {
      for (const UniformValue& uniform : pass.uniforms) {
        for (const UniformPart& part : uniform.parts) {
          if (uniform.decays[part.first].falls() &&
              std::ranges::count(falling_, part.name, &Falling::name) == 0)
            falling_.push_back({part.name, uniform.numbers[part.first], uniform.decays[part.first]});
        }
      }
    }
    // What has decayed shows nothing more, so it starts again.
    facts = {.fps = timeline.fps,
             .frames = std::max(timeline.frames, plan_.framesChosen ? 1 : framesToRest(timeline.fps)),
             .endless = falling_.empty(),
             .poke = falling_.empty() ? "" : "Hit",
             .reads = plan_.reads};
    facts.program = programOf(plan_, facts.materials);
  }

  void restart() override { frame_ = sinceHit_ = 0; }

  void act(const gate::Gesture& gesture) override {
    if (gesture.kind == gate::Gesture::Kind::Poke) sinceHit_ = 0;
  }

  std::optional<Finding> advance() override {
    ++frame_;
    ++sinceHit_;
    return std::nullopt;
  }

  gate::Shot shot(const Vec3& /*right*/, const Vec3& /*up*/) override {
    gate::Shot shot{.uniforms = Value::array()};
    const std::uint32_t decayFrame = std::max(sinceHit_, 1U);
    for (const DrawPass& pass : plan_.passes) {
      Value& values = shot.uniforms.add(Value::object());
      for (const UniformValue& uniform : uniformsAt(pass, frame_, facts.fps, decayFrame))
        values.add(uniform.name, forPage(uniform.numbers));
    }
    for (const Falling& each : falling_) shot.meters.push_back({each.name, each.at(decayFrame, facts.fps)});
    return shot;
  }

  OrFinding<gate::Survey> survey() override {
    gate::Survey survey;
    survey.camera.zoom = zoomToFit(plan_, survey.camera.width, survey.camera.height);
    for (const Falling& each : falling_) {
      gate::Series& series = survey.series.emplace_back(gate::Series{each.name});
      for (std::uint32_t frame = 1; frame <= facts.frames; ++frame)
        series.values.push_back(each.at(frame, facts.fps));
    }
    return survey;
  }

 private:
  /// A property that decays, by its first number.
  struct Falling {
    std::string name;
    float start;
    Decay decay;

    double at(std::uint32_t frame, std::uint32_t fps) const {
      return std::isfinite(start) ? start * decay.shareAt(frame, fps) : 0;
    }
  };

  /// Until less than a hundredth is left of each, and half a second more; at most a minute.
  std::uint32_t framesToRest(std::uint32_t fps) const {
    std::uint32_t frame = 1;
    for (const Falling& each : falling_) {
      while (frame < 60 * fps && each.decay.shareAt(frame, fps) > 0.01) ++frame;
    }
    return frame + fps / 2;
  }

  DrawPlan plan_;
  std::vector<Falling> falling_;
  std::uint32_t frame_ = 0;
  std::uint32_t sinceHit_ = 0;
};

}  // namespace

OrFindings<std::unique_ptr<gate::Stage>> stageOf(const Subject& subject, std::vector<SetupFlag> flags,
                                                 std::span<const Assignment> trials) {
  OrFindings<DrawPlan> plan = triedPlan(subject, std::move(flags), trials);
  if (!plan) return plan.error();
  const render::Timeline timeline = timelineOf(subject.shader);
  if (std::optional<Finding> excess = excessOfFrames(*plan, timeline.frames))
    return Findings{*std::move(excess)};
  return std::unique_ptr<gate::Stage>(std::make_unique<SpriteStage>(*std::move(plan), timeline));
}

}  // namespace fx::shader
