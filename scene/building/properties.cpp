#include <levelwire/properties.hpp>

#include <algorithm>
#include <stdexcept>

#include <fmt/format.h>

#include "prefabs/placement.hpp"
#include "property_reader.hpp"
#include "spawner.hpp"
#include "world/unknown_names.hpp"

namespace lw {
namespace detail {

void PropertyReader::check_declared() {
    const auto may_be_slip = [&](const Property& given) {
        return given.form != Property::Form::implied &&
               std::ranges::find(type_.properties, given.name, &DeclaredProperty::name) ==
                   type_.properties.end();
    };
    // Each that is missing is compared with each that is given.
    const bool is_worth_a_search = type_.properties.size() * plan_.properties.size() <= 10'000 &&
                                   std::ranges::any_of(plan_.properties, may_be_slip);
    const auto is_declared = [&](std::string_view name) {
        return type_.declared_property(name) != nullptr;
    };
    for (const DeclaredProperty& declared : type_.properties) {
        if (find(declared.name) == nullptr) {
            if (is_worth_a_search) {
                warn_if_misspelt(plan_, declared.name, type_.added_input.has_value(), is_declared,
                                 report_);
            }
            if (declared.has_sound_default) continue;
        }
        const auto text = required_text(declared.name, declared.type == Convert<bool>::name);
        if (text && !declared.accepts(*text)) refuse_as(declared.name, declared.type);
    }
}

std::optional<std::string_view> PropertyReader::required_text(std::string_view name,
                                                              bool as_truth) {
    if (const Property* property = find(name)) {
        if (!is_sound(*property, index_, report_)) return std::nullopt;
        if (as_truth && property->form == Property::Form::truth && property->text.empty())
            return "0";
        return property->text;
    }
    const DeclaredProperty* declared = type_.declared_property(name);
    if (declared != nullptr && declared->default_text) return *declared->default_text;
    report_missing_property(plan_, name, report_);
    return std::nullopt;
}

std::string_view PropertyReader::component_name(std::string_view name) {
    const auto text = required_text(name);
    const Property* property = find(name);
    if (!text || text->empty() ||
        (property != nullptr && property->form == Property::Form::whole_name))
        return text.value_or("");
    make_whole_name(around_.scope, in_.whole_name = *text);
    return in_.whole_name;
}

Component PropertyReader::component(std::string_view name) {
    const std::string_view whole = component_name(name);
    if (whole.empty()) return {};
    const Components& components = in_.runtime.components;
    const Component handle = components.follow(whole);
    if (self_ != 0) in_.objects.edit_notes(self_).references.push_back(handle);
    const auto* may_be_missing =
        around_.making != nullptr ? around_.making->may_be_missing : nullptr;
    if (components.find(handle) != 0 || (may_be_missing != nullptr && (*may_be_missing)(whole)))
        return handle;
    report_unknown_name(components, *required_text(name), code::bad_property, place_of(name),
                        report_);
    return {};
}

Prefab PropertyReader::prefab(std::string_view name) {
    const auto text = required_text(name);
    if (!text || text->empty()) return {};
    const Property* given = find(name);
    const Property chosen =
        given != nullptr ? *given : Property{{}, std::string(*text), {}, plan_.type_place};
    if (self_ != 0) in_.objects.edit_notes(self_).has_prefab = true;
    return in_.spawner.prepare_prefab(plan_, type_, chosen, around_, self(), report_);
}

Where PropertyReader::place_of(std::string_view name) const {
    const Property* given = find(name);
    return given != nullptr ? given->text_place : plan_.type_place;
}

std::string PropertyReader::path(std::string_view name) {
    const auto text = required_text(name);
    if (!text) return {};
    const Where named_at = place_of(name);
    const bool is_in_level = around_.making != nullptr && around_.making->home != 0;
    const bool is_in_file = named_at.file != nullptr && (around_.scope != nullptr || is_in_level);
    return normal_path(is_in_file ? resolve_path(named_at.file->name(), std::string(*text))
                                  : in_.files.locate(*text));
}

const void* PropertyReader::read_file(std::string_view name, const DataReader& read) {
    if (!required_text(name)) return nullptr;
    const auto entry =
        in_.data_files.get({path(name), &type_, std::string(name)}, place_of(name), read, report_);
    if (entry == nullptr) return nullptr;
    if (self_ != 0) in_.objects.edit_notes(self_).data_files.push_back(entry);
    return entry->made.get();
}

void PropertyReader::add_input(std::string_view name) {
    if (may_add()) in_.runtime.components.add_input(self_, in_.runtime.texts.intern(name));
}

void PropertyReader::add_output(std::string_view name, std::optional<Payload> first) {
    if (!may_add() || name.empty()) return;
    Components& components = in_.runtime.components;
    const Symbol symbol = in_.runtime.texts.intern(name);
    OutputIndex output = components.existing_output(self_, symbol);
    if (output == 0) output = components.add_output(self_, symbol, first.has_value());
    World& world = in_.runtime.world;
    if (std::exchange(world.output_details.edit(output).is_left_over, false))
        components.make_state(output, first.has_value());
    if (first && world.outputs[output].is_state() && world.output_details[output].is_added &&
        (world.outputs[output].last.is_blank() ||
         world.outputs[output].last == components.type(self_).any_first)) {
        world.outputs[output].last = in_.runtime.texts.keep(tagged_of(*first));
    }
}

/// In a rollback the component has its blocks already.
void* PropertyReader::allocate_data(std::size_t bytes) {
    if (self_ == 0) throw std::logic_error("level data has no plain data");
    DataPages& data = in_.runtime.world.data;
    std::uint32_t block =
        last_block_ != 0 ? data.next(last_block_) : in_.runtime.components.row(self_).data;
    if (block != 0 ? !data.has_room(block, bytes) : !may_add())
        throw std::logic_error("its factory asks for other data than it did before");
    if (block == 0) block = data.allocate(bytes, last_block_);
    if (last_block_ == 0) in_.runtime.components.edit(self_).data = block;
    last_block_ = block;
    return data.address(block);
}

Report::Entry PropertyReader::refuse(std::string_view name, std::string message) {
    return report_.add(code::bad_property, place_of(name), std::move(message));
}

void PropertyReader::refuse_as(std::string_view name, std::string_view type) {
    report_wrong_type(name, type, required_text(name).value_or(""), place_of(name), report_);
}

}  // namespace detail

Component Properties::self() const { return reader_->self(); }

std::vector<std::string_view> Properties::names() const {
    std::vector<std::string_view> found;
    for_each_name([&](std::string_view name) { found.push_back(name); });
    return found;
}

std::optional<std::string_view> Properties::next_name(std::size_t& position) const {
    while (position < reader_->given().size()) {
        const detail::Property& property = reader_->given()[position++];
        const bool has_value = property.flaw != detail::Property::Flaw::no_value &&
                               property.form != detail::Property::Form::implied;
        if (has_value && reader_->find(property.name) == &property) return property.name;
    }
    return std::nullopt;
}

void Properties::refuse(std::string_view name, std::string_view reason) const {
    reader_->refuse(name, fmt::format("{} will not do: {}", detail::ticked(name), reason));
}

void Properties::add_input(std::string_view name) const { reader_->add_input(name); }

void Properties::add_event(std::string_view name) const { reader_->add_output(name, std::nullopt); }

const void* Properties::read_file(std::string_view name, const detail::DataReader& read) const {
    return reader_->read_file(name, read);
}

void Properties::add_state(std::string_view name, Payload first) const {
    reader_->add_output(name, first);
}

void* Properties::allocate_data(std::size_t bytes) const { return reader_->allocate_data(bytes); }

bool Properties::is_made_again() const { return reader_->is_made_again(); }

bool Properties::has(std::string_view name) const {
    const detail::Property* property = reader_->find(name);
    return property != nullptr && property->form != detail::Property::Form::implied;
}

Transform Properties::transform() const {
    if (reader_->find("transform") != nullptr) return get<Transform>("transform");
    const detail::Property* position = reader_->find("position");
    return position != nullptr ? detail::transform_at(*position).value_or(Transform())
                               : Transform();
}

std::string Properties::path(std::string_view name) const { return reader_->path(name); }

Prefab Properties::prefab(std::string_view name) const { return reader_->prefab(name); }

std::optional<std::string_view> Properties::required_text(std::string_view name,
                                                          bool as_truth) const {
    return reader_->required_text(name, as_truth);
}

Component Properties::component(std::string_view name) const { return reader_->component(name); }

std::string Properties::component_name(std::string_view name) const {
    return std::string(reader_->component_name(name));
}

void Properties::refuse_as(std::string_view name, std::string_view type) const {
    reader_->refuse_as(name, type);
}

}  // namespace lw
