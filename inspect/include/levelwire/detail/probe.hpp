#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <levelwire/scene.hpp>

namespace lw::detail {

/// Answers what `levelwire view` needs to know of a scene, beyond its traces. Make it before the
/// first load, and ask it while a trace is being told. It must not outlive the scene.
class Probe {
public:
    /// Every level other than the one at `main_path` counts as a slice.
    Probe(Scene& scene, std::string main_path);
    Probe(const Probe&) = delete;
    Probe& operator=(const Probe&) = delete;
    ~Probe();

    /// The path of the slice that it is unloaded with, or "" if there is none.
    [[nodiscard]] std::string slice_of(Component component) const;
    [[nodiscard]] std::string slice_of_node(std::uint64_t id) const;

    /// In the order joined. Members that are streamed out still count, with dead handles.
    [[nodiscard]] std::vector<Component> members_of(Component group) const;

    /// As its level gives it, with parameters filled in.
    [[nodiscard]] std::optional<std::string> property(Component component,
                                                      std::string_view name) const;
    /// Where the path in that property leads, or "" if it has none.
    [[nodiscard]] std::string file(Component component, std::string_view name) const;

private:
    class Watcher;
    const Scene& scene_;
    std::unique_ptr<Watcher> watcher_;
};

/// What the component's `on_save` hook puts, such as a visual script's variables: names and
/// payloads, sorted by name.
std::vector<std::pair<std::string, std::string>> saved_data_of(Scene& scene, Component component);

}  // namespace lw::detail
