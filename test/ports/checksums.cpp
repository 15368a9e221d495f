// Plays a level as `levelwire run` does, and prints the checksum before each step and at the end.

#include <fmt/format.h>

#include <iostream>

#include "check/project.hpp"

int main(int argc, char** argv) try {
    if (argc != 3) throw std::invalid_argument("usage: levelwire_checksums LEVEL STEPS");
    const auto report = [](const lw::Diagnostic& found) { std::cerr << lw::render(found); };
    const auto setup = lw::cli::Projects({}).setup_for(argv[1], report);
    if (!setup) return 1;

    lw::cli::Session session(argv[1], *setup, report);
    const auto print = [&](std::string_view moment) {
        const std::uint64_t checksum = session.scene().checksum();
        if (checksum == 0) throw std::runtime_error("the scene has no checksum");
        std::cout << fmt::format("checksum {:016x} at {}\n", checksum, moment);
    };
    lw::Playthrough playthrough(session.scene());
    lw::detail::watch_steps(playthrough, [&](const lw::Place& step, bool is_question) {
        if (!is_question) print(lw::cli::file_and_line(step));
    });
    session.play(playthrough, argv[2], std::cin);
    print("the end");
    return session.errors() == 0 ? 0 : 1;
} catch (const std::exception& exception) {
    std::cerr << "error: " << exception.what() << '\n';
    return 1;
}
