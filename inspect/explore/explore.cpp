#include <explore/explore.hpp>

#include "findings.hpp"
#include "scout.hpp"

namespace lw::detail::explore {
namespace {

std::string spell_path(const std::string& file, const std::string& folder) {
    std::error_code no_way;
    const auto relative =
        std::filesystem::proximate(path_of(file), path_of(folder.empty() ? "." : folder), no_way);
    const std::string path = no_way ? file : utf8_of(relative);
    return path.find_first_of(" \t") == std::string::npos ? path : '"' + path + '"';
}

}  // namespace

std::string Route::play(const std::string& folder) const {
    std::string text;
    const auto add = [&](const Move& move) {
        if (move.text.starts_with("exit ")) text += "# " + move.text + '\n';
        for (const Line& line : move.lines)
            text +=
                line.text + (line.file.empty() ? "" : ' ' + spell_path(line.file, folder)) + '\n';
    };
    add(start);
    std::ranges::for_each(moves, add);
    return text;
}

std::optional<Findings> explore(const Request& request, std::vector<Diagnostic>& diagnostics) {
    std::unique_ptr<Stage> stage = request.make_stage();
    Report report;
    const std::optional<Game> game = read_game(core_of(stage->scene()), request.moves, report);
    diagnostics = report.take();
    Relevance relevance;
    if (!game || !scout(*game, std::move(stage), relevance, diagnostics)) return std::nullopt;

    Search search(*game, request, relevance);
    search.run();
    const std::vector<Diagnostic>& errors = search.sightings().errors;
    diagnostics.insert(diagnostics.end(), errors.begin(), errors.end());
    return findings_of(*game, search, relevance);
}

}  // namespace lw::detail::explore
