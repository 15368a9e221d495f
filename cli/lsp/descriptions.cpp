#include "descriptions.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>

#include <levelwire/spelling.hpp>

#include "lint/passes.hpp"

namespace lw::cli::language {
namespace {

struct Explained {
    std::string_view call;
    std::string_view text;
};

/// Those that their names do not explain.
constexpr std::array explained{
    Explained{"on(event, value)", "A pulse of the value, whenever the event emits."},
    Explained{"when(event, condition)",
              "Passes the event on as a pulse, if the condition is true."},
    Explained{"rise(x)", "A pulse of 1 when x turns true."},
    Explained{"once(event)", "Emits the first payload, and keeps it."},
    Explained{"delay(event, seconds)",
              "Passes the event on as a pulse, after that much scene time."},
    Explained{"default(x, y)", "x if it has a value, and otherwise y."},
    Explained{"valid(x)", "Whether x has a value."},
    Explained{"skip_invalid(x)", "Passes x on unless it is blank, and keeps the last value."},
    Explained{"len(text)", "The number of characters."},
    Explained{"clamp(x, least, most)", "x, kept within those bounds."},
    Explained{"round(x)", "Takes halves away from zero. A second value is the number of decimals."},
    Explained{"distance(a, b)", "The distance between two positions."},
    Explained{"x(position)", "The first coordinate."},
    Explained{"y(position)", "The second coordinate."},
    Explained{"z(position)", "The third coordinate."}};

}  // namespace

std::string describe(const analysis::Sort& sort) {
    constexpr std::array timings{"constant", "state", "event", "pulse", ""};
    constexpr std::array types{"", "truth", "truth", "number", "component", "text", ""};
    std::string type = types.at(static_cast<std::size_t>(sort.type));
    if (sort.words != nullptr && sort.type == analysis::Sort::Type::text) {
        type = analysis::listed(*sort.words);
        std::erase(type, '`');
    }
    const std::string timing = timings.at(static_cast<std::size_t>(sort.timing));
    return timing.empty() || type.empty() ? timing + type : timing + ", " + type;
}

Description describe(const analysis::Part& part) {
    const std::string name =
        spell_name(part.instance != nullptr && part.is_sample ? part.written().name : part.name);
    if (part.own_scope() != nullptr)
        return {fmt::format("{}: instance of {}", name, part.own_scope()->prefab_name)};
    if (part.placed == nullptr) return {name};
    return {fmt::format("{}: {}", name, part.placed->plan->type),
            part.type != nullptr ? part.type->description : ""};
}

Description describe(const analysis::Channel& channel) {
    const bool is_input = (channel.port != nullptr ? channel.port->direction : channel.direction) ==
                          detail::Direction::input;
    std::string type = channel.direction == detail::Direction::input ? std::string(channel.type)
                                                                     : describe(channel.sort);
    if (channel.declared != nullptr && channel.direction == detail::Direction::output &&
        channel.sort.type == analysis::Sort::Type::any && channel.type != "any")
        type += ", " + std::string(channel.type);
    if (channel.understood != nullptr)
        type = describe({.type = analysis::Sort::Type::text, .words = channel.understood});
    if (type == "none") type = "ignores its payload";
    return {fmt::format("{} {}{}{}", is_input ? "input" : "output", spell_channel(channel.name),
                        type.empty() ? "" : ": ", type),
            channel.declared != nullptr ? channel.declared->description : ""};
}

Description describe(const detail::Parameter& parameter) {
    constexpr std::array types{"text", "number", "truth", "component"};
    return {fmt::format("${}$: {}", parameter.name,
                        types.at(static_cast<std::size_t>(
                            parameter.type.value_or(detail::Parameter::Type::text)))),
            parameter.value ? "If left out, it is " + detail::in_quotes(parameter.value->text) + '.'
                            : "Each instance must give it."};
}

Description describe_property(const MemberSchema& property) {
    return {fmt::format("{}: {}{}", property.name, property.type,
                        property.value ? " = " + detail::in_quotes(*property.value) : ""),
            property.description};
}

Description describe_function(std::string_view name, const Schema& schema) {
    if (const detail::FunctionSchema* own = detail::find_named(schema.functions, name)) {
        return {fmt::format("{}({}): {}", name, fmt::join(own->parameters, ", "), own->type),
                own->description};
    }
    for (const auto& [call, text] : explained) {
        if (call.substr(0, call.find('(')) == name) return {std::string(call), std::string(text)};
    }
    const std::vector<detail::Function> known = detail::functions();
    const detail::Function* function = detail::find_named(known, name);
    return {fmt::format("{}({}): number", name,
                        function != nullptr && function->arity == 2 ? "a, b" : "x")};
}

}  // namespace lw::cli::language
