#pragma once

#include <map>
#include <string>
#include <tuple>

#include "playthrough_reader.hpp"
#include "scene_observer.hpp"

namespace lw::detail {

/// The last payload of every channel, and the step during which it passed.
class Traffic final : public SceneObserver {
public:
    struct Passed {
        Value payload;
        std::size_t step = 0;
    };

    explicit Traffic(TextPool& texts) : texts_(texts) {}

    void emitted(const Output& output, Tagged payload) override {
        record({tagged_of(output.owner().self.id()).bits(), false, std::string(output.name())},
               payload);
    }

    void delivered(const Binding& binding, Tagged payload) override {
        record(
            {tagged_of(binding.endpoint->self.id()).bits(), true, Payload(binding.channel).text()},
            payload);
    }

    [[nodiscard]] const Passed* last(Component component, const Step::Subject& subject) const {
        const auto found = passed_.find(
            {tagged_of(component.id()).bits(), subject.is_input, subject.channel.text});
        return found == passed_.end() ? nullptr : &found->second;
    }

    /// A slice that is loaded again has the same IDs.
    void made(Endpoint* newcomer) override {
        const std::uint64_t id = tagged_of(newcomer->self.id()).bits();
        auto next = passed_.lower_bound({id, false, {}});
        while (next != passed_.end() && std::get<0>(next->first) == id) next = passed_.erase(next);
    }

    void restored() override {
        passed_.clear();
        if (on_restore) on_restore();
    }

    std::size_t step = 0;
    std::function<void()> on_restore;

private:
    using Channel = std::tuple<std::uint64_t, bool, std::string>;

    void record(Channel channel, Tagged payload) {
        passed_[std::move(channel)] = {Value::keep(payload, texts_), step};
    }

    TextPool& texts_;
    std::map<Channel, Passed> passed_;
};

}  // namespace lw::detail
