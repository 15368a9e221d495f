// Damages the cases at random. Whatever comes of it, there is no crash and no silent failure.

#include <gtest/gtest.h>

#include <array>
#include <random>

#include "support/cases.hpp"
#include "support/folder.hpp"
#include "support/stage.hpp"

namespace lw::test {
namespace {

constexpr std::array splinters{"<",    ">",   "<-",        "::",  "(",        ")",         "[",
                               "{",    "\"",  "'",         "@",   "$",        "\\",        "\n",
                               ";",    "?",   ":",         "=",   ".",        "&",         "&#0;",
                               "/>",   "</",  "<!--",      "“",   "é",        "#",         ",",
                               "not ", "-->", "<![CDATA[", "]]>", "<script>", "</script>", "\xFF"};

std::string damage(std::string text, std::mt19937& random) {
    for (std::size_t blows = 1 + random() % 3; blows > 0; --blows) {
        const std::size_t at = random() % (text.size() + 1);
        switch (random() % 8) {
            case 0: text.resize(at); break;
            case 1: text.insert(at, text.substr(random() % (text.size() + 1), 20)); break;
            case 2:
            case 3: text.erase(at, 1 + random() % 4); break;
            default: text.insert(at, splinters[random() % splinters.size()]);
        }
    }
    return text;
}

TEST(DamagedInput, LoadsOrIsRefusedWithAPlace) {
    std::mt19937 random(1);  // The same damage on every run.
    const Folder folder;     // For what the step `save` writes.
    std::size_t refusals = 0;
    for (const Case& next : read_cases()) {
        const std::string name = next.files.contains("s0.script") ? "s0.script" : "level.xml";
        for (int round = 0; round < 100; ++round) {
            Stage stage(
                {.limits = {.payload_bytes = 1000, .emissions = 1000, .pending_delays = 1000},
                 .root = "."});
            const std::string text = damage(next.files.at(name), random);
            const bool has_loaded = bool(stage.scene.load(stage.scene.read(name, text)));
            const std::string steps = damage(next.files.at("case.play"), random);
            if (has_loaded && (steps.find("wait") != std::string::npos || stage.play(steps)))
                continue;

            ++refusals;
            ASSERT_FALSE(stage.diagnostics.empty()) << text << steps;
            for (const Diagnostic& diagnostic : stage.diagnostics) {
                // A save has no lines.
                if (diagnostic.code.starts_with("LW09")) continue;
                ASSERT_GT(diagnostic.place.line, 0) << text << steps << render(diagnostic);
                ASSERT_NE(render(diagnostic).find('^'), std::string::npos);
            }
        }
    }
    EXPECT_GT(refusals, 1000);
}

}  // namespace
}  // namespace lw::test
