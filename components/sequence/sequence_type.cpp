#include <levelwire/stock.hpp>

#include "player.hpp"

namespace lw::stock {

void define_sequence(Scene& scene) {
    using sequence::Player;
    auto type = scene.define<Player>("sequence")
                    .plain()
                    .replayable()
                    .describe("Emits events at set times. Each name in its steps is an event.");
    const sequence::Outputs outputs{
        type.state<bool>("running", false, "Whether it is under way, even if it is paused."),
        type.event("done", "The last step has been played.")};
    type.required_property<std::string>(
            "steps", "`seconds event payload; ...`, from the start. The payload may be left out.")
        .factory(
            [&scene, outputs](const Properties& given) { return Player(scene, outputs, given); })
        .input("start", &Player::start, "Plays it, from the beginning if it is under way.")
        .input("stop", &Player::stop, "Drops the steps that are left, with no `done`.")
        .input("pause", &Player::pause, "Holds it where it is.")
        .input("resume", &Player::resume, "Goes on after `pause`.")
        .input("skip", &Player::skip, "Emits the steps that are left at once, and then `done`.")
        .on_alarm(&Player::wake)
        .on_save(&Player::save)
        .on_restore(&Player::restore);
}

}  // namespace lw::stock
