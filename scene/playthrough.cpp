#include <fmt/format.h>

#include <map>
#include <set>

#include <levelwire/playthrough.hpp>
#include <levelwire/spelling.hpp>

#include "numbers.hpp"
#include "playthrough_reader.hpp"
#include "spawning.hpp"
#include "traffic.hpp"
#include "waiting.hpp"

namespace lw {

using namespace detail;

namespace {

constexpr std::size_t most_failures = 100;

/// Thrown once a step's fault is reported.
struct StepFailed {};

}  // namespace

class Playthrough::Player {
public:
    explicit Player(SceneCore& scene)
        : scene_(scene),
          traffic_(scene.texts),
          spawns_(scene.spawns.connect(std::bind_front(&Player::greet, this))) {
        scene_.add_observer(traffic_);
    }
    Player(const Player&) = delete;
    Player& operator=(const Player&) = delete;
    ~Player() { scene_.router.courier().remove_observer(traffic_); }

    /// `beside` is the path of a file in the folder that steps name levels from.
    bool play(std::string beside, const auto& open) {
        if (scene_.is_playing()) {
            scene_.report_misuse("a handler or a task started a playthrough");
            return false;
        }
        beside_ = std::move(beside);
        file_ = open(scene_.files, report_);
        const auto steps =
            file_ == nullptr ? std::vector<Step>() : read_playthrough(*file_, report_);
        for (const Step& step : steps) {
            if (step.kind == Step::Kind::wait)
                attempt([&] { duration_of(step.subjects[0].payload); });
            for (const Step::Subject& subject : step.subjects) {
                mentioned_.insert(subject.component.text);
                remember(subject.component.text);
            }
        }
        if (!publish()) return false;

        std::size_t failures = 0;
        for (const Step& step : steps) {
            scene_.router.courier().set_outside_place(where(step.span));
            attempt([&] { take(step); });
            if (!publish() && ++failures == most_failures) break;
        }
        scene_.router.courier().set_outside_place({});
        if (failures == most_failures) {
            report_.add(code::more_errors, {},
                        fmt::format("stopped after {} failed steps", failures));
            publish();
        }
        return failures == 0;
    }

    [[nodiscard]] std::string locate(std::string_view path) const {
        return scene_.files.locate(path);
    }

private:
    void greet(Component newcomer) {
        traffic_.forget(newcomer);
        const ComponentRecord* record = scene_.registry.find(newcomer);
        if (record != nullptr && mentioned_.contains(record->details->name))
            remember(record->details->name);
    }

    static void attempt(const auto& action) {
        try {
            action();
        } catch (const StepFailed&) {
            return;
        }
    }

    /// False if there were errors.
    bool publish() {
        const bool is_clean = report_.errors() == 0;
        scene_.publish(report_.take());
        return is_clean;
    }

    void take(const Step& step) {
        const Step::Subject& subject = step.subjects.front();
        if (step.kind != Step::Kind::expect && step.kind != Step::Kind::expect_quiet)
            ++traffic_.step;
        switch (step.kind) {
            case Step::Kind::emit: return emit(step.subjects);
            case Step::Kind::send: return send(subject);
            case Step::Kind::wait: return wait(scene_, duration_of(subject.payload));
            case Step::Kind::expect: return expect(subject, step.span);
            case Step::Kind::expect_quiet: return expect_quiet(subject, step.span);
            case Step::Kind::load: return load(subject.payload);
            case Step::Kind::unload: return unload(subject.payload);
            case Step::Kind::destroy: break;
        }
        scene_.destroy(component(subject.component));
    }

    void load(const Step::Word& file) {
        const std::string path = resolve_path(beside_, file.text);
        if (find_level(path) != 0)
            fail(code::bad_step, file.span, "this level is loaded already", "`unload` it first");
        const LevelPlan plan = read_level(scene_.files.open(path, where(file.span), report_),
                                          scene_.files, scene_.options.limits, {});
        if (plan.files.empty()) throw StepFailed{};
        if (load_level(scene_, plan).level == 0)
            fail(code::bad_step, file.span, "this level has errors, and was not loaded", "");
    }

    void unload(const Step::Word& file) {
        const LevelId level = find_level(resolve_path(beside_, file.text));
        if (level == 0) {
            fail(code::unknown_in_step, file.span, "this level is not loaded",
                 "the path starts from the playthrough's folder");
        }
        scene_.unload(level);
    }

    [[nodiscard]] LevelId find_level(const std::string& path) const {
        for (const auto& [level, loaded] : scene_.levels) {
            if (scene_.files.is_same(loaded.path, path)) return level;
        }
        return 0;
    }

    void emit(std::span<const Step::Subject> subjects) {
        std::vector<std::pair<detail::Output*, Tagged>> emissions;
        std::set<const detail::Output*> outputs;
        for (const Step::Subject& subject : subjects) {
            const Tagged payload = tagged_of(payload_of(subject));
            ComponentRecord* record = with_channel(subject);
            if (record == nullptr) continue;
            detail::Output* output = record->find_output(subject.channel.text);
            if (!outputs.insert(output).second) {
                fail(code::bad_step, subject.channel.span, "one wave cannot emit a channel twice",
                     "give each payload an `emit` of its own");
            }
            emissions.emplace_back(output, payload);
        }
        const auto emit_all = [&] {
            for (const auto& [output, payload] : emissions) scene_.router.emit(*output, payload);
        };
        emissions.size() == 1 ? emit_all() : scene_.router.emit_together(emit_all);
    }

    void send(const Step::Subject& subject) {
        const Tagged payload = tagged_of(payload_of(subject));
        ComponentRecord* record = with_channel(subject);
        if (record == nullptr) return;
        const std::string& channel = subject.channel.text;
        scene_.router.send({record, record->find_input(channel), Tagged::of_text(channel)},
                           payload);
    }

    Nanoseconds duration_of(const Step::Word& word) {
        const auto seconds = parse_number(word.text);
        if (!seconds || *seconds < 0) {
            fail(code::bad_step, word.span,
                 fmt::format("expected a number of seconds, but found {}", ticked(word.text)),
                 "write it like `wait 2.5`, with no unit and no minus");
        }
        if (to_nanoseconds(*seconds) >= endless_wait) {
            fail(code::bad_step, word.span, "this is longer than scene time can last",
                 "the limit is 292 years");
        }
        return to_nanoseconds(*seconds);
    }

    void expect(const Step::Subject& subject, Span span) {
        const Payload wanted = payload_of(subject);
        ComponentRecord* record = with_channel(subject);
        const auto* passed = traffic_.last(component(subject.component), subject);
        Value last = passed != nullptr ? passed->payload : Value();
        // A state's first payload has never passed.
        if (last.is_blank() && record != nullptr && !subject.is_input) {
            last = Value::share(record->find_output(subject.channel.text)->state());
        }
        if (!last.is_blank() && Payload(last.tagged()) == wanted) return;

        const char* verb = subject.is_input ? "received" : "emitted";
        const std::string found =
            last.is_blank() ? fmt::format("it has never {} anything", verb)
                            : fmt::format("it last {} {}", verb, spell(Payload(last.tagged())));
        fail(code::failed_expectation, span,
             fmt::format("expected {} at {}, but {}", spell(wanted), spell(subject), found), "");
    }

    void expect_quiet(const Step::Subject& subject, Span span) {
        with_channel(subject);
        const auto* passed = traffic_.last(component(subject.component), subject);
        if (passed == nullptr || passed->step != traffic_.step) return;
        fail(code::failed_expectation, span,
             fmt::format("expected {} to be quiet, but it {} {}", spell(subject),
                         subject.is_input ? "received" : "emitted",
                         spell(Payload(passed->payload.tagged()))),
             "");
    }

    /// So that the name still means something once its component has been destroyed.
    void remember(const std::string& name) {
        if (const ComponentRecord* record = scene_.registry.find_name(name))
            known_[name] = record->self;
    }

    Component component(const Step::Word& name) {
        remember(name.text);
        if (!known_.contains(name.text)) {
            invent_component(scene_, name.text);
            remember(name.text);
        }
        if (const auto found = known_.find(name.text); found != known_.end()) return found->second;
        report_unknown_name(scene_.registry, name.text, code::unknown_in_step, where(name.span),
                            report_);
        throw StepFailed{};
    }

    /// The subject's component, which has the subject's channel. Null if it has been destroyed.
    ComponentRecord* with_channel(const Step::Subject& subject) {
        ComponentRecord* record = scene_.registry.find(component(subject.component));
        if (record == nullptr) return nullptr;
        const std::string& channel = subject.channel.text;
        if (subject.is_input ? record->find_input(channel) != nullptr
                             : record->find_output(channel) != nullptr) {
            return record;
        }
        report_unknown_channel(*record, subject.is_input ? Direction::input : Direction::output,
                               channel, code::unknown_in_step, where(subject.channel.span),
                               report_);
        throw StepFailed{};
    }

    Payload payload_of(const Step::Subject& subject) {
        return subject.payload_is_name ? component(subject.payload).id()
                                       : Payload(subject.payload.text);
    }

    [[nodiscard]] std::string spell(Payload payload) const {
        const auto* record =
            scene_.registry.find(scene_.registry.handle_of(payload).value_or(Component()));
        return record != nullptr ? record->spelling() : in_quotes(payload.text());
    }

    static std::string spell(const Step::Subject& subject) {
        return ticked(spell_name(subject.component.text) + (subject.is_input ? "::" : ".") +
                      spell_channel(subject.channel.text));
    }

    [[noreturn]] void fail(Code code, Span span, std::string message, std::string hint) {
        report_.add(code, where(span), std::move(message)).hint(std::move(hint));
        throw StepFailed{};
    }

    [[nodiscard]] Where where(Span span) const { return {file_.get(), span}; }

    SceneCore& scene_;
    Traffic traffic_;
    Connection spawns_;
    Report report_;
    std::shared_ptr<const SourceFile> file_;
    std::string beside_;
    std::set<std::string> mentioned_;
    std::map<std::string, Component> known_;
};

Playthrough::Playthrough(Scene& scene) : player_(std::make_unique<Player>(*scene.core_)) {}

Playthrough::~Playthrough() = default;

bool Playthrough::play(std::string_view path) {
    return player_->play(player_->locate(path), [&](const Files& files, Report& report) {
        return files.open(files.locate(path), {}, report);
    });
}

bool Playthrough::play(std::istream& steps, std::string_view name) {
    return player_->play(player_->locate("stream"), [&](const Files& files, Report& report) {
        return files.read(std::string(name), steps, report);
    });
}

}  // namespace lw
