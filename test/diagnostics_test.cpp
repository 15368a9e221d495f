// docs/diagnostics.md has each code, and its examples do what it says.

#include <gmock/gmock.h>

#include <map>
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

bool is_step(const std::string& text) {
    return std::regex_search(text, std::regex("^(wait|send|expect|restore|reload) "));
}

bool is_goal(const std::string& text) { return text.starts_with("goal "); }

/// The manual's level, with those elements or that script in it.
std::string level_with(const std::string& text) {
    const std::string manual = manual_of_codes();
    const std::size_t begin = manual.find("<level>");
    const std::string head = manual.substr(begin, manual.find("</level>") - begin);
    if (is_goal(text)) return head + "</level>";
    return head + (text.starts_with('<') ? text : "<script>\n" + text + "\n</script>") + "</level>";
}

/// What the program says to elements, a step, a goal or a script.
std::string try_example(const std::string& text) {
    const Folder folder;
    folder.write("level.xml", level_with(is_step(text) ? "" : text));
    folder.write("level.moves", text);
    if (is_goal(text)) return levelwire({"explore", "level.xml"}).err;
    return is_step(text) ? levelwire({"run", "level.xml", "--play", "-"}, text).err
                         : levelwire({"check", "level.xml"}).err;
}

class Examples : public testing::TestWithParam<Example> {};

TEST_P(Examples, GiveTheirCodeUntilTheyAreFixed) {
    const auto& [code, fault, fix] = GetParam();
    EXPECT_THAT(try_example(fault), testing::HasSubstr('[' + code + ']'));
    EXPECT_EQ(fix.empty() ? "" : try_example(fix), "");
}

/// Shows that a fix does what the example was meant to do.
struct Proof {
    std::string steps;  ///< With `;` between them. A fix that is a step stands where `FIX` does.
    std::string probe = {};  ///< Further elements, which make the effect visible.
};

Proof proof_for(const std::string& code) {
    const Proof opens{"expect @Door::open 1"};
    const Proof opens_for_both{
        R"(emit @Left.on, @Right.on, @Hero.armed; expect @Door::open 1;
           emit @Right.on "", @Hero.armed ""; expect @Door::open "")"};
    const Proof follows_left{
        R"(emit @Left.on; expect @Door::open 1; emit @Left.on ""; expect @Door::open "")"};
    const Proof sets_pace{"expect @Door::speed 2"};
    const Proof says_hi{"expect @Hud::say Hi"};
    const Proof has_a{"send @A::open 1; expect @A::open 1"};
    const std::map<std::string, Proof> proofs{
        {"LW0801", sets_pace},
        {"LW0802", sets_pace},
        {"LW0803", opens_for_both},
        {"LW0804", opens_for_both},
        {"LW0805",
         {R"(emit @Left.on; expect @Door::open ""; emit @Left.on ""; expect @Door::open 1)"}},
        {"LW0806", {"emit @Hero.keys 9; expect @Door::open 1"}},
        {"LW0807", {"emit @Left.on a; expect @Bell.out a; emit @Right.on b; expect @Bell.out b"}},
        {"LW0808",
         {"emit @Hero.boost 1; emit @Hero.hit 3; expect @Hud::hurt 7; emit @Hero.boost 2;"
          "expect quiet @Hud::hurt"}},
        {"LW0809", {"expect @Score.value 10"}},
        {"LW0810", {R"(expect @"Front Lamp"::on 1)"}},
        {"LW0811",
         {"send @Bell::in a; wait 0.9; expect quiet @Bell.out; wait 0.1; expect @Bell.out a"}},
        {"LW0812", {"expect @Score.value 0; send @Fuse::start; wait 2; expect @Score.value 50"}},
        {"LW0813",
         {"send @Fuse::start; wait 2; send @Score::set 10; expect quiet @Door::open; send "
          "@Fuse::start; wait 2; expect @Door::open 1"}},
        {"LW0814", {"send @Quest::event give; expect @Door::open 1"}},
        {"LW0815", {"emit @Left.on; expect @Quest.state done"}},
        {"LW0816", {"send @A::event go; expect @A.state on"}},
        {"LW0818", {"expect @A.count 1"}},
        {"LW0819", {"expect @Score.value 1"}},
        {"LW0820",
         {"send @Fuse::start; send @Score::set 9; send @Fuse::stop; expect @Door::open 1"}},
        {"LW0822", {"send @A::start; wait 1; expect @A.done 1"}},
        {"LW0101", says_hi},
        {"LW0102", says_hi},
        {"LW0103", follows_left},
        {"LW0104", follows_left},
        {"LW0105", opens},
        {"LW0106", {R"(emit @Left.on ""; expect quiet @Hud::say; emit @Left.on; expect @Hud::say On;
             emit @Left.on ""; expect quiet @Hud::say)"}},
        {"LW0107",
         {R"(emit @Hero.x 3; expect @Door::open 1; emit @Hero.x 7; expect @Door::open "")"}},
        {"LW0108",
         {R"(emit @Hero.x -6; expect @Door::open 1; emit @Hero.x 0; expect @Door::open "")"}},
        {"LW0109", {"emit @Hero.x 2.7; expect @Hud::x 2"}},
        {"LW0110",
         {"emit @Left.on; wait 1.9; expect quiet @Door::open; wait 0.1; expect @Door::open 1"}},
        {"LW0111", {"expect @Hud::say 2"}},
        {"LW0112", opens},
        {"LW0113", opens},
        {"LW0201", has_a},
        {"LW0202", {R"(expect @Hud::say "It's")"}},
        {"LW0204", {R"(expect @A.position "1,2,0")"}},
        {"LW0205", {"expect @A.text Ø"}},
        {"LW0206", {"send @Door2::open 1; expect quiet @Door::open; expect @Door2::open 1"}},
        {"LW0208", {"send @A::start; wait 4.4; expect quiet @A.done; wait 0.1; expect @A.done 1"}},
        {"LW0211", {"send @A::start; wait 1.9; expect quiet @A.done; wait 0.1; expect @A.done 1"}},
        {"LW0212", {"send @A::start; wait 1; expect @A.done 1"}},
        {"LW0213", has_a},
        {"LW0214", has_a},
        {"LW0215", {"spawn instance @A, prefab A; " + has_a.steps}},
        {"LW0216", {"expect @A.code 2"}},
        {"LW0217", {"expect @A.code 2"}},
        {"LW0218", {"expect @A::open 1"}},
        {"LW0219", {R"(spawn instance @A, prefab A, CODE 7; expect @"A/Sign".text 7)"}},
        {"LW0301", opens},
        {"LW0302", {"expect @Score.value 1"}},
        {"LW0303", opens},
        {"LW0304", {R"(expect @Hud::say "No 0")"}},
        {"LW0305", {"expect @Hud::x 1; send @Score::set 4; expect @Hud::x 0.25"}},
        {"LW0306", {"expect @Score.value 10"}},
        {"LW0501",
         {"send @Bell::in; FIX; expect @Door::open 1",
          "<script>@Door::open <- delay(@Bell.out, 2)</script>"}},
        {"LW0502", {"FIX; expect @Score.value 5"}},
        {"LW0503", {"FIX"}},
        {"LW0504", {"expect @Score.value 0"}},
        {"LW0505", {"expect @Score.value 0"}},
        {"LW0405", {"expect @Score.value 00"}},
        {"LW0406", {"expect @Score.value 9"}}};
    return proofs.at(code);
}

std::vector<Example> fixed_examples() {
    std::vector<Example> found = examples();
    std::erase_if(found, [](const Example& example) { return example.fix.empty(); });
    return found;
}

class Fixes : public testing::TestWithParam<Example> {};

TEST_P(Fixes, DoWhatTheExampleWasMeantToDo) {
    const auto& [code, fault, fix] = GetParam();
    const auto [steps, probe] = proof_for(code);
    const Folder folder;
    const std::string level = level_with(is_step(fix) ? "" : fix);
    folder.write("level.xml", std::regex_replace(level, std::regex("</level>"), probe + "$&"));
    const std::string lines = std::regex_replace(std::regex_replace(steps, std::regex(";"), "\n"),
                                                 std::regex("FIX"), fix);
    EXPECT_EQ(levelwire({"run", "level.xml", "--play", "-"}, lines).err, "");
}

INSTANTIATE_TEST_SUITE_P(Manual, Examples, testing::ValuesIn(examples()),
                         [](const auto& given) { return given.param.code; });

INSTANTIATE_TEST_SUITE_P(Manual, Fixes, testing::ValuesIn(fixed_examples()),
                         [](const auto& given) { return given.param.code; });

TEST(Codes, MostHaveAnExample) { EXPECT_GT(examples().size(), 50); }

}  // namespace
}  // namespace lw::test
