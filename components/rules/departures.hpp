#pragma once

#include <map>
#include <memory>
#include <string>

#include <levelwire/scene.hpp>

namespace lw::rules {

/// Remembers the last component that was destroyed under each name that some rules ask about. All
/// rules of a scene share it, so a destruction costs the same however many of them there are.
class Departures {
public:
    struct Departure {
        Component gone;
        std::uint64_t number = 0;  ///< Higher for a later one, and 0 if there has been none.
    };
    using Watch = std::shared_ptr<const Departure>;

    explicit Departures(Scene& scene);
    Departures(const Departures&) = delete;
    Departures& operator=(const Departures&) = delete;
    ~Departures() = default;

    /// The result is kept up to date, and must not outlive this.
    Watch watch(const std::string& name);
    /// The number of the latest departure.
    [[nodiscard]] std::uint64_t latest() const { return latest_; }
    /// The name under which it is remembered, or "".
    [[nodiscard]] std::string_view name_of(Component gone) const;

private:
    void note(Component gone, std::string_view name);
    void forget_name_of(Component gone, std::string_view name);

    std::map<std::string, std::weak_ptr<Departure>, std::less<>> by_name_;
    std::map<Component, std::string_view> names_;  ///< They are keys of `by_name_`.
    std::uint64_t latest_ = 0;
    Connection removals_;
};

}  // namespace lw::rules
