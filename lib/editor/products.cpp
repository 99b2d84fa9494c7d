#include "editor/products.h"

#include <algorithm>

#include "base/base64.h"
#include "editor/keeping.h"
#include "gate/baseline_check.h"
#include "gate/convert/batch.h"
#include "gate/presets.h"
#include "os/paths.h"
#include "project/repository.h"

namespace fx::editor {
namespace {

Value outcomeOf(const Library& library, const std::vector<std::string>& written, const Findings& findings) {
  const auto fromRoot = [&](const std::string& path) {
    const std::string absolute = paths::join(library.files().workingFolder(), path);
    return Value::string(paths::relativeTo(absolute, library.settings().root));
  };
  return json::objectOf({{"written", json::listOf(written, fromRoot)}, {"findings", toJson(findings)}});
}

/// As if the user had named the asset to a command.
project::InputFile namedAlone(Library& library, const gate::Workspace& workspace, const std::string& id) {
  const Library::Entry entry = library.entry(id);
  if (library.versionOnDisk(id).empty()) throw Refusal(entry.file.path + " is not there any more");
  project::InputFile file = workspace.fileAt(entry.file.path);
  if (!entry.part.empty()) file.parts = {entry.part};
  return file;
}

/// A plist of the same name need not be an earlier export.
void keepReplaced(const Library& library, const convert::Summary& plan) {
  for (const convert::Converted& converted : plan.outcomes) {
    for (const convert::WrittenFile& output : converted.outputs) {
      if (output.action == convert::Action::Replace)
        keepCopy(library, output.path, orRefuse(library.files().peek(output.path)));
    }
  }
}

}  // namespace

Value createEffect(Library& library, const Message& call) {
  const std::string path = library.files().shown(library.placeFor(call["path"].text()));
  if (path.ends_with(".editor.json")) throw Refusal("that is the name of a sidecar");
  library.forget();
  const gate::Created created =
      call["copy"].isPresent()
          ? [&] {
              const Opened original = library.open(call["copy"]);
              return orRefuse(gate::createAsCopy(*original.workspace, path, original.asset));
            }()
          : orRefuse(gate::createFromPreset(*library.workspaceFor(call), path, call["preset"].text()));
  return outcomeOf(library, created.written, created.findings);
}

Value recordBaseline(Library& library, const Message& call) {
  using gate::Verdict;
  const project::Settings& settings = library.settings();
  orRefuse(project::requireInRepository(library.files(), settings.baselines, settings.root,
                                        "replay-hash --baselines"));
  library.forget();
  // What is chosen on the page is for looking; a baseline has the project's settings.
  const Value plain;
  const auto workspace = library.workspaceFor(Message(plain));
  const gate::Selection selection{.found = {.files = {namedAlone(library, *workspace, call["id"].text())}}};
  std::vector<std::string> written;
  Findings findings;
  gate::checkBaselines(
      *workspace, selection,
      {.accepts = {Verdict::Identical, Verdict::Reshuffled, Verdict::Added, Verdict::Changed}},
      [&](const gate::BaselineResult& result) {
        if (!result.changedBaseline.empty()) written.push_back(result.changedBaseline);
        findings.insert(findings.end(), result.findings.begin(), result.findings.end());
      });
  library.forget();
  return outcomeOf(library, written, findings);
}

Value exportAsPlist(Library& library, const Message& call) {
  const std::string folder = library.placeFor(call["folder"].text());
  // The library has read every plist, and so made an input of each earlier export.
  library.files().startRun();
  library.forget();
  const auto workspace = library.workspaceFor(call);
  const project::InputFile file = namedAlone(library, *workspace, call["id"].text());
  const auto run = [&](convert::Mode mode) {
    convert::Batch batch{.workspace = *workspace,
                         .out = library.files().shown(folder),
                         .mode = mode,
                         .force = call["replace"].flag(),
                         .exporting = {.embed = call["embed"].flag(), .allowLoss = true}};
    return convert::runBatch(batch, {&file, 1}, &gate::Kind::exportPlist, "");
  };
  convert::Summary summary = run(convert::Mode::DryRun);
  if (call["write"].flag() && summary.passed()) {
    keepReplaced(library, summary);
    summary = run(convert::Mode::Write);
  }
  std::vector<std::string> written;
  Findings findings;
  for (const convert::Converted& converted : summary.outcomes) {
    for (const convert::WrittenFile& output : converted.outputs) written.push_back(output.path);
    findings.insert(findings.end(), converted.findings.begin(), converted.findings.end());
  }
  Value outcome = outcomeOf(library, written, findings);
  outcome.add("failed", Value::boolean(!summary.passed() || summary.outcomes.empty()));
  return outcome;
}

Value writeAnimation(Library& library, const Message& call, const PictureWriter& write) {
  const std::string path = library.placeFor(call["path"].text());
  const std::string ending = paths::extension(path);
  if (ending != ".gif" && ending != ".apng") throw Refusal("an animation's name ends in .gif or .apng");
  const Opened opened = library.open(call["take"]);
  const std::uint32_t side = std::clamp(call["size"].count(), 16U, 1024U);
  const render::PictureOptions options{
      .width = side,
      .height = side,
      .background =
          render::kBackgroundNames.parse(call["background"].text()).value_or(render::Background::Dark)};
  Findings ofTextures;
  const OrFindings<render::Footage> footage = opened.asset.kind->draw(opened.asset, options, ofTextures);
  if (!footage) refuse(footage.error());
  OrFinding<render::Animation> animation = render::animationOf(
      *footage, ending == ".gif" ? render::AnimationFormat::Gif : render::AnimationFormat::Png, options);
  if (!animation) refuse({animation.error()});
  orRefuse(write(path, std::move(animation->fileBytes)));
  return outcomeOf(library, {path}, {});
}

Value placePicture(Library& library, const Message& call) {
  const std::string folder = paths::parent(library.entry(call["id"].text()).file.absolute);
  if (!library.mayRead(folder)) throw Refusal("the effect's folder leads out of the project");
  const std::span<const gate::StockTexture> stock = gate::stockTextures();
  const auto ours = std::ranges::find(stock, call["name"].text(), &gate::StockTexture::name);
  const std::string bytes = call["data"].isPresent() || ours == stock.end()
                                ? orRefuse(decodeBase64(call["data"].text()))
                                : std::string(ours->png);
  const std::string name = orRefuse(gate::placeTexture(library.files(), folder, call["name"].text(), bytes));
  library.forget();
  return json::objectOf({{"name", Value::string(name)}});
}

}  // namespace fx::editor
