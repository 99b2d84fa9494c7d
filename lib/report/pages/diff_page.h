#pragma once

#include <span>
#include <string>
#include <string_view>

#include "gate/differ.h"

namespace fx::pages {

/// One self-contained HTML page that lists `results` in their order. `subject` says what was compared.
std::string diffPage(std::string_view subject, const gate::Differ& differ,
                     std::span<const gate::DiffResult> results);

}  // namespace fx::pages
