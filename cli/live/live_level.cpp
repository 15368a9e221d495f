#include "live_level.hpp"

#include <fmt/format.h>

#include <sstream>
#include <utility>

#include <levelwire/detail/probe.hpp>
#include <levelwire/spelling.hpp>

#include "component_feed.hpp"
#include "findings.hpp"

namespace lw::cli {
namespace {

constexpr int protocol_version = 1;
constexpr std::size_t most_entries_a_list = 10'000;

std::string spell_payload(const Message& request) {
    const auto payload = request.find("payload");
    if (payload == request.end()) return "1";
    if (payload->is_object()) return spell_name(text_at(*payload, "component"));
    return spell_text(text_at(request, "payload"));
}

/// The lines of a playthrough that do what the request asks.
std::string steps_for(const Message& request) {
    const std::string& verb = text_at(request, "do");
    if (verb == "emit" || verb == "send") {
        return fmt::format("{} {}{}{} {}", verb, spell_name(text_at(request, "component")),
                           verb == "emit" ? "." : "::", spell_channel(text_at(request, "channel")),
                           spell_payload(request));
    }
    if (verb == "wait") {
        const auto seconds = request.find("seconds");
        if (seconds == request.end() || !seconds->is_number())
            throw BadRequest("this request needs a number for `seconds`");
        return "wait " + Payload(seconds->get<double>()).text();
    }
    if (verb == "play") return text_at(request, "steps");
    if (verb == "reload") return verb;
    if (verb == "restart" || verb == "look") return "";
    throw BadRequest("`do` must be emit, send, wait, play, look, reload or restart");
}

std::vector<std::string> watched_by(const Message& request) {
    const Message names = request.value("watch", Message::array());
    if (!names.is_array() ||
        !std::ranges::all_of(names, [](const Message& name) { return name.is_string(); }))
        throw BadRequest("`watch` must be a list of names");
    return names;
}

const char* event_kind(Trace::Kind kind) {
    switch (kind) {
        case Trace::Kind::emission: return "emission";
        case Trace::Kind::delivery: return "delivery";
        case Trace::Kind::step: return "step";
        default: return nullptr;
    }
}

}  // namespace

/// One play of the level, with what has happened in it since the last reply.
struct LiveLevel::Run {
    Run(const std::string& level, const Setup& setup)
        : session(
              level, setup, [this](const Diagnostic& found) { diagnostics.push_back(found); },
              [this](const std::string& line) { print(line); }),
          playthrough(session.scene(), {[this](std::string_view lines) { print(lines); }, true}),
          feed(session),
          traces(session.scene().on_trace([this](const Trace& trace) { note(trace); })) {}

    void print(std::string_view text) {
        if (text.ends_with('\n')) text.remove_suffix(1);
        if (has_room(printed)) printed.push_back(text);
    }

    bool has_room(const Message& list) {
        left_out += list.size() < most_entries_a_list ? 0 : 1;
        return list.size() < most_entries_a_list;
    }

    void note(const Trace& trace) {
        const char* kind = event_kind(trace.kind);
        if (kind == nullptr || trace.name.empty() || !has_room(events)) return;
        Message event{{"kind", kind}, {"time", trace.seconds}, {"component", trace.name}};
        if (trace.kind == Trace::Kind::step) {
            event["detail"] = trace.detail;
        } else {
            event["channel"] = trace.channel;
            event["payload"] = payload_message(session.stand_ins(), trace.payload.value_or(""));
        }
        event.update({{"file", trace.place.file},
                      {"line", trace.place.line},
                      {"column", trace.place.column}});
        events.push_back(std::move(event));
    }

    std::vector<Diagnostic> diagnostics;
    Message events = Message::array();
    Message printed = Message::array();
    std::size_t left_out = 0;
    Session session;
    Playthrough playthrough;
    ComponentFeed feed;
    Connection traces;
};

LiveLevel::LiveLevel(std::string level, Setup setup)
    : level_(std::move(level)), setup_(std::move(setup)) {
    setup_.traces_nodes = true;
}

LiveLevel::~LiveLevel() = default;

Message LiveLevel::start() { return answer({{"do", "restart"}}); }

Message LiveLevel::answer(const Message& request) {
    const std::string steps = steps_for(request);
    const std::vector<std::string> watched = watched_by(request);
    const bool is_loaded = run_ != nullptr && run_->session.is_loaded();
    if (request["do"] == "restart" || (request["do"] == "reload" && !is_loaded)) {
        run_.reset();
        run_ = std::make_unique<Run>(level_, setup_);
        is_new_ = true;
        std::istringstream no_steps;
        run_->session.play(run_->playthrough, "-", no_steps);
        return reply(run_->session.errors() == 0, "", watched);
    }
    if (!is_loaded) throw BadRequest("the level has not loaded; mend it, and ask for a `reload`");
    const std::size_t errors = run_->session.errors();
    std::istringstream lines(steps);
    const bool is_played = run_->playthrough.play(lines, "<request>");
    return reply(is_played && run_->session.errors() == errors, steps, watched);
}

Message LiveLevel::reply(bool is_ok, const std::string& steps,
                         const std::vector<std::string>& watched) {
    Scene& scene = run_->session.scene();
    Message reply{{"ok", is_ok},
                  {"loaded", run_->session.is_loaded()},
                  {"time", scene.time()},
                  {"steps", steps}};
    if (std::exchange(is_new_, false)) reply["protocol"] = protocol_version;
    run_->feed.add_changes(reply);
    Message data = Message::object();
    for (const std::string& name : watched) {
        const Component component = scene.find(name);
        if (!scene.is_alive(component)) continue;
        Message pairs = Message::array();
        for (const auto& [key, payload] : detail::saved_data_of(scene, component)) {
            pairs.push_back(
                Message::array({key, payload_message(run_->session.stand_ins(), payload)}));
        }
        data[name] = std::move(pairs);
    }
    reply["data"] = std::move(data);
    reply["events"] = std::exchange(run_->events, Message::array());
    reply["printed"] = std::exchange(run_->printed, Message::array());
    reply["left_out"] = std::exchange(run_->left_out, 0);
    reply["diagnostics"] = list_of(std::exchange(run_->diagnostics, {}));
    return reply;
}

}  // namespace lw::cli
