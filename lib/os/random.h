#pragma once

#include <string>

/// Numbers that nobody can guess.
namespace fx::os {

/// 128 bits from the system's own source, in hexadecimal.
std::string randomSecret();

}  // namespace fx::os
