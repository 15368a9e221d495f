#include <sstream>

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

/// What stock components send to, or read from, whichever component they act on.
constexpr std::array<std::pair<std::string_view, std::string_view>, 3> implied_channels{
    {{"rules",
      "active animation damage force heal health impulse position rotation set_health start"},
     {"machine", "animation animation_finished clicked event loop parent position"},
     {"visual_script", "health position rotation set_health speed"}}};

class UseIndexer {
public:
    UseIndexer(const Documents& documents, Symbols& symbols)
        : documents_(documents), all_(documents.analysed()), symbols_(symbols) {}

    void run() {
        for (const analysis::Use& use : all_.uses) {
            if (use.script->is_own) add_links(use);
        }
        is_in_double_quotes_ = false;
        for (const Part& part : all_.parts) {
            if (part.placed != nullptr) add_properties(part);
        }
        level_ = all_.levels.size();
        for (const StepLink& link : documents_.step_links()) add_step(link);
        for (const auto& [name, prefab] : documents_.step_arguments())
            symbols_.refer_to_parameter(name, *prefab);
        add_loose_channels();
    }

private:
    using Kind = Occurrence::Kind;

    void add_step(const StepLink& link) {
        add_name(link.name, link.part);
        if (link.channel != nullptr) add_channel(link.channel_place, *link.channel);
        if (link.part == nullptr && link.channel_place.file != nullptr)
            loose_[detail::token_text(text_at(link.channel_place))].push_back(link.channel_place);
    }

    void add_links(const analysis::Use& use) {
        const analysis::Terms& terms = use.terms();
        const Where start = terms.script.map.where({});
        is_in_double_quotes_ = start.file->text().substr(0, start.span.begin).ends_with('"');
        level_ = use.level;
        for (std::size_t at = 0; at < terms.all.size(); ++at) {
            const Term& term = terms.all[at];
            if (term.kind == Term::Kind::name) add_name(terms.where(term), use.meanings[at].part);
            if (term.kind == Term::Kind::parameter && use.instance != nullptr) {
                symbols_.refer_to_parameter(bare(terms.where(term)),
                                            *use.instance->own_scope()->prefab);
            }
            if (term.kind == Term::Kind::source || term.kind == Term::Kind::pipe)
                add_link(use, term, use.meanings[at].channel);
        }
    }

    void add_link(const analysis::Use& use, const Term& link, const analysis::Channel* channel) {
        const Term& written = use.terms().operand(link, 1);
        const Where where = use.terms().where(written);
        const analysis::Sort* name = use.meanings[link.operands[1]].constant;
        if (name == nullptr) return;
        if (written.kind != Term::Kind::constant)
            return symbols_.add_doubt(Kind::port, *name->constant(), where);
        if (channel != nullptr) return add_channel(where, *channel);
        if (use.meanings[link.operands[0]].part == nullptr)
            loose_[*name->constant()].push_back(where);
    }

    /// A path into something that is spawned may lead to a part of any prefab.
    void doubt_path(Where where) {
        std::string_view rest = text_at(bare(where));
        for (auto slash = rest.find('/'); slash != std::string_view::npos; slash = rest.find('/')) {
            rest.remove_prefix(slash + 1);
            symbols_.add_doubt(Kind::component, std::string(rest.substr(0, rest.find('/'))), where);
        }
    }

    void add_name(Where where, const Part* named) {
        if (named == nullptr) return doubt_path(where);
        add_path(where, *named);
        if (named->level == level_ || named->name.empty()) return;
        // From outside, it is that of whichever slice is there.
        const auto [first, end] = all_.by_name.equal_range(named->name);
        for (auto next = first; next != end; ++next) add_path(where, *next->second);
    }

    /// Each step of a path names one of the instances around the part.
    void add_path(Where where, const Part& named) {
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
            if (!written.name.empty() && (spelt == written.name || is_escaped)) {
                const auto number =
                    symbols_.refer(Kind::component, {where.file, step}, written.name_place);
                if (is_in_double_quotes_) symbols_.note_double_quotes(number);
            }
            if (slash == std::string_view::npos) return;
            where.span.end = step.begin - 1;
        }
    }

    void add_channel(Where where, const analysis::Channel& channel) {
        if (channel.port != nullptr)
            return void(symbols_.refer(Kind::port, bare(where), channel.port->place));
        if (!channel.is_made_up || !channel.part->is("group"))
            return symbols_.add_foreign(bare(where));
        const std::string name(channel.name);
        if (channel.part->has_other_members) loose_[name].push_back(where);
        for (Part* member : channel.part->members) {
            if (const analysis::Channel* own = member->find(channel.direction, name))
                add_channel(where, *own);
        }
    }

    /// A link whose component is computed can only mean a port if nothing else has that channel.
    void add_loose_channels() {
        std::set<std::string_view> others;
        for (const TypeSchema& type : all_.in.schema.types) {
            for (const MemberSchema& input : type.inputs) others.insert(input.name);
            for (const MemberSchema& output : type.outputs) others.insert(output.name);
        }
        for (const Part& part : all_.parts) {
            for (const auto& [key, channel] : part.channels) {
                const auto loose = loose_.find(key.second);
                if (loose == loose_.end() || part.is("group")) continue;
                channel.port != nullptr ? ports_[key.second].push_back(channel.port->place)
                                        : void(others.insert(channel.name));
            }
        }
        for (const auto& [name, places] : loose_) {
            others.contains(name) ? symbols_.add_doubt(Kind::port, name, places.front())
                                  : join_ports(places, ports_[name]);
        }
    }

    void join_ports(const std::vector<Where>& uses, const std::vector<Where>& ports) {
        if (ports.empty()) return;
        for (const Where& use : uses) symbols_.refer(Kind::port, bare(use), ports.front());
        for (const Where& port : ports) symbols_.refer(Kind::port, bare(uses.front()), port);
    }

    void add_properties(const Part& part) {
        level_ = part.level;
        for (const analysis::Mention& mention : part.mentions) add_mention(part, mention);
        if (part.own_scope() != nullptr) add_instance(part, *part.own_scope());
        if (const detail::Property* pattern =
                part.is("group") ? part.property("members") : nullptr) {
            for (const Part* member : part.members) add_path(pattern->text_place, *member);
            if (part.may_match_others) doubt_path(pattern->text_place);
        }
        if (part.is("toll")) add_payer(part);
        for (const auto& [type, channels] : implied_channels) {
            if (!part.is(type) || part.property("file") == nullptr) continue;
            std::istringstream names{std::string(channels)};
            for (std::string name; names >> name;)
                symbols_.add_doubt(Kind::port, name, part.property("file")->text_place);
        }
    }

    void add_mention(const Part& part, const analysis::Mention& mention) {
        if (mention.kind == analysis::Mention::Kind::component)
            add_name(mention.where, mention.meant);
        if (mention.meant != nullptr && mention.meant->own_scope() != nullptr)
            symbols_.add_doubt(Kind::port, mention.channel, mention.where);
        const auto* prefab = mention.kind == analysis::Mention::Kind::prefab
                                 ? detail::find_prefab(mention.name, {}, {all_.prefabs})
                                 : nullptr;
        if (prefab == nullptr) return;
        symbols_.refer(Kind::prefab, mention.where, prefab->place);
        if (part.is("spawner")) add_arguments(part, *prefab);
    }

    void add_instance(const Part& instance, const detail::InstanceScope& scope) {
        if (const detail::Property* prefab = find_named(instance.written().properties, "prefab"))
            symbols_.refer(Kind::prefab, prefab->text_place, scope.prefab->place);
        add_arguments(instance, *scope.prefab);
        for (const detail::Parameter& parameter : scope.prefab->parameters) {
            if (parameter.value) add_argument(*parameter.value, parameter, &scope);
        }
    }

    void add_arguments(const Part& part, const detail::PrefabDefinition& prefab) {
        for (const detail::Property& given : part.written().properties) {
            symbols_.refer_to_parameter(given.name_place, prefab);
            if (const auto number = prefab.parameter_number(given.name))
                add_argument(given, prefab.parameters[*number], part.scope());
        }
    }

    void add_argument(detail::Property given, const detail::Parameter& parameter,
                      const detail::InstanceScope* written_in) {
        if (parameter.type != detail::Parameter::Type::component ||
            detail::is_parameter(given.text))
            return;
        detail::Report unheard;
        make_argument(given, parameter, written_in, unheard);
        add_name(given.text_place, all_.find(given.text, level_));
    }

    /// Its `part` is one of whichever instance asks.
    void add_payer(const Part& toll) {
        const detail::Property* name = toll.property("part");
        if (name == nullptr || name->text.empty() ||
            !payers_.emplace(name->text_place.file, name->text_place.span.begin).second)
            return;
        for (const Part& part : all_.parts) {
            if (part.instance != nullptr && part.written().name == name->text)
                add_path(name->text_place, part);
        }
    }

    const Documents& documents_;
    analysis::Analysis& all_;
    Symbols& symbols_;
    std::size_t level_ = 0;  ///< Of what is being looked at.
    bool is_in_double_quotes_ = false;
    std::map<std::string, std::vector<Where>> loose_;
    std::map<std::string, std::vector<Where>> ports_;
    std::set<std::pair<const detail::SourceFile*, std::uint32_t>> payers_;
};

}  // namespace

void index_uses(const Documents& documents, Symbols& symbols) {
    UseIndexer(documents, symbols).run();
}

}  // namespace lw::cli::language
