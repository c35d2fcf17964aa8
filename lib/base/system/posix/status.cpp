#include <sys/stat.h>

#include <cerrno>

#include "base/system/native.hpp"

namespace gridcast::internal::native {
namespace {

FileStatus statusFrom(int outcome, const struct stat& facts) {
  if (outcome != 0)
    return {errno == ENOENT || errno == ENOTDIR ? FileType::Missing : FileType::Unknown};
  constexpr std::int64_t kNanoseconds = 1'000'000'000;
  const FileType type = S_ISREG(facts.st_mode)   ? FileType::Plain
                        : S_ISDIR(facts.st_mode) ? FileType::Folder
                        : S_ISLNK(facts.st_mode) ? FileType::Link
                                                 : FileType::Other;
  return {type,
          {facts.st_dev, facts.st_ino},
          static_cast<std::uint64_t>(facts.st_size),
          facts.st_ctim.tv_sec * kNanoseconds + facts.st_ctim.tv_nsec};
}

}  // namespace

FileStatus statusOf(const fs::path& path, Links links) {
  struct stat facts {};
  return statusFrom((links == Links::Follow ? stat : lstat)(path.c_str(), &facts), facts);
}

FileStatus statusOf(const Descriptor& file) {
  struct stat facts {};
  return statusFrom(fstat(file.get(), &facts), facts);
}

std::optional<fs::path> targetOfLink(const fs::path& path) {
  std::error_code notALink;
  fs::path target = fs::read_symlink(path, notALink);
  return notALink ? std::nullopt : std::optional(std::move(target));
}

}  // namespace gridcast::internal::native
