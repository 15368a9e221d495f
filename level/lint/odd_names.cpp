#include <fmt/format.h>

#include <levelwire/spelling.hpp>

#include "characters.hpp"
#include "passes.hpp"

namespace lw::detail::analysis {

OddNames::OddNames(const Analysis& all) {
    for (const Part& part : all.parts) {
        if (part.instance != nullptr) add(part.written().name);
        if (!part.is_sample) add(std::string(part.name));
    }
}

void OddNames::add(const std::string& name) {
    if (!name.empty() && spell_name(name).starts_with("@\"")) names_.insert(name);
}

std::string_view OddNames::longest_at(std::string_view text, std::size_t read) const {
    std::string_view longest;
    for (std::size_t size = read + 1; size <= text.size(); ++size) {
        const auto next = names_.lower_bound(text.substr(0, size));
        if (next == names_.end() || !next->starts_with(text.substr(0, size))) break;
        if (next->size() == size && scan_letters(text.substr(size)) == 0) longest = *next;
    }
    return longest;
}

void OddNames::look_in(const ScriptText& script, Findings& findings) const {
    const std::string_view text = script.text;
    for (std::size_t at = 0; !names_.empty() && (at += scan_gap(text.substr(at))) < text.size();) {
        const std::string_view rest = text.substr(at);
        const std::size_t read = scan_name(rest);
        const std::string_view name =
            read == 0 || rest[1] == '"' ? "" : longest_at(rest.substr(1), read - 1);
        if (!name.empty()) {
            const Where where = script.map.where(Span::at(at, 1 + name.size()));
            findings
                .add(code::name_needs_quotes, where, where,
                     fmt::format("only {} is read as a name here", ticked(rest.substr(0, read))))
                .hint(fmt::format("for the component {}, write {}", ticked(name),
                                  ticked(spell_name(name))))
                .fix(spell_name(name));
        }
        at += std::max({read, scan_quoted(rest), first_character(rest).size});
    }
}

}  // namespace lw::detail::analysis
