// A rename is tried out before it is offered, since a new name can change what other text means.

#include <fmt/format.h>

#include <levelwire/spelling.hpp>

#include "characters.hpp"
#include "cursor.hpp"
#include "features.hpp"
#include "symbols.hpp"

namespace lw::cli::language {
namespace {

std::string spelling_at(const Occurrence& occurrence) {
    return std::string(occurrence.span.in(occurrence.file->text()));
}

const Occurrence& renamable_at(const Symbols& symbols, const At& at) {
    const Occurrence* here = symbols.at(at.path, at.offset);
    if (here == nullptr || here->kind == Occurrence::Kind::prefab)
        throw Refusal("only a component, a variable, a port or a parameter can be renamed");
    for (const Occurrence* next : symbols.all_like(*here)) {
        if (next->path == nullptr) {
            throw Refusal(detail::ticked(spelling_at(*here)) +
                          " is a preset's, which cannot be changed");
        }
    }
    if (const detail::Where* doubt = symbols.doubt_about(*here)) {
        throw Refusal(fmt::format(
            "the {} at {} may mean this one or another, so it has to be renamed by hand",
            detail::ticked(spelling_at(*here)), file_and_line(doubt->file->place(doubt->span))));
    }
    return *here;
}

void check_name(const std::string& name, Occurrence::Kind kind) {
    if (kind == Occurrence::Kind::parameter && name == "count")
        throw Refusal("a spawner cannot give a parameter `count`, which is a property of its own");
    if (kind != Occurrence::Kind::component) {
        if (name.empty() || detail::scan_letters(name) != name.size() ||
            detail::is_digit(name.front()) || detail::is_keyword(name)) {
            throw Refusal(
                "the name must be one word of letters, digits and `_`, and no keyword or number");
        }
    } else if (name.empty() || name.find_first_of("<>&\"'\\/*?#$@") != std::string::npos ||
               printable(name) != name) {
        throw Refusal("the name cannot be empty, or have any of < > & \" ' \\ / * ? # $ @");
    }
}

/// A statement or a file that cannot be read may use the name.
void check_readable(const Workspace& workspace, std::span<const Occurrence* const> occurrences) {
    for (const auto& unit : workspace.units()) {
        if (std::ranges::none_of(occurrences, [&](const Occurrence* next) {
                return unit->files.contains(*next->path);
            }))
            continue;
        for (const Diagnostic& found : unit->diagnostics) {
            const bool is_of_reading = found.code < "LW0206" || found.code == "LW0214" ||
                                       found.code == "LW0220" || found.code == "LW0501" ||
                                       found.code == "LW0504";
            if (found.severity == Diagnostic::Severity::error && is_of_reading) {
                throw Refusal(
                    fmt::format("mend the error at {} first, since it may hide a use of the name",
                                file_and_line(found.place)));
            }
        }
    }
}

std::string replacement_for(const Occurrence& occurrence, const std::string& name) {
    const std::string_view text = occurrence.file->text();
    const bool is_bare = occurrence.span.begin != 0 && text[occurrence.span.begin - 1] == '@';
    if (!spell_name(name).starts_with("@\"")) return name;
    // A step's property may be a bare word too.
    const bool is_in_step = occurrence.kind == Occurrence::Kind::component &&
                            cursor_at(*occurrence.path, text, 0).in >= Cursor::In::steps &&
                            text.substr(0, occurrence.span.begin).ends_with(' ');
    if (!is_bare && !is_in_step) return name;
    const std::string quoted = spell_name(name).substr(1);
    return occurrence.is_in_double_quotes ? escaped(quoted, '"') : quoted;
}

/// What a rename must leave as it is.
struct Shape {
    explicit Shape(const Workspace& workspace) {
        for (const auto& unit : workspace.units()) {
            for (const Diagnostic& found : unit->diagnostics)
                faults[{found.place.file, found.place.line, found.code}] = &found;
            for (const analysis::Part& part : unit->documents->analysed().parts) {
                if (part.is("group")) groups.push_back(&part);
            }
            const analysis::Analysis& all = unit->documents->analysed();
            std::set<std::string_view> distinct(all.in.spawned_names.begin(),
                                                all.in.spawned_names.end());
            distinct.insert(all.spawned_names.begin(), all.spawned_names.end());
            for (const auto& named : all.by_name) distinct.insert(named.first);
            names += distinct.size();
        }
    }

    std::map<std::tuple<std::string, std::size_t, std::string>, const Diagnostic*> faults;
    std::vector<const analysis::Part*> groups;
    std::size_t names = 0;
};

void check_same_shape(const Workspace& before, const Workspace& after) {
    const Shape old_shape(before);
    const Shape new_shape(after);
    for (const auto& [key, found] : new_shape.faults) {
        if (!old_shape.faults.contains(key)) {
            throw Refusal(fmt::format("with that name, {} would have a fault: {}",
                                      file_and_line(found->place), found->message));
        }
    }
    if (new_shape.names < old_shape.names)
        throw Refusal("another slice, or something that is spawned, has that name already");
    const auto count = [](const analysis::Part* group) {
        return std::pair(group->members.size(), group->may_match_others);
    };
    const auto changed =
        std::ranges::mismatch(old_shape.groups, new_shape.groups, {}, count, count).in1;
    if (changed != old_shape.groups.end()) {
        throw Refusal(
            fmt::format("with that name, the pattern of the group {} would match other members",
                        (*changed)->called()));
    }
}

}  // namespace

Json prepare_rename(const Workspace& workspace, const At& at) {
    const Symbols symbols(workspace);
    const Occurrence& here = renamable_at(symbols, at);
    return {{"range", range_of(*here.file, here.span)}, {"placeholder", spelling_at(here)}};
}

Json rename(const Workspace& workspace, const At& at, std::string name) {
    const Symbols symbols(workspace);
    const Occurrence& here = renamable_at(symbols, at);
    if (here.kind == Occurrence::Kind::component && detail::scan_name(name) == name.size())
        name = detail::token_text(name);
    check_name(name, here.kind);
    const std::vector<const Occurrence*> occurrences = symbols.all_like(here);
    check_readable(workspace, occurrences);

    Json changes = Json::object();
    Buffers edited = workspace.buffers();
    std::size_t first_offset = 0;
    for (auto next = occurrences.begin(); next != occurrences.end();) {
        const std::string& path = *(*next)->path;
        const std::string_view old = (*next)->file->text();
        std::string text;
        std::size_t copied = 0;
        for (; next != occurrences.end() && (*next)->path == &path; ++next) {
            const std::string replacement = replacement_for(**next, name);
            changes[workspace.uri(path)].push_back(
                {{"range", range_of(*(*next)->file, (*next)->span)}, {"newText", replacement}});
            text.append(old.substr(copied, (*next)->span.begin - copied)).append(replacement);
            if (next == occurrences.begin())
                first_offset = text.size() - replacement.size() + replacement.find(name);
            copied = (*next)->span.end;
        }
        edited[path] = {workspace.uri(path),
                        std::make_shared<const std::string>(text.append(old.substr(copied)))};
    }

    Workspace trial = workspace;
    trial.refresh(edited, false);
    check_same_shape(workspace, trial);
    const Symbols renamed(trial);
    const Occurrence* again = renamed.at(*occurrences.front()->path, first_offset);
    if (again == nullptr || renamed.all_like(*again).size() != occurrences.size()) {
        throw Refusal(detail::ticked(name) +
                      " is in use already, and would come to mean something else");
    }
    return {{"changes", std::move(changes)}};
}

}  // namespace lw::cli::language
