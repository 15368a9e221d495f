#include "level_survey.hpp"

#include <filesystem>

#include "data_files.hpp"
#include "live/component_feed.hpp"

namespace lw::cli {
namespace {

void ignore_diagnostic(const Diagnostic& /*found*/) {}

/// Replaces the four types by ones that read no file and have every channel.
void stand_in_for_systems(Scene& scene, const std::function<void(const Properties&)>& on_made) {
    for (const std::string_view tag : data_tags) {
        scene.remove_type(tag);
        const auto make = [on_made](const Properties& given) {
            on_made(given);
            return true;
        };
        scene.define<bool>(tag, make)
            .property<std::string>("file", "")
            .property<Component>("owner", {})
            .any_event()
            .any_input([](bool /*self*/, std::string_view /*channel*/, Payload /*payload*/) {});
    }
}

}  // namespace

Message users_of(const std::string& file, const std::string& level, const Setup& setup) {
    Message users = Message::array();
    Session session(level, setup, ignore_diagnostic);
    stand_in_for_systems(session.scene(), [&](const Properties& given) {
        std::error_code missing;
        const std::string_view name = session.scene().name(given.self());
        if (given.has("file") && std::filesystem::equivalent(given.path("file"), file, missing))
            users.push_back({{"name", name}, {"owner", given.component_name("owner")}});
    });
    session.load();
    return users;
}

Message components_of(const std::string& level, const Setup& setup) {
    for (const bool stands_in : {false, true}) {
        Session session(level, setup, ignore_diagnostic);
        if (stands_in) stand_in_for_systems(session.scene(), [](const Properties& /*given*/) {});
        ComponentFeed feed(session);
        if (!session.load()) continue;
        Message changes;
        feed.add_changes(changes);
        return changes["components"];
    }
    return Message::array();
}

}  // namespace lw::cli
