#include "descriptions.hpp"
#include "features.hpp"

namespace lw::cli::language {
namespace {

using analysis::Term;

class HoverFinder {
public:
    HoverFinder(const Documents& documents, const At& at)
        : documents_(documents),
          all_(documents.analysed()),
          file_(*documents.sources().at(at.path)),
          offset_(at.offset) {}

    Json find() {
        for (const analysis::Use& use : all_.uses) look_in(use);
        for (const StepLink& link : documents_.step_links()) {
            if (link.part != nullptr && is_at(link.name)) found(link.name, describe(*link.part));
            if (link.channel != nullptr && is_at(link.channel_place))
                found(link.channel_place, describe(*link.channel));
        }
        for (const analysis::Part& part : all_.parts) {
            if (part.placed != nullptr) look_at(part);
        }
        return std::move(hover_);
    }

private:
    [[nodiscard]] bool is_at(detail::Where where) const {
        return hover_.is_null() && where.file != nullptr && where.span.begin <= offset_ &&
               offset_ < where.span.end && where.file->name() == file_.name();
    }

    /// As plain text, since names and descriptions are the user's.
    void found(detail::Where where, const Description& description) {
        const std::string text = description.text.empty()
                                     ? description.title
                                     : description.title + "\n\n" + description.text;
        if (!text.empty()) {
            hover_ = {{"contents", {{"kind", "plaintext"}, {"value", text}}},
                      {"range", range_of(file_, where.span)}};
        }
    }

    void look_in(const analysis::Use& use) {
        const analysis::Terms& terms = use.terms();
        const detail::SourceMap& map = terms.script.map;
        if (!is_at(map.where(detail::Span::at(0, terms.script.text.size())))) return;
        const std::vector<analysis::Sort> sorts = all_.infer(use);
        // A channel's name is a constant too, but its link says more of it.
        for (std::size_t at = 0; at < sorts.size(); ++at) {
            const Term& term = terms.all[at];
            if (term.is_alias() || use.meanings[at].channel == nullptr) continue;
            const detail::Where name = terms.where(terms.operand(term, 1));
            if (is_at(name)) found(name, describe(*use.meanings[at].channel));
        }
        for (std::size_t at = 0; at < sorts.size(); ++at) {
            const Term& term = terms.all[at];
            if (term.kind != Term::Kind::pipe && is_at(map.where(term.token)))
                found(map.where(term.token), describe_term(use, at, sorts[at]));
        }
    }

    [[nodiscard]] Description describe_term(const analysis::Use& use, std::size_t at,
                                            const analysis::Sort& sort) const {
        const Term& term = use.terms().all[at];
        const std::string_view token = use.terms().token(term);
        if (term.kind == Term::Kind::parameter && use.instance != nullptr) {
            const detail::PrefabDefinition& prefab = *use.instance->own_scope()->prefab;
            if (token == "$THIS$") return {"$THIS$: this instance of " + prefab.name};
            if (const auto number = prefab.parameter_number(detail::parameter_name(token)))
                return describe(prefab.parameters[*number]);
        }
        if (term.kind == Term::Kind::name) {
            return use.meanings[at].part != nullptr ? describe(*use.meanings[at].part)
                                                    : Description();
        }
        const std::string known = describe(sort);
        if (term.row != nullptr && (term.row->is_function() || term.row->is_engine_call()))
            return describe_function(token, all_.in.schema);
        const std::string subject =
            term.is_alias() ? std::string(token) : use.terms().written(term);
        return {known.empty() ? subject : subject + ": " + known};
    }

    void look_at(const analysis::Part& part) {
        const detail::ComponentPlan& written = part.written();
        if (is_at(written.type_place)) found(written.type_place, describe(part));
        if (is_at(written.name_place)) found(written.name_place, describe(part));
        for (const detail::Property& property : written.properties) {
            if (!is_at(property.name_place)) continue;
            if (const MemberSchema* declared =
                    part.type != nullptr ? find_named(part.type->properties, property.name)
                                         : nullptr)
                found(property.name_place, describe_property(*declared));
            if (const auto* parameter =
                    part.own_scope() != nullptr
                        ? find_named(part.own_scope()->prefab->parameters, property.name)
                        : nullptr)
                found(property.name_place, describe(*parameter));
        }
        for (const analysis::Mention& mention : part.mentions) {
            if (mention.meant != nullptr && is_at(mention.where))
                found(mention.where, describe(*mention.meant));
        }
    }

    const Documents& documents_;
    analysis::Analysis& all_;
    const detail::SourceFile& file_;
    std::size_t offset_;
    Json hover_;
};

}  // namespace

Json hover(const Workspace& workspace, const At& at) {
    for (const Documents* documents : workspace.documents_with(at.path)) {
        if (Json found = HoverFinder(*documents, at).find(); !found.is_null()) return found;
    }
    return nullptr;
}

}  // namespace lw::cli::language
