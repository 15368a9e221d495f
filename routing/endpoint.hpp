#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>

#include "channels.hpp"
#include "output.hpp"
#include "report.hpp"

namespace lw::detail {

/// What a component's factory has added to it, and has been given.
struct FactoryNotes {
    std::set<std::string, std::less<>> added_inputs;
    std::vector<std::pair<std::string, Component>> references;  ///< By property or port.
    std::vector<std::shared_ptr<const void>> data_files;
    bool has_prefab = false;  ///< That spawns into its level.
};

/// What few components have.
struct EndpointExtras : FactoryNotes {
    std::map<std::string, Output, std::less<>> undeclared_outputs;
    std::unique_ptr<Subscribers> event_subscribers;
    std::string stands_in_for;  ///< The type that it was to have, if it has the fallback instead.
};

/// What a component has come by.
enum class Maker : std::uint8_t { level, spawn, engine };

/// What the fast path does not need of an endpoint.
struct EndpointDetails {
    ChannelSet* channels = nullptr;
    Output* first_output = nullptr;
    std::string name = {};
    std::unique_ptr<EndpointExtras> extras = {};
    /// Of its states, in their order, if a factory or its ports may have set them.
    std::vector<std::pair<const Output*, Value>> first_payloads = {};
    std::uint64_t fingerprint = 0;  ///< Of what it was made from.
    LevelId home = 0;               ///< The loaded level that it is unloaded with.
    std::uint64_t alarm = 0;        ///< Which entry of the clock is its alarm.
    std::uint64_t birth = 0;        ///< Higher for younger components.
    LevelId level = 0;              ///< That it came with.
    Endpoint* instance = nullptr;   ///< That it is a part of.
    std::uint32_t port_wave = 0;    ///< Of an instance, its place in `PortWaves`.
    Maker maker = Maker::engine;
    bool is_named_at_home = false;    ///< By a script of its level.
    bool is_named_from_afar = false;  ///< By another.
    bool is_being_built = false;
    bool has_object = false;
    bool is_announced = false;  ///< Subscribers have heard of it.
    bool is_being_destroyed = false;
    bool is_alive = false;
    bool is_listed = false;  ///< It can be found by its name and ID.
};

/// As much of a component as routing needs. It never moves, but may be used again for another.
struct alignas(32) Endpoint : Recipient {
    EndpointDetails* details = nullptr;

    [[nodiscard]] ChannelSet& channels() const { return *details->channels; }

    /// Components lie in pages of one type, where the outputs of one name are side by side.
    static constexpr std::size_t page_size = 64;
    [[nodiscard]] Output& output(std::size_t index) const {
        return details->first_output[index * page_size];
    }

    void reset_outputs(TextPool& texts);
    EndpointExtras& extras();
    Output& add_output(std::string_view channel, bool is_state);
    [[nodiscard]] Output* existing_output(std::string_view channel) const;
    /// Adds it, if the type has every event.
    Output* find_output(std::string_view channel);
    [[nodiscard]] const InputChannel* find_input(std::string_view channel) const;

    /// For messages.
    [[nodiscard]] std::string spelling() const;

    void for_each_output(auto visit) {
        for (std::size_t i = 0; i < channels().outputs.size(); ++i) visit(output(i));
        if (details->extras == nullptr) return;
        for (auto& entry : details->extras->undeclared_outputs) visit(entry.second);
    }

    /// Calls `visit(state, first)` with what each was when the component had just been made.
    void for_each_state(TextPool& texts, auto visit) {
        auto noted = details->first_payloads.begin();
        for_each_output([&](Output& output) {
            if (!output.is_state) return;
            const bool is_noted = noted != details->first_payloads.end() && noted->first == &output;
            visit(output, is_noted ? (noted++)->second : declared_first(output, texts));
        });
    }
    void note_first_payloads();

    /// Whether the state was an earlier factory's, and the latest has not added it.
    [[nodiscard]] bool has_stopped_adding(const Output& state) const {
        return state.is_state && state.is_undeclared() && state.last.is_blank() &&
               !channels().has_any_output;
    }
    /// An undeclared one that no source listens to.
    void remove_state(const std::string& channel);

private:
    [[nodiscard]] Value declared_first(const Output& state, TextPool& texts) const;
};

/// One input of one component.
struct Binding {
    Endpoint* endpoint;
    const InputChannel* input;
    Tagged channel;     ///< Blank for an alarm. Its text is borrowed.
    NodeRef pipe = {};  ///< For traces, if a pipe that leads to a group delivers to one member.

    [[nodiscard]] bool is_for_any_input() const {
        const auto& any = endpoint->channels().any_input;
        return any && input == &*any;
    }
    [[nodiscard]] bool is_call_when_settled() const {
        const auto& settled = endpoint->channels().settled;
        return settled && input == &*settled;
    }
};

void report_unknown_channel(const Endpoint& endpoint, Direction direction, std::string_view channel,
                            Code code, Where where, Report& report);

/// Finds components, which routing itself knows nothing about.
class Directory {
public:
    /// Null if the component is gone.
    [[nodiscard]] virtual Endpoint* find_id(std::uint64_t id, std::uint32_t likely_slot) const = 0;
    [[nodiscard]] virtual Endpoint* find_name(std::string_view name) const = 0;
    /// A hint that the name is about to be looked up.
    virtual void expect_search(std::string_view name) const = 0;
    /// What a user who wrote `name` may have meant, or "".
    [[nodiscard]] virtual std::string similar_name(std::string_view name) const = 0;

protected:
    ~Directory() = default;
};

void report_unknown_name(const Directory& directory, std::string_view name, Code code, Where where,
                         Report& report);

}  // namespace lw::detail
