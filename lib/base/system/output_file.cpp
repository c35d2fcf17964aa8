#include "base/system/output_file.hpp"

#include "base/system/native.hpp"

namespace gridcast::internal {

OutputFile::OutputFile(const fs::path& path, AtLink link) : name_(textOf(path)), target_(path) {
  std::error_code error;
  if (isStandardOutput(path)) {
    name_ = "standard output";
    file_ = native::duplicate(StandardStream::Output, error);
  } else if (!native::namesStream(path) && isMissing(path)) {
    error = openPart();  // The common case needs one look, and each is slow on Windows.
  } else if (isStream(path) || isFolder(path)) {
    file_ = native::open(path, native::Access::Append, error);  // Perhaps a log file.
  } else {
    if (link == AtLink::Follow && isLink(path)) target_ = resolved(path);
    if (link == AtLink::Follow && isLink(target_))
      throw Error({name_}, "cannot write: its links lead round in a loop");
    error = openPart();
  }
  failIf(error, name_, "write");
}

// The temporary name is always the same, so whatever a killed run leaves is taken over by the next.
// A lock keeps two live writers apart.
std::error_code OutputFile::openPart() {
  constexpr std::size_t kLongestName = 240;
  const fs::path folder = target_.parent_path();
  const fs::path part =
      folder / pathOf('.' + fittedName(textOf(target_.filename()), kLongestName) + ".part");
  std::error_code error;
  file_ = native::openAlone(part, error);
  if (error == std::errc::no_such_file_or_directory && !folder.empty()) {
    createFolders(folder);
    file_ = native::openAlone(part, error);
  }
  if (!error) part_ = part;
  return error;
}

OutputFile::~OutputFile() {
  if (!part_.empty()) native::removeFile(part_);
}

void OutputFile::write(std::string_view bytes) {
  failIf(native::write(file_, bytes), name_, "write");
}

fs::path OutputFile::lend() {
  if (part_.empty()) return target_;
  std::error_code error;
  file_ = native::lend(std::move(file_), part_, error);
  failIf(error, name_, "write");
  return part_;
}

void OutputFile::commit() {
  if (part_.empty()) return;
  publish();
  file_ = Descriptor();
}

void OutputFile::publish() {
  if (part_.empty()) return;
  native::inheritPermissions(part_, target_);
  failIf(native::confirmWritten(file_), name_, "write");
  failIf(native::replaceFile(part_, target_), name_, "write");
  part_.clear();
}

}  // namespace gridcast::internal
