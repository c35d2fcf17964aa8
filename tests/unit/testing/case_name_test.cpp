#include "testing/project/case_name.hpp"

#include <gtest/gtest.h>

#include <set>

#include "base/core/hash.hpp"
#include "base/core/text.hpp"

namespace gridcast::internal {
namespace {

std::string portable(const std::string& name) {
  return textOf(CaseName(name).portableFile(".diff.png"));
}

TEST(CaseName, IsAFilesPathWithoutItsExtension) {
  const CaseName name = CaseName::ofFile(fs::path("cellar") / "nook.v2.json").with("foggy");
  EXPECT_EQ(name.text(), "cellar/nook.v2.foggy");
  EXPECT_EQ(name.file(".png"), fs::path("cellar") / "nook.v2.foggy.png");
}

TEST(CaseName, IsUtf8AndStillFindsAFileWhoseNameIsNot) {
  const CaseName name = CaseName::ofFile(pathOf("caf\xe9.json"));
  EXPECT_EQ(name.text(), "caf\\xe9");
  EXPECT_EQ(textOf(name.file(".png")), "caf\xe9.png");
  EXPECT_EQ(CaseName("café").text(), "café");
}

TEST(CaseName, BeginsWithAnotherOnlyAtADotOrASlash) {
  EXPECT_TRUE(CaseName("a.v").beginsWith(CaseName("a")));
  EXPECT_FALSE(CaseName("ab").beginsWith(CaseName("a")));
  EXPECT_TRUE(CaseName("a/b").liesIn(CaseName("a")));
  EXPECT_FALSE(CaseName("ab/c").liesIn(CaseName("a")));
  EXPECT_TRUE(CaseName("a").liesIn({}));
}

TEST(CaseName, GivesPicturesNamesThatWindowsAndArtifactsKeep) {
  EXPECT_EQ(portable("ui/café menu"), "ui/café menu.diff.png");
  EXPECT_EQ(portable("16:9"), "16%3A9.diff.png");
  EXPECT_EQ(portable(".hidden/.a"), "%2Ehidden/%2Ea.diff.png");
  EXPECT_EQ(portable("Aux/com1.x"), "%41ux/%63om1.x.diff.png");
  EXPECT_EQ(portable("etc./end "), "etc%2E/end .diff.png");
  EXPECT_EQ(portable("a\\b\n\xe9"), "a%5Cb%0A%E9.diff.png");
}

TEST(CaseName, GivesDifferentNamesDifferentPictures) {
  constexpr std::string_view kLetters = ".:%3A*? \\\xe9";
  std::set<std::string> names{std::string(200, ':') + 'a', std::string(200, ':') + 'b'};
  for (int i = 0; i < 3000; ++i) {
    std::string name;
    for (int k = 0; k <= i % 4; ++k) name += kLetters[hashAt(1, i, k) % kLetters.size()];
    names.insert(name);
  }
  std::set<std::string> files;
  for (const std::string& name : names) {
    const std::string& file = *files.insert(portable(name)).first;
    EXPECT_EQ(file.find_first_of(":*?\\"), std::string::npos) << file;
    EXPECT_TRUE(isUtf8(file)) << file;
    EXPECT_LE(file.size(), 255U);
  }
  EXPECT_EQ(files.size(), names.size());
}

}  // namespace
}  // namespace gridcast::internal
