#include <fmt/format.h>

#include <levelwire/playthrough.hpp>

#include "questions.hpp"
#include "replay.hpp"
#include "step_files.hpp"

namespace lw {

using namespace detail;

class Playthrough::Player {
public:
    Player(SceneCore& scene, PlaythroughOptions options)
        : scene_(scene), options_(std::move(options)) {
        scene_.observers.add(replay_);
        if (options_.explain_failures) questions_.keep_history();
    }
    Player(const Player&) = delete;
    Player& operator=(const Player&) = delete;
    ~Player() { scene_.observers.remove(replay_); }

    /// `beside` is the path of a file in the folder that steps name levels from.
    bool play(std::string_view beside, const auto& open, const Start& start) {
        if (scene_.ticks.is_playing()) {
            scene_.faults.report_misuse("a handler or a task started a playthrough");
            return false;
        }
        StepFiles files(scene_.files, scene_.options.limits, cast_.report);
        const StepFile opened{open(scene_.files, cast_.report), scene_.files.locate(beside)};
        const StepFile& top =
            opened.file != nullptr ? files.read(opened.file, opened.beside) : opened;
        for (const auto& [path, file] : files.all()) look_ahead(file);
        enter(top);
        const bool is_readable = cast_.report.errors() == 0;
        std::span<const Step> rest = is_readable ? top.steps : std::span<const Step>();

        bool has_started = true;
        attempt(
            [&] { replay_.start([&] { has_started = !start || start(); }, take_attached(rest)); });
        if (!has_started) {
            cast_.report.take();
            return false;
        }
        actions_.choose_main_level();
        const bool is_clean = publish();
        return take_all(top, rest) && is_clean;
    }

    StepWatcher step_watcher;

private:
    static constexpr std::size_t most_failures = 100;

    void enter(const StepFile& file) {
        cast_.file = file.file;
        actions_.beside = file.beside;
    }

    void look_ahead(const StepFile& file) {
        enter(file);
        for (const Step& step : file.steps) {
            if (step.kind == Step::Kind::wait || step.kind == Step::Kind::tick)
                attempt([&] { cast_.seconds_in(step.subjects[0].payload); });
            if (step.anchor == Step::Anchor::at) attempt([&] { cast_.seconds_in(step.seconds); });
            if (step.kind == Step::Kind::why) questions_.keep_history();
            cast_.mention(step);
        }
    }

    static std::span<const Step> take_attached(std::span<const Step>& steps) {
        const auto attached =
            std::span(steps.begin(), std::ranges::find_if_not(steps, &Step::is_attached));
        steps = steps.subspan(attached.size());
        return attached;
    }

    void take_steps(const StepFile& file, std::span<const Step> steps, std::size_t& failures) {
        while (!steps.empty() && failures < most_failures) {
            const Step& step = steps.front();
            steps = steps.subspan(1);
            if (const auto inner = file.included.find(&step); inner != file.included.end()) {
                enter(*inner->second);
                take_steps(*inner->second, inner->second->steps, failures);
                enter(file);
                continue;
            }
            scene_.runtime.dispatcher.deliverer().set_outside_place(cast_.where(step.span));
            if (step_watcher) step_watcher(file.file->place(step.span), step.is_question());
            failures += take(step, take_attached(steps)) ? 0 : 1;
        }
    }

    bool take_all(const StepFile& file, std::span<const Step> steps) {
        std::size_t failures = 0;
        take_steps(file, steps, failures);
        scene_.runtime.dispatcher.deliverer().set_outside_place({});
        if (failures == most_failures) {
            cast_.report.add(code::more_errors, {},
                             fmt::format("stopped after {} failed steps", failures));
            publish();
        }
        return failures == 0;
    }

    bool take(const Step& step, std::span<const Step> attached) {
        if (!step.is_question()) {
            questions_.begin_step();
            attempt([&] { replay_.take(step, attached); });
            return publish();
        }
        const Step::Subject& subject = step.subjects.front();
        std::string explanation;
        attempt([&] {
            cast_.with_channel(subject);
            if (step.kind == Step::Kind::print)
                return void(explanation = questions_.print(subject));
            const bool is_met =
                step.kind != Step::Kind::why && attempt([&] { questions_.expect(step); });
            if (step.kind == Step::Kind::why || (!is_met && options_.explain_failures))
                explanation = questions_.why(subject);
        });
        attempt([&] { replay_.start([] {}, attached); });
        const bool is_clean = publish();
        if (!explanation.empty() && options_.print)
            scene_.faults.guarded("printing", [&] { options_.print(explanation); });
        return is_clean;
    }

    /// False if there were errors.
    bool publish() {
        const bool is_clean = cast_.report.errors() == 0;
        scene_.faults.publish(cast_.report);
        return is_clean;
    }

    SceneCore& scene_;
    PlaythroughOptions options_;
    Cast cast_{scene_};
    Actions actions_{scene_, cast_};
    Questions questions_{scene_, cast_};
    Replay replay_{scene_, cast_, actions_};
};

Playthrough::Playthrough(Scene& scene, PlaythroughOptions options)
    : player_(std::make_unique<Player>(*scene.core_, std::move(options))) {}

Playthrough::~Playthrough() = default;

bool Playthrough::play(std::string_view path, const Start& start) {
    const auto open = [&](const Files& files, Report& report) {
        return files.open(files.locate(path), {}, report);
    };
    return player_->play(path, open, start);
}

bool Playthrough::play(std::istream& steps, std::string_view name, const Start& start) {
    const auto open = [&](const Files& files, Report& report) {
        return files.read(std::string(name), steps, report);
    };
    return player_->play("stream", open, start);
}

void detail::watch_steps(Playthrough& playthrough, StepWatcher watcher) {
    playthrough.player_->step_watcher = std::move(watcher);
}

}  // namespace lw
