// Files as editors save them give what the clean files give, diagnostics and their places included.

#include <gmock/gmock.h>

#include <functional>
#include <regex>

#include "support/cases.hpp"
#include "support/folder.hpp"
#include "support/program.hpp"

namespace lw::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

struct Habit {
    const char* name;
    std::function<std::string(const std::string&)> save;
};

Outcome play(const Folder& folder, const Case& files, const Habit& habit) {
    for (const auto& [name, text] : files.files) folder.write(name, habit.save(text));
    return levelwire({"run", "level.xml", "--play", "case.play"});
}

class SavedWith : public testing::TestWithParam<Habit> {};

TEST_P(SavedWith, EveryCaseGivesTheSame) {
    for (const Case& next : read_cases()) {
        if (next.title.starts_with("a loop that never") || next.title.starts_with("a runaway"))
            continue;  // A million waves.
        const Folder folder;
        const Outcome clean = play(folder, next, {"clean", std::identity()});
        const Outcome saved = play(folder, next, GetParam());
        EXPECT_EQ(saved.out, clean.out) << next.title;
        EXPECT_EQ(saved.err, clean.err) << next.title;
    }
}

auto replacing(const char* pattern, const char* replacement) {
    return [=](const std::string& text) {
        return std::regex_replace(text, std::regex(pattern), replacement);
    };
}

INSTANTIATE_TEST_SUITE_P(
    Editors, SavedWith,
    testing::Values(Habit{"byte_order_mark",
                          [](const auto& text) { return "\xEF\xBB\xBF" + text; }},
                    Habit{"crlf", replacing("\n", "\r\n")}, Habit{"cr", replacing("\n", "\r")},
                    Habit{"no_final_line_break", replacing("\n$", "")}),
    [](const auto& habit) { return habit.param.name; });

TEST(SavedFiles, AnotherEncodingIsNamedAsTheCause) {
    const Folder folder;
    folder.write("latin.script", "# ok\n@T\xFCr::open <- 1");
    folder.write("utf16.xml", std::string("\xFF\xFE<\0l\0", 6));
    folder.write("utf16_no_mark.xml", std::string("<\0l\0", 4));
    EXPECT_THAT(levelwire({"run", "latin.script"}).err,
                StartsWith("latin.script:2:3: error: this file is not UTF-8"));
    EXPECT_THAT(levelwire({"run", "utf16.xml"}).err, HasSubstr("save it as UTF-8"));
    EXPECT_THAT(levelwire({"run", "utf16_no_mark.xml"}).err, HasSubstr("save it as UTF-8"));
}

TEST(SavedFiles, AScriptIsFoundBesideItsLevelWithEitherSeparator) {
    const Folder folder;
    folder.write(
        "Räume/a.xml",
        R"(<level><door name="D"/><script file="Türen\a.script"/><script path="../b.script"/></level>)");
    folder.write("Räume/Türen/a.script", "@D::a <- 1");
    folder.write("b.script", "@D::b <- 2");
    EXPECT_EQ(levelwire({"run", "Räume/a.xml"}).out, "@D::a <- \"1\"\n@D::b <- \"2\"\n");
}

}  // namespace
}  // namespace lw::test
