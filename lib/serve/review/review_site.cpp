#include "serve/review/review_site.hpp"

#include "base/json/writer.hpp"
#include "ownership/ownership.hpp"
#include "scenes/document/document.hpp"
#include "testing/records/collect.hpp"
#include "testing/records/records.hpp"
#include "testing/report/reports.hpp"
#include "testing/results/results_json.hpp"
#include "testing/review/golden_target.hpp"

namespace gridcast::internal {
namespace {

/// Test runners record their checks one by one, and nothing says which is the last.
constexpr auto kQuietAfterRecords = std::chrono::seconds(1);

constexpr std::string_view kRunInProgress =
    "a later run has withdrawn these results; the page will show its own when it has ended";

constexpr const char* kPageWasStale =
    "nothing was accepted, because the results changed after the page had shown them; look again";

std::vector<std::string> readWords(const Node& list) {
  std::vector<std::string> words;
  for (const Node& word : list.items("a list of strings")) words.push_back(word.text());
  return words;
}

/// Unlike on the command line, `seen` is required, so that no request accepts unseen pictures.
Choice readChoice(const Node& node) {
  node.allowKeys(keyList("all", "groups", "filters", "exceptions", "prunes", "seen"));
  return {.all = node["all"].boolean(false),
          .groups = readWords(node["groups"]),
          .filters = readWords(node["filters"]),
          .exceptions = readWords(node["exceptions"]),
          .prunes = node["prunes"].boolean(false),
          .seen = node["seen"].text()};
}

std::vector<Choice> readChoices(const Node& list) {
  std::vector<Choice> choices;
  for (const Node& choice : list.items("a list of one or two choices", 1, 2))
    choices.push_back(readChoice(choice));
  return choices;
}

}  // namespace

ReviewSite::ReviewSite(AcceptOptions options, TellAccepted tell)
    : options_(std::move(options)), tell_(std::move(tell)) {
  watch_.add(options_.results / kResultsName);
  for (const fs::path& folder : recordFolders(options_.results)) watch_.add(folder);
  load();
}

void ReviewSite::load() {
  const ResultsLock lock(options_.results);
  watch_.renew();
  const RunResult result = loadResults(options_.results);
  const Ownership ownership;
  std::string page;
  writeHtmlReport(
      result, ResultsFolder(options_.results, ownership), PageForm::Bounded,
      [&](std::string_view part) { page += part; },
      Serving{edition_.number, obstacleToAccepting(result)});
  page_ = std::move(page);
  pictures_.clear();
  for (const CaseResult& testCase : result.cases) {
    for (const auto& [role, picture] : testCase.pictures) pictures_[textOf(picture.name)] = picture;
  }
}

std::string ReviewSite::obstacleToAccepting(const RunResult& result) const {
  try {
    if (result.kind != RunKind::Revisions)
      static_cast<void>(goldenFolderFor(result, options_.results, options_.golden, true));
    return "";
  } catch (const Error& error) {
    return error.what();
  }
}

Edition ReviewSite::edition() {
  const auto now = std::chrono::steady_clock::now();
  if (watch_.hasChanged()) {
    watch_.renew();
    const bool hasEnded = isOccupied(options_.results / kResultsName);
    if (!hasEnded && edition_.problem != kRunInProgress)
      edition_ = {edition_.number + 1, std::string(kRunInProgress)};
    loadsAt_ = hasEnded ? now : now + kQuietAfterRecords;
  }
  if (!loadsAt_ || now < *loadsAt_) return edition_;
  loadsAt_.reset();
  edition_ = {edition_.number + 1};
  try {
    load();
  } catch (const std::exception& error) {
    const bool hasEnded = !readStart(options_.results / kResultsName, 1).empty();
    edition_.problem = hasEnded ? std::string_view(error.what()) : kRunInProgress;
  }
  return edition_;
}

std::optional<Content> ReviewSite::get(const std::string& name) {
  const bool isCurrent = edition().problem.empty();
  if (name.empty()) return Content{kHtmlType, page_};
  // A name only chooses among the pictures that the results list.
  const auto picture = pictures_.find(name);
  if (!isCurrent || picture == pictures_.end()) return std::nullopt;
  const Ownership ownership;
  return Content{kPngType, ResultsFolder(options_.results, ownership).bytesOf(picture->second)};
}

std::optional<Content> ReviewSite::post(const std::string& name, std::string_view body) {
  if (name != "accept") return std::nullopt;
  const Document document = Document::parse(body, {"request"});
  const Node request = document.root();
  request.allowKeys(keyList("edition", "choices"));
  const int shownEdition = request["edition"].integer(0, INT32_MAX);
  const std::vector<Choice> choices = readChoices(request["choices"]);
  Json tallies = Json::list();
  Json problems = Json::list();
  try {
    // This only gives words that suit a page. `seen` is what counts, since it is checked under the
    // lock.
    if (edition().number != shownEdition) throw Error(kPageWasStale);
    for (const Choice& choice : choices) {
      options_.choice = choice;
      const Accepted accepted = acceptPictures(options_);
      tell_(accepted);
      tallies.push(accepted.tally());
      for (const std::string& message : accepted.leftRed) problems.push(message);
      for (const std::string& message : accepted.warnings) problems.push(message);
    }
  } catch (const Error& error) {
    problems.push(error.what());
  }
  return Content{kJsonType, Json::object({{"tallies", tallies}, {"problems", problems}}).line()};
}

}  // namespace gridcast::internal
