// What a rules file tells the analysis.

#include "data_parts.hpp"
#include "rules/book.hpp"

namespace lw::cli {

std::optional<DataDescription> describe_rules(const DataSource& in) {
    using analysis::Sort;
    const auto book = rules::read_book(in.file, in.diagnostics);
    if (book == nullptr) return std::nullopt;
    DataDescription description;
    for (const std::string& fact : book->facts) description.inputs.emplace_back(fact, "truth");
    for (const auto& [name, first] : book->world) {
        const std::string_view type = first.empty() ? "truth" : "number";
        description.inputs.emplace_back(name, first.empty() ? "any" : type);
        description.outputs.emplace_back(name, Sort::of_type(type, Sort::Timing::state));
    }
    analysis::Words names;
    for (const auto& named : book->by_name) names.push_back(named.first);
    const Sort fired = in.sorts.of_words(std::move(names), Sort::Timing::event);
    description.outputs.emplace_back("fired", fired);
    for (const std::string input : {"enable", "disable", "cancel"}) {
        if (!book->facts.contains(input) && !book->world.contains(input))
            description.understood.push_back({input, "rule", fired.words});
    }

    analysis::Words custom;
    bool takes_any = false;
    for (const rules::Rule& rule : book->rules) {
        if (rule.trigger != rules::on_custom) continue;
        custom.push_back(rule.written.trigger_param);
        takes_any |= custom.back().empty();
    }
    if (!takes_any) {
        description.understood.push_back(
            {"custom", "rule for the event", in.sorts.keep(std::move(custom))});
    }
    for (const kit::Mention& mention : book->mentions)
        description.mentions.push_back(in.placed(mention));
    return description;
}

}  // namespace lw::cli
