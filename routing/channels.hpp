#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <levelwire/component.hpp>

namespace lw::detail {

class Directory;
class Output;

enum class Direction { input, output };

struct InputChannel {
    Receiver receiver;
    std::string name;
    std::string payload_type;
    std::string description;
    mutable std::uint32_t number = 0;  ///< The courier's for it, once a pipe has been bound to it.
};

struct OutputChannel {
    std::size_t index;
    std::string name;
    std::string payload_type;
    std::string description;
    bool is_state;
    std::optional<std::string> first_payload;

    // An emission waits for each load on the way to its output, so the channel has a short cut.
    const Directory* directory = nullptr;
    std::size_t page_count = 0;
    /// For each page of components, their outputs of this name; dead ones if it is another type's.
    std::vector<Output*> pages = {};
};

/// The channels that all components of a type have.
struct ChannelSet {
    std::string type_name;
    std::deque<InputChannel> inputs;
    std::deque<OutputChannel> outputs;
    std::optional<InputChannel> any_input;
    std::optional<InputChannel> added_input;  ///< Serves those that a component adds for itself.
    std::optional<InputChannel> alarm;
    std::optional<InputChannel> settled;
    /// Of the type of instances: for each output, which kind of port it carries.
    std::optional<std::vector<Direction>> ports;
    bool has_any_output = false;
    bool is_replayable = false;  ///< See `Type::replayable`.
    bool is_group = false;       ///< One of them has been the group of a `Scene::catch_up`.

    void add_input(InputChannel input);
    OutputChannel& add_output(OutputChannel output);
    [[nodiscard]] const InputChannel* declared_input(std::string_view name) const;
    [[nodiscard]] std::optional<std::size_t> declared_output(std::string_view name) const;

private:
    std::map<std::string_view, const InputChannel*> inputs_by_name_;
    std::map<std::string_view, std::size_t> outputs_by_name_;
};

}  // namespace lw::detail
