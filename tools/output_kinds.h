#pragma once

#include <string>

#include "os/files.h"

/// How the files that options write are told from a user's own, so that a run replaces the former alone. They
/// go by content, and know what every release has written.
namespace fx::tools {

/// In any style of --report.
extern const os::OutputKind kReportFile;
extern const os::OutputKind kPageFile;
extern const os::OutputKind kPictureFile;
extern const os::OutputKind kStateFile;

/// An encoded picture with the note by which `kPictureFile` tells it from a texture. A GIF needs none.
std::string signedPicture(std::string bytes);

}  // namespace fx::tools
