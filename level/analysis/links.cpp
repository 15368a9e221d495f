// What the names, parameters, sources and pipes of each use of a script stand for.

#include <fmt/format.h>

#include <levelwire/spelling.hpp>

#include "analysis.hpp"
#include "component_faults.hpp"

namespace lw::detail::analysis {
namespace {

class LinkResolver {
public:
    LinkResolver(Use& use, Analysis& all)
        : use_(use),
          all_(all),
          terms_(use.terms()),
          scope_(use.instance != nullptr ? use.instance->own_scope() : nullptr),
          report_(use.script->is_own ? all.faults : unheard_) {}

    void run() {
        use_.meanings.reserve(terms_.all.size());
        for (const Term& term : terms_.all) use_.meanings.push_back(meaning_of(term));
    }

private:
    [[nodiscard]] std::uint32_t number() const {
        return static_cast<std::uint32_t>(use_.meanings.size());
    }

    Meaning meaning_of(const Term& term) {
        if (term.is_alias()) return use_.meanings[term.operands[0]];
        switch (term.kind) {
            case Term::Kind::constant: return {.constant = constant_of(term)};
            case Term::Kind::name: return named(term);
            case Term::Kind::parameter: return argument_of(term);
            case Term::Kind::source: return {.channel = link(term, Direction::output)};
            case Term::Kind::pipe: return {.channel = link(term, Direction::input)};
            default: return {};
        }
    }

    const Sort* constant_of(const Term& term) {
        const auto [known, is_new] = use_.script->constants.try_emplace(number());
        if (is_new)
            known->second = all_.sorts.of_literal({terms_.meaning(term), terms_.where(term), true});
        return &known->second;
    }

    Meaning named(const Term& term) {
        const std::string name = terms_.meaning(term);
        std::string whole = name;
        make_whole_name(scope_, whole);
        Part* part = all_.find(whole, use_.level);
        if (part == nullptr && !all_.may_come(whole, use_.instance)) {
            report_unknown_name(name, scope_, true,
                                report_.add(code::unknown_name, use_.where(term),
                                            "there is no component " + ticked(spell_name(name))),
                                all_);
        }
        return {part};
    }

    Meaning argument_of(const Term& term) {
        const std::string_view token = terms_.token(term);
        if (token == "$THIS$") return {use_.instance};
        const auto parameter = scope_ != nullptr
                                   ? scope_->prefab->parameter_number(parameter_name(token))
                                   : std::nullopt;
        if (!parameter || use_.is_sample()) return {};
        const Property& given = scope_->arguments[*parameter];
        if (given.text_place.file == nullptr) return {};
        if (given.form != Property::Form::whole_name) {
            return {.constant = &all_.arguments.emplace_back(
                        all_.sorts.of_literal({given.text, given.text_place, false}))};
        }
        if (given.text.empty()) return {};
        Part* part = all_.find(given.text, use_.level);
        if (part == nullptr && !all_.may_come(given.text, use_.instance)) {
            auto entry = all_.faults.add(code::unknown_name,
                                         {given.text_place.file, given.text_place.span, scope_},
                                         "there is no component " + ticked(spell_name(given.text)));
            report_unknown_name(given.text, scope_->outer, false,
                                entry.note(terms_.where(term), "it is used here"), all_);
        }
        return {part};
    }

    Channel* link(const Term& term, Direction direction) {
        const Meaning component = use_.meanings[term.operands[0]];
        const Sort* name = use_.meanings[term.operands[1]].constant;
        const bool is_pipe = direction == Direction::input;
        if (component.constant != nullptr)
            refuse_text(terms_.operand(term, 0), *component.constant->constant());
        if (component.part == nullptr) {
            if (is_pipe && name != nullptr) all_.loose_inputs.insert(*name->constant());
            all_.lacks_pipes |= is_pipe && name == nullptr;
            return nullptr;
        }
        Part& part = *component.part;
        part.has_computed_input |= is_pipe && name == nullptr;
        if (name == nullptr || name->constant()->empty()) return nullptr;
        Channel* channel = part.find(direction, *name->constant(), is_inside(part));
        if (channel == nullptr) refuse_channel(term, part, direction, *name->constant());
        if (channel != nullptr && is_pipe) channel->pipes.push_back({&use_, number()});
        return channel;
    }

    [[nodiscard]] bool is_inside(const Part& part) const {
        const Part* around = use_.instance;
        while (around != nullptr && around != &part) around = around->instance;
        return around != nullptr;
    }

    void refuse_text(const Term& component, const std::string& text) {
        // A level may spell out an ID.
        constexpr std::size_t id_digits = 32;
        if (text.empty() || text.size() == id_digits) return;
        auto entry = report_.add(code::not_a_component, use_.where(component),
                                 fmt::format("{} is text, not a component", in_quotes(text)));
        if (!entry) return;
        if (component.kind == Term::Kind::parameter)
            return void(entry.hint("give the parameter `type=\"component\"`"));
        const std::string similar = all_.similar_name(text, scope_);
        similar.empty() ? entry.hint("a component is written with `@`, as in `@Door`")
                        : entry.suggest(spell_name(similar));
    }

    void refuse_channel(const Term& term, Part& part, Direction direction,
                        const std::string& channel) {
        const Term& written = terms_.operand(term, 1);
        const Where where = use_.where(written);
        const bool is_spelt_out =
            written.kind == Term::Kind::constant && !terms_.operand(term, 0).is_alias();
        // A load checks the ports of the instances that are there by then.
        const bool is_there =
            part.level == use_.level || (part.level == 0 && all_.levels.front().is_given);
        if (part.own_scope() == nullptr || !is_spelt_out || !is_there) {
            return report_unknown_channel(part, direction, channel, code::unknown_channel, where,
                                          report_);
        }
        report_port(part.own_scope()->prefab->ports, part.name, channel,
                    is_inside(part) ? std::nullopt : std::optional(direction), code::unknown_port,
                    where, report_);
    }

    Use& use_;
    Analysis& all_;
    const Terms& terms_;
    const InstanceScope* scope_;
    Report unheard_;
    Report& report_;
};

}  // namespace

void resolve_links(Analysis& all) {
    for (Use& use : all.uses) LinkResolver(use, all).run();
}

}  // namespace lw::detail::analysis
