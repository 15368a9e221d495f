#include <fmt/format.h>
#include <fmt/ranges.h>

#include <filesystem>

#include <levelwire/playthrough.hpp>
#include <levelwire/spelling.hpp>

#include "moments.hpp"
#include "scene_core.hpp"

namespace lw {

using namespace detail;

class Recording::Recorder final : public Moments {
public:
    explicit Recorder(SceneCore& scene) : Moments(scene.runtime.components), scene_(scene) {
        scene_.observers.add(*this);
    }
    Recorder(const Recorder&) = delete;
    Recorder& operator=(const Recorder&) = delete;
    ~Recorder() { scene_.observers.remove(*this); }

    [[nodiscard]] std::string text() const {
        const auto seed = scene_.options.seed;
        return fmt::format("# Recorded. Replay it with: levelwire run {}{} --play FILE\n{}{}",
                           printable(levels_), seed != 0 ? fmt::format(" --seed {}", seed) : "",
                           lines_, ticks_line());
    }

    void told(OutputIndex output, Value payload) override {
        const ComponentIndex owner = components().owner(output);
        const bool is_new = components().row(owner).stage == ComponentRow::Stage::being_built;
        // A factory's or a subscriber's emission may be of a type that the replay has too.
        const bool is_replayed =
            components().type(owner).is_replayable &&
            (is_in_replayed_handler() || is_new || components().type(owner).has_any_output);
        if (is_replayed || (is_new && scene_.runtime.world.outputs[output].is_state())) return;
        std::string emission =
            fmt::format("{}.{} {}", name_of(owner), spell_channel(components().output_name(output)),
                        spell(payload));
        if (!joined_) return write("emit " + emission);
        joined_->push_back(std::move(emission));
    }

    void joining(bool has_begun) override {
        if (has_begun) {
            joined_.emplace();
        } else if (const auto all = std::exchange(joined_, std::nullopt); all && !all->empty()) {
            write(fmt::format("emit {}", fmt::join(*all, ", ")));
        }
    }

    void sent(const Binding& binding, Value payload) override {
        write_if_engines(fmt::format("send {}::{} {}", name_of(binding.component),
                                     spell_channel(scene_.runtime.texts.text(binding.channel)),
                                     spell(payload)));
    }

    void spawning(const ComponentPlan& plan, std::string_view prefab) override {
        std::string step = "spawn " + spell_channel(plan.type);
        if (!plan.name.empty()) step += ' ' + spell_name(plan.name);
        if (!prefab.empty()) step += ", prefab " + spell_text(prefab);
        for (const Property& property : plan.properties) {
            const bool is_false = property.form == Property::Form::truth && property.text.empty();
            if (property.name != "prefab" || prefab.empty()) {
                step += fmt::format(", {} {}", spell_channel(property.name),
                                    is_false ? "0" : spell_text(property.text));
            }
        }
        write_if_engines(step);
    }

    void destroying(Component component) override {
        const ComponentIndex doomed = scene_.runtime.components.find(component);
        if (doomed != 0) write_if_engines("destroy " + name_of(doomed));
    }

    void loading(const std::string& path) override {
        const std::filesystem::path file = path_of(path);
        const bool is_first_call = levels_.empty() || (is_starting_ && moment() == 0);
        if (!is_first_call) return write_if_engines("load " + relative(file));
        if (levels_.empty()) folder_ = file.parent_path();
        // The command line loads its level last.
        levels_ = relative(file) + slices_;
        slices_ += " --with " + relative(file);
        is_starting_ = true;
        open_call();
    }

    void unloading(const std::string& path) override {
        write_if_engines("unload " + relative(path));
    }
    void streaming_out(const std::string& path) override {
        write_if_engines("stream_out " + relative(path));
    }
    void resetting(ComponentIndex instance) override {
        write_if_engines("reset " + name_of(instance));
    }
    void reloaded(const std::string& path) override { add_line("reload " + relative(path)); }

    void restored() override {
        add_line("# The scene was restored here. A replay needs `restore FILE` to go on alike.");
    }

    void made(ComponentIndex newcomer) override {
        if (components().type(newcomer).is_replayable || scene_.runtime.dispatcher.is_silent())
            return;
        for (const OutputIndex output : components().outputs_in_order(newcomer)) {
            const detail::Output& row = scene_.runtime.world.outputs[output];
            if (!row.is_state()) continue;
            add_line(fmt::format("  state {}.{}{}", name_of(newcomer),
                                 spell_channel(components().output_name(output)),
                                 row.last.is_blank() ? "" : ' ' + spell(row.last)));
        }
    }

    void ticking(double seconds) override {
        Moments::ticking(seconds);
        if (seconds != tick_length_) lines_ += take_ticks();
        tick_length_ = seconds;
        ++ticks_;
        tick_start_ = scene_.runtime.clock.now();
        is_call_open_ = false;
    }
    void ticked() override { tick_start_.reset(); }
    void paused() override { is_call_open_ = false; }
    void settled() override { is_call_open_ = is_starting_ = false; }

private:
    [[nodiscard]] std::string name_of(ComponentIndex component) const {
        const std::string_view name = components().name(component);
        return name.empty() ? spell_name(components().handle(component).id().text())
                            : spell_name(name);
    }

    [[nodiscard]] std::string spell(Value payload) const {
        const ComponentIndex named =
            payload.is_id() ? components().find_symbol(payload.symbol()) : 0;
        if (components().row(named).name != 0) return name_of(named);
        const std::string text = scene_.runtime.texts.string(payload);
        return payload.is_numeric() && payload.is_true() ? text : spell_text(text);
    }

    [[nodiscard]] std::string relative(const std::filesystem::path& file) const {
        const std::filesystem::path path =
            file.lexically_normal().lexically_proximate(folder_.lexically_normal());
        return '"' + utf8_of(path) + '"';
    }

    void write_if_engines(const std::string& step) {
        if (!is_in_replayed_handler()) write(step);
    }

    void write(const std::string& step) {
        if (moment() != 0 || is_call_open_)
            return add_line(fmt::format("  during {} {}", moment(), step));
        if (tick_start_) {
            const double seconds = to_seconds(scene_.runtime.clock.now() - *tick_start_);
            add_line(fmt::format("  at {} {} {}", Payload(seconds).text(), come_due(), step));
        } else {
            add_line(step);
        }
        open_call();
    }

    void open_call() {
        count_anew();
        is_call_open_ = true;
        scene_.runtime.dispatcher.ask_for_tidying();
    }

    void add_line(const std::string& line) { lines_ += take_ticks() + line + '\n'; }

    [[nodiscard]] std::string ticks_line() const {
        if (ticks_ == 0) return "";
        return fmt::format("tick {}{}\n", Payload(tick_length_).text(),
                           ticks_ > 1 ? fmt::format(" {}", ticks_) : "");
    }

    std::string take_ticks() {
        std::string line = ticks_line();
        ticks_ = 0;
        return line;
    }

    SceneCore& scene_;
    std::string lines_;
    std::filesystem::path folder_;
    std::string levels_;  ///< Those of the first call, as arguments.
    std::string slices_;
    bool is_starting_ = false;
    /// A line has been written for the outside call that is going on.
    bool is_call_open_ = false;
    std::optional<std::vector<std::string>> joined_;

    /// Equal ticks with nothing between them are one line, which is yet to be written.
    std::size_t ticks_ = 0;
    double tick_length_ = 0;
    std::optional<Nanoseconds> tick_start_;
};

Recording::Recording(Scene& scene) : recorder_(std::make_unique<Recorder>(*scene.core_)) {}

Recording::~Recording() = default;

std::string Recording::text() const { return recorder_->text(); }

}  // namespace lw
