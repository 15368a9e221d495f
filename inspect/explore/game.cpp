#include "game.hpp"

#include <fmt/format.h>

#include <map>

#include <levelwire/spelling.hpp>

#include "condition_compiler.hpp"
#include "play/cast.hpp"
#include "play/step_files.hpp"
#include "suggestion.hpp"

namespace lw::detail::explore {
namespace {

class GameReader {
public:
    GameReader(SceneCore& scene, std::shared_ptr<const SourceFile> file, Report& report)
        : scene_(scene),
          report_(report),
          included_(scene.files, scene.options.limits, report),
          cast_(scene) {
        game_.file = std::move(file);
    }

    std::optional<Game> read() {
        const std::vector<MovesLine> lines =
            read_moves(game_.file, functions(), scene_.options.limits, report_);
        const bool has_all_lines = report_.errors() == 0;
        for (const MovesLine& line : lines) {
            if (line.kind == MovesLine::Kind::room) add_room(line);
        }
        for (const MovesLine& line : lines) add(line);
        if (game_.rooms.empty()) game_.rooms.emplace_back();
        if (game_.goals.empty() && has_all_lines) {
            report_.add_for_file(code::bad_move, game_.file->name(), "this file has no goal")
                .hint("add a line like `goal @Exit::open`, or `goal room == \"tower\"`");
        }
        report_.adopt(cast_.report.take());
        if (report_.errors() != 0) return std::nullopt;
        conditions_.measure_ways_to_goals();
        return std::move(game_);
    }

private:
    [[nodiscard]] Where where(Span span) const { return {game_.file.get(), span}; }

    void add_room(const MovesLine& line) {
        const auto [known, is_new] = room_numbers_.emplace(line.room.text, game_.rooms.size());
        if (is_new) return game_.rooms.push_back({line.room.text, where(line.span)});
        report_
            .add(code::bad_move, where(line.room.span),
                 "there is a room " + ticked(line.room.text) + " already")
            .note(game_.rooms[known->second].where, "it is here");
    }

    std::uint32_t find_room(std::string_view name, Where named_at) {
        if (const auto found = room_numbers_.find(name); found != room_numbers_.end())
            return found->second;
        auto entry =
            report_.add(code::unknown_in_move, named_at, "there is no room " + ticked(name));
        Suggestion suggestion(name);
        for (std::size_t at = 0; entry && at < game_.rooms.size(); ++at)
            suggestion.consider(game_.rooms[at].name);
        entry.hint(suggestion ? did_you_mean(spell_channel(suggestion.best()))
                              : "add the line " + ticked("room " + spell_channel(name)));
        return no_index;
    }

    void add(const MovesLine& line) {
        using Kind = MovesLine::Kind;
        if (line.kind == Kind::room) return void(room_ = room_numbers_.at(line.room.text));
        if (line.kind == Kind::goal) return conditions_.add_goal(*line.condition);
        if (line.kind == Kind::never)
            return game_.nevers.push_back(conditions_.compile(*line.condition));
        // An exit above all rooms is possible everywhere, like a teleport.
        if (line.kind == Kind::move || line.kind == Kind::exit) return add_move(line);
        if (room_ != no_index) return add_step(*line.step, game_.rooms[room_].on_entering);
        report_.add(code::bad_move, where(line.span), "this line is in no room")
            .hint("put it below a line like `room hall`");
    }

    void add_move(const MovesLine& line) {
        Move move{.text = {}, .where = where(line.span), .room = room_};
        if (line.step) {
            move.text = line.step->span.in(game_.file->text());
            add_step(*line.step, move.actions);
        } else {
            move.text = "exit " + spell_channel(line.room.text);
            move.leads_to = find_room(line.room.text, where(line.room.span));
        }
        if (line.seconds) {
            move.duration = duration_in(*line.seconds, game_.file);
            move.text += " takes " + line.seconds->text;
        }
        if (line.condition) move.condition = conditions_.compile(*line.condition);
        (room_ == no_index ? game_.moves_everywhere : game_.rooms[room_].moves)
            .push_back(static_cast<std::uint32_t>(game_.moves.size()));
        game_.moves.push_back(std::move(move));
    }

    Nanoseconds duration_in(const Step::Word& word, const std::shared_ptr<const SourceFile>& file) {
        cast_.file = file;
        double seconds = 0;
        attempt([&] { seconds = cast_.seconds_in(word); });
        return to_nanoseconds(seconds);
    }

    void add_step(const Step& step, std::vector<std::uint32_t>& actions) {
        if (step.kind != Step::Kind::include) return add_action(step, game_.file, actions);
        const Step::Word& name = step.subjects.front().payload;
        const std::string path = resolve_path(game_.file->name(), name.text);
        const std::size_t errors_before = report_.errors();
        const auto known = included_.all().find(scene_.files.real_path(path));
        if (known != included_.all().end()) return add_file(known->second, actions);
        const auto file = scene_.files.open(path, where(name.span), report_);
        const StepFile* steps = file != nullptr ? &included_.read(file, path) : nullptr;
        if (steps != nullptr && report_.errors() == errors_before) add_file(*steps, actions);
    }

    void add_file(const StepFile& file, std::vector<std::uint32_t>& actions) {
        for (const Step& step : file.steps) {
            if (report_.errors() != 0) return;
            if (const auto inner = file.included.find(&step); inner != file.included.end()) {
                add_file(*inner->second, actions);
            } else if (!step.is_question()) {
                add_action(step, file.file, actions);
            }
        }
    }

    void add_action(const Step& step, const std::shared_ptr<const SourceFile>& file,
                    std::vector<std::uint32_t>& actions) {
        using Kind = Step::Kind;
        if (step.kind > Kind::tick || step.is_attached()) {
            report_.add(code::bad_move, {file.get(), step.span}, "this step cannot be a move")
                .hint(
                    "a move is `emit`, `send`, `spawn`, `destroy`, `reset`, `load`, `stream_out`, "
                    "`unload`, `wait`, `tick` or `include`");
            return;
        }
        Action action{step, file};
        const Step::Word& operand = step.subjects.front().payload;
        if (step.kind >= Kind::wait) {
            action.duration = duration_in(operand, file);
        } else if (step.kind >= Kind::load) {
            action.path = resolve_path(file->name(), operand.text);
        }
        actions.push_back(static_cast<std::uint32_t>(game_.actions.size()));
        game_.actions.push_back(std::move(action));
    }

    SceneCore& scene_;
    Report& report_;
    StepFiles included_;
    Cast cast_;
    Game game_;
    ConditionCompiler conditions_{game_, std::bind_front(&GameReader::find_room, this), report_};
    std::map<std::string, std::uint32_t, std::less<>> room_numbers_;
    std::uint32_t room_ = no_index;
};

}  // namespace

std::optional<Game> read_game(SceneCore& scene, const std::string& path, Report& report) {
    auto file = scene.files.open(scene.files.locate(path), {}, report);
    return file != nullptr ? GameReader(scene, std::move(file), report).read() : std::nullopt;
}

}  // namespace lw::detail::explore
