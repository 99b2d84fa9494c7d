#pragma once

#include <string>

#include "base/result.h"

/// The user's web browser.
namespace fx::os {

/// Starts the first program of $BROWSER that can be started, or without that the desktop's own opener. It
/// waits for neither, so it fails only if nothing starts.
Status openInBrowser(const std::string& address);

}  // namespace fx::os
