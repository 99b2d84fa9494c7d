#include "kinds/shader/migration_job.h"

#include <algorithm>
#include <array>
#include <optional>
#include <set>

#include "base/rules/shader.h"
#include "base/text.h"
#include "gate/convert/batch.h"
#include "gate/convert/result_check.h"
#include "kinds/shader/migrate.h"
#include "kinds/shader/surroundings.h"

namespace fx::shader {
namespace {

bool isShaderFile(std::string_view bytes) {
  return decodeSource("", std::string(bytes)).text.find("CCEffect") != std::string::npos;
}

constexpr std::array<convert::ResultKind, 1> kMigratedShader{{{".effect", {"a shader", isShaderFile}}}};

/// The rewritten text is made and verified at once, since it needs no names from other jobs.
class ShaderMigration final : public convert::Job {
 public:
  ShaderMigration(const gate::Asset& asset, const convert::Batch& batch)
      : convert::Job(asset, kMigratedShader), batch_(batch) {
    // A project of Creator 3 may well hold the old shaders that are to be migrated.
    const project::EngineVersion creator = creatorOf(asset);
    const bool isOld = !creator.empty() && dialectOf(creator) == Dialect::Creator2;
    const ShaderEnvironment environment = environmentOf(asset, isOld ? creator : project::EngineVersion());
    Migration migration = shader::migrate(asset.source(), environment);
    outcome.findings = std::move(migration.findings);
    if (!migration.text) return;
    bytes_ = encodeLike(asset.source(), *migration.text);
    isCurrent = hasOutputFormat = *migration.text == asset.source().text;
    hasMeta_ = environmentOf(asset, {}).dialect.has_value();
  }

  std::vector<convert::NewFile> produce() override {
    const os::Files& files = batch_.workspace.files();
    const convert::NewFile result = convert::newFile(products[0].path, bytes_);
    convert::checkResult(batch_.workspace, batch_.out.empty() ? "" : files.realPath(batch_.out), result,
                         outcome);
    if (hasMeta_ && batch_.out.empty()) {
      note("its .meta file stays as Creator 2 wrote it, with the old compiled code",
           "open the project in Creator 3, which writes it anew");
    } else if (hasMeta_ && !files.exists(result.path + ".meta")) {
      note("its .meta file, by which materials find it, is not copied",
           "copy it beside the result to keep their link");
    }
    return {result};
  }

  /// A result bears no sign of us, but an earlier one has nearly all its lines in common with this one.
  std::optional<bool> wrote(std::string_view bytes) const override {
    std::set<std::string_view> ours;
    for (const std::string_view line : split(bytes_, '\n')) ours.insert(trimmed(line));
    const std::vector<std::string_view> lines = split(bytes, '\n');
    const auto foreign =
        std::ranges::count_if(lines, [&](auto line) { return !ours.contains(trimmed(line)); });
    return static_cast<std::size_t>(foreign) * 10 > lines.size() ? std::optional(false) : std::nullopt;
  }

 private:
  void note(std::string message, std::string help) {
    outcome.findings
        .emplace_back(fileFinding(rules::kShaderMigration, file.path, std::move(message), std::move(help)))
        .severity = Severity::Note;
  }

  const convert::Batch& batch_;
  std::string bytes_;
  bool hasMeta_ = false;
};

}  // namespace

std::unique_ptr<convert::Job> migrationJob(const gate::Asset& asset, const convert::Batch& batch) {
  return std::make_unique<ShaderMigration>(asset, batch);
}

}  // namespace fx::shader
