#pragma once

#include "os/http_server.h"
#include "os/system.h"

/// What os/http_server.h needs of an HTTP library; for the files of this folder alone. CivetWeb and Node each
/// implement it. A process has one listener.
namespace fx::os::sys {

/// Returns the port that it has taken.
OrFault<std::uint16_t> listenForHttp(std::uint16_t port);

/// Waits for a request, and has `handler` answer it on this thread. The handler must not throw.
void answerNextRequest(const HttpHandler& handler);

void addHeader(HttpRequest& request, std::string_view name, std::string_view value);

}  // namespace fx::os::sys
