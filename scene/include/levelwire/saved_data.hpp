#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include <levelwire/detail/binding.hpp>
#include <levelwire/detail/search.hpp>

namespace lw {

/// What one component keeps in a save, besides its states and its alarm: payloads under names. A
/// name that is put several times is a list. It lasts until the hook that was given it returns.
class SavedData {
public:
    /// Keeps a copy.
    template <detail::PassesAs<Payload> Value>
    void put(std::string_view name, const Value& value) {
        put_payload(name, detail::write<Payload>(*scene_, value));
    }

    /// Nothing if it is no `T`, or is not there, as in a save from an earlier version of the game.
    /// Infinity and NaN come back too, though no input takes them for numbers.
    template <class T>
    [[nodiscard]] std::optional<T> get(std::string_view name, std::size_t index = 0) const {
        if constexpr (std::is_floating_point_v<T>) {
            if (const auto number = non_finite(name, index)) return static_cast<T>(*number);
        }
        return detail::read_as<T>(*scene_, payload(name, index));
    }

    /// In the order put, up to the first that is no `T`.
    template <class T>
    [[nodiscard]] std::vector<T> list(std::string_view name) const {
        std::vector<T> found;
        while (auto next = get<T>(name, found.size())) found.push_back(*std::move(next));
        return found;
    }

    /// From `on_restore`: the save has something, such as "the quest `Rats`", for which a patch has
    /// left no place. The scene warns of it.
    void report_lost(std::string_view what) const;
    /// In `on_restore`: for how many seconds of scene time the component has been streamed out, or
    /// 0. Add that to any reading of `Scene::time` that you have saved.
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
