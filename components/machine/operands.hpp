#pragma once

#include "flow_reader.hpp"
#include "machine.hpp"

// The parts that actions are made of.
namespace lw::machine {

/// A number of seconds that is written out, or is a variable's as the action begins.
class Duration {
public:
    Duration(const ActionSource& source, std::string_view key, std::string_view variable_key,
             double fallback);

    [[nodiscard]] double read(Machine& machine) const;

    std::string summary;

private:
    double seconds_;
    std::size_t variable_;
};

/// A variable, or a field of a component.
class Target {
public:
    explicit Target(const ActionSource& source);

    void begin(Machine& machine, Run& run) const;
    [[nodiscard]] bool needs_owner() const { return variable_ == none && object_.empty(); }
    /// Nothing unless it is a variable.
    [[nodiscard]] std::optional<Variable::Type> type() const { return type_; }

    // These throw a `Fault` if it has no such channel.
    [[nodiscard]] Payload read(Machine& machine, Run& run) const;
    [[nodiscard]] kit::Quantity read_quantity(Machine& machine, Run& run) const;
    void write(Machine& machine, Run& run, Payload payload) const;
    /// With fewer numbers than it has, such as two for a position, the others stay.
    void write(Machine& machine, Run& run, const kit::Quantity& quantity) const;

    /// What it would hold for that text of the file: `false` is "" in a script.
    [[nodiscard]] Payload meaning_of(Machine& machine, Run& run, Payload literal) const;
    [[nodiscard]] bool is_vector(Machine& machine, Run& run) const;
    [[nodiscard]] bool is_text(Machine& machine, Run& run) const;

    std::string summary;

private:
    Field& field(Machine& machine, Run& run) const;
    [[noreturn]] void miss(const Machine& machine, const Run& run, std::string_view channel) const;

    std::string object_;
    std::string field_;
    std::size_t variable_ = none;
    std::optional<Variable::Type> type_;
};

/// What a target is set to, or is changed by: written out, or a variable's as the action begins.
class Operand {
public:
    Operand(const ActionSource& source, std::string_view key, std::string_view variable_key,
            bool is_numeric);

    /// Into `Run::to` if it is numbers, and into `Run::memory` if it is a variable's.
    void begin(Machine& machine, Run& run) const;
    [[nodiscard]] Payload text(const Machine& machine, const Run& run) const {
        return variable_ != none ? machine.scene().read_stored(run.memory) : literal_;
    }
    [[nodiscard]] bool is_literal() const { return variable_ == none; }
    [[nodiscard]] const std::optional<kit::Quantity>& quantity() const { return quantity_; }

    std::string summary;

private:
    std::string literal_;
    std::optional<kit::Quantity> quantity_;
    std::size_t variable_ = none;
};

}  // namespace lw::machine
