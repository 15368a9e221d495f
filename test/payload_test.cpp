#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cmath>
#include <limits>

#include <levelwire/convert.hpp>
#include <levelwire/spelling.hpp>

#include "support/stage.hpp"

namespace lw::test {
namespace {

template <class T>
std::string written(T value) {
    return Payload(Convert<T>::write(value)).text();
}

TEST(Payload, ReadsDecimalNumbers) {
    const std::vector<std::pair<std::string, double>> numbers{
        {"", 0},           {"5.", 5},
        {".5", 0.5},       {"+2", 2},
        {" -1e2\t", -100}, {"0451", 451},
        {"1E+2", 100},     {"5e-324", 5e-324},
        {"1e-999", 0},     {"0." + repeated("0", 400) + "1", 0}};
    for (const auto& [text, number] : numbers) EXPECT_EQ(Payload(text).number(), number) << text;
}

TEST(Payload, ReadsNothingElseAsANumber) {
    for (const char* text : {" ", ".", "-", "+-1", "--1", "- 1", "1e", "e1", "1 2", "4,5", "0x10",
                             "1f", "inf", "-nan", "1e999", "1e99999999999999999999", "١"}) {
        EXPECT_EQ(Payload(text).number(), std::nullopt) << text;
    }
    EXPECT_EQ(Payload("1" + repeated("0", 400) + "e-2").number(), std::nullopt);
}

TEST(Payload, WritesTheShortestFixedNumber) {
    EXPECT_EQ(Payload(10.0).text(), "10");
    EXPECT_EQ(Payload(-0.0).text(), "0");
    EXPECT_EQ(Payload(1e-7).text(), "0.0000001");
    EXPECT_EQ(Payload(1e21).text(), "1000000000000000000000");
    for (const double extreme :
         {std::numeric_limits<double>::lowest(), -std::numeric_limits<double>::min(),
          -std::numeric_limits<double>::denorm_min()}) {
        EXPECT_EQ(Payload(Payload(extreme).text()).number(), extreme);
    }
}

TEST(Payload, WritesWholeNumbersOfEveryLength) {
    for (std::int64_t whole = 1; whole < 1'000'000'000'000; whole += 1 + whole / 20'000) {
        ASSERT_EQ(Payload(static_cast<double>(whole)).text(), std::to_string(whole));
    }
    EXPECT_EQ(Payload(99'999'999.0).text(), "99999999");
    EXPECT_EQ(Payload(99'999'999.5).text(), "99999999.5");
    EXPECT_EQ(Payload(100'000'000.0).text(), "100000000");
}

TEST(Payload, WhatIsNotFiniteBecomesTextThatIsNoNumber) {
    EXPECT_EQ(Payload(-HUGE_VAL).text(), "-inf");
    EXPECT_EQ(Payload(std::nan("")).text(), "nan");
    EXPECT_EQ(Payload(HUGE_VAL).number(), std::nullopt);
}

TEST(Payload, ComparesAsTextWhateverMadeIt) {
    EXPECT_EQ(Payload(true), Payload(1.0));
    EXPECT_EQ(Payload(true), Payload("1"));
    EXPECT_EQ(Payload(false), Payload(""));
    EXPECT_NE(Payload(false), Payload(0.0));
    EXPECT_NE(Payload("1.0"), Payload(1.0));
    EXPECT_TRUE(Payload(0.0).truth());
}

TEST(Convert, KeepsEveryDigitOfAnInteger) {
    EXPECT_EQ(written(INT64_MIN), "-9223372036854775808");
    EXPECT_EQ(written(UINT64_MAX), "18446744073709551615");
    EXPECT_EQ(Convert<std::int64_t>::read("9007199254740993"), 9007199254740993);
    EXPECT_EQ(Convert<std::uint64_t>::read("18446744073709551615"), UINT64_MAX);
}

TEST(Convert, NeverGuessesAnInteger) {
    EXPECT_EQ(Convert<int>::read("3.0"), 3);
    EXPECT_EQ(Convert<int>::read("3.5"), std::nullopt);
    EXPECT_EQ(Convert<int>::read("2147483648"), std::nullopt);
    EXPECT_EQ(Convert<unsigned>::read("-1"), std::nullopt);
    EXPECT_EQ(Convert<std::int64_t>::read("9223372036854775808"), std::nullopt);
}

TEST(Convert, SpellsAFloatAsItWasWritten) {
    EXPECT_EQ(written(0.1F), "0.1");
    EXPECT_EQ(written(1e10F), "10000000000");
    EXPECT_EQ(Convert<float>::read("1e39"), std::nullopt);
}

TEST(Spelling, IsReadBackByAScript) {
    for (const std::string text : {"Door", "Door.001", "Door.1", "Front Door", "a\"b\\", "\"x\"",
                                   "two\nlines", "and", "1.5", "# no", "Дверь", "$A$"}) {
        Stage stage;
        stage.load_script(spell_name(text) + "::" + spell_channel(text) + " <- " +
                          spell_text(text));
        EXPECT_EQ(stage.take_log(), Lines{fmt::format("{0}::{0}={0}", text)});
    }
}

}  // namespace
}  // namespace lw::test
