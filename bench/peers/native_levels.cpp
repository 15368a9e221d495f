// The levels storms in C++. The engine calls an output's handler from a table, or through Signals2.

#include "implementations.hpp"
#include "levels/engine.hpp"
#include "levels/handlers.hpp"
#include "peers/signal.hpp"

namespace lw::bench {
namespace {

HandlerTable wire(const LevelStorm& storm) {
    return std::visit([](const auto& level) { return handler_table(level); }, storm.level);
}

}  // namespace

HandlerTable handler_table(const KitLevel& level) {
    // The structs lie side by side in one block, each aligned as a double.
    const auto words = [](const KitType& type) {
        return (type.size + sizeof(double) - 1) / sizeof(double);
    };
    const std::span<const KitType> types = kit_types().first(level.kits.size());
    std::size_t words_a_copy = 0;
    for (const KitType& type : types) words_a_copy += words(type);
    const auto block = std::make_shared<std::vector<double>>(words_a_copy * level.copies);

    HandlerTable table{{}, block};
    double* room = block->data();
    for (std::uint32_t n = 0; n < level.instances(); ++n) {
        const KitType& type = types[n % types.size()];
        type.place(room, n * Kit::targets);
        for (const auto function : type.functions) table.handlers.push_back({function, room});
        room += words(type);
    }
    return table;
}

Pass wire_level_cpp(const LevelStorm& storm) {
    return [table = wire(storm), engine = PeerEngine(storm)]() mutable {
        engine.play([handlers = table.handlers.data()](const LevelEvent& event) {
            const Handler& handler = handlers[event.output];
            handler.function(handler.object, event.payload);
        });
    };
}

Pass wire_level_signals2(const LevelStorm& storm) {
    const HandlerTable table = wire(storm);
    const auto signals = std::make_shared<std::vector<Signal<double>>>(storm.outputs);
    for (std::uint32_t output = 0; output < storm.outputs; ++output) {
        (*signals)[output].connect([handler = table.handlers[output]](double payload) {
            handler.function(handler.object, payload);
        });
    }
    return [objects = table.objects, signals, engine = PeerEngine(storm)]() mutable {
        engine.play(
            [&all = *signals](const LevelEvent& event) { all[event.output](event.payload); });
    };
}

}  // namespace lw::bench
