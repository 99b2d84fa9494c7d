#pragma once

#include <functional>

#include "editor/library.h"

/// The files that the editor makes, each through the driver of the command that makes the same. Every
/// function answers one call of the page, and names what it wrote from the project's root.
namespace fx::editor {

/// `{path, preset}` or `{path, copy}`, as `fxgate new`. Gives `{written, findings}`.
Value createEffect(Library& library, const Message& call);

/// `{id}`, as `replay-hash --update`. Gives `{written, findings}`.
Value recordBaseline(Library& library, const Message& call);

/// `{id, folder, target, embed, replace, write}`, as `export-plist --allow-loss`. Gives `{written, findings,
/// failed}`; without `write`, what it would.
Value exportAsPlist(Library& library, const Message& call);

/// Writes the bytes of a picture to an absolute path, over nothing but an earlier picture.
using PictureWriter = std::function<Status(const std::string& path, std::string bytes)>;

/// `{take, path, size, background}`, as `render`. Gives `{written}`.
Value writeAnimation(Library& library, const Message& call, const PictureWriter& write);

/// `{id, name, data}` with the image in base64, or without `data` for one of ours. Gives `{name}`.
Value placePicture(Library& library, const Message& call);

}  // namespace fx::editor
