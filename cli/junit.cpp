#include "junit.hpp"

#include <fmt/format.h>
#include <pugixml.hpp>

#include <sstream>

#include <levelwire/spelling.hpp>

namespace lw::cli {
namespace {

/// pugixml can write to a stream, but only to one of the standard library that it was built with.
struct TextWriter final : pugi::xml_writer {
    std::string text;

    void write(const void* data, std::size_t size) override {
        text.append(static_cast<const char*>(data), size);
    }
};

/// XML cannot hold most control characters, even escaped.
std::string printable_lines(const std::string& text) {
    std::string kept;
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);) kept += printable(line) + '\n';
    return kept;
}

void count(pugi::xml_node node) {
    node.append_attribute("tests") = node.select_nodes(".//testcase").size();
    node.append_attribute("failures") = node.select_nodes(".//failure").size();
}

}  // namespace

std::string as_junit(const std::vector<LevelResult>& levels) {
    pugi::xml_document document;
    pugi::xml_node root = document.append_child("testsuites");
    for (const LevelResult& level : levels) {
        pugi::xml_node suite = root.append_child("testsuite");
        suite.append_attribute("name") = printable(level.level).c_str();
        for (const TestResult& result : level.tests) {
            pugi::xml_node test = suite.append_child("testcase");
            test.append_attribute("name") = printable(result.playthrough).c_str();
            test.append_attribute("classname") = printable(level.level).c_str();
            test.append_attribute("time") = fmt::format("{:.3f}", result.seconds).c_str();
            if (result.fault.empty() && result.log.empty()) continue;
            pugi::xml_node said =
                test.append_child(result.fault.empty() ? "system-out" : "failure");
            if (!result.fault.empty())
                said.append_attribute("message") = printable(result.fault).c_str();
            said.text() = printable_lines(result.log).c_str();
        }
        if (!level.idle_pipes.empty())
            suite.append_child("system-out").text() = printable_lines(level.idle_pipes).c_str();
        count(suite);
    }
    count(root);
    TextWriter writer;
    document.save(writer, "  ");
    return writer.text;
}

}  // namespace lw::cli
