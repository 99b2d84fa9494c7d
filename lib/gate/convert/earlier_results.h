#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "gate/convert/batch.h"

/// What earlier runs left in the output folder. There is no list of it, so it is told by name and content.
namespace fx::convert {

/// Keeps an earlier result from looking current after its input has come to give other files, or none. The
/// batch must outlive it. It does nothing for a conversion in place.
class EarlierResults {
 public:
  /// The real paths of the inputs that got no job because they lie where results go, each with whether it was
  /// merely come across, in an output folder below the named one. The others were asked for, and stay inputs:
  /// nothing tells an earlier result from one that has been tuned since.
  using PassedOver = std::map<std::string, bool>;

  /// `jobs` have their names.
  EarlierResults(const Batch& batch, const std::vector<std::unique_ptr<Job>>& jobs, PassedOver passedOver,
                 std::string_view pictureFolder);

  /// Finds the job's earlier results, before its files are written. One that was come across stops being an
  /// input, and so may be replaced, unless the job can tell that it is not its own. `outcome` is the job's
  /// place among all.
  void prepare(const Job& job, std::size_t outcome);

  /// Reports those of them that are not among `made`. With force, removes the ones that are ours for certain.
  void sweep(const std::vector<NewFile>& made, Converted& outcome);

  /// Call last. Removes the pictures that only results which are now gone have named.
  void sweepPictures(std::vector<Converted>& outcomes);

  /// After all jobs: a note for each folder with results that no input answers for. Their inputs may be gone,
  /// or be those of another run, so they stay.
  Findings leftovers() const;

 private:
  struct Earlier {
    std::string path;
    bool certain = false;
  };

  std::vector<Earlier> resultsOf(const Job& job);
  void release(const Job& job, const std::string& path, std::string_view bytes);
  void retire(const Earlier& file, Converted& outcome);
  void sparePicturesNamedIn(const std::string& folder);
  void noteLeftoversIn(const std::string& folder, Findings& notes) const;
  std::string shown(const std::string& path) const;

  const Batch& batch_;
  os::Files& files_;
  std::string out_;
  std::string_view pictureFolder_;
  PassedOver passedOver_;
  /// The job that each product belongs to, by its path in lower case.
  std::map<std::string, const Job*> owners_;
  std::map<std::string, std::vector<os::FolderEntry>> listings_;
  const ResultKind* derivedKind_ = nullptr;
  /// The paths of all jobs' earlier results.
  std::set<std::string> answeredFor_;
  /// Of the job in hand.
  std::vector<Earlier> earlier_;
  /// The marks of the pictures that earlier results name, each with the outcome of one such result.
  std::map<std::string, std::size_t> marks_;
  std::set<std::string> currentMarks_;
  std::set<std::string> pictureFolders_;
};

}  // namespace fx::convert
