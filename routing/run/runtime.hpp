#pragma once

#include <cstddef>
#include <functional>

#include "dispatcher.hpp"
#include "due_player.hpp"

namespace lw::detail {

/// A world, and the parts that play it. It only makes them and hands each the others that it needs.
struct Runtime {
    /// What the runtime asks of the scene around it.
    struct Host {
        Scripts::OriginFinder origin_of;
        std::function<void(std::size_t round)> tidy;
        std::function<void()> collect;
        std::function<void(ComponentIndex)> reset;
    };

    Runtime(const Limits& limits, Host host)
        : scripts(components, programs, std::move(host.origin_of)),
          dispatcher({scripts, programs, linker, clock, loader, groups, subscriptions, limits,
                      report, std::move(host.tidy), std::move(host.collect),
                      std::move(host.reset)}),
          linker(scripts, dispatcher.queue(), wave.deliverer(), report),
          loader({scripts, programs, wave, dispatcher.queue(), clock, linker, limits, report,
                  asking_for_tidying()}),
          groups(dispatcher, scripts, wave, linker, dispatcher.queue()),
          due_player(dispatcher, wave, clock, dispatcher.guard(), components, limits) {}

    /// What is added to it reaches the scene's subscribers as the outermost call ends.
    Report report{asking_for_tidying()};
    Texts texts;
    World world;
    Components components{world, texts};
    EngineFunctions functions;
    bool is_calling_function = false;
    Programs programs{texts, functions};
    Scripts scripts;
    Subscriptions subscriptions{components};
    Clock clock{world};
    Dispatcher dispatcher;
    Wave& wave = dispatcher.wave();
    Linker linker;
    Loader loader;
    Groups groups;
    DuePlayer due_player;

private:
    std::function<void()> asking_for_tidying() {
        return [this] { dispatcher.ask_for_tidying(); };
    }
};

}  // namespace lw::detail
