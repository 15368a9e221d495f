// docs/diagnostics.md has each code, and its examples do what it says.

#include <gmock/gmock.h>

#include <regex>
#include <set>
#include <sstream>

#include "support/folder.hpp"
#include "support/program.hpp"

namespace lw::test {
namespace {

std::string manual_of_codes() { return read_file(source_path("docs/diagnostics.md")); }

std::set<std::string> codes_in(const std::string& text) {
    const std::regex code(R"(LW\d{4})");
    return {std::sregex_token_iterator(text.begin(), text.end(), code), {}};
}

TEST(Codes, OfTheLibraryAreDocumentedWithTheirSeverity) {
    const std::string codes = read_file(source_path("parser/codes.hpp"));
    const std::string manual = manual_of_codes();
    const std::regex definition(R"(= (error|warning)\((\d+)\))");
    int count = 0;
    for (std::sregex_iterator at(codes.begin(), codes.end(), definition), end; at != end;
         ++at, ++count) {
        const std::string code = "LW" + std::string(4 - at->length(2), '0') + at->str(2);
        EXPECT_NE(manual.find("| " + code + " | " + at->str(1)), std::string::npos) << code;
    }
    EXPECT_GT(count, 40);
}

TEST(Codes, OfTheProgramAndTheComponentsAreDocumented) {
    std::set<std::string> used;
    used.merge(codes_in(read_file(source_path("components/kit/messages.hpp"))));
    for (const auto& entry : std::filesystem::recursive_directory_iterator(source_path("cli"))) {
        if (entry.path().extension() == ".cpp") used.merge(codes_in(read_file(entry)));
    }
    EXPECT_THAT(used, testing::Contains("LW0701"));
    EXPECT_THAT(used, testing::IsSubsetOf(codes_in(manual_of_codes())));
}

struct Example {
    std::string code;
    std::string fault;
    std::string fix;
};

std::vector<Example> examples() {
    const std::regex row(R"(\| (LW\d+) \|[^|]*\|[^|]*\| `([^`]*)` \| (?:`([^`]*)` )?\|)");
    std::vector<Example> found;
    std::istringstream lines(manual_of_codes());
    for (std::string line; std::getline(lines, line);) {
        if (std::smatch cells; std::regex_match(line, cells, row))
            found.push_back({cells[1], cells[2], cells[3]});
    }
    return found;
}

/// What the program says to elements, a step or a script.
std::string try_example(const std::string& text) {
    const std::string manual = manual_of_codes();
    const std::size_t begin = manual.find("<level>");
    const std::string level = manual.substr(begin, manual.find("</level>") - begin);
    const Folder folder;
    if (std::regex_search(text, std::regex("^(wait|send|expect|restore|reload) "))) {
        folder.write("level.xml", level + "</level>");
        return levelwire({"run", "level.xml", "--play", "-"}, text).err;
    }
    const std::string added = text[0] == '<' ? text : "<script>\n" + text + "\n</script>";
    folder.write("level.xml", level + added + "</level>");
    return levelwire({"check", "level.xml"}).err;
}

class Examples : public testing::TestWithParam<Example> {};

TEST_P(Examples, GiveTheirCodeUntilTheyAreFixed) {
    const auto& [code, fault, fix] = GetParam();
    EXPECT_THAT(try_example(fault), testing::HasSubstr('[' + code + ']'));
    EXPECT_EQ(fix.empty() ? "" : try_example(fix), "");
}

INSTANTIATE_TEST_SUITE_P(Manual, Examples, testing::ValuesIn(examples()),
                         [](const auto& given) { return given.param.code; });

TEST(Codes, MostHaveAnExample) { EXPECT_GT(examples().size(), 50); }

}  // namespace
}  // namespace lw::test
