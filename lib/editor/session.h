#pragma once

#include <map>
#include <mutex>
#include <string>

#include "editor/library.h"
#include "editor/playhead.h"
#include "editor/products.h"
#include "editor/server.h"

/// Answers the calls of the editor's page; web/api.ts lists them. The page holds the state, and each call
/// says all that its answer depends on, so what is kept here only saves time.
namespace fx::editor {

/// Threads may share it.
class Session {
 public:
  /// `first` is the id of the asset to open, or empty.
  Session(Library& library, std::string first, PictureWriter writePicture)
      : library_(library), first_(std::move(first)), writePicture_(std::move(writePicture)) {}

  /// An `Answerer`. What is refused is answered as `{"error": words}`.
  Reply answer(bool isPost, std::string_view name, std::string_view body);

 private:
  /// A take on its stage, or why it does not play.
  struct Playing {
    std::string key;
    std::unique_ptr<Playhead> playhead;
    Findings faults;
    std::unique_ptr<std::mutex> turn = std::make_unique<std::mutex>();

    static std::size_t weight() { return 1; }
  };

  Reply answerCall(std::string_view name, const Message& call);
  OrFindings<std::unique_ptr<gate::Stage>> stageOf(const Message& take);
  std::shared_ptr<const Playing> playingOf(const Message& take);

  Value list();
  Value card(const Message& call);
  Value open(const Message& call);
  Value poll(const Message& call);
  Value inspect(const Message& take);
  Value survey(const Message& take);
  Value fix(const Message& call);
  Value save(const Message& call);
  Reply frame(const Message& call);
  Reply pixels(const Message& call);

  Library& library_;
  const std::string first_;
  const PictureWriter writePicture_;
  OnceCache<Playing> playing_{4};
  /// One call at a time writes files.
  std::mutex writing_;
  std::mutex watchedMutex_;
  /// For each asset that has played, the versions of the other files that it was made from.
  std::map<std::string, std::map<std::string, std::string>> watched_;
};

}  // namespace fx::editor
