#include "symbols.hpp"

namespace lw::cli::language {

Symbols::Symbols(const Workspace& workspace) {
    for (const auto& unit : workspace.units()) {
        index_declarations(*unit->documents, *this);
        index_uses(*unit->documents, *this);
    }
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
    for (const Occurrence* next : all_like(occurrence)) {
        if (const auto shared = foreign_.find({next->path, next->span.begin});
            shared != foreign_.end())
            return &shared->second;
    }
    const auto found =
        doubts_.find({occurrence.kind, std::string(occurrence.span.in(occurrence.file->text()))});
    return found != doubts_.end() ? &found->second : nullptr;
}

const std::string* Symbols::path_of(const detail::SourceFile* file) {
    const auto [known, is_new] = path_by_file_.try_emplace(file);
    if (is_new && !is_preset_file(*file))
        known->second = &*paths_.insert(full_path(file->name())).first;
    return known->second;
}

Symbols::Number Symbols::add(Occurrence::Kind kind, detail::Where where, bool is_declaration) {
    const std::string* path = path_of(where.file);
    const auto [known, is_new] =
        numbers_.try_emplace({path, where.span.begin}, occurrences_.size());
    if (is_new) {
        occurrences_.push_back({kind, where.file, where.span, path});
        parents_.push_back(known->second);
    }
    occurrences_[known->second].is_declaration |= is_declaration;
    return known->second;
}

Symbols::Number Symbols::refer(Occurrence::Kind kind, detail::Where use,
                               detail::Where declaration) {
    const Number used = add(kind, use);
    const Number declared = root_of(add(kind, declaration, true));
    parents_[root_of(used)] = declared;
    return used;
}

void Symbols::refer_to_parameter(detail::Where use, const detail::PrefabDefinition& prefab) {
    if (const auto number = prefab.parameter_number(use.span.in(use.file->text())))
        refer(Occurrence::Kind::parameter, use, prefab.parameters[*number].place);
}

Symbols::Number Symbols::root_of(Number number) const {
    while (parents_[number] != number) {
        parents_[number] = parents_[parents_[number]];
        number = parents_[number];
    }
    return number;
}

}  // namespace lw::cli::language
