#include "render/footage_of.h"

#include "render/particle_footage.h"

namespace fx::tools {

bool hasPictures(project::InputKind kind) {
  return kind == project::InputKind::Effect;
}

replay::Outcome<std::unique_ptr<render::Footage>> footageOf(const Arguments& /*arguments*/,
                                                            const replay::Subject& subject,
                                                            const render::PictureOptions& options,
                                                            Findings& findings) {
  return render::effectFootage(subject, options, findings);
}

}  // namespace fx::tools
