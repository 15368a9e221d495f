#include "command_line.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <CLI/CLI.hpp>

#include <filesystem>

#include <levelwire/spelling.hpp>

#include "check/project.hpp"
#include "commands.hpp"
#include "file_names.hpp"
#include "findings.hpp"
#include "output_guard.hpp"
#include "sarif.hpp"

namespace lw::cli {
namespace {

constexpr auto program_help = R"(Examples:
  levelwire run vault.level.xml --play vault.play
  levelwire check levels
  levelwire test levels
  levelwire explore vault.level.xml
  levelwire edit levels
  levelwire view vault.level.xml --play vault.play -o vault.html

`levelwire run --help` lists the steps of a playthrough.
Exit status: 0 if all went well, 1 on an error or a failed expect, 2 on wrong usage.)";

constexpr auto run_help =
    R"(A type that the program does not know is a stand-in: it has every channel, and
prints what it receives. In a .script file, every name is one. On a terminal,
and with no --play, it asks for steps.

{}
Examples:
  levelwire run vault.level.xml --play vault.play --trace
  echo 'emit @Button.state' | levelwire run door.script --play -)";

constexpr auto test_help =
    R"(Plays each NAME.play, or NAME.ANYTHING.play, on the NAME.level.xml beside it.
Explains what fails, and lists the pipes that never delivered. Explores each
level that has a NAME.moves, which passes only if it is proved.

Examples:
  levelwire test levels
  levelwire test vault.play --junit results.xml)";

constexpr auto explore_help =
    R"(Searches all states that the moves in NAME.moves can lead to. The verdict is
`violation`, `unwinnable`, `soft-lock` or `proved`, or at a limit `undecided`.
Exits with 0 if proved, 3 if undecided, and otherwise 1.

A moves file:
  move emit @Hero.drinks if @Potions.value > 0    # possible everywhere
  room hall                                       # the first is the start
  move send @Key::touch
  exit tower takes 2.5 if @Gate::open
  room tower
  goal room == "tower"
  never @Keys.value < 0

Examples:
  levelwire explore vault.level.xml
  levelwire explore vault.level.xml --moves coop.moves --routes routes)";

constexpr auto graph_help = R"(SVG and PNG need Graphviz.

Examples:
  levelwire graph vault.level.xml -o vault.svg
  levelwire graph city.level.xml --around Gate -o gate.png
  levelwire graph guard.asset -o guard.svg)";

constexpr auto view_help = R"(The page needs no server or network. Making it needs Graphviz.

Examples:
  levelwire view vault.level.xml --play vault.play -o vault.html)";

constexpr auto edit_help =
    R"(Serves a page to this machine alone, and prints its address. It reaches only
levelwire's files below the folder, which for a file is the file's own, or --root.

Examples:
  levelwire edit levels
  levelwire edit levels/ai/guard.asset --root levels)";

constexpr auto check_help =
    R"(Looks for slips and for the language's traps, and plays each level's start-up.
Exits with 1 on any error or warning. The comment `# allow LW0804` allows a trap.

Examples:
  levelwire check .
  levelwire check vault.level.xml door.script guard.asset Coin.vscript
  levelwire check cave.level.xml --with world.level.xml)";

constexpr auto lsp_help =
    R"(An editor starts it, and talks to it on standard input and output. It takes the
schema and the slices from the `levelwire.json` above each file.

Examples:
  levelwire lsp)";

constexpr auto compile_help =
    R"(A level compiles its own graphs. This is for reading the code, or for another host.

Examples:
  levelwire compile Player.vscript
  levelwire compile Player.vscript --debug -o Player.as)";

constexpr auto schema_help =
    R"(An engine writes its own with scene.schema(), for `run` and `check` to use.

Examples:
  levelwire schema > stock.json
  levelwire check --schema game.json vault.level.xml)";

CLI::Validator ends_in(std::vector<std::string> suffixes) {
    const auto check = [suffixes = std::move(suffixes)](const std::string& path) {
        const bool fits = std::ranges::any_of(
            suffixes, [&](const std::string& suffix) { return has_extension(path, {suffix}); });
        return fits ? "" : fmt::format("the name must end in {}", fmt::join(suffixes, " or "));
    };
    return {check, ""};
}

/// `--junit` takes the next word, even if its own has been forgotten.
std::string names_no_level(const std::string& path) {
    return has_extension(path, {level_extension}) ? "the results would replace a level" : "";
}

/// The options, and what they say once parsed.
struct Program {
    Program() {
        // On Windows, CLI11 would take a path that starts with a slash for an option.
        app.allow_windows_style_options(false);
        app.set_version_flag("--version", "levelwire " LEVELWIRE_VERSION,
                             "Print the version and exit");
        // The complaint repeats an argument, which may be a file's name.
        app.failure_message([](const CLI::App* /*app*/, const CLI::Error& error) {
            return printable(error.what()) + "\nRun with --help for more information.\n";
        });
        app.footer(program_help)->require_subcommand(0, 1);

        CLI::App* run = add_command("run", "Play a level", fmt::format(run_help, steps_help), 1);
        run->add_flag("--trace", request.traces, "Print cause and effect as a tree");
        run->add_flag("--watch", request.watches, "Keep running, and reload files as they change");

        add_command("check", "Look for mistakes in levels", check_help, -1)
            ->add_option("--format", format, "text; or json or sarif, on standard output")
            ->check(CLI::IsMember({"text", "json", "sarif"}).description(""))
            ->type_name("FORMAT");

        CLI::App* test =
            add_command("test", "Run the playthroughs of levels as tests", test_help, -1);
        add_search_options(*test);
        add_explore();
        test->add_option("--junit", request.output, "Also write the results as JUnit XML")
            ->check(ends_in({".xml"}))
            ->check(names_no_level)
            ->type_name("FILE");

        CLI::App* graph = add_command(
            "graph", "Draw a level, a machine, a dialogue or a visual script", graph_help, 1);
        graph
            ->add_option("-o,--output", request.output,
                         "A .dot, .svg or .png; without it, DOT is printed")
            ->check(ends_in({".dot", ".gv", ".svg", ".png"}))
            ->type_name("FILE");

        CLI::App* view =
            add_command("view", "Make a page that steps through a level's waves", view_help, 1);
        view->add_option("-o,--output", request.output, "The page")
            ->required()
            ->check(ends_in({".html", ".htm"}))
            ->type_name("FILE");

        for (CLI::App* command : {run, view}) {
            command->add_option("--play", request.steps, "The playthrough; - reads standard input")
                ->type_name("FILE");
        }
        run->add_flag("--json-lines", request.speaks_json_lines,
                      "Answer requests from another program, a line each")
            ->excludes("--play", "--trace", "--watch");
        for (CLI::App* command : {graph, view}) {
            command->add_option("--around", request.around, "Only the pipes of this component")
                ->type_name("NAME");
        }
        add_edit();
        CLI::App* compile = app.add_subcommand("compile", "Print a visual script as AngelScript");
        compile->footer(compile_help);
        compile->add_option("GRAPH", request.paths, "A .vscript file")
            ->required()
            ->expected(1)
            ->allow_extra_args(false)
            ->type_name("");
        compile->add_option("-o,--output", request.output, "Write it there instead")
            ->type_name("FILE");
        compile->add_flag("--debug", request.debugs, "Have each node call debugTrace");
        add_root_option(*compile);
        add_colour_option(*compile);

        app.add_subcommand("lsp", "Serve a text editor, by the Language Server Protocol")
            ->footer(lsp_help)
            ->add_flag("--stdio")
            ->description("Use standard input and output, as it does anyway");
        app.add_subcommand("schema", "Print the stock types as JSON")->footer(schema_help);
    }

    /// It takes at most that many paths, or with -1 any number.
    CLI::App* add_command(const std::string& name, const char* purpose, std::string help,
                          int paths) {
        CLI::App* command = app.add_subcommand(name, purpose)->footer(std::move(help));
        command
            ->add_option(
                paths == 1 ? "LEVEL" : "PATH", request.paths,
                paths == 1 ? "A level, or a .script file" : "A folder, a level or a playthrough")
            ->required()
            ->expected(1, paths)
            ->allow_extra_args(paths != 1)
            ->type_name("");
        add_scene_options(*command);
        return command;
    }

    void add_scene_options(CLI::App& command) {
        command
            .add_option("--with", request.setup.slices,
                        "A slice that is loaded too; may be repeated")
            ->allow_extra_args(false)
            ->type_name("FILE");
        command.add_option("--schema", request.schema, "Hold stand-ins to an engine's types")
            ->type_name("FILE");
        command.add_flag("--interpret", request.setup.interprets,
                         "Compile no pipe to machine code");
        command.add_option("--seed", request.setup.seed, "What IDs and dice derive from")
            ->type_name("N");
        add_root_option(command);
        add_colour_option(command);
    }

    void add_edit() {
        CLI::App* command = app.add_subcommand(
            "edit", "Edit machines, rules, dialogues and visual scripts in a browser");
        command->footer(edit_help);
        command
            ->add_option("PATH", request.paths,
                         "A folder or a file; the current folder if left out")
            ->expected(1)
            ->allow_extra_args(false)
            ->type_name("");
        command->add_flag_callback(
            "--no-browser", [this] { request.opens_browser = false; }, "Only print the address");
        add_scene_options(*command);
    }

    void add_explore() {
        CLI::App* command = add_command(
            "explore", "Prove that a level can be won, and never soft-locks", explore_help, 1);
        command
            ->add_option("--moves", request.moves, "What a player can do; NAME.moves if left out")
            ->type_name("FILE");
        command->add_option("--format", format, "text or json")
            ->check(CLI::IsMember({"text", "json"}).description(""))
            ->type_name("FORMAT");
        command
            ->add_option("--routes", request.routes,
                         "Write NAME.win.play and NAME.fault.play there")
            ->type_name("FOLDER");
        add_search_options(*command);
    }

    void add_search_options(CLI::App& command) {
        const auto add = [&](const char* name, std::size_t& value, std::int64_t most,
                             const std::string& help) {
            command.add_option(name, value, help)
                ->check(CLI::Range(std::int64_t{1}, most).description(""))
                ->type_name("N");
        };
        add("--max-states", request.most_states, 1'000'000'000,
            fmt::format("Explore at most N states; {} if left out",
                        fmt::group_digits(request.most_states)));
        add("--max-memory", request.most_mebibytes, 1 << 20,
            fmt::format("Explore within about N MiB; {} if left out", request.most_mebibytes));
        add("--threads", request.threads, 1024,
            "Explore with N threads; one for each core if left out");
    }

    void add_root_option(CLI::App& command) {
        // Diagnostics name files through it, so they stay as short as they are without it.
        const auto shorten = [this](const std::string& folder) {
            request.setup.root = std::filesystem::proximate(folder).generic_string();
        };
        command
            .add_option_function<std::string>("--root", shorten,
                                              "Refuse every file outside this folder")
            ->check(CLI::ExistingDirectory.description(""))
            ->type_name("FOLDER");
    }

    void add_colour_option(CLI::App& command) {
        command.add_option("--color", colour, "Colour diagnostics; auto does on a terminal")
            ->check(CLI::IsMember({"auto", "always", "never"}))
            ->type_name("WHEN");
    }

    int dispatch(const Console& console, const Session::Report& report) {
        if (const auto fault =
                request.output ? check_output(request, *request.output) : std::nullopt) {
            report(*fault);
            return failure;
        }
        if (request.schema) {
            auto read = read_schema(*request.schema);
            if (const auto* fault = std::get_if<Diagnostic>(&read)) {
                report(*fault);
                return failure;
            }
            request.setup.schema = std::get<Schema>(std::move(read));
        }
        if (app.got_subcommand("check")) return check(request, report);
        if (app.got_subcommand("test")) return test(request, console);
        if (app.got_subcommand("lsp")) return lsp(console);
        if (app.got_subcommand("schema")) {
            console.out << stock_schema();
            return success;
        }
        if (app.get_subcommands().empty()) {
            console.err << app.help();
            return wrong_usage;
        }
        auto setup = Projects(request.setup)
                         .setup_for(request.paths.empty() ? "." : request.paths[0], report);
        if (!setup) return failure;
        request.setup = *std::move(setup);
        if (request.speaks_json_lines) return run_json_lines(request, console);
        if (app.got_subcommand("run")) return run(request, console);
        if (app.got_subcommand("edit")) return edit(request, console);
        if (app.got_subcommand("explore")) return explore(request, format == "json", console);
        if (app.got_subcommand("graph")) return graph(request, console);
        if (app.got_subcommand("view")) return view(request, console);
        return compile(request, console);
    }

    CLI::App app{"levelwire plays and checks level logic, with no engine at hand.", "levelwire"};
    Request request;
    std::string colour = "auto";
    std::string format = "text";
};

}  // namespace

int run_command_line(const std::vector<std::string>& arguments, Console console) {
    Program program;
    try {
        program.app.parse(std::vector(arguments.rbegin(), arguments.rend()));
    } catch (const CLI::ParseError& error) {
        return program.app.exit(error, console.out, console.err) == 0 ? success : wrong_usage;
    }
    if (program.colour != "auto")
        console.colour = program.colour == "always" ? Color::on : Color::off;
    if (program.format == "text" || program.app.got_subcommand("explore"))
        return program.dispatch(console, std::bind_front(&Console::print, &console));

    std::vector<Diagnostic> findings;
    const int status =
        program.dispatch(console, [&](const Diagnostic& found) { findings.push_back(found); });
    console.out << (program.format == "json" ? as_json(findings) : as_sarif(findings));
    return status;
}

}  // namespace lw::cli
