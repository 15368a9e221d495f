#include "player.hpp"

#include <fmt/format.h>

#include <levelwire/spelling.hpp>

#include "play/waiting.hpp"
#include "tokens.hpp"

namespace lw::detail::explore {
namespace {

/// Of the dice of one move.
constexpr std::uint64_t most_outcomes = 100'000;

Route::Line line_for(const Action& action) {
    const std::string_view text = action.step.span.in(action.file->text());
    if (action.path.empty()) return {std::string(text)};
    return {std::string(text.substr(0, scan_word(text))), action.path};
}

}  // namespace

Player::Player(const Game& game, std::unique_ptr<Stage> stage, const Relevance& relevance)
    : game_(game),

      stage_(std::move(stage)),
      scene(core_of(stage_->scene())),
      survey(game, scene, relevance),
      conditions(game, scene),
      fingerprints(scene, survey),
      components_(scene.runtime.components),
      diagnostics_(scene.diagnostics.connect([this](const Diagnostic& found) {
          if (found.severity == Diagnostic::Severity::error) errors.push_back(found);
      })) {
    scene.files.hold_still();
    scene.choose_side = std::bind_front(&Player::choose_side, this);
    Texts& texts = scene.runtime.texts;
    for (const Action& action : game.actions) {
        std::vector<Operands>& all = operands_.emplace_back();
        for (const Step::Subject& subject : action.step.subjects) {
            all.push_back({texts.pin(subject.component.text), texts.pin(subject.channel.text),
                           subject.payload_is_name ? texts.pin(subject.payload.text) : 0,
                           texts.pin(texts.keep(subject.payload.text))});
        }
    }
}

Judgement Player::judge() {
    Judgement judgement;
    for (const Condition& goal : game_.goals) judgement.is_goal |= conditions.holds(goal, room);
    judgement.met_parts = conditions.met_parts();
    for (std::uint32_t at = 0; at < game_.nevers.size() && judgement.violated == no_index; ++at) {
        if (conditions.holds(game_.nevers[at], room)) judgement.violated = at;
    }
    return judgement;
}

float Player::distance_to_goal() {
    float least = HUGE_VALF;
    for (const Condition& goal : game_.goals) {
        conditions.holds(goal, room);
        least = std::min(least, conditions.distance(goal, room));
    }
    return least;
}

bool Player::is_at_goal() {
    return std::ranges::any_of(game_.goals,
                               [&](const Condition& goal) { return conditions.holds(goal, room); });
}

void Player::list_moves(std::vector<std::uint32_t>& moves) {
    moves.clear();
    for (const auto* some : {&game_.moves_everywhere, &game_.rooms[room].moves}) {
        for (const std::uint32_t number : *some) {
            const Move& move = game_.moves[number];
            if (move.duration || !move.condition || conditions.holds(*move.condition, room))
                moves.push_back(number);
        }
    }
    const Fingerprints::Next next = fingerprints.next_due();
    if (next.is_in_next_tick || next.later) moves.push_back(Game::wait);
}

bool Player::take(std::uint32_t move) {
    // A pipe reports once, but each state that has its error has to show that.
    if (!errors.empty()) scene.runtime.scripts.forget_warnings();
    errors.clear();
    countless_roller.clear();
    rolled_ = 0;
    scene.runtime.dispatcher.deliverer().set_outside_place(game_.moves[move].where);
    return play(move);
}

bool Player::play(std::uint32_t number) {
    if (number == Game::start) return start();
    if (number == Game::wait) {
        wait_for_next();
        return true;
    }
    const Move& move = game_.moves[number];
    if (move.duration && (!pass_time(*move.duration) || is_at_goal() ||
                          (move.condition && !conditions.holds(*move.condition, room))))
        return false;
    if (move.leads_to == no_index) return perform_all(move.actions);
    room = move.leads_to;
    perform_all(game_.rooms[room].on_entering);
    return true;
}

bool Player::start() {
    room = 0;
    if (!stage_->load()) return false;
    for (const Watch& watch : game_.watches) {
        if (components_.find_name(watch.subject.component.text) == 0)
            scene.spawner.invent(watch.subject.component.text);
    }
    for (std::uint32_t action = 0; action < game_.actions.size(); ++action) {
        const Step::Kind kind = game_.actions[action].step.kind;
        for (const Operands& operands : operands_[action]) {
            for (const Symbol name : {operands.component, operands.payload_name}) {
                if (kind != Step::Kind::spawn && components_.find_symbol(name) == 0)
                    scene.spawner.invent(components_.texts().text(name));
            }
            // A stand-in's output gets its row now, so that the states can share their structure.
            const ComponentIndex component = components_.find_symbol(operands.component);
            if (component != 0 && kind == Step::Kind::emit)
                components_.find_output(component, operands.channel);
        }
    }
    perform_all(game_.rooms[room].on_entering);
    return true;
}

bool Player::perform_all(std::span<const std::uint32_t> actions) {
    bool has_done_any = false;
    for (const std::uint32_t number : actions) {
        if (!can_do(number)) continue;
        has_done_any = true;
        const Action& action = game_.actions[number];
        if (action.step.kind != Step::Kind::wait) {
            perform(number);
        } else if (!pass_time(action.duration)) {
            break;
        }
    }
    return has_done_any;
}

bool Player::has(const Step::Subject& subject, const Operands& operands) const {
    const ComponentIndex component = components_.find_symbol(operands.component);
    if (component == 0 ||
        (operands.payload_name != 0 && components_.find_symbol(operands.payload_name) == 0))
        return false;
    return has_channel(components_, component, subject.is_input, operands.channel);
}

bool Player::can_do(std::uint32_t action) const {
    const auto& [step, file, path, duration] = game_.actions[action];
    const std::vector<Operands>& operands = operands_[action];
    const auto is_there = [&] { return components_.find_symbol(operands.front().component) != 0; };
    switch (step.kind) {
        case Step::Kind::emit:
        case Step::Kind::send:
            return std::ranges::equal(step.subjects, operands, std::bind_front(&Player::has, this));
        case Step::Kind::spawn: return !is_there();
        case Step::Kind::destroy:
        case Step::Kind::reset: return is_there();
        case Step::Kind::load: return scene.library.find(path) == 0;
        case Step::Kind::stream_out: return scene.library.find(path) != 0;
        case Step::Kind::unload:
            return scene.library.find(path) != 0 || scene.library.find_kept(path) != 0;
        default: return true;
    }
}

void Player::perform(std::uint32_t action) {
    const auto& [step, file, path, duration] = game_.actions[action];
    if (transcript != nullptr) transcript->lines.push_back(line_for(game_.actions[action]));
    if (step.kind <= Step::Kind::send) return emit_or_send(step, operands_[action]);
    cast_.file = file;
    actions_.beside = file->name();
    for (std::size_t tick = 0; tick < step.ticks; ++tick)
        attempt([this, action] { actions_.take(game_.actions[action].step); });
    scene.faults.publish(cast_.report);
}

/// As `Actions` does, but with no name to look up.
void Player::emit_or_send(const Step& step, std::span<const Operands> subjects) {
    Dispatcher& dispatcher = scene.runtime.dispatcher;
    const auto pass = [&](const Operands& operands) {
        const ComponentIndex component = components_.find_symbol(operands.component);
        const Tagged payload = components_.texts().payload(
            operands.payload_name != 0
                ? components_.id(components_.find_symbol(operands.payload_name))
                : operands.payload);
        if (step.kind == Step::Kind::emit)
            return dispatcher.emit(components_.find_output(component, operands.channel), payload);
        dispatcher.send(
            {component, components_.find_input(component, operands.channel), operands.channel},
            payload);
    };
    if (subjects.size() == 1) return pass(subjects.front());
    dispatcher.emit_together([&] { std::ranges::for_each(subjects, pass); });
}

std::optional<std::uint64_t> Player::choose_side(ComponentIndex roller, std::uint64_t sides) {
    if (!survey.matters({Item::Kind::core, survey.key_of(roller)})) return std::nullopt;
    std::uint64_t outcomes = sides;
    for (const Roll& earlier : std::span(rolls).first(rolled_)) outcomes *= earlier.sides;
    if (sides == countless_sides || outcomes > most_outcomes || !countless_roller.empty()) {
        countless_roller = spell_name(name_in_steps(components_, roller));
        return std::nullopt;
    }
    if (rolled_ == rolls.size()) rolls.push_back({1, sides});

    const std::uint64_t side = rolls[rolled_++].side;
    if (transcript != nullptr) {
        transcript->lines.push_back(
            {fmt::format("rolled {} {}", spell_name(name_in_steps(components_, roller)), side)});
    }
    return side;
}

void Player::wait_for_next() {
    Fingerprints::Next next = fingerprints.next_due();
    if (!next.is_in_next_tick) return wait_for(next.later.value_or(Nanoseconds()));
    const std::uint32_t violated = judge().violated;
    wait_for({});
    next = fingerprints.next_due();
    const Judgement now = judge();
    // What works in every tick gets nowhere unless time passes.
    if (next.is_in_next_tick && !now.is_goal && now.violated == violated)
        wait_for(std::min(end_of_tick(1), next.later.value_or(Nanoseconds::max())));
}

bool Player::pass_time(Nanoseconds duration) {
    while (true) {
        const Nanoseconds part =
            std::min(duration, fingerprints.next_due().later.value_or(duration));
        wait_for(part);
        duration -= part;
        if (duration == Nanoseconds()) return true;
        if (is_at_goal()) return false;
    }
}

void Player::wait_for(Nanoseconds duration) {
    const double seconds = to_seconds(duration);
    if (transcript != nullptr) transcript->lines.push_back({"wait " + Payload(seconds).text()});
    wait(scene, seconds);
}

}  // namespace lw::detail::explore
