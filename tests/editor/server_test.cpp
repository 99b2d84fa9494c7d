#include "editor/server.h"

#include <gtest/gtest.h>

#include <stdexcept>

namespace fx::editor {
namespace {

constexpr std::string_view kSecret = "0123456789abcdef0123456789abcdef";
const std::string kRoot = "/" + std::string(kSecret) + "/";

/// As a browser sends it for the page.
os::HttpRequest ownRequest(std::string method, const std::string& below) {
  os::HttpRequest request{.method = std::move(method),
                          .path = kRoot + below,
                          .headers = {{"host", "127.0.0.1:4000"}, {"sec-fetch-site", "same-origin"}},
                          .readBody = [] { return "the body"; }};
  if (request.method != "GET") request.headers["origin"] = "http://127.0.0.1:4000";
  return request;
}

Reply echo(bool isPost, std::string_view name, std::string_view body) {
  return {201, "text/plain", (isPost ? "post|" : "get|") + std::string(name) + '|' + std::string(body)};
}

os::HttpResponse responseTo(const os::HttpRequest& request, const Answerer& answer = echo) {
  return respond(request, 4000, kSecret, answer);
}

std::string headerOf(const os::HttpResponse& response, std::string_view name) {
  for (const auto& [key, value] : response.headers) {
    if (key == name) return value;
  }
  return "";
}

/// A stranger learns nothing, and costs no memory.
void expectRefused(os::HttpRequest request) {
  request.readBody = []() -> std::optional<std::string> {
    ADD_FAILURE() << "the body was read";
    return "";
  };
  const os::HttpResponse response = responseTo(request);
  EXPECT_EQ(response.status, 403) << request.path << ' ' << testing::PrintToString(request.headers);
  EXPECT_TRUE(response.headers.empty());
  EXPECT_EQ(response.body, "");
}

os::HttpRequest withHeader(os::HttpRequest request, const std::string& name, std::string value) {
  request.headers[name] = std::move(value);
  return request;
}

TEST(Server, PassesCallsToTheAnswerer) {
  const os::HttpResponse response = responseTo(ownRequest("POST", "api/library"));
  EXPECT_EQ(response.status, 201);
  EXPECT_EQ(headerOf(response, "Content-Type"), "text/plain");
  EXPECT_EQ(response.body, "post|library|the body");
  EXPECT_EQ(responseTo(ownRequest("GET", "api/picture/7")).body, "get|picture/7|");
}

TEST(Server, DecodesANameOnce) {
  EXPECT_EQ(responseTo(ownRequest("GET", "api/a%20b+%2f%252F%C3%A9")).body, "get|a b+/%2F\xC3\xA9|");
  for (const char* name : {"api/%", "api/%4", "api/%4g", "api/%-1", "api/a%00b"})
    EXPECT_EQ(responseTo(ownRequest("GET", name)).status, 400) << name;
}

TEST(Server, ServesThePageUnderAStrictPolicy) {
  for (const auto& [name, type] :
       {std::pair{"", "text/html"}, {"editor.js", "text/javascript"}, {"editor.css", "text/css"}}) {
    const os::HttpResponse response = responseTo(ownRequest("GET", name));
    EXPECT_EQ(response.status, 200);
    EXPECT_NE(response.body, "");
    EXPECT_TRUE(headerOf(response, "Content-Type").starts_with(type));
    const std::string policy = headerOf(response, "Content-Security-Policy");
    EXPECT_TRUE(policy.starts_with("default-src 'none';"));
    EXPECT_NE(policy.find("frame-ancestors 'none'"), std::string::npos);
    EXPECT_EQ(policy.find("unsafe"), std::string::npos);
    EXPECT_EQ(headerOf(response, "X-Content-Type-Options"), "nosniff");
    EXPECT_EQ(headerOf(response, "Referrer-Policy"), "same-origin");
    EXPECT_EQ(headerOf(response, "Cache-Control"), "no-store");
    EXPECT_EQ(headerOf(response, "Cross-Origin-Resource-Policy"), "same-origin");
  }
  for (const char* name : {"api", "main.tsx", "../editor.js"})
    EXPECT_EQ(responseTo(ownRequest("GET", name)).status, 404) << name;
}

TEST(Server, RefusesWhateverLacksTheWholeSecret) {
  os::HttpRequest request = ownRequest("GET", "");
  for (std::size_t i = 0; i < kRoot.size(); ++i) {
    request.path = kRoot.substr(0, i);
    expectRefused(request);
    request.path = kRoot + "api/library";
    request.path[i] = 'x';
    expectRefused(request);
  }
  request.path = "/api/library" + kRoot;
  expectRefused(request);
}

TEST(Server, AnswersOnlyToItsOwnNames) {
  os::HttpRequest request = ownRequest("GET", "");
  EXPECT_EQ(responseTo(withHeader(request, "host", "localhost:4000")).status, 200);
  for (const char* host : {"", "127.0.0.1", "127.0.0.1:4001", "127.0.0.1:40000", "site.example:4000",
                           "localhost.example:4000", "127.0.0.1:4000, site.example"})
    expectRefused(withHeader(request, "host", host));
  EXPECT_EQ(respond(withHeader(request, "host", "127.0.0.1"), 80, kSecret, echo).status, 200);
  request.headers.erase("host");
  expectRefused(request);
}

TEST(Server, RefusesOtherOrigins) {
  for (const char* origin :
       {"", "null", "http://site.example", "http://127.0.0.1:4001", "https://127.0.0.1:4000",
        "http://localhost:4000", "http://127.0.0.1:4000.example"}) {
    expectRefused(withHeader(ownRequest("GET", "editor.js"), "origin", origin));
    expectRefused(withHeader(ownRequest("POST", "api/save"), "origin", origin));
  }
  os::HttpRequest request = ownRequest("POST", "api/save");
  request.headers.erase("origin");
  expectRefused(request);
}

TEST(Server, LetsOtherSitesLinkToThePageButNotToCalls) {
  for (const char* site : {"cross-site", "same-site", "none"}) {
    EXPECT_EQ(responseTo(withHeader(ownRequest("GET", ""), "sec-fetch-site", site)).status, 200);
    expectRefused(withHeader(ownRequest("GET", "api/picture"), "sec-fetch-site", site));
  }
  os::HttpRequest fromOldBrowser = ownRequest("GET", "api/picture");
  fromOldBrowser.headers.erase("sec-fetch-site");
  EXPECT_EQ(responseTo(fromOldBrowser).status, 201);
}

TEST(Server, RefusesOtherMethods) {
  for (const char* method : {"PUT", "DELETE", "OPTIONS", "HEAD"})
    EXPECT_EQ(responseTo(ownRequest(method, "api/save")).status, 405) << method;
  EXPECT_EQ(responseTo(ownRequest("POST", "")).status, 405);
}

TEST(Server, DoesNotPassOnHalfABody) {
  os::HttpRequest request = ownRequest("POST", "api/save");
  request.readBody = [] { return std::nullopt; };
  EXPECT_EQ(responseTo(request).status, 413);
}

TEST(Server, TurnsAnExceptionIntoAnError) {
  const os::HttpRequest request = ownRequest("POST", "api/save");
  const os::HttpResponse failed =
      responseTo(request, [](auto...) -> Reply { throw std::runtime_error("a \"b\""); });
  EXPECT_EQ(failed.status, 500);
  EXPECT_EQ(failed.body, R"({"error":"a \"b\""})");
  EXPECT_EQ(responseTo(request, [](auto...) -> Reply { throw std::bad_alloc(); }).body,
            R"({"error":"out of memory"})");
}

}  // namespace
}  // namespace fx::editor
