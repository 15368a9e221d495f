#include "schema_file.hpp"

#include <fmt/format.h>

#include <set>

#include <levelwire/scene.hpp>

#include "kit/element.hpp"

namespace lw::cli {
namespace {

using detail::FunctionSchema;
using kit::Element;

constexpr std::uint32_t newest_version = 1;

/// `read(element, name)` for each entry of a list of named things.
template <class T>
std::vector<T> read_named(const Element& list, T (*read)(const Element&, std::string)) {
    std::vector<T> entries;
    std::set<std::string> names;
    for (const Element& entry : list.items()) {
        std::string name = entry["name"].text();
        if (name.empty()) entry["name"].refuse("this is missing");
        if (!names.insert(name).second) entry["name"].refuse("this repeats an earlier one");
        entries.push_back(read(entry, std::move(name)));
    }
    return entries;
}

MemberSchema read_member(const Element& element, std::string name) {
    constexpr std::array<std::string_view, 2> kinds{"event", "state"};
    const bool is_state =
        element["kind"] && element["kind"].choice(kinds, "a kind of channel") == 1;
    const Element first = element[is_state ? "first" : "default"];
    return {std::move(name), element["type"].text("any"),
            first ? std::optional(first.text()) : std::nullopt, is_state,
            element["description"].text()};
}

TypeSchema read_type(const Element& element, std::string name) {
    std::vector<std::string> evaluators;
    for (const Element& evaluator : element["evaluators"].items())
        evaluators.push_back(evaluator.text());
    return {std::move(name),
            read_named(element["properties"], read_member),
            read_named(element["inputs"], read_member),
            read_named(element["outputs"], read_member),
            element["any_input"].truth(),
            element["any_event"].truth(),
            element["adds_channels"].truth(),
            element["any_state"] ? std::optional(element["any_state"].text()) : std::nullopt,
            element["description"].text(),
            std::move(evaluators)};
}

FunctionSchema read_function(const Element& element, std::string name) {
    FunctionSchema function{
        std::move(name), {}, element["type"].text("any"), element["description"].text()};
    for (const Element& type : element["parameters"].items())
        function.parameters.push_back(type.text());
    if (function.parameters.empty() || function.parameters.size() > 3)
        element["parameters"].refuse("a function takes one, two or three values");
    return function;
}

Schema read_document(const Element& root) {
    if (root["format"].text() != "levelwire-schema")
        root["format"].refuse(R"(this must be "levelwire-schema")");
    const std::uint32_t version = root["version"].required().whole();
    if (version == 0 || version > newest_version) {
        root["version"].refuse(fmt::format("this is {}, and this levelwire reads from 1 up to {}",
                                           version, newest_version));
    }
    return {read_named(root["types"], read_type), root["fallback_type"].text(),
            read_named(root["functions"], read_function)};
}

}  // namespace

std::variant<Schema, Diagnostic> parse_schema(const std::string& name, const std::string& text) {
    std::vector<Diagnostic> found;
    if (auto schema = Element::read_file(DataFile(name, text), found, read_document))
        return *std::move(schema);
    Diagnostic fault = std::move(found.back());
    if (text.empty()) fault.message = "it is empty";
    fault.code = "LW0701";
    fault.message.insert(0, "cannot use this schema: ");
    if (fault.hint.empty())
        fault.hint = "a schema is what an engine's `scene.schema()` or `levelwire schema` writes";
    return fault;
}

std::variant<Schema, Diagnostic> read_schema(const std::string& path,
                                             const decltype(Options::read_file)& read_file) {
    // Its JSON takes twenty times as much memory.
    const Scene reader({.limits = {.file_bytes = std::size_t{16} << 20}, .read_file = read_file});
    std::vector<Diagnostic> found;
    if (const auto file = reader.read_data(path, found))
        return parse_schema(path, std::string(file->text()));
    if (found.front().code == "LW0401") found.front().hint.clear();
    return found.front();
}

}  // namespace lw::cli
