#include "kinds/shader/glsl/chunks.h"

#include <mutex>

#include "base/paths.h"
#include "kinds/shader/glsl/stand_ins.h"
#include "kinds/shader/limits.h"
#include "os/files.h"

namespace fx::shader {
namespace {

constexpr std::size_t kDeepestChunkFolder = 8;

/// The user may name an engine checkout, an editor's installation, or the folder of chunks itself.
std::string chunkFolderIn(const std::string& folder, Dialect dialect) {
  for (const std::string_view engine :
       {".", "resources/resources/3d/engine", "Contents/Resources/resources/3d/engine", "resources/engine",
        "Contents/Resources/engine"}) {
    std::string chunks =
        paths::join(paths::join(folder, engine),
                    dialect == Dialect::Creator3 ? "editor/assets/chunks" : "cocos2d/renderer/build/chunks");
    if (os::fileType(chunks) == os::FileType::Folder) return chunks;
  }
  if (paths::fileName(folder) == "chunks") return folder;
  return paths::join(folder, "chunks");
}

}  // namespace

std::unique_ptr<Chunk> makeChunk(std::string name, std::string text) {
  auto chunk = std::make_unique<Chunk>(Chunk{std::move(name), decodeSource({}, std::move(text)).text});
  chunk->tokens = tokenize(chunk->text);
  for (Token& token : chunk->tokens) token.place = {{}, chunk.get(), token.place.span.offset};
  return chunk;
}

const ChunkSet& ChunkSet::of(const std::string& engineFolder, Dialect dialect) {
  static std::mutex mutex;
  static std::map<std::pair<std::string, Dialect>, ChunkSet> sets;
  const std::lock_guard lock(mutex);
  const auto [entry, isNew] = sets.try_emplace({engineFolder, dialect});
  if (isNew) entry->second.load(engineFolder, dialect);
  return entry->second;
}

const Chunk* ChunkSet::find(std::string_view name) const {
  const auto found = byName_.find(name);
  return found == byName_.end() ? nullptr : found->second;
}

std::vector<std::string_view> ChunkSet::names() const {
  std::vector<std::string_view> all;
  all.reserve(byName_.size());
  for (const auto& [name, chunk] : byName_) all.emplace_back(name);
  return all;
}

void ChunkSet::add(std::unique_ptr<Chunk> chunk) {
  for (const TokenView directive : directivesOf(chunk->tokens)) {
    if (directive.size() < 5 || directive[0] != "pragma" || directive[2] != "-") continue;
    if (directive[1] == "define") expandsDefine_ = false;
    if (directive[1] != "deprecate") continue;
    const std::string text = spell(directive.subspan(4));
    const std::size_t space = std::min(text.find(' '), text.size());
    (directive[3] == "chunk" ? withdrawnChunks : withdrawnNames)[text.substr(0, space)] =
        text.substr(std::min(space + 1, text.size()));
  }
  byName_[chunk->name] = chunk.get();
  // Of two chunks with one file name the later wins, as in the editor.
  byName_[std::string(paths::fileName(chunk->name))] = chunk.get();
  chunks_.push_back(std::move(chunk));
}

void ChunkSet::addFolder(const std::string& folder, const std::string& prefix, std::string_view extension,
                         std::size_t depth) {
  const auto entries = os::listFolder(folder);
  if (!entries || depth > kDeepestChunkFolder) return;
  for (const os::FolderEntry& entry : *entries) {
    if (entry.isLink) continue;
    const std::string path = paths::join(folder, entry.name);
    if (entry.type == os::FileType::Folder) {
      addFolder(path, prefix + entry.name + "/", extension, depth + 1);
    } else if (paths::extension(entry.name) == extension) {
      auto text = os::readFile(path, kMostSourceBytes);
      if (text) add(makeChunk(prefix + std::string(paths::stem(entry.name)), std::move(*text)));
    }
  }
}

void ChunkSet::load(const std::string& engineFolder, Dialect dialect) {
  if (!engineFolder.empty()) {
    const std::string folder = chunkFolderIn(engineFolder, dialect);
    if (paths::isInside(os::realPath(folder), os::realPath(engineFolder)))
      addFolder(folder, "", dialect == Dialect::Creator3 ? ".chunk" : ".inc", 0);
  }
  if (!chunks_.empty()) return;
  standsIn_ = true;
  expandsDefine_ = dialect == Dialect::Creator2;
  for (const StandIn& standIn : standInsFor(dialect)) {
    std::unique_ptr<Chunk> chunk = makeChunk(std::string(standIn.name), std::string(standIn.text));
    chunk->standIn = true;
    add(std::move(chunk));
  }
}

}  // namespace fx::shader
