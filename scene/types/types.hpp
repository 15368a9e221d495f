#pragma once

#include <cstddef>
#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <levelwire/detail/binding.hpp>

#include "world/components.hpp"

namespace lw::detail {

class Types;

struct DeclaredProperty {
    std::string name;
    std::string type;
    std::string description;
    std::optional<std::string> default_text;
    bool (*accepts)(std::string_view text);
    bool has_sound_default;  ///< With this, a spawn need not read the default to check it.
};

struct TypeRecord : ChannelSet {
    Types* owner = nullptr;
    std::string description;
    std::vector<DeclaredProperty> properties;
    std::map<std::string, std::size_t, std::less<>> property_numbers;
    std::vector<std::string> evaluators;
    ObjectLayout layout;
    Factory factory;
    SaveHook on_save;
    SaveHook on_restore;
    Callback<void(Recipient)> on_release;
    Callback<void(Recipient)> on_roll_back;
    bool is_plain = false;

    /// Components hold one output for each that is declared, so declarations end with the first.
    bool is_in_use = false;
    bool is_removed = false;

    [[nodiscard]] bool has_objects() const { return layout.destroy != nullptr; }
    [[nodiscard]] const DeclaredProperty* declared_property(std::string_view name) const;
};

/// The types of one scene.
class Types {
public:
    Types(Components& components, std::function<void(std::string)> report)
        : report_misuse(std::move(report)), components_(components) {}

    /// If the name is taken, the new type is one that no level can name.
    TypeRecord& add(std::string_view name, ObjectLayout layout);
    /// One that no level can name. It is new if it has no name yet.
    TypeRecord& hidden(const std::string& key) { return hidden_[key]; }

    /// No level can name it any more, and a new type may take its name.
    void unlist(TypeRecord& type);
    /// The opposite. The name must be free.
    void list(TypeRecord& type);
    /// For one that is unlisted and has no components: lets go of all the engine's code.
    static void clear(TypeRecord& type);
    /// Grows whenever a name comes to mean another type.
    [[nodiscard]] std::size_t version() const { return version_; }

    [[nodiscard]] TypeRecord* find(std::string_view name) const;
    [[nodiscard]] const TypeRecord& of(ComponentIndex component) const {
        return static_cast<const TypeRecord&>(components_.type(component));
    }
    [[nodiscard]] const auto& by_name() const { return by_name_; }
    [[nodiscard]] std::string similar_name(std::string_view name) const;
    [[nodiscard]] Components& components() const { return components_; }

    /// Reports why not, if `what` cannot be added to the type.
    [[nodiscard]] bool may_declare(const TypeRecord& type, std::string_view what,
                                   bool is_repeated) const;

    const std::function<void(std::string)> report_misuse;

private:
    Components& components_;
    std::deque<TypeRecord> records_;
    std::map<std::string, TypeRecord> hidden_;
    std::map<std::string_view, TypeRecord*> by_name_;
    std::size_t version_ = 0;
    std::vector<TypeRecord*> listed_;  ///< Null where a type has been removed.
    HashIndex numbers_;                ///< By symbol, each place in `listed_` plus one.
};

}  // namespace lw::detail
