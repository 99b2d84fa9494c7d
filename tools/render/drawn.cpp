#include "render/drawn.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "kinds/particles/contender.h"
#include "kinds/scene/footage.h"
#include "measure/effect_source.h"
#include "render/footage.h"
#include "render/particle_footage.h"
#include "scene/scene_options.h"
#include "shader/shaders.h"

namespace fx::tools {
namespace {

bool hasPictures(project::InputKind kind) {
  using project::InputKind;
  return kind == InputKind::Effect || kind == InputKind::Dump || kind == InputKind::Scene ||
         kind == InputKind::Shader;
}

OrFindings<std::unique_ptr<render::Footage>> effectFootage(const gate::Subject& subject,
                                                           const render::PictureOptions& options,
                                                           Findings& findings) {
  const std::optional<Effect>& effect = subject.input.content.effect;
  if (!effect) return subject.input.content.findings;
  const measure::ReplaySettings settings = measure::replaySettings(subject.settings.replay, *effect);
  std::vector<render::EmitterMaterial> materials =
      render::materialsOf(*effect, subject.textures.resolve(subject.input, findings));
  return render::particleFootage(
      {std::make_unique<measure::EffectSource>(subject.path(), *effect, settings), settings},
      std::move(materials), options);
}

/// Faults that do not stop the pictures are added to `findings`.
OrFindings<std::unique_ptr<render::Footage>> footageOf(const Arguments& arguments,
                                                       const gate::Subject& subject,
                                                       const render::PictureOptions& options,
                                                       Findings& findings) {
  if (subject.input.kind == project::InputKind::Shader)
    return shaderFootage(arguments, subject, options, findings);
  if (subject.input.kind == project::InputKind::Scene) {
    return scene::sceneFootage(subject, sceneChoices(arguments), options, findings);
  }
  if (subject.input.kind == project::InputKind::Dump) {
    auto playback = particles::openParticles(subject);
    if (!playback) return playback.error();
    return render::particleFootage(*std::move(playback), {}, options);
  }
  return effectFootage(subject, options, findings);
}

void drawFootage(render::Footage& footage, const RenderRequest& request, Drawn& drawn) {
  const render::Footage::Timeline timeline = footage.timeline();
  if (request.layout == RenderRequest::Layout::Animation) {
    auto animation = render::animationOf(footage, request.format, request.picture);
    if (!animation) return drawn.findings.push_back(animation.error());
    drawn.animation = std::move(animation->fileBytes);
    drawn.content =
        fmt::format("frames 1 to {} in {} of {} x {}", timeline.frames,
                    counted(animation->pictures, "picture"), request.picture.width, request.picture.height);
  } else {
    const bool sheet = request.layout == RenderRequest::Layout::Sheet;
    const std::uint32_t frame = request.frame.value_or(timeline.highlight);
    auto picture =
        sheet ? render::contactSheet(footage, request.tiles, request.picture) : footage.picture(frame);
    if (!picture) return drawn.findings.push_back(picture.error());
    drawn.picture = *std::move(picture);
    drawn.content =
        sheet ? fmt::format("a sheet of frames 1 to {}", timeline.frames) : fmt::format("frame {}", frame);
  }
  if (timeline.empty) drawn.content = "no particles";
}

}  // namespace

Drawn drawInput(const Arguments& arguments, const project::InputFile& file, RenderRequest request,
                const project::Settings& settings, textures::TextureLibrary& textures) {
  const project::Input input = project::loadInput(file, settings);
  Drawn drawn{.skipped = !hasPictures(input.kind)};
  if (drawn.skipped) return drawn;
  const gate::Subject subject{input, settings, textures, arguments.has("--target"),
                              arguments.has("--y-axis")};
  auto footage = footageOf(arguments, subject, request.picture, drawn.findings);
  if (footage && request.layout == RenderRequest::Layout::Animation) {
    const render::PictureOptions smaller =
        render::affordableForAnimation((*footage)->timeline(), request.picture);
    if (smaller.width != request.picture.width) {
      request.picture = smaller;
      drawn.findings.clear();
      footage = footageOf(arguments, subject, request.picture, drawn.findings);
    }
  }
  for (Finding& finding : drawn.findings) {
    // The picture is made without the texture, or with the one that was meant.
    const bool aboutTexture =
        input.kind != project::InputKind::Shader || finding.rule->name.starts_with("texture-");
    if (aboutTexture) finding.severity = std::min(finding.severity, Severity::Warning);
  }
  if (footage) {
    drawFootage(**footage, request, drawn);
  } else {
    drawn.findings.insert(drawn.findings.end(), footage.error().begin(), footage.error().end());
  }
  return drawn;
}

}  // namespace fx::tools
