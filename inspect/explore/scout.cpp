#include "scout.hpp"

#include <levelwire/spelling.hpp>

#include "suggestion.hpp"
#include "world/unknown_names.hpp"

namespace lw::detail::explore {
namespace {

/// One place where the moves file names a component.
struct Mention {
    Where name;
    std::string channel = {};
    Where channel_place = {};  ///< Nowhere if it names no channel.
    Direction direction = Direction::output;
    bool is_found = false;
    bool has_channel = false;
    std::vector<Diagnostic> faults = {};
};

class Scout {
public:
    Scout(const Game& game, std::unique_ptr<Stage> stage, Relevance& relevance)
        : game_(game),
          player_(game, std::move(stage), relevance),
          scene_(player_.scene),
          components_(scene_.runtime.components),
          failures_(game.actions.size()),
          has_worked_(game.actions.size()),
          arrivals_(scene_.lifecycle.spawns.connect(
              [this](Component made) { meet(components_.find(made)); })) {
        for (const Watch& watch : game.watches)
            add_mention(watch.subject, !watch.is_id, *game.file);
        for (const Action& action : game.actions) add_mentions(action);
    }

    bool run(Relevance& relevance, std::vector<Diagnostic>& diagnostics) {
        player_.survey.is_playing = true;
        {
            const Connection start_up = scene_.diagnostics.connect(
                [&](const Diagnostic& found) { diagnostics.push_back(found); });
            if (!player_.take(Game::start) || !player_.errors.empty()) return false;
        }
        look_around();
        Report report;
        for (const auto& [name, mention] : mentions_) check(name, mention, report);
        for (const std::vector<Diagnostic>& errors : failures_) report.adopt(errors);
        const bool is_good = report.errors() == 0;
        std::ranges::move(report.take(), std::back_inserter(diagnostics));
        player_.survey.facts.left_out.clear();
        relevance.learn(player_.survey.facts);
        relevance.update();
        return is_good;
    }

private:
    void add_mention(const Step::Subject& subject, bool has_channel, const SourceFile& file) {
        mentions_.emplace(subject.component.text,
                          Mention{{&file, subject.component.span},
                                  subject.channel.text,
                                  has_channel ? Where{&file, subject.channel.span} : Where(),
                                  subject.is_input ? Direction::input : Direction::output});
    }

    void add_mentions(const Action& action) {
        const Step::Kind kind = action.step.kind;
        if (kind == Step::Kind::spawn || kind > Step::Kind::reset) return;
        for (const Step::Subject& subject : action.step.subjects) {
            add_mention(subject, kind <= Step::Kind::send, *action.file);
            if (subject.payload_is_name) {
                mentions_.emplace(subject.payload.text,
                                  Mention{{action.file.get(), subject.payload.span}});
            }
        }
    }

    void meet(ComponentIndex component) {
        const std::string name(components_.name(component));
        names_.insert(name);
        for (auto [next, end] = mentions_.equal_range(name); next != end; ++next) {
            Mention& mention = next->second;
            const Symbol channel = scene_.runtime.texts.intern(mention.channel);
            mention.is_found = true;
            mention.has_channel |=
                mention.channel_place.file == nullptr ||
                has_channel(components_, component, mention.direction == Direction::input, channel);
            if (mention.has_channel) continue;
            Report report;
            report_unknown_channel(components_, component, mention.direction, mention.channel,
                                   code::unknown_in_move, mention.channel_place, report);
            mention.faults = report.take();
        }
    }

    /// Tries each slice and each step once, and looks around after those that add something.
    void look_around() {
        player_.fingerprint();
        std::shared_ptr<SnapshotData> here;
        scene_.snapshots.take(here);
        const auto come_back = [&] {
            const Scoped resting(player_.survey.is_playing, false);
            scene_.snapshots.roll_back(here.get());
        };
        std::vector<ComponentIndex> slices;
        components_.for_each([&](ComponentIndex component) {
            const ChannelSet& type = components_.type(component);
            if (type.is_replayable && type.type_name == "slice" &&
                slices_.insert(player_.survey.key_of(component)).second)
                slices.push_back(component);
        });
        for (const ComponentIndex slice : slices) {
            scene_.runtime.dispatcher.send(slice, scene_.runtime.texts.find("present"),
                                           Value::truth(true));
            look_around();
            come_back();
        }
        for (std::uint32_t action = 0; action < game_.actions.size(); ++action) {
            const Step::Kind kind = game_.actions[action].step.kind;
            const bool may_fail =
                kind == Step::Kind::spawn || kind == Step::Kind::reset || kind == Step::Kind::load;
            if (kind >= Step::Kind::wait || has_worked_[action] || !player_.can_do(action))
                continue;
            player_.errors.clear();
            player_.perform(action);
            if (may_fail) failures_[action] = player_.errors;
            has_worked_[action] = !may_fail || player_.errors.empty();
            if (may_fail && has_worked_[action]) {
                look_around();
            } else {
                player_.fingerprint();
            }
            come_back();
        }
    }

    void check(const std::string& name, const Mention& mention, Report& report) {
        // A spawner may make it in play.
        if (!mention.is_found && name.find('#') != std::string::npos) return;
        if (mention.is_found)
            return report.adopt(mention.has_channel ? std::vector<Diagnostic>() : mention.faults);
        auto entry = report.add(code::unknown_in_move, mention.name,
                                "there is no component " + ticked(spell_name(name)));
        if (!entry) return;
        Suggestion suggestion(name);
        for (const std::string& known : names_) suggestion.consider(known);
        entry.hint(suggestion ? did_you_mean(spell_name(suggestion.best()))
                              : "if it is in another level, give that to `--with`");
    }

    const Game& game_;
    Player player_;
    SceneCore& scene_;
    Components& components_;
    std::multimap<std::string, Mention> mentions_;
    std::set<std::string> names_;
    std::set<Key> slices_;
    // By action.
    std::vector<std::vector<Diagnostic>> failures_;
    std::vector<bool> has_worked_;
    Connection arrivals_;
};

}  // namespace

bool scout(const Game& game, std::unique_ptr<Stage> stage, Relevance& relevance,
           std::vector<Diagnostic>& diagnostics) {
    return Scout(game, std::move(stage), relevance).run(relevance, diagnostics);
}

}  // namespace lw::detail::explore
