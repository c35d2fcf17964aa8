#pragma once

#include <functional>
#include <mutex>
#include <optional>
#include <set>
#include <span>
#include <vector>

#include "base/system/output_file.hpp"
#include "base/system/spool.hpp"
#include "base/system/transaction.hpp"
#include "ownership/file_kinds.hpp"
#include "ownership/marks.hpp"

namespace gridcast::internal {

/// Leave to write one file. Only Ownership gives it, and nothing else can open a file to write.
class Permit {
 public:
  [[nodiscard]] const fs::path& path() const { return path_; }

  /// The start of the content, with the mark that a later run will know the file by, if any.
  [[nodiscard]] std::string marked(std::string start) const;

  /// Whole or not at all, and marked.
  void write(std::string bytes) const;
  void write(std::string bytes, Transaction& transaction) const;

  /// The same for a piece that was marked before it was spooled.
  void write(const Spool& spool, Spool::Piece piece) const;

  /// For a golden that is replaced by having none.
  void remove() const { removeFile(path_); }
  void remove(Transaction& transaction) const { transaction.remove(path_); }

  /// For content that comes in pieces, of which the first must go through `marked`.
  [[nodiscard]] OutputFile open() const { return {path_, link_}; }

 private:
  friend class Ownership;
  Permit(fs::path path, std::optional<Mark> mark, AtLink link = AtLink::Follow);

  fs::path path_;
  std::optional<Mark> mark_;
  AtLink link_;
};

/// The one rule for which files a command may replace or delete, as docs/testing.md states it.
/// A file that the rule protects is an Error that names it and the way out. Any thread may ask.
class Ownership {
 public:
  using FindInputs = std::function<std::vector<fs::path>()>;

  /// Inputs are the files that the command reads. "-" is whatever standard input comes from.
  explicit Ownership(std::vector<fs::path> inputs = {});

  /// They are looked for only once some file is about to be replaced.
  explicit Ownership(FindInputs findInputs) : findInputs_(std::move(findInputs)) {}

  [[nodiscard]] bool isInput(const fs::path& output) const;

  // To check a file before the work that fills it, call one of these and drop the permit.
  // NOLINTBEGIN(modernize-use-nodiscard)

  /// A file that the user named exactly. It may replace one of the same kind.
  Permit named(const fs::path& file, FileKind kind) const;

  /// A name that gridcast chose. It may replace only a file with this mark. `wayOut` says how the
  /// user can choose another.
  Permit chosen(const fs::path& file, const Mark& mark, std::string_view wayOut) const;

  /// The golden of a case that the user asked to update or accept, by its name in `folder`. A link
  /// in its place becomes a file, so that what it leads to stays.
  Permit golden(const fs::path& folder, const fs::path& name) const;

  /// A file whose new content holds all of the old.
  [[nodiscard]] static Permit amended(const fs::path& file);

  /// A file that must be new.
  Permit fresh(const fs::path& file, std::string_view wayOut) const;

  // NOLINTEND(modernize-use-nodiscard)

  /// Whether `chosen` would give a permit.
  [[nodiscard]] bool mayChoose(const fs::path& file, const Mark& mark) const;

  /// Whether the file has this mark, and is neither an input nor a link.
  [[nodiscard]] bool owns(const fs::path& file, const Mark& mark) const;

  /// Deletes the file if it `owns` it.
  void removeIfOwned(const fs::path& file, const Mark& mark) const;

  /// Deletes a picture that gridcast's own results.json in `folder` lists, which counts as a mark.
  void removeListed(const fs::path& folder, const fs::path& name) const;

  /// Deletes a golden for `accept --prune`: one with the mark or, without a mark to ask for, a
  /// picture that only the first folder of a `diff` had.
  void removeGolden(const fs::path& folder, const fs::path& name, const std::optional<Mark>& mark,
                    Transaction& transaction) const;

  /// Adds to the end of a file that the environment names for that.
  void append(const fs::path& file, std::string_view bytes) const;

  void refuseInput(const fs::path& output) const;

 private:
  FindInputs findInputs_;
  mutable std::once_flag found_;
  mutable std::set<FileIdentity> inputs_;
};

/// Throws an Error if two of the outputs are one file.
void refuseSharedOutputs(std::span<const fs::path> outputs);

}  // namespace gridcast::internal
