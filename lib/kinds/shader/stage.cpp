#include "kinds/shader/stage.h"

#include <algorithm>
#include <cmath>

#include "effect/json/building.h"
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
  return json::listOf(items, [](auto item) { return forPage(item); });
}

Value forPage(const GlState& state) {
  return json::objectOf({{"blend", forPage(state.blend)},
                         {"factors", forPage(state.factors)},
                         {"equations", forPage(state.equations)},
                         {"colorMask", forPage(state.colorMask)},
                         {"depthTest", forPage(state.depthTest)},
                         {"depthWrite", forPage(state.depthWrite)},
                         {"depthFunction", forPage(state.depthFunction)},
                         {"culls", forPage(state.culls)},
                         {"culledFace", forPage(state.culledFace)},
                         {"frontFace", forPage(state.frontFace)}});
}

/// Adds the picture to `materials`, unless it is there.
Value samplerOf(const TextureBinding& binding, std::vector<render::EmitterMaterial>& materials) {
  Value sampler =
      json::objectOf({{"name", Value::string(binding.name)}, {"repeats", forPage(binding.repeats)}});
  if (!binding.picture) return sampler;
  const auto known = std::ranges::find(materials, binding.picture, &render::EmitterMaterial::texture);
  sampler.add("material", Value::integer(known - materials.begin()));
  if (known == materials.end()) materials.push_back({.texture = binding.picture});
  return sampler;
}

Value programOf(const DrawPlan& plan, std::vector<render::EmitterMaterial>& materials) {
  const auto ofAttribute = [](const VertexAttribute& attribute) {
    return json::objectOf({{"name", Value::string(attribute.name)},
                           {"perVertex", forPage(attribute.perVertex)},
                           {"constant", forPage(attribute.constant)}});
  };
  const auto ofSampler = [&](const TextureBinding& binding) { return samplerOf(binding, materials); };
  const auto ofPass = [&](const DrawPass& pass) {
    return json::objectOf({{"vertex", Value::string(pass.vertex)},
                           {"fragment", Value::string(pass.fragment)},
                           {"state", forPage(glStateOf(pass.state))},
                           {"samplers", json::listOf(pass.textures, ofSampler)}});
  };
  return json::objectOf({{"guardPrefix", Value::string(kGuardPrefix)},
                         {"cameraPosition", forPage(cameraPositionOf(plan))},
                         {"vertices", forPage(vertexCountOf(plan))},
                         {"attributes", json::listOf(attributesOf(plan), ofAttribute)},
                         {"passes", json::listOf(plan.passes, ofPass)}});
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
