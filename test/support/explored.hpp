#pragma once

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "folder.hpp"
#include "program.hpp"

namespace lw::test {

/// For tests that explore `a.level.xml` by `a.moves`.
class Explored : public testing::Test {
protected:
    void write_level(const std::string& elements, const std::string& script = "") const {
        folder.write("a.level.xml", "<level><pad name='Pad'/><door name='Door'/>" + elements +
                                        "<script>" + script + "</script></level>");
    }

    [[nodiscard]] Outcome run(const std::string& moves,
                              std::vector<std::string> options = {}) const {
        folder.write("a.moves", moves);
        options.insert(options.begin(), {"explore", "a.level.xml"});
        return levelwire(options);
    }

    [[nodiscard]] nlohmann::json explore(const std::string& moves,
                                         std::vector<std::string> options = {}) const {
        options.insert(options.end(), {"--format", "json"});
        return nlohmann::json::parse(run(moves, std::move(options)).out);
    }

    /// "proved 4 2 -": the verdict, the states, and the moves of the win and of the fault.
    [[nodiscard]] std::string summary(const std::string& moves,
                                      std::vector<std::string> options = {}) const {
        const nlohmann::json found = explore(moves, std::move(options));
        if (found["verdict"].is_null()) return found["diagnostics"].dump();
        std::string text = found["verdict"].get<std::string>() + ' ' + found["states"].dump();
        for (const char* route : {"win", "fault"})
            text += found[route].is_null() ? " -" : ' ' + found[route]["moves"].dump();
        return text;
    }

    /// What playing the route and then the further steps prints as errors.
    static std::string replay(const nlohmann::json& route, const std::string& further) {
        return levelwire({"run", "a.level.xml", "--play", "-"},
                         route["play"].get<std::string>() + further)
            .err;
    }

    Folder folder;
};

}  // namespace lw::test
