#include "base/system/process.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/core/text.hpp"
#include "base/system/interrupt.hpp"
#include "base/system/machine.hpp"
#include "base/system/native.hpp"
#include "base/system/temporary_folder.hpp"

namespace gridcast::internal {

Process::Process(std::vector<std::string> command)
    : name_(command.at(0)), log_(createNamelessFile(folderForTemporaries())) {
  std::error_code error;
  native::Pipe pipe = native::createPipe(error);
  failIf(error, name_, "start");
  input_ = std::move(pipe.writeEnd);
  start({std::move(command), {&pipe.readEnd, &log_, &log_}});
}

Process::Process(std::vector<std::string> command, const Descriptor& input,
                 const Descriptor& output, const std::vector<std::string>& variables)
    : name_(command.at(0)), log_(createNamelessFile(folderForTemporaries())) {
  start({std::move(command), {&input, &output, &log_}, variables});
}

Process::~Process() = default;

void Process::start(const native::Launch& launch) {
  std::error_code error;
  child_ = native::start(launch, error);
  if (error == std::errc::no_such_file_or_directory)
    throw ProgramNotFound({name_}, "cannot start: there is no such program");
  failIf(error, name_, "start");
}

bool Process::write(std::string_view bytes) { return !native::write(input_, bytes); }

void Process::finish(std::optional<std::chrono::duration<double>> timeLimit) {
  input_ = Descriptor();
  const auto start = std::chrono::steady_clock::now();
  std::optional<std::string> failure;
  for (std::error_code error; !failure && !(failure = child_->awaitEnd(error));) {
    failIf(error, name_, "wait for it");
    if (!finishesDespiteInterrupts()) stopIfInterrupted();
    if (timeLimit && std::chrono::steady_clock::now() - start > *timeLimit)
      failure = fmt::format("timed out after {:g} s", timeLimit->count());
  }
  child_.reset();  // With whatever it left running.
  if (!failure->empty()) fail(*failure);
}

void Process::fail(const std::string& how) const {
  constexpr std::size_t kQuotedBytes = 600;
  const std::string tail = replaceAll(readEnd(log_, kQuotedBytes), "\r\n", "\n");
  const std::string said = replaceAll(trimmed(tail), "\n", " | ");
  throw Error(fmt::format("{} {}{}{}", name_, how, said.empty() ? "" : ": ", said));
}

std::string outputOf(std::vector<std::string> command, std::string_view input,
                     const std::vector<std::string>& variables) {
  const fs::path folder = folderForTemporaries();
  const Descriptor in = createNamelessFile(folder);
  const Descriptor out = createNamelessFile(folder);
  failIf(native::write(in, input), folder, "write");
  failIf(native::rewind(in), folder, "write");
  Process(std::move(command), in, out, variables).finish();
  return readExactly(out, 0, native::statusOf(out).size, folder);
}

void openInBrowser(const std::string& address) {
  const std::string chosen = environmentValue("BROWSER");
  std::vector<std::string> command =
      chosen.empty() ? native::browserCommand() : std::vector{chosen};
  if (command.empty()) return;
  command.push_back(address);
  failIf(native::startAndLeave(command), command.front(), "start");
}

}  // namespace gridcast::internal
