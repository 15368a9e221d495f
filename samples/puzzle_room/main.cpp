#define SDL_MAIN_HANDLED

#include <fstream>
#include <iostream>

#include "view.hpp"

namespace {

constexpr auto usage = R"(Usage: puzzle_room [LEVEL] [--route FILE [--headless]]
       puzzle_room --schema
Walk with the arrow keys or WASD. A route walks for you: each line is `go X Y` or `wait SECONDS`.
)";

/// Walks as a player would, through the same physics. Returns how it ended.
std::string follow(std::istream& route, Room& room, std::optional<View>& view) {
    constexpr int patience = 10 * 60;
    const auto frame = [&](b2Vec2 direction) {
        room.step(direction);
        return !view || view->show();
    };
    for (std::string verb; route >> verb;) {
        b2Vec2 goal(0, 0);
        float seconds = 0;
        if (!(verb == "go" && route >> goal.x >> goal.y) && !(verb == "wait" && route >> seconds)) {
            return "the route has a bad `" + verb + "` line";
        }
        for (int frames = 0;
             verb == "wait" ? static_cast<float>(frames) * Room::frame_seconds < seconds
                            : b2Distance(goal, room.player_position()) > 0.08F;
             ++frames) {
            if (verb == "go" && frames == patience) {
                return "stuck on the way to " + lw::Payload(goal.x).text() + ' ' +
                       lw::Payload(goal.y).text();
            }
            if (!frame(verb == "go" ? goal - room.player_position() : b2Vec2(0, 0)))
                return "closed";
        }
    }
    return room.is_won() ? "won" : "not won";
}

}  // namespace

int main(int argc, char** argv) {
    if (argc == 2 && std::string_view(argv[1]) == "--schema") {
        std::cout << Room().schema();
        return 0;
    }
    std::string level = ROOM_FOLDER "/room.level.xml";
    std::ifstream route;
    bool is_headless = false;
    bool is_understood = true;
    for (int i = 1; i < argc; ++i) {
        const std::string_view argument = argv[i];
        if (argument == "--headless") {
            is_headless = true;
        } else if (argument == "--route" && i + 1 < argc) {
            route.open(argv[++i]);
        } else {
            is_understood &= !argument.starts_with('-');
            level = argument;
        }
    }
    if (!is_understood || !route || (is_headless && !route.is_open())) {
        std::cerr << (route ? "" : "error: cannot read the route\n") << usage;
        return 2;
    }

    Room room;
    if (!room.load(level)) return 1;
    std::optional<View> view;
    if (!is_headless && !view.emplace(room).is_open()) {
        std::cerr << "error: cannot open a window: " << SDL_GetError() << '\n';
        return 1;
    }
    if (route.is_open()) {
        std::cout << follow(route, room, view) << '\n';
        return room.is_won() ? 0 : 1;
    }
    while (const auto direction = view->show()) room.step(*direction);
}
