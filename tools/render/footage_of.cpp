#include "render/footage_of.h"

#include "render/particle_footage.h"
#include "scene/footage.h"
#include "scene/scene_options.h"

namespace fx::tools {

bool hasPictures(project::InputKind kind) {
  return kind == project::InputKind::Effect || kind == project::InputKind::Scene;
}

replay::Outcome<std::unique_ptr<render::Footage>> footageOf(const Arguments& arguments,
                                                            const replay::Subject& subject,
                                                            const render::PictureOptions& options,
                                                            Findings& findings) {
  if (subject.input.kind == project::InputKind::Scene) {
    return scene::sceneFootage(subject, sceneChoices(arguments), options, findings);
  }
  return render::effectFootage(subject, options, findings);
}

}  // namespace fx::tools
