#include "element.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lw::kit {

/// Null if it is left out.
template <class T>
const T* Element::as(std::string_view what) const {
    if (!*this) return nullptr;
    if (is<T>()) return &std::get<T>(node_->value);
    constexpr std::array kinds{"null", "a truth", "a number", "a text", "a list", "an object"};
    refuse(fmt::format("expected {}, but found {}", what, kinds.at(node_->value.index())));
}

std::string Element::path_to(std::string_view key) const {
    return fmt::format("{}{}{:.60}", spot_.path, spot_.path.empty() ? "" : ".", key);
}

Element Element::member(const JsonNode& child) const {
    return {*context_, &child, {path_to(child.key), child.offset, child.key.size() + 2}};
}

Element Element::operator[](std::string_view key) const {
    if (as<JsonNode::Object>("an object") != nullptr) {
        const auto found = std::ranges::find(node_->children, key, &JsonNode::key);
        if (found != node_->children.end()) return member(*found);
    }
    return {*context_, nullptr, {path_to(key), spot_.offset, spot_.size}};
}

Element Element::either(std::string_view key, std::string_view other_key) const {
    Element first = (*this)[key];
    Element second = (*this)[other_key];
    if (first && second)
        second.refuse(fmt::format("this says the same as `{}`", key), "keep one of them");
    return second ? second : first;
}

const Element& Element::required() const {
    if (!*this) refuse("this is missing");
    return *this;
}

std::size_t Element::size() const {
    return as<JsonNode::List>("a list") == nullptr ? 0 : node_->children.size();
}

std::vector<Element> Element::items() const {
    std::vector<Element> all;
    if (as<JsonNode::List>("a list") == nullptr) return all;
    for (const JsonNode& child : node_->children) {
        all.push_back(
            {*context_, &child, {fmt::format("{}[{}]", spot_.path, all.size()), child.offset}});
    }
    return all;
}

std::vector<Element> Element::members() const {
    std::vector<Element> all;
    if (as<JsonNode::Object>("an object") == nullptr) return all;
    for (const JsonNode& child : node_->children) all.push_back(member(child));
    return all;
}

std::string Element::text(std::string_view fallback) const {
    const auto* found = as<std::string>("a text");
    return found != nullptr ? *found : std::string(fallback);
}

double Element::exact_number(double fallback) const {
    const auto* found = as<double>("a number");
    return found != nullptr ? *found : fallback;
}

double Element::number(double fallback) const {
    constexpr std::size_t longest_typed = 15;
    const double exact = exact_number(fallback);
    const auto narrow = Convert<float>::read(exact);
    const bool was_float =
        narrow && double{*narrow} == exact && Payload(exact).text().size() > longest_typed;
    return was_float ? Convert<float>::write(*narrow).number().value_or(exact) : exact;
}

bool Element::truth(bool fallback) const {
    const auto* found = as<bool>("`true` or `false`");
    return found != nullptr ? *found : fallback;
}

std::uint32_t Element::whole(std::uint32_t most) const {
    const auto found = Convert<std::uint32_t>::read(number());
    if (!found || *found > most) refuse(fmt::format("expected a whole number from 0 to {}", most));
    return *found;
}

std::string Element::payload() const {
    if (is<bool>()) return Payload(truth()).text();
    return is<double>() ? Payload(number()).text() : text();
}

std::size_t Element::choice(std::span<const std::string_view> names, std::string_view what) const {
    const std::string word = required().text();
    const auto found = std::ranges::find(names, word);
    if (found == names.end())
        refuse(fmt::format("{} is not {}", ticked(word), what), hint_among(word, names));
    return found - names.begin();
}

void Element::flatten(std::map<std::string, std::string, std::less<>>& payloads,
                      const std::string& name) const {
    const std::string prefix = name.empty() ? "" : name + '.';
    if (is<JsonNode::Object>()) {
        for (const Element& next : members())
            next.flatten(payloads, prefix + std::string(next.key()));
    } else if (is<JsonNode::List>()) {
        std::size_t at = 0;
        for (const Element& next : items()) next.flatten(payloads, prefix + std::to_string(at++));
    } else if (*this) {
        payloads[name] = payload();
    }
}

void Element::expect_keys(std::span<const std::string_view> known) const {
    for (const Element& next : members()) {
        if (std::ranges::find(known, next.key()) == known.end() && is_worth_a_hint())
            next.warn("this key means nothing here", hint_among(next.key(), known));
    }
}

void Element::allow_only(std::initializer_list<std::string_view> known) const {
    if (required().as<JsonNode::Object>("an object") == nullptr) return;
    for (const JsonNode& child : node_->children) {
        if (std::ranges::find(known, child.key) == known.end())
            member(child).refuse("this key means nothing here", hint_among(child.key, known));
    }
}

void Element::refuse(std::string_view message, std::string hint) const {
    context_->diagnostics.push_back(
        diagnostic_at(bad_file, file(), spot_, message, std::move(hint)));
    throw Refused();
}

void Element::warn(std::string_view message, std::string hint) const {
    if (is_worth_a_hint()) {
        context_->diagnostics.push_back(
            diagnostic_at(doubtful_file, file(), spot_, message, std::move(hint)));
    }
}

}  // namespace lw::kit
