#include "os/revision_files.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "base/file_damage.h"
#include "base/text.h"
#include "os/paths.h"
#include "os/system.h"

namespace fx::os {
namespace {

constexpr std::string_view kMirror = "/.fxgate-revision";
constexpr const char* kNotInRevision = "No such file or directory";
constexpr const char* kLfsHelp = "install Git LFS, and fetch the revision's files with git lfs fetch";

std::string indexRecord(const GitEntry& entry) {
  return fmt::format("{} {}\t{}", entry.mode, entry.id, entry.path) + '\0';
}

/// For a command of git's that takes a name on each line.
std::string quotedLine(std::string_view name) {
  std::string line = "\"";
  for (const char c : name) {
    const auto byte = static_cast<unsigned char>(c);
    line += byte < ' ' || c == '"' || c == '\\' ? fmt::format("\\{:03o}", byte) : std::string(1, c);
  }
  return line + "\"\n";
}

bool holdsLfsPointer(const std::string& path) {
  constexpr std::size_t kLongestPointer = 1024;
  const auto bytes = DiskFiles().read(path, kLongestPointer);
  return bytes && isLfsPointer(*bytes);
}

}  // namespace

Result<std::unique_ptr<RevisionFiles>> RevisionFiles::of(Files& disk, const std::string& folder,
                                                         const std::string& revision) {
  // git would take it for an option.
  if (revision.empty() || revision.starts_with('-')) return Error{"that is no revision"};
  Result<TemporaryFolder> scratch = TemporaryFolder::create();
  if (!scratch) return scratch.error();
  std::string top = folder;
  const char* question = "--show-toplevel";
  do {
    const Result<std::string> answer = Git(top, scratch->path()).run({"rev-parse", question});
    if (!answer) return answer.error();
    if (answer->empty()) break;
    top = disk.realPath(answer->substr(0, answer->size() - 1));
    question = "--show-superproject-working-tree";
  } while (!paths::isInside(disk.workingFolder(), top));
  auto files = std::make_unique<RevisionFiles>(disk, *std::move(scratch), top);
  if (const Status loaded = files->load(top, revision); !loaded) return loaded.error();
  return files;
}

std::string RevisionFiles::mirrored(const std::string& path) {
  return paths::normal(fmt::format("{}/{}", kMirror, path));
}

std::string RevisionFiles::unmirrored(const std::string& path) {
  if (!paths::isInside(path, kMirror)) return path;
  const std::string rest = paths::relativeTo(path, kMirror);
  return paths::isAbsolute(rest + '/') ? rest + '/' : paths::join("/", rest);
}

Status RevisionFiles::load(const std::string& top, const std::string& revision) const {
  const std::string scratch = fmt::format("{}/{}", scratch_.path(), repositories_.size());
  Repository& repository = repositories_.emplace_back(Repository{top, scratch, Git(top, scratch)});
  Result<std::vector<GitEntry>> tree = repository.git.tree(revision);
  if (!tree) return tree.error();
  const Result<std::vector<GitEntry>> index = repository.git.index();
  if (!index) return index.error();
  const Result<std::vector<std::string>> touched = repository.git.touched();
  if (!touched) return touched.error();
  const std::set<std::string_view> suspects(touched->begin(), touched->end());

  const auto setsAttributes = [](const GitEntry& entry) {
    return paths::fileName(entry.path) == ".gitattributes";
  };
  std::unordered_map<std::string_view, const GitEntry*> staged;
  for (const GitEntry& entry : *index) staged.emplace(entry.path, &entry);
  repository.attributesDiffer =
      std::ranges::count_if(*tree, setsAttributes) != std::ranges::count_if(*index, setsAttributes);
  for (GitEntry& entry : *tree) {
    Node node{std::move(entry), &repository};
    const std::string today = node.today();
    const auto now = staged.find(node.entry.path);
    node.sameInIndex =
        now != staged.end() && now->second->id == node.entry.id && now->second->mode == node.entry.mode;
    if (node.sameInIndex && !node.holdsFiles() && now->second->state == 'H' &&
        !suspects.contains(node.entry.path))
      node.place = today;
    if (setsAttributes(node.entry)) {
      repository.attributes += indexRecord(node.entry);
      repository.attributesDiffer |= !node.place;
    }
    nodes_.emplace(std::pair(paths::parent(today), std::string(paths::fileName(today))), std::move(node));
  }
  return kOk;
}

Status RevisionFiles::enter(Node& submodule) const {
  if (!submodule.place) {
    const std::string folder = submodule.today();
    Status loaded = kOk;
    // No link is followed to it, since one could lead git anywhere. One that was never fetched has no files
    // today either, which hides nothing as long as its commit is the same.
    if (disk_.realPath(folder) == folder && disk_.exists(folder + "/.git")) {
      loaded = load(folder, submodule.entry.id + "^{commit}");
    } else if (!submodule.sameInIndex) {
      loaded = Error{
          "the commit has changed and is not at hand; run git submodule update --init, or list it under "
          "exclude in fxgate.toml"};
    }
    submodule.place = loaded ? Result<std::string>(folder) : loaded.error();
    if (!loaded)
      faults_.insert(fmt::format("in the submodule {}, {}", shown(folder), loaded.error().message));
  }
  return *submodule.place ? Status(kOk) : submodule.place->error();
}

RevisionFiles::Found RevisionFiles::find(const std::string& path) const {
  constexpr int kMostLinks = 40;
  if (!paths::isInside(path, kMirror)) return {path};
  std::string wanted = paths::normal(unmirrored(paths::normal(path)));
  for (int links = 0; links < kMostLinks; ++links) {
    if (!paths::isInside(wanted, top_)) wanted = disk_.realPath(wanted);
    if (!paths::isInside(wanted, top_)) return {wanted};
    Node* node = &root_;
    std::optional<std::string> target;
    for (std::string folder = top_; folder != wanted && !target;) {
      if (node->entry.isSubmodule() && !enter(*node)) return {wanted, true};
      const std::string rest = paths::relativeTo(wanted, folder);
      const std::string name = rest.substr(0, rest.find('/'));
      const auto next = nodes_.find({folder, name});
      if (next == nodes_.end()) return {wanted, true};
      node = &next->second;
      target = targetOf(*node);
      if (target) wanted = paths::join(folder, *target + rest.substr(name.size()));
      folder = node->today();
    }
    if (!target) return {wanted, true, node};
  }
  return {wanted, true};
}

/// Empty unless it is a link. Where git makes no links, as on most of Windows, it is a file on both sides.
std::optional<std::string> RevisionFiles::targetOf(Node& node) const {
  if (!node.entry.isLink() || !placeOf(node)) return std::nullopt;
  return sys::linkTarget(*placeOf(node));
}

FileType RevisionFiles::typeOf(const Found& found) const {
  if (!found.inRevision) return disk_.type(found.path);
  if (found.node == nullptr) return FileType::Missing;
  return found.node->holdsFiles() ? FileType::Folder : FileType::File;
}

FileType RevisionFiles::type(const std::string& path) const {
  const std::scoped_lock lock(mutex_);
  return typeOf(find(path));
}

std::string RevisionFiles::realPath(const std::string& path) const {
  const std::scoped_lock lock(mutex_);
  return paths::isInside(path, kMirror) ? mirrored(find(path).path) : disk_.realPath(path);
}

Result<std::vector<FolderEntry>> RevisionFiles::list(const std::string& folder) const {
  const std::scoped_lock lock(mutex_);
  const Found found = find(folder);
  if (!found.inRevision) return disk_.list(found.path);
  if (typeOf(found) != FileType::Folder) return Error{kNotInRevision};
  if (const Status entered = found.node->entry.isSubmodule() ? enter(*found.node) : kOk; !entered)
    return entered.error();
  std::vector<FolderEntry> entries;
  for (auto it = nodes_.lower_bound({found.path, ""}); it != nodes_.end() && it->first.first == found.path;
       ++it) {
    Node& node = it->second;
    const bool isLink = targetOf(node).has_value();
    entries.push_back(
        {it->first.second, typeOf(isLink ? find(mirrored(node.today())) : Found{"", true, &node}), isLink});
  }
  return entries;
}

/// A file whose time has changed may still be the same, as after a copy of the repository.
void RevisionFiles::keepUnchanged(const std::vector<Node*>& nodes) const {
  std::vector<Node*> likely;
  std::string names;
  for (Node* node : nodes) {
    const std::string today = node->today();
    if (!node->sameInIndex || disk_.type(today) != FileType::File || disk_.realPath(today) != today) continue;
    likely.push_back(node);
    names += quotedLine(node->entry.path);
  }
  if (likely.empty()) return;
  const Result<std::string> printed = likely[0]->repository->git.run({"hash-object", "--stdin-paths"}, names);
  const std::vector<std::string_view> ids = printed ? split(*printed, '\n') : std::vector<std::string_view>();
  for (std::size_t i = 0; i < std::min(likely.size(), ids.size()); ++i) {
    if (ids[i] == likely[i]->entry.id) likely[i]->place = likely[i]->today();
  }
}

/// `nodes` are of one repository. If git fails on several, none gets a place, since any may be the cause.
void RevisionFiles::fetch(std::vector<Node*> nodes) const {
  keepUnchanged(nodes);
  std::erase_if(nodes, [](const Node* node) { return node->place.has_value(); });
  if (nodes.empty()) return;
  Repository& repository = *nodes[0]->repository;
  std::string records = repository.attributes;
  std::string names;
  for (const Node* node : nodes) {
    records += indexRecord(node->entry);
    names += node->entry.path + '\0';
  }
  const std::string copies = repository.scratch + "/files/";
  std::vector<std::string> checkOut{"checkout-index", "--force", "-z", "--stdin", "--prefix=" + copies};
  // Git prefers the attributes in the work tree to those in the index, so it is given one that has none.
  if (repository.attributesDiffer) checkOut.insert(checkOut.begin(), "--work-tree=" + repository.scratch);
  Result<std::string> done = repository.git.runOnOwnIndex({"update-index", "-z", "--index-info"}, records);
  if (done) done = repository.git.runOnOwnIndex(std::move(checkOut), names);
  const std::string& complaint = repository.git.complaint();
  if (!done) {
    const bool blamesLfs =
        complaint.find("filter lfs") != std::string::npos || complaint.find("git-lfs") != std::string::npos;
    if (nodes.size() == 1) nodes[0]->place = blamesLfs ? Error{complaint + "; " + kLfsHelp} : done.error();
    return;
  }
  for (Node* node : nodes) {
    node->place = copies + node->entry.path;
    if (node->entry.isLink() || !holdsLfsPointer(**node->place)) continue;
    node->place = Error{fmt::format("git gives a Git LFS pointer in its place; {}{}{}", complaint,
                                    complaint.empty() ? "" : "; ", kLfsHelp)};
  }
}

void RevisionFiles::prepare(std::span<const std::string> files) const {
  const std::scoped_lock lock(mutex_);
  std::map<std::string_view, std::vector<Node*>> byRepository;
  for (const std::string& file : files) {
    Node* node = find(file).node;
    if (node != nullptr && !node->holdsFiles() && !node->place)
      byRepository[node->repository->top].push_back(node);
  }
  for (auto& [top, nodes] : byRepository) fetch(std::move(nodes));
}

const Result<std::string>& RevisionFiles::placeOf(Node& node) const {
  if (!node.place) fetch({&node});
  const Result<std::string>& place = node.place.value();
  if (!place) faults_.insert(fmt::format("cannot read {}: {}", shown(node.today()), place.error().message));
  return place;
}

Result<std::string> RevisionFiles::placeOf(const std::string& path) const {
  const std::scoped_lock lock(mutex_);
  const Found found = find(path);
  if (!found.inRevision) return found.path;
  if (typeOf(found) != FileType::File) return Error{kNotInRevision};
  return placeOf(*found.node);
}

Result<std::uint64_t> RevisionFiles::sizeOf(const std::string& path) const {
  const Result<std::string> place = placeOf(path);
  if (!place) return place.error();
  const sys::OrFault<sys::Facts> facts = sys::factsOf(*place);
  if (!facts) return Error{facts.error().message};
  return facts->size;
}

Result<std::unique_ptr<FileReader>> RevisionFiles::readerOf(const std::string& path) const {
  const Result<std::string> place = placeOf(path);
  if (!place) return place.error();
  return disk_.open(*place);
}

std::set<std::string> RevisionFiles::faults() const {
  const std::scoped_lock lock(mutex_);
  return faults_;
}

Result<std::unique_ptr<FileWriter>> RevisionFiles::writerOf(const std::string& path) {
  return Error{fmt::format("cannot write {}: a revision does not change", path)};
}

Status RevisionFiles::unlink(const std::string& path) {
  return Error{fmt::format("cannot remove {}: a revision does not change", path)};
}

}  // namespace fx::os
