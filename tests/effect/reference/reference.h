#pragma once

#include <string>
#include <string_view>

/// What is generated from the tables in the code. It lives among the tests, so that no installed file carries
/// it.
namespace fx::reference {

/// The whole of schemas/effect-2.schema.json, or of a later version's.
std::string effectSchema(int version);

/// Puts `text` between the marker that names `origin` and the next end marker. Throws if there is none.
void replacePart(std::string& page, std::string_view origin, const std::string& text);

/// Each gives its page of the manual with the parts between markers generated anew.
std::string withKeyTables(std::string page);
std::string withSettingTables(std::string page, const std::string& schema);
std::string withLegacyTables(std::string page);
std::string withLimitTable(std::string page);

}  // namespace fx::reference
