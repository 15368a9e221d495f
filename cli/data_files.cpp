#include "data_files.hpp"

#include <nlohmann/json.hpp>

#ifdef LEVELWIRE_WITH_DIALOGUE
#include <levelwire/dialogue.hpp>
#endif
#ifdef LEVELWIRE_WITH_MACHINE
#include <levelwire/machine.hpp>
#endif
#ifdef LEVELWIRE_WITH_RULES
#include <levelwire/rules.hpp>
#endif

namespace lw::cli {
namespace {

std::optional<stock::Chart> chart_of(const DataFile& file, std::vector<Diagnostic>& found) {
    // One that is no JSON gets the same message from any reader.
    const auto root = nlohmann::json::parse(file.text(), nullptr, false);
    const bool is_machine = file.path().ends_with(".asset") || root.contains("links");
    [[maybe_unused]] const bool is_rules = !is_machine && root.contains("rules");
#ifdef LEVELWIRE_WITH_MACHINE
    if (is_machine) return stock::chart_machine(file, found);
#endif
#ifdef LEVELWIRE_WITH_RULES
    if (is_rules)
        return stock::read_rules(file, found) ? std::optional(stock::Chart()) : std::nullopt;
#endif
#ifdef LEVELWIRE_WITH_DIALOGUE
    if (!is_machine && !is_rules) return stock::chart_dialogue(file, found);
#endif
    found.push_back(
        error_of("LW0220", file.path(), "this levelwire was built without that kind of file"));
    return std::nullopt;
}

}  // namespace

bool is_data_file(std::string_view path) {
    return path.ends_with(".asset") || path.ends_with(".json");
}

std::optional<stock::Chart> read_data_file(const std::string& path, const Session::Report& report) {
    std::vector<Diagnostic> found;
    const auto file = Scene().read_data(path, found);
    auto chart = file ? chart_of(*file, found) : std::nullopt;
    for (const Diagnostic& diagnostic : found) report(diagnostic);
    return chart;
}

}  // namespace lw::cli
