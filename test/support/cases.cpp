#include "cases.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <regex>
#include <set>
#include <sstream>

#include "folder.hpp"

namespace lw::test {
namespace {

struct Section {
    std::string key;
    std::string argument;
    std::string body;
};

std::string element_for(const std::string& name) {
    if (name.starts_with("Shouter")) return "shouter";
    if (name.starts_with("Relay")) return "relay";
    return name.starts_with("Memory") ? "memory value=\"0\"" : "thing";
}

std::string made_up_level(const std::string& mentions, int scripts) {
    static const std::regex name_pattern(
        R"re(@(?:"([^"]*)"|((?:\w|[^\x00-\x7F])+(?:\.[0-9]{3,}(?!\w))*)))re");
    std::string level = "<level>\n";
    std::set<std::string> names;
    for (std::sregex_iterator at(mentions.begin(), mentions.end(), name_pattern), end; at != end;
         ++at) {
        const std::string name = at->str(1) + at->str(2);
        if (names.insert(name).second)
            level += fmt::format("<{} name=\"{}\"/>\n", element_for(name), name);
    }
    for (int i = 0; i < scripts; ++i) level += fmt::format("<script file=\"s{}.script\"/>\n", i);
    return level + "</level>\n";
}

void fill(Case& result, const std::vector<Section>& sections) {
    std::string mentions;
    int scripts = 0;
    result.files["case.play"];
    for (const auto& [key, argument, body] : sections) {
        if (key == "script" || key == "play") mentions += body;
        if (key == "script") {
            result.files[fmt::format("s{}.script", scripts++)] = body;
        } else if (key == "level" || key == "play") {
            result.files[key == "level" ? "level.xml" : "case.play"] = body;
        } else if (key == "file") {
            result.files[argument] = body;
        } else if (key == "out") {
            result.out = body;
        } else if (key == "err") {
            result.whole_err = body;
        } else if (key == "stderr") {
            result.parts_of_err.push_back(argument);
        } else if (key == "exit") {
            result.status = std::stoi(argument);
        } else {
            throw std::runtime_error(fmt::format("{}: unknown section {}", result.title, key));
        }
    }
    result.files.try_emplace("level.xml", made_up_level(mentions, scripts));
    if (!result.whole_err && result.parts_of_err.empty()) result.whole_err = "";
}

void read_suite(const std::filesystem::path& path, std::vector<Case>& cases) {
    std::vector<std::pair<std::string, std::vector<Section>>> blocks;
    std::istringstream lines(read_file(path));
    for (std::string line; std::getline(lines, line);) {
        if (line.starts_with("=== ")) {
            blocks.push_back({line.substr(4), {}});
        } else if (line.starts_with("--- ")) {
            const std::size_t space = std::min(line.find(' ', 4), line.size());
            blocks.back().second.push_back(
                {line.substr(4, space - 4), line.substr(std::min(space + 1, line.size())), ""});
        } else {
            blocks.back().second.back().body += line + '\n';
        }
    }
    for (auto& [title, sections] : blocks) {
        std::string& last = sections.back().body;
        while (last == "\n" || last.ends_with("\n\n")) last.pop_back();
        Case& next = cases.emplace_back();
        next.suite = path.stem().string();
        next.title = title;
        fill(next, sections);
    }
}

}  // namespace

std::vector<Case> read_cases() {
    const std::filesystem::directory_iterator folder(source_path("test/cases"));
    std::vector<Case> cases;
    for (const auto& path : std::set<std::filesystem::path>(begin(folder), end(folder))) {
        if (path.extension() == ".cases") read_suite(path, cases);
    }
    return cases;
}

}  // namespace lw::test
