// A script that is changed as a hint says does what its author meant.

#include <gmock/gmock.h>

#include <sstream>

#include "support/folder.hpp"
#include "support/program.hpp"

namespace lw::test {
namespace {

using testing::HasSubstr;

struct Advice {
    std::string slip;
    std::string in_hint;
    std::string followed;  ///< The script after its author has taken the hint.
    std::string payloads;  ///< That `@B.x` then emits, one character each. `_` is false.
    std::string received;  ///< By `@A::x`, in the same notation.
};

std::string received_from(const std::string& payloads) {
    std::string steps;
    for (const char payload : payloads)
        steps += payload == '_' ? "emit @B.x \"\"\n" : std::string("emit @B.x ") + payload + '\n';
    const Outcome outcome = levelwire({"run", "a.script", "--play", "-"}, steps);
    std::istringstream lines(outcome.out);
    std::string received = outcome.err;
    for (std::string line; std::getline(lines, line);) {
        const std::string payload = line.substr(line.find('"') + 1);
        received += payload == "\"" ? "_" : payload.substr(0, payload.size() - 1);
    }
    return received;
}

TEST(Hints, LeadToAScriptThatDoesWhatWasMeant) {
    const Folder folder;
    for (const auto& [slip, in_hint, followed, payloads, received] : std::vector<Advice>{
             {"@B.x ? Y", "`on(when(condition, condition), this)`", "on(when(@B.x, @B.x), Y)",
              "_1_1", "YY"},
             {"1 < @B.x < 5", "`a < b and b < c`", "1 < @B.x and @B.x < 5", "037", "_1_"},
             {"1 + not @B.x", "`(not x)`", "1 + (not @B.x)", "1_", "12"},
             {"@B.x and true", "write `1`", "@B.x and 1", "1_", "1_"},
             {"@B.x or 0", "write `\"\"`", "@B.x or \"\"", "1_", "1_"},
             {"not (@B.x - 1)", "`(@B.x - 1) != 0`", "not ((@B.x - 1) != 0)", "12", "1_"},
             {"not (@B.x ? 1 : 0)", "`x != 0`", "not ((@B.x ? 1 : 0) != 0)", "1_", "_1"},
             {"not (@B.x ? yes : \"false\")", "`x != \"false\"`",
              R"(not ((@B.x ? yes : "false") != "false"))", "1_", "_1"},
             {"(@B.x > 1) == false", "use `not`", "not (@B.x > 1)", "02", "1_"},
             {"(@B.x > 1) != false", "leave the comparison out", "@B.x > 1", "02", "_1"},
             {"(@B.x > 1) == true", "leave the comparison out", "@B.x > 1", "02", "_1"},
             {"(@B.x > 1) != true", "use `not`", "not (@B.x > 1)", "02", "1_"},
             {"@B.x + 1 == 3.0", "write `3`", "@B.x + 1 == 3", "12", "_1"},
             {"[@B.x] or [@B.y]", "`default([@B.x], [@B.y])`", "default([@B.x], [@B.y])", "7", "7"},
             {"1 ? 2 : 3", "`{1 ? 2 : 3}`", "{1 ? 2 : 3}", "", "2"},
             {"8 / 0", "`when`", "8 / when(@B.x, @B.x != 0)", "204", "42"}}) {
        folder.write("a.script", "@A::x <- " + slip);
        EXPECT_THAT(levelwire({"check", "a.script"}).err, HasSubstr(in_hint)) << slip;
        folder.write("a.script", "@A::x <- " + followed);
        EXPECT_EQ(levelwire({"check", "a.script"}).err, "") << followed;
        EXPECT_EQ(received_from(payloads), received) << followed;
    }
}

TEST(Hints, OfferBothWaysToTreatAValueThatOutlivesItsPulse) {
    const Folder folder;
    folder.write("a.script", "@A::x <- [@B.hit] * 2 + @B.boost");
    const std::string hint = levelwire({"check", "a.script"}).err;
    for (const auto& [offered, last] :
         {std::pair("[[@B.hit] * 2]", "7"), {"skip_invalid([@B.hit] * 2)", "8"}}) {
        EXPECT_THAT(hint, HasSubstr(offered));
        folder.write("a.script", std::string("@A::x <- ") + offered + " + @B.boost");
        const std::string steps = "emit @B.boost 1\nemit @B.hit 3\nemit @B.boost 2\nexpect @A::x ";
        EXPECT_EQ(levelwire({"run", "a.script", "--play", "-"}, steps + last).err, "");
    }
}

TEST(Hints, NameOnlyThePortsOfTheDirectionThatIsAskedFor) {
    const Folder folder;
    const auto said = [&](const std::string& script, const std::string& step) {
        folder.write("a.xml", "<level><instance name='Coin' prefab='Pickup' VALUE='1'/><script>" +
                                  script + "</script></level>");
        return levelwire({"run", "a.xml", "--play", "-"}, step).err;
    };
    EXPECT_THAT(said("", "send @Coin::x"), HasSubstr("its inputs are `touch`\n"));
    EXPECT_THAT(said("", "send @Coin::takn"), HasSubstr("its inputs are `touch`\n"));
    EXPECT_THAT(said("", "why @Coin.x"),
                HasSubstr("its outputs are `available`, `taken`, `taker`"));
    EXPECT_THAT(said("@Coin::tuch <- 1", ""), HasSubstr("did you mean `touch`?"));
    EXPECT_THAT(said("@Coin::takn <- 1", ""), HasSubstr("declares its ports"));
}

}  // namespace
}  // namespace lw::test
