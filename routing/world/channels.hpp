#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include <levelwire/component.hpp>

#include "compile/direction.hpp"
#include "hash_index.hpp"
#include "rows.hpp"

namespace lw::detail {

struct InputChannel {
    Receiver receiver;
    std::string name;
    std::string payload_type;
    std::string description;
    /// The deliverer's for it, once a pipe has been bound to it.
    mutable std::uint32_t number = 0;
    bool is_cumulative = false;  ///< See `Type::cumulative`.
    /// Of a port or a relay: the place of the output that emits its payloads.
    std::optional<std::uint32_t> passes_to = {};
};

struct OutputChannel {
    std::uint32_t index = 0;  ///< Among its type's outputs.
    std::uint32_t key = 0;    ///< As in its rows.

    Symbol symbol = 0;
    Value first = {};
    std::string name;
    std::string payload_type;
    std::string description;
    bool is_state = false;
    std::optional<std::string> first_payload = {};

    [[nodiscard]] OutputKey handle() const { return {index, key}; }
};

/// The channels that all components of a type have.
struct ChannelSet {
    std::string type_name;
    Symbol type_symbol = 0;
    std::uint32_t number = 0;  ///< As in its components' rows.
    std::deque<InputChannel> inputs;
    std::deque<OutputChannel> outputs;
    std::optional<InputChannel> any_input;
    std::optional<InputChannel> added_input;  ///< Serves those that a component adds for itself.
    std::optional<InputChannel> alarm;
    std::optional<InputChannel> settled;
    /// Of the type of instances: for each output, which kind of port it carries.
    std::optional<std::vector<Direction>> ports;
    bool has_any_output = false;
    Value any_first = {};  ///< If those outputs are states: their first payload.
    bool is_group = false;
    bool is_replayable = false;  ///< See `Type::replayable`.

    // A deque is slow to index and to count.
    std::vector<const InputChannel*> input_list;
    std::vector<const OutputChannel*> output_list;
    // By symbol, each place plus one.
    HashIndex input_numbers;
    HashIndex output_numbers;

    [[nodiscard]] const InputChannel* declared_input(Symbol name) const {
        const std::uint32_t found = input_numbers.find(name);
        return found != 0 ? input_list[found - 1] : nullptr;
    }

    /// An input that a group declares, such as `join`, is its own.
    [[nodiscard]] bool passes_to_members(Symbol input) const {
        return is_group && declared_input(input) == nullptr;
    }

    [[nodiscard]] const OutputChannel* declared_output(Symbol name) const {
        const std::uint32_t found = output_numbers.find(name);
        return found != 0 ? output_list[found - 1] : nullptr;
    }
};

}  // namespace lw::detail
