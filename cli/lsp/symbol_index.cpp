// Finds each place that spells the name of a component, variable, port, parameter or prefab.

#include "symbols.hpp"

namespace lw::cli::language {
namespace {

using analysis::Part;
using analysis::Term;
using detail::Where;

std::string_view text_at(Where where) { return where.span.in(where.file->text()); }

/// Without its `@`, `$` or quotes.
Where bare(Where where) {
    for (const std::string_view sign : {"@", "\"", "&quot;", "$"}) {
        const std::string_view text = text_at(where);
        if (!text.starts_with(sign)) continue;
        where.span.begin += static_cast<std::uint32_t>(sign.size());
        if (sign != "@" && text.size() >= 2 * sign.size() && text.ends_with(sign))
            where.span.end -= static_cast<std::uint32_t>(sign.size());
    }
    return where;
}

class SymbolIndexer {
public:
    SymbolIndexer(const Documents& documents, Symbols& symbols)
        : documents_(documents), all_(documents.analysed()), symbols_(symbols) {}

    void run() {
        for (const analysis::Level& level : all_.levels) {
            if (level.prefabs == nullptr) continue;
            declare(level.plan->contents);
            for (const detail::PrefabPlan& prefab : level.plan->prefabs)
                declare(prefab, *level.prefabs);
            for (const auto& named : level.prefabs->by_name()) add_parameters_in(*named.second);
        }
        for (const analysis::Script& script : all_.scripts) {
            if (script.is_own) add_variables(script.terms);
        }
        for (const analysis::Use& use : all_.uses) {
            if (use.script->is_own) add_links(use);
        }
        for (const Part& part : all_.parts) {
            if (part.placed != nullptr) add_properties(part);
        }
        for (const StepLink& link : documents_.step_links()) {
            link.part != nullptr ? add_name(link.name, *link.part) : doubt_path(link.name);
            if (link.channel != nullptr) add_channel(link.channel_place, *link.channel);
            if (link.part == nullptr && link.channel_place.file != nullptr) {
                loose_[detail::token_text(text_at(link.channel_place))].push_back(
                    link.channel_place);
            }
        }
        for (const auto& [name, prefab] : documents_.step_arguments())
            add_parameter(name, text_at(name), *prefab);
        add_loose_channels();
    }

private:
    using Kind = Occurrence::Kind;

    void refer(Kind kind, Where use, Where declaration) {
        symbols_.join(symbols_.add(kind, use), symbols_.add(kind, declaration, true));
    }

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
        refer(Kind::prefab, prefab.extends->text_place, base->place);
        for (const detail::ComponentPlan& part : prefab.contents.components) {
            if (base->part_names.contains(part.name)) {
                refer(Kind::component, part.name_place,
                      find_named(base->contents.components, part.name)->name_place);
            }
        }
        for (const detail::Port& port : prefab.ports) {
            if (const detail::Port* inherited = find_named(base->ports, port.name))
                refer(Kind::port, port.place, inherited->place);
        }
        for (const detail::Parameter& parameter : prefab.parameters)
            add_parameter(parameter.place, parameter.name, *base);
    }

    void add_parameter(Where where, std::string_view name, const detail::PrefabDefinition& prefab) {
        if (const auto number = prefab.parameter_number(name); number && text_at(where) == name)
            refer(Kind::parameter, where, prefab.parameters[*number].place);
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
                add_parameter({property.text_place.file, detail::Span::at(at + 1, size - 2)},
                              text.substr(at + 1, size - 2), prefab);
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
            refer(Kind::variable, terms.script.map.where(term.token),
                  terms.script.map.where(definition.token));
        }
    }

    void add_links(const analysis::Use& use) {
        const analysis::Terms& terms = use.terms();
        for (std::size_t at = 0; at < terms.all.size(); ++at) {
            const Term& term = terms.all[at];
            const analysis::Meaning& meaning = use.meanings[at];
            if (term.kind == Term::Kind::name) {
                meaning.part != nullptr ? add_name(terms.where(term), *meaning.part)
                                        : doubt_path(terms.where(term));
            }
            if (term.kind == Term::Kind::parameter && use.instance != nullptr) {
                add_parameter(bare(terms.where(term)), detail::parameter_name(terms.token(term)),
                              *use.instance->own_scope()->prefab);
            }
            if (term.kind != Term::Kind::source && term.kind != Term::Kind::pipe) continue;
            const Term& channel = terms.operand(term, 1);
            const analysis::Sort* name = use.meanings[term.operands[1]].constant;
            if (name != nullptr && channel.kind != Term::Kind::constant) {
                symbols_.add_doubt(Kind::port, *name->constant(), terms.where(channel));
            } else if (name != nullptr && meaning.channel != nullptr) {
                add_channel(terms.where(channel), *meaning.channel);
            } else if (name != nullptr && use.meanings[term.operands[0]].part == nullptr) {
                loose_[*name->constant()].push_back(terms.where(channel));
            }
        }
    }

    /// A path into something that is spawned may lead to a part of any prefab.
    void doubt_path(Where where) {
        std::string_view rest = text_at(bare(where));
        for (auto slash = rest.find('/'); slash != std::string_view::npos; slash = rest.find('/')) {
            rest.remove_prefix(slash + 1);
            symbols_.add_doubt(Kind::component, std::string(rest.substr(0, rest.find('/'))), where);
        }
    }

    /// Each step of a path names one of the instances around the part.
    void add_name(Where where, const Part& named) {
        if (text_at(where).starts_with('$')) return;
        where = bare(where);
        for (const Part* part = &named; part != nullptr && part->placed != nullptr;
             part = part->instance) {
            const detail::ComponentPlan& written = part->written();
            const std::string_view text = text_at(where);
            std::size_t slash = text.size();
            for (auto left = std::ranges::count(written.name, '/');
                 left >= 0 && slash != std::string_view::npos; --left)
                slash = slash != 0 ? text.rfind('/', slash - 1) : std::string_view::npos;
            const detail::Span step{static_cast<std::uint32_t>(where.span.begin + (slash + 1)),
                                    where.span.end};
            // In a group's pattern a step may be a `*`, which can stand for several.
            const std::string_view spelt = step.in(where.file->text());
            const bool is_escaped = spelt.find_first_of("&\\") != std::string_view::npos;
            if (!written.name.empty() && (spelt == written.name || is_escaped))
                refer(Kind::component, {where.file, step}, written.name_place);
            if (slash == std::string_view::npos) return;
            where.span.end = step.begin - 1;
        }
    }

    void add_channel(Where where, const analysis::Channel& channel) {
        if (channel.port != nullptr) return refer(Kind::port, bare(where), channel.port->place);
        if (!channel.is_made_up || !channel.part->is("group")) return;
        const std::string name(channel.name);
        if (channel.part->has_other_members) loose_[name].push_back(where);
        for (Part* member : channel.part->members) {
            const analysis::Channel* own = member->find(channel.direction, name);
            if (own != nullptr && own->port != nullptr)
                refer(Kind::port, bare(where), own->port->place);
        }
    }

    /// A link whose component is computed can only mean a port if nothing else has that channel.
    void add_loose_channels() {
        std::multimap<std::string_view, Where> ports;
        std::set<std::string_view> others;
        for (const Part& part : all_.parts) {
            for (const auto& [key, channel] : part.channels) {
                if (!loose_.contains(key.second) || part.is("group")) continue;
                channel.port != nullptr ? void(ports.emplace(channel.name, channel.port->place))
                                        : void(others.insert(channel.name));
            }
        }
        for (const TypeSchema& type : all_.in.schema.types) {
            for (const auto* members : {&type.inputs, &type.outputs}) {
                for (const Member& member : *members) others.insert(member.name);
            }
        }
        for (const auto& [name, places] : loose_) {
            const auto [first, end] = ports.equal_range(name);
            if (others.contains(name)) symbols_.add_doubt(Kind::port, name, places.front());
            if (others.contains(name) || first == end) continue;
            for (const Where& place : places) refer(Kind::port, bare(place), first->second);
            for (auto next = first; next != end; ++next)
                refer(Kind::port, bare(places.front()), next->second);
        }
    }

    void add_properties(const Part& part) {
        for (const analysis::Mention& mention : part.mentions) {
            if (mention.kind == analysis::Mention::Kind::component) {
                mention.meant != nullptr ? add_name(mention.where, *mention.meant)
                                         : doubt_path(mention.where);
            }
            if (mention.meant != nullptr && mention.meant->own_scope() != nullptr &&
                !mention.channel.empty())
                symbols_.add_doubt(Kind::port, mention.channel, mention.where);
            const auto* prefab = mention.kind == analysis::Mention::Kind::prefab
                                     ? detail::find_prefab(mention.name, {}, {all_.prefabs})
                                     : nullptr;
            if (prefab != nullptr) refer(Kind::prefab, mention.where, prefab->place);
            if (prefab != nullptr && part.is("spawner")) add_arguments(part, *prefab);
        }
        if (const detail::InstanceScope* scope = part.own_scope()) {
            if (const detail::Property* prefab = find_named(part.written().properties, "prefab"))
                refer(Kind::prefab, prefab->text_place, scope->prefab->place);
            add_arguments(part, *scope->prefab);
            for (const detail::Property& argument : scope->arguments) {
                const Part* meant = argument.form == detail::Property::Form::whole_name
                                        ? all_.find(argument.text, part.level)
                                        : nullptr;
                if (meant != nullptr) add_name(argument.text_place, *meant);
            }
        }
        if (const detail::Property* pattern =
                part.is("group") ? part.property("members") : nullptr) {
            for (const Part* member : part.members) add_name(pattern->text_place, *member);
        }
        if (const detail::Property* payer = part.is("toll") ? part.property("part") : nullptr)
            add_payer(*payer);
    }

    void add_arguments(const Part& part, const detail::PrefabDefinition& prefab) {
        for (const detail::Property& given : part.written().properties) {
            add_parameter(given.name_place, given.name, prefab);
            const auto number = prefab.parameter_number(given.name);
            const bool names_one =
                number && prefab.parameters[*number].type == detail::Parameter::Type::component &&
                part.is("spawner");
            if (const Part* meant = names_one ? all_.find(given.text.starts_with('@')
                                                              ? detail::token_text(given.text)
                                                              : given.text,
                                                          part.scope(), part.level)
                                              : nullptr)
                add_name(given.text_place, *meant);
        }
    }

    /// It is a part of whichever instance asks.
    void add_payer(const detail::Property& name) {
        if (name.text.empty() ||
            !payers_.emplace(name.text_place.file, name.text_place.span.begin).second)
            return;
        for (const Part& part : all_.parts) {
            if (part.instance != nullptr && part.written().name == name.text)
                add_name(name.text_place, part);
        }
    }

    const Documents& documents_;
    analysis::Analysis& all_;
    Symbols& symbols_;
    std::map<std::string, std::vector<Where>> loose_;
    std::set<std::pair<const detail::SourceFile*, std::uint32_t>> payers_;
};

}  // namespace

void index_symbols(const Documents& documents, Symbols& symbols) {
    SymbolIndexer(documents, symbols).run();
}

}  // namespace lw::cli::language
