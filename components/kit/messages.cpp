#include "messages.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <levelwire/spelling.hpp>

namespace lw::kit {

Diagnostic diagnostic_at(Code code, const DataFile& file, const Spot& spot,
                         std::string_view message, std::string hint) {
    return {code.severity,
            detail::spelling_of(code),
            fmt::format("{}{}{}", spot.path, spot.path.empty() ? "" : ": ", message),
            file.place(spot.offset, spot.size),
            std::move(hint),
            {}};
}

std::string called(const Scene& scene, Component component) {
    const std::string_view name = scene.name(component);
    return name.empty() ? "a nameless component" : ticked(spell_name(name));
}

void warn_of_no_number(Scene& scene, Component component, std::string_view variable,
                       Payload payload) {
    scene.warn(fmt::format("the variable {} of {} needs a number, but got {}", ticked(variable),
                           called(scene, component), ticked(payload.text())));
}

std::string hint_among(std::string_view word, std::span<const std::string_view> known) {
    constexpr std::size_t most_listed = 12;
    const std::string near = nearest_spelling(word, known);
    if (!near.empty()) return fmt::format("did you mean {}?", ticked(near));
    if (known.empty() || known.size() > most_listed) return "";
    std::vector<std::string> listed;
    for (const std::string_view name : known) listed.push_back(ticked(name));
    return fmt::format("it may be {}", fmt::join(listed, ", "));
}

}  // namespace lw::kit
