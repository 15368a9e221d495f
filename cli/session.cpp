#include "session.hpp"

#include <fmt/format.h>

#include <ostream>

#include <levelwire/spelling.hpp>
#include <levelwire/stock.hpp>

namespace lw::cli {
namespace {

/// No XML tag can be called this.
constexpr auto stand_in = "stand in";

}  // namespace

Session::Session(std::string_view level, std::ostream* transcript, const Console& console)
    : scene_({.fallback_type = stand_in, .invent_components = level.ends_with(".script")}),
      transcript_(transcript) {
    diagnostics_ = scene_.on_diagnostic([this, &console](const Diagnostic& diagnostic) {
        ++(diagnostic.severity == Diagnostic::Severity::error ? errors_ : warnings_);
        console.out.flush();
        console.err << render(diagnostic, console.colour);
    });
    removals_ = scene_.on_removal([this](Component component) {
        names_of_destroyed_[component.id().text()] = scene_.name(component);
    });

    stock::define_shouter(scene_, [this](std::string_view name, std::string_view text) {
        print(fmt::format("{}: {}", name, text));
    });
    stock::define_relay(scene_);
    stock::define_memory(scene_);
    define_stand_in();
}

void Session::define_stand_in() {
    scene_.define(stand_in).any_event().any_input(
        [this](Component self, std::string_view channel, Payload payload) {
            print(fmt::format("{}::{} <- {}", spell(self.id()), spell_channel(channel),
                              spell(payload)));
        });
}

void Session::print(const std::string& line) {
    if (transcript_ != nullptr) *transcript_ << line << '\n';
}

std::string Session::spell(Payload payload) const {
    const std::string text = payload.text();
    std::string_view name = scene_.name(scene_.find_id(payload));
    if (const auto gone = names_of_destroyed_.find(text);
        name.empty() && gone != names_of_destroyed_.end()) {
        name = gone->second;
    }
    return name.empty() ? spell_text(text) : spell_name(name);
}

}  // namespace lw::cli
