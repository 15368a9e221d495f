#include "proposals.hpp"

#include <levelwire/spelling.hpp>

#include "characters.hpp"

namespace lw::cli::language {
namespace {

/// The editor asks again as more is typed.
constexpr std::size_t most_items = 100;

}  // namespace

Proposals::Proposals(const Documents& documents, const At& place)
    : all(documents.analysed()), at(place), cursor(cursor_at(at.path, at.text, at.offset)) {
    for (std::size_t next = 0; next < all.levels.size(); ++next) {
        const auto& files = all.levels[next].plan->files;
        if (!files.empty() && full_path(files.front()->name()) == at.path) level = next;
    }
    find_instance();
}

bool Proposals::is_here(const detail::SourceFile* file) const {
    return full_path(file->name()) == at.path;
}

analysis::Part* Proposals::instance_of(std::string_view prefab) const {
    const auto found = std::ranges::find_if(all.parts, [&](const analysis::Part& part) {
        const detail::InstanceScope* own = part.own_scope();
        return own != nullptr &&
               (prefab.empty() ? is_here(own->prefab->place.file) : own->prefab_name == prefab);
    });
    return found != all.parts.end() ? &*found : nullptr;
}

void Proposals::find_instance() {
    if (cursor.in == Cursor::In::script && cursor.tag.empty()) {
        // A script's file is a prefab's if one names it.
        const auto use = std::ranges::find_if(all.uses, [&](const analysis::Use& next) {
            return is_here(next.script->written.map.where({}).file);
        });
        if (use != all.uses.end()) std::tie(instance, level) = std::tie(use->instance, use->level);
    }
    if (!cursor.is_in_prefab) return;
    // A base may be placed only through a prefab that extends it.
    std::vector<std::string_view> names{cursor.prefab};
    for (std::size_t next = 0; next < names.size() && instance == nullptr; ++next) {
        instance = instance_of(names[next]);
        if (instance != nullptr) level = instance->level;
        for (const analysis::Level& known : all.levels) {
            for (const detail::PrefabPlan& prefab : known.plan->prefabs) {
                if (prefab.extends && prefab.extends->text == names[next] &&
                    std::ranges::count(names, prefab.name) == 0)
                    names.emplace_back(prefab.name);
            }
        }
    }
}

void Proposals::begin(std::size_t start, std::string_view typed) {
    start_ = start;
    typed_ = detail::lower_ascii(typed);
    // An editor may have closed the quote or the parameter already.
    const std::string_view before = at.text.substr(start, at.offset - start);
    const std::string_view after = at.text.substr(at.offset, 1);
    const bool is_closed =
        (after == "\"" && cursor.quote != '"' && std::ranges::count(before, '"') == 1) ||
        (after == "$" && before.starts_with('$'));
    range_ = range_in(at.text, start, at.offset + (is_closed ? 1 : 0));
}

/// The letters that were typed come in it in that order, in any case.
bool Proposals::fits(std::string_view name) const {
    auto wanted = typed_.begin();
    for (const char letter : name) {
        if (wanted == typed_.end()) break;
        if (*wanted == (letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter)) ++wanted;
    }
    return wanted == typed_.end();
}

void Proposals::add(Kind kind, std::string_view name, std::string_view written,
                    const std::function<Description()>& describe) {
    if (!fits(name)) return;
    has_more_ = items_.size() == most_items;
    if (has_more_ || !added_.emplace(written).second) return;
    // The editor matches this against all that the item replaces.
    const std::string_view before = at.text.substr(start_, at.offset - start_);
    const std::string signs(before.substr(0, before.find_first_not_of("@$\"")));
    Json& item = items_.emplace_back(Json::object());
    item["label"] = written;
    item["kind"] = kind;
    item["filterText"] = signs + std::string(name);
    item["textEdit"]["range"] = range_;
    item["textEdit"]["newText"] =
        cursor.quote != 0 ? escaped(written, cursor.quote) : std::string(written);
    const Description description = describe ? describe() : Description();
    if (!description.title.empty()) item["detail"] = description.title;
    if (!description.text.empty()) item["documentation"] = description.text;
}

void Proposals::add_components(bool with_sign) {
    const auto add_part = [&](std::string_view name, const analysis::Part& part) {
        if (fits(name) && name.find('#') == std::string_view::npos) {
            add(Kind::component, name, with_sign ? spell_name(name) : std::string(name),
                [&] { return describe(part); });
        }
    };
    const auto add_all_under = [&](const std::string& prefix, std::size_t left_out) {
        for (auto next = all.by_name.lower_bound(prefix);
             next != all.by_name.end() && next->first.starts_with(prefix) && !has_more_; ++next)
            add_part(next->first.substr(left_out), *next->second);
    };
    for (const detail::InstanceScope* around = scope(); around != nullptr; around = around->outer)
        add_all_under(around->path + '/', around->path.size() + 1);
    // Those that start with what is typed come first, so that the limit cuts off only the others.
    const std::string_view before = at.text.substr(start_, at.offset - start_);
    add_all_under(
        std::string(before.substr(std::min(before.find_first_not_of("@\""), before.size()))), 0);
    add_all_under("", 0);
}

void Proposals::add_parameters() {
    if (scope() == nullptr) return;
    for (const detail::Parameter& parameter : scope()->prefab->parameters) {
        add(Kind::parameter, parameter.name, '$' + parameter.name + '$',
            [&] { return describe(parameter); });
    }
    add(Kind::parameter, "THIS", "$THIS$");
}

void Proposals::add_prefabs() {
    for (const auto& [order, set] : all.prefabs) {
        for (const auto& known : set->by_name()) add(Kind::type, known.first, known.first);
    }
}

Json Proposals::finish() { return {{"isIncomplete", has_more_}, {"items", std::move(items_)}}; }

Json complete(const Documents& documents, const At& at) {
    Proposals proposals(documents, at);
    if (proposals.cursor.in >= Cursor::In::tag) {
        propose_in_xml(proposals);
    } else if (proposals.cursor.in != Cursor::In::nothing) {
        propose_in_script(proposals);
    }
    return proposals.finish();
}

}  // namespace lw::cli::language
