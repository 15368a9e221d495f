#include "data_files.hpp"

#include <nlohmann/json.hpp>

#include "file_names.hpp"
#include "systems.hpp"

namespace lw::cli {
namespace {

/// Whether the root has a list under that key. The file may be damaged further on.
bool has_top_list(const DataFile& file, std::string_view key) {
    using Json = nlohmann::json;
    struct Found {};
    const auto look = [&, is_at_key = false](int depth, Json::parse_event_t event,
                                             const Json& value) mutable {
        if (depth == 1 && event == Json::parse_event_t::key) is_at_key = value == key;
        if (depth == 1 && event == Json::parse_event_t::array_start && is_at_key) throw Found{};
        return depth == 0 || event == Json::parse_event_t::key;
    };
    try {
        std::ignore = Json::parse(file.text(), look, false);
    } catch (const Found&) {
        return true;
    }
    return false;
}

}  // namespace

DataKind kind_of(const DataFile& file) {
    if (has_extension(file.path(), {".asset"})) return DataKind::machine;
    if (has_extension(file.path(), {".vscript"})) return DataKind::visual_script;
    using Json = nlohmann::json;
    struct Found {
        DataKind kind;
    };
    // It keeps nothing, and gives up at about the size at which the readers do.
    const auto look = [events = 0](int depth, Json::parse_event_t event,
                                   const Json& value) mutable {
        const bool is_top_key = depth == 1 && event == Json::parse_event_t::key;
        if (is_top_key && value == "links") throw Found{DataKind::machine};
        if (is_top_key && value == "className") throw Found{DataKind::visual_script};
        if (is_top_key && value == "rules") throw Found{DataKind::rules};
        if (++events > 6'000'000 || depth > 1000) throw Found{DataKind::dialogue};
        return depth == 0;
    };
    try {
        std::ignore = Json::parse(file.text(), look, false);
    } catch (const Found& found) {
        return found.kind;
    }
    return DataKind::dialogue;
}

bool is_of_levelwire(const DataFile& file) {
    const auto holds = [&](std::string_view word) {
        return file.text().find(word) != std::string_view::npos;
    };
    switch (kind_of(file)) {
        case DataKind::machine: return holds(R"("FsmGraph")");
        case DataKind::rules: return has_top_list(file, "rules");
        case DataKind::dialogue: return has_top_list(file, "nodes");
        case DataKind::visual_script: break;
    }
    return has_extension(file.path(), {".vscript"}) || holds(R"("spark.vscript")");
}

std::optional<stock::Chart> chart_of(const DataFile& file, std::vector<Diagnostic>& found) {
    [[maybe_unused]] const DataKind kind = kind_of(file);
#ifdef LEVELWIRE_WITH_MACHINE
    if (kind == DataKind::machine) return stock::chart_machine(file, found);
#endif
#ifdef LEVELWIRE_WITH_RULES
    if (kind == DataKind::rules)
        return stock::read_rules(file, found) ? std::optional(stock::Chart()) : std::nullopt;
#endif
#ifdef LEVELWIRE_WITH_DIALOGUE
    if (kind == DataKind::dialogue) return stock::chart_dialogue(file, found);
#endif
#ifdef LEVELWIRE_WITH_VISUAL_SCRIPT
    if (kind == DataKind::visual_script) {
        auto chart = stock::chart_visual_script(file, found);
        // A picture is what helps to find a cycle.
        if (chart) (void)stock::compile_visual_script(file, found);
        return chart;
    }
#endif
    found.push_back(
        error_of("LW0220", file.path(), "this levelwire was built without that kind of file"));
    return std::nullopt;
}

bool is_data_file(std::string_view path) {
    return has_extension(path, {".asset", ".json", ".vscript"});
}

std::optional<stock::Chart> read_data_file(const std::string& path, const Setup& setup,
                                           const Session::Report& report) {
    std::vector<Diagnostic> found;
    const auto file = setup.read_data(path, found);
    auto chart = file ? chart_of(*file, found) : std::nullopt;
    for (const Diagnostic& diagnostic : found) report(diagnostic);
    return chart;
}

}  // namespace lw::cli
