// `graph` and `view`.

#include <fmt/format.h>

#include <filesystem>
#include <ostream>

#include <levelwire/spelling.hpp>

#include "chart_dot.hpp"
#include "commands.hpp"
#include "data_files.hpp"
#include "dot.hpp"
#include "file_names.hpp"
#include "graphviz.hpp"
#include "page.hpp"

namespace lw::cli {
namespace {

/// Graphviz takes minutes beyond this.
constexpr std::size_t most_lines_laid_out = 10'000;
/// For a payload beside a channel's name, in points.
constexpr std::size_t value_width = 64;

/// Plainly, or as a script would write it.
bool is_called(const Wiring::Box& box, std::string_view name) {
    return !box.name.empty() &&
           (name == box.name || name == '@' + box.name || name == spell_name(box.name));
}

std::optional<Diagram> draft(const Wiring& wiring, const Request& request, const Console& console) {
    if (!request.around) return diagram_of(wiring, Wiring::none);
    const std::string_view wanted = *request.around;
    std::vector<std::string_view> names;
    for (const Wiring::Box& box : wiring.boxes) {
        if (is_called(box, wanted)) return diagram_of(wiring, names.size());
        names.push_back(box.name);
    }
    const std::string near =
        nearest_spelling(wanted.substr(wanted.starts_with('@') ? 1 : 0), names);
    console.print(error_of("LW0704", request.paths[0],
                           fmt::format("there is no component `{}` to draw around", wanted),
                           near.empty() ? "" : fmt::format("did you mean `{}`?", near)));
    return std::nullopt;
}

std::string advice_on_size(const Request& request) {
    const bool has_parts = !request.around && !is_data_file(request.paths[0]);
    return has_parts ? "draw a part, with `--around NAME`"
                     : "`levelwire graph` with no `-o` prints DOT of any size";
}

bool can_lay_out(std::size_t lines, const Request& request, const Console& console) {
    if (lines <= most_lines_laid_out) return true;
    console.print(
        error_of("LW0704", request.paths[0],
                 fmt::format("the picture would have {}, and the limit is {}",
                             counted(lines, "line"), fmt::group_digits(most_lines_laid_out)),
                 advice_on_size(request)));
    return false;
}

bool write_picture(const std::string& dot, std::size_t lines, const Request& request,
                   const Console& console) {
    if (!request.output) return bool(console.out << dot);
    std::optional<std::string> picture = dot;
    if (has_extension(*request.output, {".svg", ".png"})) {
        if (!can_lay_out(lines, request, console)) return false;
        picture = lay_out(dot, has_extension(*request.output, {".svg"}) ? "svg" : "png",
                          advice_on_size(request), console);
    }
    return picture && console.write_file(*request.output, *picture);
}

bool graph_data_file(const Request& request, const Console& console) {
    bool has_errors = false;
    const auto chart =
        read_data_file(request.paths[0], request.setup, [&](const Diagnostic& found) {
            has_errors |= found.severity == Diagnostic::Severity::error;
            console.print(found);
        });
    if (!chart) return false;
    if (!chart->boxes.empty() && !request.around)
        return write_picture(as_dot(*chart), chart->arrows.size(), request, console) && !has_errors;
    console.print(error_of(
        "LW0704", request.paths[0],
        request.around ? "`--around` is for levels" : "this file has no picture of its own",
        "draw the level that has it"));
    return false;
}

}  // namespace

int graph(const Request& request, const Console& console) {
    if (is_data_file(request.paths[0]))
        return graph_data_file(request, console) ? success : failure;
    Session session(request.paths[0], request.setup, std::bind_front(&Console::print, &console));
    Wiring wiring;
    const Connection traces =
        session.scene().on_trace([&](const Trace& trace) { wiring.note(trace, session.scene()); });
    const auto diagram = session.load() ? draft(wiring, request, console) : std::nullopt;
    if (!diagram) return failure;

    const bool is_written =
        write_picture(as_dot(wiring, *diagram, 0), diagram->lines.size(), request, console);
    return is_written && session.errors() == 0 ? success : failure;
}

int view(const Request& request, const Console& console) {
    Session session(request.paths[0], request.setup, std::bind_front(&Console::print, &console));
    Wiring wiring;
    Timeline timeline(session.stand_ins());
    const Connection traces = session.scene().on_trace([&](const Trace& trace) {
        wiring.note(trace, session.scene());
        timeline.note(trace, wiring);
    });
    Playthrough playthrough(session.scene(),
                            {[&](std::string_view lines) { console.out << lines; }});
    if (request.steps) {
        session.play(playthrough, *request.steps, console.in);
    } else {
        session.load();
    }
    // A playthrough that fails is the one most worth looking at.
    const auto diagram = session.is_loaded() ? draft(wiring, request, console) : std::nullopt;
    if (!diagram || !can_lay_out(diagram->lines.size(), request, console)) return failure;
    const auto layout =
        lay_out(as_dot(wiring, *diagram, value_width), "json0", advice_on_size(request), console);
    const std::string title = std::filesystem::path(request.paths[0]).filename().string();
    const bool is_written =
        layout &&
        console.write_file(*request.output, page_of(title, wiring, *diagram, *layout, timeline));
    return is_written && session.errors() == 0 ? success : failure;
}

}  // namespace lw::cli
