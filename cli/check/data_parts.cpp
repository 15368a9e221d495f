#include "data_parts.hpp"

#include <levelwire/convert.hpp>

#include "sequence/steps.hpp"
#include "tokens.hpp"

namespace lw::cli {
namespace {

using analysis::Mention;
using detail::Direction;

std::optional<DataDescription> describe_sequence(const analysis::Part& part,
                                                 analysis::Analysis& all) {
    const detail::Property* written = part.property("steps");
    if (written == nullptr) return std::nullopt;
    std::string fault;
    std::map<std::string, analysis::Words> payloads;
    for (sequence::Step& step : sequence::read_steps(written->text, fault))
        payloads[step.event].push_back(std::move(step.payload));
    if (!fault.empty()) {
        all.faults.add(detail::code::bad_property, written->text_place,
                       "`steps` will not do: " + fault);
        return std::nullopt;
    }
    DataDescription description;
    for (auto& [event, words] : payloads) {
        analysis::Sort sort = all.sorts.of_words(std::move(words), analysis::Sort::Timing::event);
        if (*sort.words == analysis::Words{"1"}) sort.type = analysis::Sort::Type::one;
        description.outputs.emplace_back(event, sort);
    }
    return description;
}

/// A rules file may call an entity by a number, which the level gives a name.
void name_entities(analysis::Part& rules) {
    constexpr std::string_view prefix = "entity_";
    std::erase_if(rules.mentions, [](const Mention& mention) {
        return mention.is_in_file && mention.kind == Mention::Kind::component &&
               Convert<std::uint32_t>::read(std::string_view(mention.name));
    });
    for (const detail::Property& property : rules.placed->plan->properties) {
        if (!property.name.starts_with(prefix) || property.text.empty()) continue;
        rules.mentions.push_back({.kind = Mention::Kind::component,
                                  .name = property.text,
                                  .where = property.text_place,
                                  .is_whole = property.form == detail::Property::Form::whole_name});
    }
}

void apply(const DataDescription& description, analysis::Part& part) {
    part.has_any_input = part.has_any_output = false;
    for (const auto& [name, type] : description.inputs)
        part.add(Direction::input, name).type = type;
    for (const auto& [name, sort] : description.outputs)
        part.add(Direction::output, name).sort = sort;
    for (const auto& [name, as, words] : description.understood) {
        analysis::Channel& input = part.add(Direction::input, name);
        input.understood = words;
        input.understood_as = as;
    }
    part.mentions.insert(part.mentions.end(), description.mentions.begin(),
                         description.mentions.end());
    if (part.is("rules")) name_entities(part);
}

}  // namespace

Mention DataSource::placed(const kit::Mention& mention) const {
    const std::string_view text = source.text();
    std::size_t at = mention.spot.offset;
    if (mention.spot.path.ends_with(']') && text[at] == '"') {
        // The spot of an item in a list is its last character.
        at = text.rfind('"', at - 1);
        while (text[at - 1] == '\\') at = text.rfind('"', at - 1);
    }
    const std::size_t after =
        text.find_first_not_of(" \t\n", at + detail::scan_quoted(text.substr(at)));
    if (after != std::string_view::npos && text[after] == ':')
        at = text.find_first_not_of(" \t\n", after + 1);
    const std::size_t quoted = detail::scan_quoted(text.substr(at));
    return {.kind = static_cast<Mention::Kind>(mention.kind),
            .name = mention.name,
            .where = {&source,
                      quoted != 0 ? detail::Span::at(at + 1, quoted - 2) : detail::Span::at(at, 1)},
            .channel = mention.channel,
            .is_in_file = true};
}

const std::optional<DataDescription>& DataParts::of_file(const analysis::Part& part,
                                                         const detail::SourceFile& source,
                                                         analysis::Analysis& all) {
    const auto [known, is_new] = files_.try_emplace({&source, part.type});
    if (!is_new) return known->second;
    const DataFile file(source.name(), std::string(source.text()));
    std::vector<Diagnostic> found;
    [[maybe_unused]] const DataSource in{source, file, all.sorts, found};
#ifdef LEVELWIRE_WITH_MACHINE
    if (part.is("machine")) known->second = describe_machine(in);
#endif
#ifdef LEVELWIRE_WITH_RULES
    if (part.is("rules")) known->second = describe_rules(in);
#endif
#ifdef LEVELWIRE_WITH_DIALOGUE
    if (part.is("dialogue")) known->second = describe_dialogue(in);
#endif
#ifdef LEVELWIRE_WITH_ANGELSCRIPT
    if (part.is("visual_script")) known->second = describe_visual_script(in);
#endif
    if (source.provenance().is_private) {
        std::ranges::for_each(found, detail::hide_details);
        known->second.reset();
    }
    all.faults.adopt(found);
    return known->second;
}

void DataParts::describe(analysis::Part& part, analysis::Analysis& all) {
    const detail::Property* path = part.property("file");
    const bool has_file = path != nullptr && !path->text.empty();
    std::optional<DataDescription> own;
    if (part.is("sequence")) own = describe_sequence(part, all);
#ifdef LEVELWIRE_WITH_MACHINE
    if (part.is("machine") && !has_file) own = describe_inline_machine(part, all);
#endif
    if (own) apply(*own, part);
    if (!has_file || !part.type->adds_channels) return;
    const detail::SourceFile* source = all.open_data(*path);
    if (source == nullptr) return;
    const std::optional<DataDescription>& description = of_file(part, *source, all);
    if (description) apply(*description, part);
}

}  // namespace lw::cli
