// What `explore` prints.

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <array>

#include <levelwire/spelling.hpp>

#include "exploration.hpp"
#include "findings.hpp"

namespace lw::cli {
namespace {

using detail::explore::Gap;
using detail::explore::Quote;
using detail::explore::Route;
using detail::explore::Verdict;

const char* name_of(Verdict verdict) {
    constexpr std::array names{"violation", "unwinnable", "soft-lock", "proved", "undecided"};
    return names.at(static_cast<std::size_t>(verdict));
}

std::string reason_for(const Findings& findings) {
    switch (findings.gap) {
        case Gap::none: return "";
        case Gap::states: return "the search stopped at its limit of states";
        case Gap::memory: return "the search stopped at its limit of memory";
        case Gap::error: return "the level has an error in play";
        case Gap::dice:
            return fmt::format("the random numbers of {} have too many outcomes to try",
                               findings.culprit);
        case Gap::engine_function: break;
    }
    return fmt::format("the level depends on `{}`, which only the engine can work out",
                       findings.culprit);
}

std::string meaning_of(const Findings& findings) {
    switch (findings.verdict) {
        case Verdict::violation:
            return fmt::format("`{}` can become true ({})", findings.violated->text,
                               file_and_line(findings.violated->place));
        case Verdict::unwinnable: return "no state is a goal";
        case Verdict::soft_lock: return "the player can get stuck";
        case Verdict::proved: return "the goal can be reached from every state";
        case Verdict::undecided: break;
    }
    return reason_for(findings);
}

std::string with_rolls(const Route::Move& move) {
    std::string text = move.text;
    for (const Route::Line& line : move.lines) {
        if (line.text.starts_with("rolled ")) text += ", " + line.text;
    }
    return printable(text);
}

std::string route_section(std::string_view title, const Route& route,
                          std::string_view last_mark = "") {
    std::string text = fmt::format("\n{}, in {}:", title, counted(route.moves.size(), "move"));
    const std::size_t width = std::to_string(route.moves.size()).size();
    if (const std::string start = with_rolls(route.start);
        start != route.start.text || route.moves.empty())
        text += fmt::format("\n  {:{}}  {}", "", width, start);
    for (std::size_t at = 0; at < route.moves.size(); ++at)
        text += fmt::format("\n  {:{}}  {}", at + 1, width, with_rolls(route.moves[at]));
    return fmt::format("{}{}\n", text, last_mark);
}

std::string quote_lines(const std::vector<Quote>& quotes, std::string_view prefix = "") {
    std::string text;
    for (const Quote& quote : quotes) {
        text +=
            printable(fmt::format("  {}: {}{}", file_and_line(quote.place), prefix, quote.text)) +
            '\n';
    }
    return text;
}

std::string section(std::string_view title, const std::string& lines) {
    return lines.empty() ? "" : fmt::format("\n{}:\n{}", title, lines);
}

std::string fault_sections(const Findings& findings) {
    const std::string shut = quote_lines(findings.shut_exits);
    const std::string unmet = quote_lines(findings.unmet_goals, "goal ");
    switch (findings.verdict) {
        case Verdict::unwinnable:
            return section("Can never open", shut) + section("Can never be reached", unmet) +
                   (findings.states > 1 ? route_section("The nearest miss", *findings.fault)
                                        : "\nNo move changes anything that matters.\n");
        case Verdict::soft_lock:
            return route_section("The shortest way to get stuck", *findings.fault,
                                 "    <- the fatal move") +
                   section("Can no longer open", shut) +
                   section("Can no longer be reached",
                           quote_lines(findings.lost_rooms, "room ") + unmet);
        default:
            return findings.fault ? route_section("The shortest way there", *findings.fault) : "";
    }
}

std::string growth_section(const Findings& findings) {
    if (findings.verdict != Verdict::undecided ||
        (findings.gap != Gap::states && findings.gap != Gap::memory))
        return "";
    std::string lines;
    for (const auto& [value, from, to] : findings.growing)
        lines += printable(fmt::format("  {}, from {} to {}", value, from, to)) + '\n';
    const char* option = findings.gap == Gap::states ? "--max-states" : "--max-memory";
    if (lines.empty()) {
        return fmt::format("\nNo value keeps growing. Allow fewer moves at a time, or raise {}.\n",
                           option);
    }
    return section("These keep growing, or take too many values", lines) +
           fmt::format(
               "Give them a limit, such as a move's `if` or a memory's `max`, or raise {}.\n",
               option);
}

nlohmann::ordered_json json_of(const std::optional<Route>& route, const std::string& folder) {
    if (!route) return nullptr;
    return {{"moves", route->moves.size()}, {"play", route->play(folder)}};
}

nlohmann::ordered_json json_of(const std::vector<Quote>& quotes) {
    auto list = nlohmann::ordered_json::array();
    for (const Quote& quote : quotes) {
        list.push_back(
            {{"text", quote.text}, {"file", quote.place.file}, {"line", quote.place.line}});
    }
    return list;
}

}  // namespace

std::string headline_of(const Findings& findings) {
    return printable(fmt::format("{}: {} [{}]", name_of(findings.verdict), meaning_of(findings),
                                 counted(findings.states, "state")));
}

std::string details_of(const Findings& findings) {
    return fault_sections(findings) + growth_section(findings) +
           (findings.win ? route_section("The shortest win", *findings.win) : "") +
           section("Never possible", quote_lines(findings.impossible_rooms, "room ") +
                                         quote_lines(findings.impossible_moves));
}

std::string as_json(const std::optional<Findings>& findings, const std::string& folder,
                    std::span<const Diagnostic> diagnostics) {
    const Findings found = findings.value_or(Findings());
    nlohmann::ordered_json json{{"verdict", nullptr},
                                {"states", found.states},
                                {"win", json_of(found.win, folder)},
                                {"fault", json_of(found.fault, folder)},
                                {"impossible_moves", json_of(found.impossible_moves)},
                                {"impossible_rooms", json_of(found.impossible_rooms)},
                                {"growing", nlohmann::ordered_json::array()},
                                {"summary", findings ? meaning_of(found) : ""},
                                {"diagnostics", list_of(diagnostics)}};
    if (findings) json["verdict"] = name_of(found.verdict);
    for (const auto& growth : found.growing) json["growing"].push_back(growth.value);
    return text_of(json);
}

}  // namespace lw::cli
