#include "editor/keeping.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/base64.h"
#include "base/text.h"
#include "effect/json/printer.h"
#include "os/paths.h"

namespace fx::editor {
namespace {

constexpr os::OutputKind kDraftFile{"a draft",
                                    [](std::string_view bytes) { return bytes.starts_with(R"({"draft":)"); }};

/// What the page calls a part of the sidecar, and its key there.
constexpr std::array<std::array<std::string_view, 2>, 2> kSidecarKeys{
    {{"view", "editorView"}, {"notes", "editorNotes"}}};

std::string keptPath(const Library& library, std::string_view name) {
  return fmt::format("{}/.fxgate/{}", library.settings().root, name);
}

/// A project may come with a link in place of one of our files.
bool isWhereItSeems(const Library& library, const std::string& path) {
  return library.files().realPath(path) == paths::normal(path);
}

void keep(const Library& library, const std::string& path, std::string_view bytes,
          const os::OutputKind& kind) {
  os::Files& files = library.files();
  const std::string ignore = keptPath(library, ".gitignore");
  if (!isWhereItSeems(library, path) || !isWhereItSeems(library, ignore))
    throw Refusal(fmt::format("{} is not written, because a link leads there", files.named(path)));
  if (!files.exists(ignore)) orRefuse(files.write(ignore, "*\n"));
  orRefuse(files.write(path, bytes, kind));
}

std::string draftPath(const Library& library, const std::string& id) {
  return keptPath(library, fmt::format("drafts/{}.json", hex64(fingerprint(id))));
}

/// For NAME.fx.json the one that `migrate` writes. Other files keep their endings, since a plist and its JSON
/// may lie side by side.
std::string sidecarPath(const Library& library, const Library::Entry& entry) {
  const std::string real = library.files().realPath(entry.file.absolute);
  const bool byStem = real.ends_with(".fx.json");
  return fmt::format("{}/{}.editor.json", paths::parent(real),
                     byStem ? paths::stem(real) : paths::fileName(real));
}

/// Null if there is no such file.
Value documentAt(const Library& library, const std::string& path) {
  os::Files& files = library.files();
  if (!files.exists(path)) return {};
  if (!isWhereItSeems(library, path)) throw Refusal(fmt::format("{} is a link", files.named(path)));
  const Result<std::string> bytes = files.peek(path, 4 * limits::kFileBytes);
  if (!bytes) throw Refusal(fmt::format("cannot read {}: {}", files.named(path), bytes.error().message));
  return Message::parse(files.named(path), *bytes);
}

std::string stampOf(const Value& draft) {
  return versionNameOf(json::printCompact(draft));
}

Value takeOf(Library& library, const std::string& id, const Message& draft) {
  const std::string base = library.addVersion(id, orRefuse(decodeBase64(draft["base"].text())));
  return json::objectOf(
      {{"id", Value::string(id)}, {"base", Value::string(base)}, {"steps", draft["steps"].value()}});
}

/// A draft follows its file to another name: one whose file has gone, and had just these bytes.
void adoptOrphan(Library& library, const std::string& id) {
  os::Files& files = library.files();
  const auto entries = files.list(keptPath(library, "drafts"));
  for (const os::FolderEntry& entry : entries ? *entries : std::vector<os::FolderEntry>()) {
    const std::string path = keptPath(library, "drafts/" + entry.name);
    if (!entry.name.ends_with(".json")) continue;
    const Value document = documentAt(library, path);
    const Message draft(document);
    if (files.exists(paths::join(library.settings().root, draft["file"].text())) ||
        draft["part"].text() != library.entry(id).part || draft["seen"].text() != library.versionOnDisk(id))
      continue;
    Value take = takeOf(library, id, draft);
    take.add("seen", draft["seen"].value());
    storeDraft(library, id, Message(take));
    orRefuse(files.remove(path));
    return;
  }
}

/// Adds it as an empty object if it is absent.
Value& memberOf(Value& object, std::string_view name) {
  const Value* member = object.find(name);
  return member != nullptr ? object.children[member - object.children.data()]
                           : object.add(name, Value::object());
}

}  // namespace

bool hasDraft(const Library& library, const std::string& id) {
  return library.files().exists(draftPath(library, id));
}

Value restoreDraft(Library& library, const std::string& id) {
  if (!hasDraft(library, id)) adoptOrphan(library, id);
  const Value document = documentAt(library, draftPath(library, id));
  const Message stored(document);
  if (!stored.isPresent()) return {};
  Value draft = takeOf(library, id, stored);
  draft.add("seen", stored["seen"].value());
  draft.add("stamp", Value::string(stampOf(document)));
  return draft;
}

std::string storeDraft(Library& library, const std::string& id, const Message& draft) {
  const std::string path = draftPath(library, id);
  const Value earlier = documentAt(library, path);
  const bool isAnothers = hasDraft(library, id) &&
                          Message(earlier)["writer"].text() != draft["writer"].text() &&
                          stampOf(earlier) != draft["stamp"].text();
  if (!draft["base"].isPresent()) {
    if (hasDraft(library, id) && !isAnothers) orRefuse(library.files().remove(path));
    return {};
  }
  const Library::Entry entry = library.entry(id);
  std::string copy;
  if (isAnothers) {
    const Value take = takeOf(library, id, Message(earlier));
    copy = keepCopy(library, entry.file.absolute, *library.open(Message(take)).bytes);
  }
  const Value document =
      json::objectOf({{"draft", Value::integer(1)},
                      {"file", Value::string(entry.file.inProject)},
                      {"part", Value::string(entry.part)},
                      {"writer", draft["writer"].value()},
                      {"seen", draft["seen"].value()},
                      {"steps", draft["steps"].value()},
                      {"base", Value::string(encodeBase64(*library.version(id, draft["base"].text())))}});
  keep(library, path, json::printCompact(document), kDraftFile);
  return copy;
}

std::string keepCopy(const Library& library, const std::string& file, std::string_view bytes) {
  const std::string path =
      keptPath(library, fmt::format("kept/{}/{}", versionNameOf(bytes), paths::fileName(file)));
  if (!library.files().exists(path)) keep(library, path, bytes, os::kNewFile);
  return paths::relativeTo(paths::normal(path), library.settings().root);
}

Value readSidecar(const Library& library, const std::string& id) {
  const Library::Entry entry = library.entry(id);
  const Value document = documentAt(library, sidecarPath(library, entry));
  const Message all = Message(document)["editorState"];
  const Message own = entry.part.empty() ? all["effect"] : all["emitters"][entry.part];
  Value state = Value::object();
  for (const auto& [name, key] : kSidecarKeys) state.add(name, own[key].value());
  return state;
}

void writeSidecar(const Library& library, const std::string& id, const Message& state) {
  const Library::Entry entry = library.entry(id);
  const std::string path = sidecarPath(library, entry);
  if (!library.mayRead(entry.file.absolute) || !isWhereItSeems(library, path))
    throw Refusal(fmt::format("{} is not written, because a link leads there", library.files().named(path)));
  Value document = documentAt(library, path);
  if (document.kind == Value::Kind::Null)
    document = json::objectOf({{"version", Value::integer(1)}, {"editorState", Value::object()}});
  if (Message(document)["version"].text() != "1" || !Message(document)["editorState"].value().isObject())
    throw Refusal(fmt::format("{} is no sidecar, and stays as it is", library.files().named(path)));
  Value& all = memberOf(document, "editorState");
  Value& own = entry.part.empty() ? memberOf(all, "effect") : memberOf(memberOf(all, "emitters"), entry.part);
  for (const auto& [name, key] : kSidecarKeys) {
    if (!state[name].isPresent()) continue;
    Value& member = memberOf(own, key);
    member = state[name].value();
    member.key = key;
  }
  orRefuse(library.files().change(path, json::print(document)));
}

}  // namespace fx::editor
