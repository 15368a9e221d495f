#include "symbols.hpp"

namespace lw::cli::language {
namespace {

class DeclarationIndexer {
public:
    explicit DeclarationIndexer(Symbols& symbols) : symbols_(symbols) {}

    void run(const analysis::Analysis& all) {
        for (const analysis::Level& level : all.levels) {
            if (level.prefabs == nullptr) continue;
            declare(level.plan->contents);
            for (const detail::PrefabPlan& prefab : level.plan->prefabs)
                declare(prefab, *level.prefabs);
            for (const auto& named : level.prefabs->by_name()) add_parameters_in(*named.second);
        }
        for (const analysis::Script& script : all.scripts) {
            if (script.is_own) add_variables(script.terms);
        }
    }

private:
    using Kind = Occurrence::Kind;
    using Term = analysis::Term;

    void declare(const detail::Contents& contents) {
        for (const detail::ComponentPlan& component : contents.components) {
            if (!component.name.empty()) symbols_.add(Kind::component, component.name_place, true);
        }
    }

    /// What overrides a part, a port or a parameter of the base has to keep its name.
    void declare(const detail::PrefabPlan& prefab, const detail::PrefabSet& set) {
        symbols_.add(Kind::prefab, prefab.place, true);
        declare(prefab.contents);
        for (const detail::Port& port : prefab.ports) symbols_.add(Kind::port, port.place, true);
        for (const detail::Parameter& parameter : prefab.parameters)
            symbols_.add(Kind::parameter, parameter.place, true);
        if (!prefab.extends) return;
        const detail::PrefabDefinition* base =
            prefab.extends->text != prefab.name ? set.find(prefab.extends->text) : nullptr;
        if (const auto borrowed = set.borrowed().find(prefab.extends->text);
            base == nullptr && borrowed != set.borrowed().end())
            base = borrowed->second.get();
        if (base == nullptr) return;
        symbols_.refer(Kind::prefab, prefab.extends->text_place, base->place);
        for (const detail::ComponentPlan& part : prefab.contents.components) {
            if (base->part_names.contains(part.name)) {
                add_override(part, *find_named(base->contents.components, part.name));
            }
        }
        for (const detail::Port& port : prefab.ports) {
            if (const detail::Port* inherited = find_named(base->ports, port.name))
                symbols_.refer(Kind::port, port.place, inherited->place);
        }
        for (const detail::Parameter& parameter : prefab.parameters)
            symbols_.refer_to_parameter(parameter.place, *base);
    }

    void add_parameters_in(const detail::PrefabDefinition& prefab) {
        const auto look_in = [&](const detail::Property& property) {
            const std::string_view text = property.text_place.file->text();
            detail::Span span = property.text_place.span;
            if (property.form == detail::Property::Form::coordinates) {
                // Its coordinates are attributes of its element, or of those inside.
                span.end = static_cast<std::uint32_t>(std::min(
                    text.find(property.name == "transform" ? "</transform" : ">", span.begin),
                    text.size()));
            } else if (!detail::is_parameter(property.text)) {
                return;
            }
            for (std::size_t at = span.begin; at < span.end; ++at) {
                const std::size_t size = detail::scan_parameter(text.substr(at));
                if (size == 0) continue;
                symbols_.refer_to_parameter(
                    {property.text_place.file, detail::Span::at(at + 1, size - 2)}, prefab);
                at += size - 1;
            }
        };
        for (const detail::Parameter& parameter : prefab.parameters) {
            if (parameter.value) look_in(*parameter.value);
        }
        for (const detail::Port& port : prefab.ports) {
            if (port.first_payload) look_in(*port.first_payload);
        }
        for (const detail::ComponentPlan& part : prefab.contents.components)
            std::ranges::for_each(part.properties, look_in);
    }

    void add_variables(const analysis::Terms& terms) {
        for (const Term& term : terms.all) {
            if (!term.is_alias()) continue;
            const Term& definition =
                term.kind == Term::Kind::variable ? terms.operand(term, 0) : term;
            symbols_.refer(Kind::variable, terms.script.map.where(term.token),
                           terms.script.map.where(definition.token));
        }
    }

    void add_override(const detail::ComponentPlan& part, const detail::ComponentPlan& inherited) {
        symbols_.refer(Kind::component, part.name_place, inherited.name_place);
        // If only the override is placed, nothing says whether the base's value is a name.
        for (const detail::Property& property : inherited.properties) {
            if (find_named(part.properties, property.name) != nullptr)
                symbols_.add_doubt(Kind::component, property.text, property.text_place);
        }
    }

    Symbols& symbols_;
};

}  // namespace

void index_declarations(const Documents& documents, Symbols& symbols) {
    DeclarationIndexer(symbols).run(documents.analysed());
}

}  // namespace lw::cli::language
