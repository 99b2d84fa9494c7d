#include "editor/session.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/base64.h"
#include "base/utf8.h"
#include "editor/keeping.h"
#include "editor/pictures.h"
#include "effect/json/printer.h"
#include "gate/baseline_folder.h"
#include "gate/fixes.h"
#include "gate/presets.h"
#include "os/paths.h"

namespace fx::editor {
namespace {

using json::listOf;
using json::objectOf;

constexpr std::string_view kBytesType = "application/octet-stream";

Reply replyOf(const Value& value) {
  return {.body = json::printCompact(value)};
}

gate::StageOptions stageOptionsOf(const Message& take) {
  gate::StageOptions options{.grouped = take["grouped"].flag()};
  for (const Message& trial : take["trials"].entries())
    options.trials.push_back({trial.value().key, trial.text()});
  return options;
}

Cue cueOf(const Message& call, const gate::StageFacts& facts) {
  // The page wraps an endless run long before.
  constexpr std::uint32_t kMostLengths = 4;
  Cue cue{call["frame"].count(), gesturesOf(call["gestures"]), {.seconds = call["path"]["seconds"].number()}};
  cue.frame = std::min(cue.frame, kMostLengths * std::max(facts.frames, 60 * facts.fps));
  std::ranges::stable_sort(cue.gestures, {}, &gate::Gesture::frame);
  for (const Message& point : call["path"]["points"].entries()) cue.path.points.push_back(point.vector());
  return cue;
}

std::string versionAt(const os::Files& files, const std::string& path) {
  const Result<std::string> bytes = files.peek(path);
  return bytes ? versionNameOf(*bytes) : "";
}

Value presetsAsJson() {
  return listOf(gate::presets(), [](const gate::Preset& preset) {
    return objectOf({{"name", Value::string(preset.name)}, {"summary", Value::string(preset.summary)}});
  });
}

Value profileAsJson(const scene::DeviceProfile& profile) {
  return objectOf(
      {{"name", Value::string(profile.name)},
       {"screen", listOf(std::array{profile.screen.width, profile.screen.height}, Value::integer)}});
}

}  // namespace

Reply Session::answer(bool isPost, std::string_view name, std::string_view body) {
  constexpr std::string_view kPreset = "preset/";
  try {
    if (isPost) return answerCall(name, Message(Message::parse("the request", std::string(body))));
    return {.type = "image/png",
            .body = name.starts_with(kPreset) ? thumbnailOfPreset(library_, name.substr(kPreset.size()))
                                              : pictureAt(library_, name)};
  } catch (const Refusal& refusal) {
    return replyOf(objectOf({{"error", Value::string(refusal.what())}}));
  }
}

Reply Session::answerCall(std::string_view name, const Message& call) {
  if (name == "frame") return frame(call);
  if (name == "pixels") return pixels(call);
  if (name == "library") return replyOf(list());
  if (name == "card") return replyOf(card(call));
  if (name == "poll") return replyOf(poll(call));
  if (name == "inspect") return replyOf(inspect(call));
  if (name == "lint") return replyOf(toJson(library_.findingsOf(library_.open(call))));
  if (name == "survey") return replyOf(survey(call));
  if (name == "fix") return replyOf(fix(call));
  if (name == "pictures") return replyOf(picturesFor(library_, library_.open(call)));
  if (name == "animate") return replyOf(writeAnimation(library_, call, writePicture_));

  const std::scoped_lock lock(writing_);
  const std::string& id = call["id"].text();
  if (name == "open") return replyOf(open(call));
  if (name == "save") return replyOf(save(call));
  if (name == "create") return replyOf(createEffect(library_, call));
  if (name == "record") return replyOf(recordBaseline(library_, call));
  if (name == "export") return replyOf(exportAsPlist(library_, call));
  if (name == "place") return replyOf(placePicture(library_, call));
  if (name == "keep")
    return replyOf(
        Value::string(keepCopy(library_, library_.entry(id).file.absolute, *library_.open(call).bytes)));
  if (name == "draft") return replyOf(Value::string(storeDraft(library_, id, call)));
  if (name != "sidecar") throw Refusal("there is no call " + inQuotes(name));
  writeSidecar(library_, id, call);
  return replyOf({});
}

Value Session::list() {
  const project::Settings& settings = library_.settings();
  const auto assetAsJson = [&](const auto& listed) {
    const auto& [id, entry] = listed;
    return objectOf({{"id", Value::string(id)},
                     {"part", Value::string(entry.part)},
                     {"kind", Value::string(entry.kind->traits.noun)},
                     {"target", Value::string(kTargetNames.of(entry.target))},
                     {"unsaved", Value::boolean(hasDraft(library_, id))}});
  };
  const Value assets = listOf(library_.rescan(), assetAsJson);
  const std::string folder = library_.files().realPath(library_.folder());
  return objectOf({{"name", Value::string(paths::fileName(folder))},
                   {"folder", Value::string(paths::relativeTo(folder, settings.root))},
                   {"first", Value::string(first_)},
                   {"targets", textsOf(kTargetNames.all)},
                   {"profiles", listOf(settings.profiles, profileAsJson)},
                   {"profile", Value::string(settings.profile ? settings.profile->name : "")},
                   {"presets", presetsAsJson()},
                   {"assets", assets}});
}

Value Session::card(const Message& call) {
  Value take = call.value();
  take.add("base", Value::string(library_.versionOnDisk(call["id"].text())));
  const Opened opened = library_.open(Message(take));
  const gate::Asset& asset = opened.asset;
  Value card = objectOf({{"picture", Value::string(encodeBase64(thumbnailOf(asset)))},
                         {"findings", toJson(library_.findingsOf(opened))}});
  if (const OrFindings<measure::Cost> cost =
          asset.kind->traits.hasStats ? asset.kind->cost(asset, 1) : Findings()) {
    const measure::ScreenSize screen = project::screenOf(asset.settings().profile);
    card.add("particles", Value::integer(cost->peakCount));
    card.add("screens", Value::real(cost->coveredArea / screen.width / screen.height));
  }
  return card;
}

/// A draft or a sidecar that is damaged must not keep the asset shut.
Value Session::open(const Message& call) {
  const std::string& id = call["id"].text();
  Value answer = objectOf({{"version", Value::string(library_.versionOnDisk(id))}});
  std::vector<std::string> faults;
  const auto addIfSound = [&](std::string_view name, const auto& read) {
    try {
      answer.add(name, read(library_, id));
    } catch (const Refusal& refusal) {
      faults.emplace_back(refusal.what());
    }
  };
  addIfSound("draft", restoreDraft);
  addIfSound("sidecar", readSidecar);
  answer.add("faults", textsOf(faults));
  return answer;
}

Value Session::poll(const Message& call) {
  const std::string& id = call["id"].text();
  if (id.empty()) return Value::object();
  {
    const std::scoped_lock lock(watchedMutex_);
    for (auto& [path, version] : watched_[id]) {
      const std::string now = versionAt(library_.files(), path);
      if (std::exchange(version, now) != now) library_.forget();
    }
  }
  const Library::Entry entry = library_.entry(id);
  const bool hasBaseline = gate::BaselineFolder(*library_.workspaceFor(call))
                               .holdsOurs(gate::Asset::withPart(entry.file.inProject, entry.part));
  return objectOf({{"version", Value::string(library_.versionOnDisk(id))},
                   {"epoch", Value::integer(library_.epoch())},
                   {"hasBaseline", Value::boolean(hasBaseline)}});
}

Value Session::inspect(const Message& take) {
  const Opened opened = library_.open(take);
  return objectOf({{"version", Value::string(versionNameOf(*opened.bytes))},
                   {"panel", toJson(opened.asset.kind->panel(opened.asset, stageOptionsOf(take)))}});
}

Value Session::survey(const Message& take) {
  const OrFindings<std::unique_ptr<gate::Stage>> stage = stageOf(take);
  if (!stage) refuse(stage.error());
  const OrFinding<gate::Survey> survey = (*stage)->survey();
  if (!survey) refuse({survey.error()});
  return toJson(*survey);
}

/// Gives the edits of a remedy. A fix replaces text, which no edit can, so it gives a version of its own.
Value Session::fix(const Message& call) {
  const Opened opened = library_.open(call["take"]);
  requireLossless(opened);
  for (const Finding& finding : library_.findingsOf(opened)) {
    if (finding.rule->name != call["rule"].text() || validUtf8(finding.key) != call["key"].text() ||
        !gate::canBeFixed(finding) || finding.path != opened.asset.file.path)
      continue;
    if (!finding.fix) return toJson(finding.remedy);
    return Value::string(
        library_.addVersion(call["take"]["id"].text(), orRefuse(gate::fixedBytes(opened.asset, finding))));
  }
  throw Refusal("that finding has no fix in this file any more");
}

/// Writes only over the version that the page has `seen`. Gives the one that is on the disk afterwards.
Value Session::save(const Message& call) {
  const std::string& id = call["take"]["id"].text();
  const Opened opened = library_.open(call["take"]);
  const std::string& path = opened.asset.file.absolute;
  // Its folder may have become a link, even if the file has gone.
  if (!library_.mayRead(path))
    throw Refusal(fmt::format("{} leads out of the project", opened.asset.file.path));
  std::string onDisk = library_.versionOnDisk(id);
  const std::string mine = library_.addVersion(id, *opened.bytes);
  const auto write = [&]() -> Status {
    onDisk = library_.versionOnDisk(id);
    if (onDisk != call["seen"].text()) return kOk;
    onDisk = mine;
    return library_.files().change(path, *opened.bytes);
  };
  // The lock lies beside the file, so a file that has gone, perhaps with its folder, is written without one.
  if (onDisk != mine) orRefuse(onDisk.empty() ? write() : library_.files().inTurn(path, write));
  return objectOf({{"saved", Value::boolean(onDisk == mine)}, {"version", Value::string(onDisk)}});
}

OrFindings<std::unique_ptr<gate::Stage>> Session::stageOf(const Message& take) {
  const Opened opened = library_.open(take);
  const gate::Asset& asset = opened.asset;
  gate::StageOptions options = stageOptionsOf(take);
  if (!take["baseline"].flag()) return asset.kind->stage(asset, options);
  OrFinding<std::optional<SourceText>> text = gate::BaselineFolder(*opened.workspace).read(asset.id());
  if (!text) return Findings{text.error()};
  if (!text->has_value()) throw Refusal("no baseline has been recorded");
  gate::Asset baseline = asset;
  baseline.isBaseline = true;
  baseline.parsed = std::make_shared<ParsedFile>(ParsedFile{text->value_or(SourceText())});
  options.recordedOf = &asset;
  return asset.kind->stage(baseline, options);
}

std::shared_ptr<const Session::Playing> Session::playingOf(const Message& take) {
  const std::string key = hex64(fingerprint(json::printCompact(take.value()), library_.epoch()));
  return playing_.get(key, [&] {
    OrFindings<std::unique_ptr<gate::Stage>> stage = stageOf(take);
    if (!stage) return Playing{.key = key, .faults = stage.error()};
    const std::scoped_lock lock(watchedMutex_);
    std::map<std::string, std::string>& watched = watched_[take["id"].text()];
    for (const std::string& path : (*stage)->facts.reads) {
      if (!watched.contains(path)) watched[path] = versionAt(library_.files(), path);
    }
    return Playing{key, std::make_unique<Playhead>(*std::move(stage))};
  });
}

/// For the cue's frame and up to `ahead` more: the length of a JSON header, that header, and the vertices.
/// Numbers are in the machine's byte order, which is the page's too.
Reply Session::frame(const Message& call) {
  constexpr std::size_t kEnoughBytes = 2 << 20;
  const std::shared_ptr<const Playing> playing = playingOf(call["take"]);
  if (!playing->playhead) refuse(playing->faults);
  const std::scoped_lock lock(*playing->turn);
  gate::Stage& stage = playing->playhead->stage();
  Reply reply{.type = std::string(kBytesType)};
  Cue cue = cueOf(call, stage.facts);
  for (std::uint32_t i = 0; i <= call["ahead"].count() && reply.body.size() < kEnoughBytes;
       ++i, ++cue.frame) {
    if (const std::optional<Finding> fault = playing->playhead->seek(cue)) refuse({*fault});
    const gate::Shot shot = stage.shot(call["right"].vector(), call["up"].vector());
    Value header = toJson(shot);
    if (i == 0 && call["known"].text() != playing->key)
      header.add("facts", toJson(stage.facts)).add("key", Value::string(playing->key));
    const std::string text = json::printCompact(header);
    const auto length = static_cast<std::uint32_t>(text.size());
    reply.body.append(reinterpret_cast<const char*>(&length), sizeof length)
        .append(text)
        .append(reinterpret_cast<const char*>(shot.quads.data()), shot.quads.size() * sizeof(sim::Quad));
  }
  return reply;
}

Reply Session::pixels(const Message& call) {
  const std::shared_ptr<const Playing> playing = playingOf(call["take"]);
  if (!playing->playhead) refuse(playing->faults);
  const image::Image& pixels = render::pixelsOf(
      render::materialAt(playing->playhead->stage().facts.materials, call["material"].count()));
  return {.type = std::string(kBytesType), .body = std::string(pixels.rgba.begin(), pixels.rgba.end())};
}

}  // namespace fx::editor
