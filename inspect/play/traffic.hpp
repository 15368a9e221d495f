#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <tuple>

#include "lifecycle.hpp"
#include "playthrough_reader.hpp"

namespace lw::detail {

/// The last payload of every channel, and the step during which it passed.
class Traffic final : public SceneObserver {
public:
    struct Passed {
        std::string payload;
        std::size_t step = 0;
    };

    Traffic(const Components& components, const Lifecycle& lifecycle)
        : components_(components), lifecycle_(lifecycle) {}

    void emitted(OutputIndex output, Value payload) override {
        record(components_.owner(output), false, components_.output_name(output), payload);
    }

    void delivered(const Binding& binding, Value payload) override {
        record(binding.component, true, components_.texts().text(binding.channel), payload);
    }

    [[nodiscard]] const Passed* last(Component component, const Step::Subject& subject) const {
        const auto found = passed_.find({component, subject.is_input, subject.channel.text});
        return found == passed_.end() ? nullptr : &found->second;
    }

    /// A slice that is loaded again has the same IDs.
    void made(ComponentIndex newcomer) override {
        if (!lifecycle_.is_streaming(newcomer)) forget(components_.handle(newcomer));
    }

    void freed(Component component) override { on_freed(component); }

    void restored() override {
        passed_.clear();
        on_restore();
    }

    void forget(Component component) {
        auto next = passed_.lower_bound({component, false, {}});
        while (next != passed_.end() && std::get<0>(next->first) == component)
            next = passed_.erase(next);
    }

    std::size_t step = 0;
    std::function<void()> on_restore;
    std::function<void(Component)> on_freed;

private:
    void record(ComponentIndex component, bool is_input, std::string_view channel, Value payload) {
        Passed& passed = passed_[{components_.handle(component), is_input, std::string(channel)}];
        TextBuffer buffer;
        passed.payload = components_.texts().spell(payload, buffer);
        passed.step = step;
    }

    const Components& components_;
    const Lifecycle& lifecycle_;
    std::map<std::tuple<Component, bool, std::string>, Passed> passed_;
};

}  // namespace lw::detail
