#include <gmock/gmock.h>

#include <regex>

#include "support/cases.hpp"
#include "support/folder.hpp"
#include "support/program.hpp"

namespace lw::test {
namespace {

class Cases : public testing::TestWithParam<Case> {};

TEST_P(Cases, Play) {
    const Case& expected = GetParam();
    for (const std::string way : {"--seed=0", "--interpret"}) {
        SCOPED_TRACE(way);
        const Folder folder;
        for (const auto& [name, text] : expected.files) folder.write(name, text);
        const Outcome outcome = levelwire({"run", "level.xml", "--play", "case.play", way});

        EXPECT_EQ(outcome.out, expected.out);
        EXPECT_EQ(outcome.status, expected.status) << outcome.err;
        EXPECT_EQ(outcome.err, expected.whole_err.value_or(outcome.err));
        for (const auto& part : expected.parts_of_err)
            EXPECT_THAT(outcome.err, testing::HasSubstr(part));
    }
}

std::string test_name(const testing::TestParamInfo<Case>& info) {
    static const std::regex not_in_a_name("[^A-Za-z0-9]+");
    return std::regex_replace(info.param.suite + ' ' + info.param.title, not_in_a_name, "_");
}

INSTANTIATE_TEST_SUITE_P(Language, Cases, testing::ValuesIn(read_cases()), test_name);

}  // namespace
}  // namespace lw::test
