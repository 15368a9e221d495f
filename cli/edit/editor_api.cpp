#include "editor_api.hpp"

#include <fmt/format.h>

#include <levelwire/visual_script.hpp>

#include "check/project.hpp"
#include "findings.hpp"
#include "level_survey.hpp"
#include "vocabulary.hpp"

namespace lw::cli {
namespace {

/// A tab that is closed may never say so.
constexpr std::size_t most_players = 8;

std::string_view tag_of(DataKind kind) { return data_tags.at(static_cast<std::size_t>(kind)); }

/// What the readers make of a text that has not been saved.
Message judge(const Message& request) {
    const DataFile file(text_at(request, "path"), text_at(request, "text"));
    std::vector<Diagnostic> found;
    Message reply = Message::object();
    if (kind_of(file) != DataKind::visual_script) {
        chart_of(file, found);
    } else if (const auto code = stock::compile_visual_script(file, found)) {
        reply["code"] = *code;
    }
    reply["diagnostics"] = list_of(found);
    return reply;
}

/// A level of one component that is made from `text`, and of an owner for it.
Setup setup_for_file_alone(DataKind kind, const std::string& text) {
    const std::string level = fmt::format(
        R"(<level><{} name="Preview" file="preview"{}</level>)", tag_of(kind),
        kind == DataKind::dialogue ? "/>"
                                   : R"( owner="Owner"/><entity name="Owner" health="100"/>)");
    Setup setup;
    setup.read_file = [level, &text](const std::string& path) {
        return std::optional(path == "preview" ? text : level);
    };
    return setup;
}

}  // namespace

EditorApi::EditorApi(const std::filesystem::path& folder, std::string first_file, Setup setup)
    : folder_(folder), first_file_(std::move(first_file)), setup_(std::move(setup)) {
    setup_.root = folder_.root().generic_string();
}

Setup EditorApi::setup_for(const std::string& level) const {
    const auto ignore = [](const Diagnostic& /*fault*/) {};
    return Projects(setup_).setup_for(folder_.level(level), ignore).value_or(setup_);
}

Message EditorApi::answer(std::string_view name, const Message& request) {
    if (name == "vocabulary") return vocabulary();
    if (name == "list") return list();
    if (name == "open") return open(text_at(request, "path"));
    if (name == "version") return {{"version", version_of(folder_.read(text_at(request, "path")))}};
    if (name == "check") return judge(request);
    if (name == "save") return save(request);
    if (name == "draft") return keep_draft(request);
    if (name == "levels") return levels_for(text_at(request, "path"));
    if (name == "components") {
        return {{"components", components_of(folder_.level(text_at(request, "level")),
                                             setup_for(text_at(request, "level")))}};
    }
    if (name == "start") return start_playing(request);
    if (name == "play") return play(request);
    throw BadRequest("there is no such request");
}

Message EditorApi::list() const {
    const ProjectFolder::Listing listing = folder_.list();
    Message files = Message::array();
    for (const auto& file : listing.files) {
        files.push_back(
            {{"path", file.path}, {"kind", tag_of(file.kind)}, {"draft", file.has_draft}});
    }
    return {{"root", folder_.root().generic_string()},
            {"first", first_file_},
            {"files", files},
            {"whole", listing.is_whole}};
}

Message EditorApi::open(const std::string& path) const {
    const auto bytes = folder_.read(path);
    if (!bytes) throw BadRequest(fmt::format("there is no file `{}`", path));
    // Bytes that are no UTF-8 would be changed on their way to the page.
    std::vector<Diagnostic> faults;
    const auto read = [&](const std::string& /*path*/) -> const auto& { return bytes; };
    const auto file = Scene({.read_file = read}).read_data(path, faults);
    if (!file) {
        const Diagnostic& fault = faults.at(0);
        throw BadRequest(
            fmt::format("{}: {}; {}", file_and_line(fault.place), fault.message, fault.hint));
    }
    Message reply{
        {"kind", tag_of(kind_of(*file))}, {"text", *bytes}, {"version", version_of(bytes)}};
    if (const auto draft = folder_.read_draft(path)) reply["draft"] = *draft;
    return reply;
}

Message EditorApi::save(const Message& request) const {
    const std::string& text = text_at(request, "text");
    const std::string& path = text_at(request, "path");
    const bool is_saved = folder_.save(path, text, text_at(request, "version"));
    return {{"saved", is_saved}, {"version", version_of(is_saved ? text : folder_.read(path))}};
}

Message EditorApi::keep_draft(const Message& request) const {
    const std::string& path = text_at(request, "path");
    request.contains("draft") ? folder_.write_draft(path, text_at(request, "draft"))
                              : folder_.remove_draft(path);
    return Message::object();
}

Message EditorApi::levels_for(const std::string& path) const {
    std::ignore = folder_.read(path);
    Message levels = Message::array();
    for (const std::string& level : folder_.list().levels) {
        levels.push_back({{"path", level},
                          {"users", users_of((folder_.root() / path).generic_string(),
                                             folder_.level(level), setup_for(level))}});
    }
    return {{"levels", levels}};
}

Message EditorApi::start_playing(const Message& request) {
    const std::string& tab = text_at(request, "tab");
    std::list<Player> made(1);
    Player& player = made.front();
    player.tab = tab;
    if (request.contains("level")) {
        player.level.emplace(folder_.level(text_at(request, "level")),
                             setup_for(text_at(request, "level")));
    } else {
        player.text = text_at(request, "text");
        const DataKind kind = kind_of(DataFile(text_at(request, "path"), player.text));
        player.level.emplace("preview.level.xml", setup_for_file_alone(kind, player.text));
    }
    Message reply = player.level->answer(
        {{"do", "restart"}, {"watch", request.value("watch", Message::array())}});
    players_.remove_if([&](const Player& other) { return other.tab == tab; });
    players_.splice(players_.begin(), made);
    if (players_.size() > most_players) players_.pop_back();
    return reply;
}

Message EditorApi::play(const Message& request) {
    const auto player = std::ranges::find(players_, text_at(request, "tab"), &Player::tab);
    if (player == players_.end()) throw BadRequest("nothing is playing; press Play again");
    // Steps such as `save` and `include` name files.
    if (text_at(request, "do") == "play") throw BadRequest("the editor plays no free steps");
    players_.splice(players_.begin(), players_, player);
    if (request.contains("text")) player->text = text_at(request, "text");
    return player->level->answer(request);
}

}  // namespace lw::cli
