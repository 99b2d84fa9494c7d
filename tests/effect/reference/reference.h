#pragma once

#include <string>

/// What is generated from the table of parameters. It lives among the tests, so that no installed file
/// carries it.
namespace fx::reference {

/// The whole of schemas/effect-2.schema.json, or of a later version's.
std::string effectSchema(int version);

/// `page` with each part between two markers generated anew.
std::string withKeyTables(std::string page);

}  // namespace fx::reference
