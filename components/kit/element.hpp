#pragma once

#include <initializer_list>
#include <map>

#include "json_tree.hpp"

namespace lw::kit {

/// A part of a JSON file, or the lack of one. What is asked of it and does not fit refuses the
/// file, with a message that names it. A `null` counts as left out.
class Element {
public:
    /// What `read(root)` returns; nothing if it has refused the file.
    template <class Read>
    static auto read_file(const DataFile& file, std::vector<Diagnostic>& diagnostics, Read read) {
        std::optional<std::invoke_result_t<Read&, const Element&>> made;
        const std::optional<JsonNode> root = parse_json(file, diagnostics);
        Context context{file, diagnostics};
        try {
            if (root) made = read(Element(context, &*root, {"", root->offset}));
        } catch (const Refused&) {
            made.reset();
        }
        return made;
    }

    explicit operator bool() const { return node_ != nullptr && node_->value.index() != 0; }
    [[nodiscard]] const Spot& spot() const { return spot_; }
    [[nodiscard]] const DataFile& file() const { return context_->file; }
    [[nodiscard]] std::string_view key() const { return node_->key; }
    template <class T>
    [[nodiscard]] bool is() const {
        return node_ != nullptr && std::holds_alternative<T>(node_->value);
    }

    Element operator[](std::string_view key) const;
    /// For what has two spellings.
    [[nodiscard]] Element either(std::string_view key, std::string_view other_key) const;
    /// Refuses the file if it is left out.
    [[nodiscard]] const Element& required() const;

    /// Of a list.
    [[nodiscard]] std::size_t size() const;
    [[nodiscard]] std::vector<Element> items() const;
    [[nodiscard]] std::vector<Element> members() const;
    [[nodiscard]] std::string text(std::string_view fallback = {}) const;
    [[nodiscard]] double exact_number(double fallback = 0) const;
    /// An editor that keeps floats writes 0.1 as 0.10000000149011612, and this undoes that.
    [[nodiscard]] double number(double fallback = 0) const;
    [[nodiscard]] bool truth(bool fallback = false) const;
    /// From 0 to `most`.
    [[nodiscard]] std::uint32_t whole(std::uint32_t most = UINT32_MAX) const;
    /// A text, a number or a truth, as a payload.
    [[nodiscard]] std::string payload() const;
    /// The place of its text among `names`. `what` is like "a trigger".
    [[nodiscard]] std::size_t choice(std::span<const std::string_view> names,
                                     std::string_view what) const;

    /// Adds the payloads inside it, under names like `target.field` and `list.0`.
    void flatten(std::map<std::string, std::string, std::less<>>& payloads,
                 const std::string& name = {}) const;

    /// Warns of any other key.
    void expect_keys(std::span<const std::string_view> known) const;
    void expect_keys(std::initializer_list<std::string_view> known) const {
        expect_keys(std::span(known));
    }
    /// Refuses the file for any other key.
    void allow_only(std::initializer_list<std::string_view> known) const;

    [[noreturn]] void refuse(std::string_view message, std::string hint = {}) const;
    void warn(std::string_view message, std::string hint = {}) const;
    /// False once there are so many warnings that a hint is not worth its search.
    [[nodiscard]] bool is_worth_a_hint() const {
        return context_->diagnostics.size() < most_warnings;
    }

private:
    static constexpr std::size_t most_warnings = 101;

    struct Refused {};
    struct Context {
        const DataFile& file;
        std::vector<Diagnostic>& diagnostics;
    };

    Element(Context& context, const JsonNode* node, Spot spot)
        : context_(&context), node_(node), spot_(std::move(spot)) {}

    template <class T>
    const T* as(std::string_view what) const;
    [[nodiscard]] std::string path_to(std::string_view key) const;
    [[nodiscard]] Element member(const JsonNode& child) const;

    Context* context_;
    const JsonNode* node_;
    Spot spot_;
};

}  // namespace lw::kit
