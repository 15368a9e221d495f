// Files as editors save them give what the clean files give, diagnostics and their places included.

#include <gmock/gmock.h>

#include <clocale>
#include <functional>
#include <regex>
#include <set>

#include "support/cases.hpp"
#include "support/folder.hpp"
#include "support/program.hpp"

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#endif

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

/// Such a case takes a million waves.
bool never_settles(const Case& next) {
    return next.title.starts_with("a loop that never") || next.title.starts_with("a runaway");
}

auto replacing(const char* pattern, const char* replacement) {
    return [=](const std::string& text) {
        return std::regex_replace(text, std::regex(pattern), replacement);
    };
}

TEST(SavedFiles, GiveTheSameInEveryCaseHoweverTheyAreSaved) {
    const std::array habits{
        Habit{"byte order mark", [](const auto& text) { return "\xEF\xBB\xBF" + text; }},
        Habit{"CRLF", replacing("\n", "\r\n")}, Habit{"CR", replacing("\n", "\r")},
        Habit{"no final line break", replacing("\n$", "")}};
    for (const Case& next : read_cases()) {
        if (never_settles(next)) continue;
        const Folder folder;
        const Outcome clean = play(folder, next, {"clean", std::identity()});
        for (const Habit& habit : habits) {
            const Outcome saved = play(folder, next, habit);
            EXPECT_EQ(saved.out, clean.out) << next.title << ", with " << habit.name;
            EXPECT_EQ(saved.err, clean.err) << next.title << ", with " << habit.name;
        }
    }
}

/// The C and C++ locales of a German host, for as long as this lives.
class GermanHost {
public:
    GermanHost() {
#ifdef _WIN32
        // MinGW has no locales for C++.
        std::ignore = std::setlocale(LC_ALL, "German");
#else
        setenv("LOCPATH", locales_folder(), 1);
#ifdef __SANITIZE_ADDRESS__
        // glibc's newlocale never frees its copy of LOCPATH.
        const __lsan::ScopedDisabler while_the_locale_is_made;
#endif
        std::locale::global(std::locale("de_DE.UTF-8"));
#endif
    }
    GermanHost(const GermanHost&) = delete;
    GermanHost& operator=(const GermanHost&) = delete;
    ~GermanHost() { std::locale::global(std::locale::classic()); }
};

TEST(SavedFiles, MeanTheSameUnderAHostsGermanLocale) {
    const auto transcripts = [] {
        std::string all;
        for (const auto& sample : std::set<std::filesystem::path>(
                 std::filesystem::directory_iterator(source_path("samples")), {})) {
            const std::string stem = (sample / sample.filename()).string();
            if (!std::filesystem::exists(stem + ".play")) continue;
            all += levelwire({"run", stem + ".level.xml", "--trace", "--play", stem + ".play"}).out;
            all += levelwire({"graph", stem + ".level.xml"}).out;
        }
        for (const Case& next : read_cases()) {
            if (never_settles(next)) continue;
            const Folder folder;
            const Outcome outcome = play(folder, next, {"clean", std::identity()});
            // The system gives its reasons in the host's language.
            all +=
                outcome.out + (outcome.err.find("LW0006") == std::string::npos ? outcome.err : "");
        }
        return all + levelwire({"schema"}).out;
    };
    const std::string plain = transcripts();
    const GermanHost host;
    ASSERT_STREQ(std::localeconv()->decimal_point, ",");
    EXPECT_EQ(transcripts(), plain);
}

TEST(SavedFiles, MayHaveTabsWhereverTheyHaveSpaces) {
    const Folder folder;
    folder.write("a.xml",
                 "<level>\n\t<timer\tname\t=\t'T'\tduration='1.5'/><door\tname='D'/>\n"
                 "\t<script>\t@D::open\t<-\t@T.done\tand\t1\t#\tyes</script></level>");
    const Outcome outcome =
        levelwire({"run", "a.xml", "--play", "-"}, "\tsend\t@T::start\t1\nwait\t1.5\t");
    EXPECT_EQ(outcome.out + outcome.err, "@D::open <- \"1\"\n");
}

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

TEST(SavedFiles, WhatIsAmbiguousGetsAMessageThatNamesTheCause) {
    const Folder folder;
    const auto level = [](const std::string& contents) {
        return "<level>" + contents + "</level>";
    };
    for (const auto& [name, text, cause] : std::vector<std::array<std::string, 3>>{
             {"a.xml", level("<timer duration='4,5'/>"), "decimals with a point"},
             {"a.xml", level("<entity position='1,5,2,5'/>"), "a point for decimals"},
             {"a.xml", level("<entity position='1,5;2,5;0'/>"), "a point for decimals"},
             {"a.xml", level("<instance prefab='Door' position='1,5,2,5'/>"),
              "a point for decimals"},
             {"a.xml",
              level("<prefab name='P'><entity position='1,5,2,5'/></prefab><instance prefab='P' "
                    "position='1,1,1'/>"),
              "a point for decimals"},
             {"a.xml", level("<memory value=\"a”/>"), "curly quote"},
             {"a.xml", level("<memory value=\"a” min=“1\"/>"), "curly quote"},
             {"a.xml", level("<memory value='a’/><memory value = ‘b'/>"), "curly quote"},
             {"a.xml", level("<memory\u00A0value='a'/>"), "no-break space"},
             {"a.xml", level("\n\u00A0<memory/>"), "no-break space"},
             {"a.xml", level("<memory value='1\u00A0m' min=2/>"), "this tag is broken"},
             {"a.script", "@A::b <- \"a”", "curly quote"},
             {"a.json", "{\u00A0}", "no-break space"},
             {"a.json", "{“a”: 1}", "straight quotes"},
             {"a.play", "wait 4,5", "with a point"},
             {"a.play", "tick 0,02 5", "with a point"},
             {"a.schema", "{“a”: 1}", "straight quotes"},
             {"a.schema", std::string("\xFF\xFE{\0}\0", 6), "save it as UTF-8"},
             {"a.schema", "{\"T\xFCr\": 1}", "save it as UTF-8"}}) {
        folder.write("b.script", "");
        folder.write(name, text);
        std::vector<std::string> arguments{"check", name};
        if (name == "a.play") arguments = {"run", "b.script", "--play", name};
        if (name == "a.schema") arguments = {"check", "b.script", "--schema", name};
        EXPECT_THAT(levelwire(arguments).err, HasSubstr(cause)) << text;
    }
}

TEST(SavedFiles, CurlyQuotesInsideAValueAreText) {
    const Folder folder;
    for (const std::string text : {"“a” and b=“c”", "it’s x=“1”", "x=“"}) {
        folder.write("a.xml", "<level><memory name='M' value='" + text +
                                  "'/><door name='D'/><script>@D::a <- @M.value</script></level>");
        EXPECT_EQ(levelwire({"run", "a.xml"}).out, "@D::a <- \"" + text + "\"\n");
    }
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
