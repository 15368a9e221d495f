#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include <levelwire/detail/binding.hpp>
#include <levelwire/detail/search.hpp>

namespace lw {

/// Holds the named payloads that one component stores in a save. States and the alarm are saved
/// separately. Putting the same name several times makes a list. A `SavedData` is valid until the
/// hook that received it returns.
class SavedData {
public:
    /// Stores a copy of the value under `name`.
    template <detail::PassesAs<Payload> Value>
    void put(std::string_view name, const Value& value) {
        put_payload(name, detail::write<Payload>(*scene_, value));
    }

    /// Returns the value stored under `name`. `index` selects an entry of a list. Returns
    /// `std::nullopt` if the value does not convert to `T` or is missing, as it may be in a save
    /// from an earlier version of your game. Infinity and NaN are read back too, although inputs do
    /// not accept them as numbers.
    template <class T>
    [[nodiscard]] std::optional<T> get(std::string_view name, std::size_t index = 0) const {
        if constexpr (std::is_floating_point_v<T>) {
            if (const auto number = non_finite(name, index)) return static_cast<T>(*number);
        }
        return detail::read_as<T>(*scene_, payload(name, index));
    }

    /// Returns the values stored under `name`, in the order they were put. The list stops before
    /// the first value that does not convert to `T`.
    template <class T>
    [[nodiscard]] std::vector<T> list(std::string_view name) const {
        std::vector<T> found;
        while (auto next = get<T>(name, found.size())) found.push_back(*std::move(next));
        return found;
    }

    /// Makes the scene warn that some saved progress no longer fits the level, because a patch has
    /// removed what it refers to. Call this from `on_restore`. `what` names the lost thing, such as
    /// "the quest `Rats`".
    void report_lost(std::string_view what) const;
    /// Returns how many seconds of scene time the component was streamed out for, or 0. In
    /// `on_restore`, add this to any value of `Scene::time` that you saved.
    [[nodiscard]] double seconds_away() const;

    SavedData(detail::SceneCore& scene, detail::SavedFields& fields)
        : scene_(&scene), fields_(&fields) {}

private:
    friend bool detail::is_for_search(const SavedData& data);
    void put_payload(std::string_view name, Payload payload);
    [[nodiscard]] std::optional<Payload> payload(std::string_view name, std::size_t index) const;
    [[nodiscard]] std::optional<double> non_finite(std::string_view name, std::size_t index) const;

    detail::SceneCore* scene_;
    detail::SavedFields* fields_;
};

}  // namespace lw
