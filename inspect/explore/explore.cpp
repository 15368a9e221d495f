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

/// A stand-in has every channel, so only this shows that one is misspelt.
std::vector<Diagnostic> find_idle_channels(const Game& game, const Search& search,
                                           const Relevance& relevance) {
    std::set<std::tuple<std::string, std::string, bool>> moved;
    for (const Action& action : game.actions) {
        for (const Step::Subject& subject : action.step.subjects)
            moved.emplace(subject.component.text, subject.channel.text, subject.is_input);
    }
    Report report;
    for (std::uint32_t watch = 0; watch < game.watches.size(); ++watch) {
        const Step::Subject& subject = game.watches[watch].subject;
        const Item input{Item::Kind::input, key_of_name(subject.component.text),
                         Texts::hash_of(subject.channel.text)};
        if (game.watches[watch].is_id || search.has_found_real(watch) ||
            (subject.is_input && relevance.has_pipes(input)) ||
            moved.contains({subject.component.text, subject.channel.text, subject.is_input}))
            continue;
        report
            .add(code::idle_channel, {game.file.get(), subject.channel.span},
                 subject.is_input ? "nothing ever sends to this input"
                                  : "no move emits from this output")
            .hint("so it is always blank; is it misspelt?");
    }
    return report.take();
}

/// Nothing if the level or the moves file has errors.
std::optional<Game> prepare(const Request& request, Relevance& relevance,
                            std::vector<Diagnostic>& diagnostics) {
    std::unique_ptr<Stage> stage = request.make_stage();
    Report report;
    std::optional<Game> game = read_game(core_of(stage->scene()), request.moves, report);
    diagnostics = report.take();
    if (game && !scout(*game, std::move(stage), relevance, diagnostics)) game.reset();
    return game;
}

}  // namespace

std::string Route::play(const std::string& folder) const {
    std::string text;
    const auto add = [&](const Move& move) {
        if (move.text.starts_with("exit ")) text += "# " + move.text + '\n';
        for (const Line& line : move.lines) {
            text +=
                line.text + (line.file.empty() ? "" : ' ' + spell_path(line.file, folder)) + '\n';
        }
    };
    add(start);
    std::ranges::for_each(moves, add);
    return text;
}

void check(const Request& request, std::vector<Diagnostic>& diagnostics) {
    Relevance relevance;
    prepare(request, relevance, diagnostics);
}

std::optional<Findings> explore(const Request& request, std::vector<Diagnostic>& diagnostics) {
    Relevance relevance;
    const std::optional<Game> game = prepare(request, relevance, diagnostics);
    if (!game) return std::nullopt;
    Search search(*game, request, relevance);
    try {
        search.run();
        Findings findings = findings_of(*game, search, relevance);
        const Sightings& seen = search.sightings();
        std::ranges::copy(
            seen.stop == Gap::none ? find_idle_channels(*game, search, relevance) : seen.errors,
            std::back_inserter(diagnostics));
        return findings;
    } catch (const std::bad_alloc&) {
        search.give_up();
    }
    return findings_of(*game, search, relevance);
}

}  // namespace lw::detail::explore
