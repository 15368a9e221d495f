#include "command_line.hpp"

#include <fmt/format.h>
#include <CLI/CLI.hpp>

#include <levelwire/playthrough.hpp>

#include "findings.hpp"
#include "session.hpp"

namespace lw::cli {
namespace {

constexpr int success = 0;
constexpr int failure = 1;
constexpr int wrong_usage = 2;

constexpr auto program_help = R"(Examples:
  levelwire run vault.level.xml --play vault.play
  levelwire check levels/*.level.xml

`levelwire run --help` lists the steps of a playthrough.
Exit status: 0 if all went well, 1 on an error or a failed expect, 2 on wrong usage.)";

constexpr auto run_help =
    R"(A type that the program does not know is a stand-in: it has every channel, and
prints what it receives. In a .script file, every name is one.

Steps, one a line. A payload is a word, a number, "text" or @Name; 1 if left out.
  emit @Button.state 1        an output emits; `emit @S.r 0, @S.g 5` is one wave
  send @Score::add 10         an input receives
  destroy @Boss
  wait 2.5                    seconds pass, in ticks of 1/60 s
  load cave.level.xml         a slice comes; `unload` takes it away
  expect @Door::open 1        the last payload of an input, or of @Score.value
  expect quiet @Door::open    nothing came during the step before

Examples:
  levelwire run vault.level.xml --play vault.play
  echo 'emit @Button.state' | levelwire run door.script --play -)";

constexpr auto check_help =
    R"(Loads each level and plays its start-up. Exits with 1 on any error or warning.

Examples:
  levelwire check vault.level.xml
  levelwire check levels/*.level.xml door.script
  levelwire check cave.level.xml --with world.level.xml)";

constexpr auto schema_help =
    R"(An engine writes its own with scene.schema(), for `run` and `check` to use.

Examples:
  levelwire schema > stock.json
  levelwire check --schema game.json vault.level.xml)";

int run(const std::string& level, const std::vector<std::string>& slices,
        const std::optional<std::string>& steps, const std::optional<Schema>& schema,
        const Console& console) {
    Session session(level, schema, &console.out,
                    [&](const Diagnostic& found) { console.print(found); });
    Playthrough playthrough(session.scene());
    if (session.load(level, slices) && steps) {
        *steps == "-" ? playthrough.play(console.in, "<stdin>") : playthrough.play(*steps);
    }
    return session.errors() == 0 ? success : failure;
}

int check(const std::vector<std::string>& levels, const std::vector<std::string>& slices,
          const std::optional<Schema>& schema,
          const std::function<void(const Diagnostic&)>& report) {
    int status = success;
    for (const std::string& level : levels) {
        Session session(level, schema, nullptr, report);
        session.load(level, slices);
        if (session.errors() + session.warnings() != 0) status = failure;
    }
    return status;
}

}  // namespace

void Console::print(const Diagnostic& diagnostic) const {
    out.flush();
    err << render(diagnostic, colour);
}

int run_command_line(const std::vector<std::string>& arguments, Console console) {
    CLI::App program("levelwire plays and checks level logic, with no engine at hand.",
                     "levelwire");
    program.set_version_flag("--version", "levelwire " LEVELWIRE_VERSION,
                             "Print the version and exit");
    program.footer(program_help);
    program.require_subcommand(0, 1);

    std::string level;
    std::optional<std::string> steps;
    CLI::App* run_command = program.add_subcommand("run", "Play a level")->footer(run_help);
    run_command->add_option("LEVEL", level, "A level, or a .script file")
        ->required()
        ->type_name("FILE");
    run_command->add_option("--play", steps, "The playthrough; - reads standard input")
        ->type_name("FILE");

    std::vector<std::string> levels;
    CLI::App* check_command =
        program.add_subcommand("check", "Look for mistakes in levels")->footer(check_help);
    check_command->add_option("LEVEL", levels, "Levels, or .script files")
        ->required()
        ->type_name("FILE");

    std::string format = "text";
    check_command->add_option("--format", format, "json and sarif go to standard output")
        ->check(CLI::IsMember({"text", "json", "sarif"}))
        ->type_name("FORMAT");

    CLI::App* schema_command =
        program.add_subcommand("schema", "Print the stock types as JSON")->footer(schema_help);

    std::optional<std::string> schema_path;
    std::vector<std::string> slices;
    std::string colour = "auto";
    for (CLI::App* command : {run_command, check_command}) {
        command->add_option("--with", slices, "A slice that is loaded too; may be repeated")
            ->allow_extra_args(false)
            ->type_name("FILE");
        command->add_option("--schema", schema_path, "Hold stand-ins to an engine's types")
            ->type_name("FILE");
        command->add_option("--color", colour, "Colour diagnostics; auto does on a terminal")
            ->check(CLI::IsMember({"auto", "always", "never"}))
            ->type_name("WHEN");
    }

    try {
        program.parse(std::vector(arguments.rbegin(), arguments.rend()));
    } catch (const CLI::ParseError& error) {
        return program.exit(error, console.out, console.err) == 0 ? success : wrong_usage;
    }
    if (colour != "auto") console.colour = colour == "always" ? Colour::on : Colour::off;

    std::vector<Diagnostic> findings;
    const auto report = [&](const Diagnostic& found) {
        format == "text" ? console.print(found) : findings.push_back(found);
    };
    const auto finish = [&](int status) {
        if (format != "text") console.out << (format == "json" ? as_json : as_sarif)(findings);
        return status;
    };
    std::optional<Schema> schema;
    if (schema_path) {
        auto read = read_schema(*schema_path);
        if (const auto* fault = std::get_if<Diagnostic>(&read)) {
            report(*fault);
            return finish(failure);
        }
        schema = std::get<Schema>(std::move(read));
    }

    if (run_command->parsed()) return run(level, slices, steps, schema, console);
    if (check_command->parsed()) return finish(check(levels, slices, schema, report));
    if (schema_command->parsed()) {
        console.out << stock_schema();
        return success;
    }
    console.err << program.help();
    return wrong_usage;
}

}  // namespace lw::cli
