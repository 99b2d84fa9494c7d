#include "render/footage_of.h"

#include "render/particle_footage.h"
#include "replay/particle_kind.h"
#include "scene/footage.h"
#include "scene/scene_options.h"
#include "shader/shaders.h"

namespace fx::tools {

bool hasPictures(project::InputKind kind) {
  using project::InputKind;
  return kind == InputKind::Effect || kind == InputKind::Dump || kind == InputKind::Scene ||
         kind == InputKind::Shader;
}

replay::Outcome<std::unique_ptr<render::Footage>> footageOf(const Arguments& arguments,
                                                            const replay::Subject& subject,
                                                            const render::PictureOptions& options,
                                                            Findings& findings) {
  if (subject.input.kind == project::InputKind::Shader)
    return shaderFootage(arguments, subject, options, findings);
  if (subject.input.kind == project::InputKind::Scene) {
    return scene::sceneFootage(subject, sceneChoices(arguments), options, findings);
  }
  if (subject.input.kind == project::InputKind::Dump) {
    auto playback = replay::ParticleKind().open(subject);
    if (!playback) return playback.error();
    return render::particleFootage(*std::move(playback), {}, options);
  }
  return render::effectFootage(subject, options, findings);
}

}  // namespace fx::tools
