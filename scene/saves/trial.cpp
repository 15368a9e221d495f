#include "trial.hpp"

#include "id.hpp"

namespace lw::detail {
namespace {

/// A port whose value names a component that has gone still holds the ID of the last one, and only
/// the image knows that.
void keep_ids_of_the_gone(const Registry& registry, const Member& instance) {
    if (instance.saved == nullptr || !instance.record->type().ports) return;
    const auto& extras = instance.record->details->extras;
    if (extras == nullptr || instance.saved->fingerprint != instance.fingerprint) return;
    const std::vector<SavedState>& states = instance.saved->states;
    for (const auto& [port, handle] : extras->references) {
        const auto saved = std::ranges::find(states, port, &SavedState::name);
        if (registry.find(handle) == nullptr && saved != states.end() &&
            id_of(saved->first.tagged()))
            instance.record->existing_output(port)->last = saved->first;
    }
}

}  // namespace

bool Trial::run(Purpose purpose, Report& report) {
    for (ComponentRecord* record : draft_.doomed) scene_.registry.unlist(*record);
    // Those that come back go first, or a newcomer might take one's ID.
    for (const bool is_known : {true, false}) {
        draft_.for_each_member([&](UnitDraft& unit, std::size_t at, Member& member) {
            if (member.fate != Member::Fate::made || (member.saved != nullptr) != is_known) return;
            TypeRecord& type = unit.builder->type(at);
            const std::string& name = unit.expansion().components[at].plan->name;
            member.record = is_known ? &scene_.registry.add_with_id(type, name, member.saved->id)
                                     : &scene_.registry.add(type, name, unit.is_level());
        });
    }
    draft_.for_each_member(
        [&](UnitDraft& unit, std::size_t at, Member& member) { seat(unit, at, member); });

    draft_.for_each_member([&](UnitDraft& unit, std::size_t at, Member& member) {
        if (member.fate < Member::Fate::remade || unit.report.has_enough_errors()) return;
        const bool was_made_so = purpose == Purpose::restore && member.saved != nullptr &&
                                 member.saved->fingerprint == member.fingerprint;
        scene_.may_be_missing = [&](std::string_view name) {
            return was_made_so || draft_.gone_names.contains(name);
        };
        const auto make = [&] { unit.builder->make_object(at, *member.record); };
        member.saved != nullptr ? scene_.router.silently(make) : make();
        keep_ids_of_the_gone(scene_.registry, member);
    });
    scene_.may_be_missing = {};

    bool is_good = true;
    for (UnitDraft& unit : draft_.units) {
        is_good &= unit.report.errors() == 0;
        if (unit.report.errors() != 0 || purpose == Purpose::reload)
            report.append(unit.report.take());
        for (const Member& member : unit.members) {
            if (member.fate < Member::Fate::remade) continue;
            member.record->details->is_being_built = false;
            member.record->note_first_payloads();
        }
    }
    return is_good;
}

void Trial::seat(UnitDraft& unit, std::size_t at, Member& member) {
    if (member.fate < Member::Fate::remade) return;
    if (member.fate == Member::Fate::remade) set_aside(*member.record);
    const std::size_t instance = unit.expansion().components[at].instance;
    member.record->details->instance =
        instance == Expansion::top ? nullptr : unit.members[instance].record;
    member.record->details->is_being_built = true;
}

void Trial::set_aside(ComponentRecord& record) {
    EndpointDetails& details = *record.details;
    Former& former = formers_.emplace_back(
        Former{&record, record, std::exchange(details.has_object, false), details.instance});
    former.first_payloads = std::exchange(details.first_payloads, {});
    if (details.extras != nullptr) std::swap<FactoryNotes>(former.notes, *details.extras);
    record.for_each_state(scene_.texts, [&](Output& state, const Value& declared) {
        former.states.emplace_back(&state, state.last);
        state.put_back(declared);
    });
}

void Trial::take_back() {
    draft_.for_each_member([&](UnitDraft& /*unit*/, std::size_t /*at*/, Member& member) {
        if (member.fate == Member::Fate::made) scene_.discard(*member.record);
    });
    for (ComponentRecord* record : draft_.doomed) {
        if (record->details->is_alive) scene_.registry.list(*record);
    }
    for (Former& former : formers_) {
        ComponentRecord& record = *former.record;
        record.destroy_object();
        record.object = former.recipient.object;
        record.details->has_object = former.has_object;
        record.details->instance = former.instance;
        record.details->first_payloads = std::move(former.first_payloads);
        record.for_each_output([](Output& output) { output.put_back({}); });
        for (const auto& [state, value] : former.states) state->put_back(value);
        if (record.details->extras == nullptr) continue;
        std::swap<FactoryNotes>(former.notes, record.extras());
        const std::map<Output*, Value> had(former.states.begin(), former.states.end());
        std::erase_if(record.extras().undeclared_outputs, [&](auto& named) {
            return named.second.is_state && !had.contains(const_cast<Output*>(&named.second));
        });
    }
}

void Trial::confirm() {
    for (Former& former : formers_) {
        if (former.has_object) former.record->type().release(former.recipient);
    }
    draft_.for_each_member([&](UnitDraft& /*unit*/, std::size_t /*at*/, const Member& member) {
        if (member.fate == Member::Fate::made && member.record->details->is_alive)
            scene_.followers.note_arrival(*member.record);
    });
}

}  // namespace lw::detail
