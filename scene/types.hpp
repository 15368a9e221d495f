#pragma once

#include <deque>
#include <map>
#include <string>
#include <vector>

#include <levelwire/detail/binding.hpp>

#include "endpoint.hpp"

namespace lw::detail {

class Types;

struct DeclaredProperty {
    std::string name;
    std::string type;
    std::string description;
    std::optional<std::string> default_text;
    bool (*accepts)(std::string_view text);
};

struct TypeRecord : ChannelSet {
    Types* owner = nullptr;
    std::string description;
    std::vector<DeclaredProperty> properties;
    std::map<std::string, std::size_t, std::less<>> property_numbers;
    Factory factory;
    SaveHook on_save;
    SaveHook on_restore;
    Callback<void(Recipient&)> on_release;
    Destroyer destroy = nullptr;  ///< Null if its components have no objects.
    /// Components hold one output for each that is declared, so declarations end with the first.
    bool is_in_use = false;
    std::vector<std::uint32_t> free_slots;  ///< The registry's, in pages of this type.

    void release(Recipient& recipient) const {
        if (on_release) on_release(recipient);
        destroy(recipient);
    }
    [[nodiscard]] const DeclaredProperty* declared_property(std::string_view name) const;
};

/// The types of one scene.
class Types {
public:
    explicit Types(std::function<void(std::string)> report) : report_misuse(std::move(report)) {}

    /// If the name is taken, the new type is one that no level can name.
    TypeRecord& add(std::string_view name, Destroyer destroy);

    /// One that no level can name. It is new if it has no name yet.
    TypeRecord& hidden(const std::string& key) { return hidden_[key]; }

    [[nodiscard]] TypeRecord* find(std::string_view name) const;
    [[nodiscard]] const auto& by_name() const { return by_name_; }
    [[nodiscard]] std::string similar_name(std::string_view name) const;

    /// Reports why not, if `what` cannot be added to the type.
    [[nodiscard]] bool may_declare(const TypeRecord& type, std::string_view what,
                                   bool is_repeated) const;

    const std::function<void(std::string)> report_misuse;

private:
    std::deque<TypeRecord> records_;
    std::map<std::string, TypeRecord> hidden_;
    std::map<std::string_view, TypeRecord*> by_name_;
};

}  // namespace lw::detail
