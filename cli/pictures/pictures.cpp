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
#include "slices.hpp"

namespace lw::cli {
namespace {

/// Graphviz takes minutes beyond this.
constexpr std::size_t most_lines_laid_out = 10'000;

/// Plainly, or as a script would write it.
bool is_called(const Wiring::Box& box, std::string_view name) {
    return !box.name.empty() &&
           (name == box.name || name == '@' + box.name || name == spell_name(box.name));
}

/// The box that `--around` names, or `none` with no such option. Nothing if the name is wrong.
std::optional<std::size_t> find_centre(const Wiring& wiring, const Request& request,
                                       const Console& console) {
    if (!request.around) return Wiring::none;
    const std::string_view wanted = *request.around;
    std::vector<std::string_view> names;
    for (const Wiring::Box& box : wiring.boxes) {
        if (is_called(box, wanted)) return names.size();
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
    const auto centre = session.load() ? find_centre(wiring, request, console) : std::nullopt;
    if (!centre) return failure;

    const Diagram diagram = diagram_of(wiring, *centre);
    const bool is_written =
        write_picture(as_dot(wiring, diagram), diagram.lines.size(), request, console);
    return is_written && session.errors() == 0 ? success : failure;
}

int view(const Request& request, const Console& console) {
    Session session(request.paths[0], request.setup, std::bind_front(&Console::print, &console));
    Scene& scene = session.scene();
    const detail::Probe probe(scene, request.setup.from_root(request.paths[0]));
    Wiring wiring;
    Slices slices(probe);
    Insides insides(scene, probe, request.setup);
    Timeline timeline(session.stand_ins());
    const Connection traces = scene.on_trace([&](const Trace& trace) {
        wiring.note(trace, scene);
        slices.note(trace, wiring);
        timeline.note(trace, wiring, insides.note(trace, wiring));
    });
    const Connection faults =
        scene.on_diagnostic([&](const Diagnostic& found) { timeline.note(found); });
    Playthrough playthrough(scene, {[&](std::string_view lines) {
                                console.out << lines;
                                timeline.note_printed(lines);
                            }});
    detail::watch_steps(playthrough, std::bind_front(&Timeline::begin_step, &timeline));
    if (request.steps) {
        session.play(playthrough, *request.steps, console.in);
    } else {
        session.load();
    }

    // A playthrough that fails is the one most worth looking at.
    slices.add_boxes(wiring);
    const auto centre = session.is_loaded() ? find_centre(wiring, request, console) : std::nullopt;
    if (!centre) return failure;
    const Diagram diagram = diagram_of(wiring, *centre);
    if (!can_lay_out(diagram.lines.size(), request, console)) return failure;
    const auto page = page_of({std::filesystem::path(request.paths[0]).filename().string(), wiring,
                               diagram, *centre, insides, timeline},
                              [&](const std::string& graph) {
                                  return lay_out(graph, "json0", advice_on_size(request), console);
                              });
    const bool is_written = page && console.write_file(*request.output, *page);
    return is_written && session.errors() == 0 ? success : failure;
}

}  // namespace lw::cli
