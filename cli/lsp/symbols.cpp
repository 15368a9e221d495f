#include "symbols.hpp"

namespace lw::cli::language {

Symbols::Symbols(const Workspace& workspace) {
    for (const auto& unit : workspace.units()) index_symbols(*unit->documents, *this);
}

const Occurrence* Symbols::at(const std::string& path, std::size_t offset) const {
    const auto known = paths_.find(path);
    if (known == paths_.end()) return nullptr;
    // The signs before a name, `@"` or `$`, count as a part of it.
    auto next = numbers_.upper_bound({&*known, static_cast<std::uint32_t>(offset)});
    if (next != numbers_.end() && next->first.first == &*known) {
        const Occurrence& after = occurrences_[next->second];
        const std::string_view between =
            detail::Span{static_cast<std::uint32_t>(offset), after.span.begin}.in(
                after.file->text());
        if (between == "@" || between == "@\"" || between == "$") return &after;
    }
    if (next == numbers_.begin() || (--next)->first.first != &*known) return nullptr;
    return offset <= occurrences_[next->second].span.end ? &occurrences_[next->second] : nullptr;
}

std::vector<const Occurrence*> Symbols::all_like(const Occurrence& occurrence) const {
    const Number root = root_of(&occurrence - occurrences_.data());
    std::vector<const Occurrence*> found;
    for (Number next = 0; next < occurrences_.size(); ++next) {
        if (root_of(next) == root) found.push_back(&occurrences_[next]);
    }
    std::ranges::sort(found, {}, [](const Occurrence* next) {
        return std::pair(next->path != nullptr ? std::string_view(*next->path) : "",
                         next->span.begin);
    });
    return found;
}

const detail::Where* Symbols::doubt_about(const Occurrence& occurrence) const {
    const auto found =
        doubts_.find({occurrence.kind, std::string(occurrence.span.in(occurrence.file->text()))});
    return found != doubts_.end() ? &found->second : nullptr;
}

Symbols::Number Symbols::add(Occurrence::Kind kind, detail::Where where, bool is_declaration) {
    const auto [file, is_new_file] = path_by_file_.try_emplace(where.file);
    if (is_new_file && !is_preset_file(*where.file))
        file->second = &*paths_.insert(full_path(where.file->name())).first;
    const auto [known, is_new] =
        numbers_.try_emplace({file->second, where.span.begin}, occurrences_.size());
    if (is_new) {
        occurrences_.push_back({kind, where.file, where.span, file->second});
        parents_.push_back(known->second);
    }
    occurrences_[known->second].is_declaration |= is_declaration;
    return known->second;
}

void Symbols::join(Number one, Number other) { parents_[root_of(one)] = root_of(other); }

Symbols::Number Symbols::root_of(Number number) const {
    while (parents_[number] != number) {
        parents_[number] = parents_[parents_[number]];
        number = parents_[number];
    }
    return number;
}

}  // namespace lw::cli::language
