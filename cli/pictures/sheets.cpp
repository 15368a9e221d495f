#include "sheets.hpp"

#include <algorithm>
#include <array>

#include "dot.hpp"

namespace lw::cli {
namespace {

/// The box, or the instance around it, that is a direct part of `scope`. `none` if it is outside.
std::size_t part_around(const Wiring& wiring, std::size_t box, std::size_t scope) {
    while (box != Wiring::none && wiring.boxes[box].instance != scope)
        box = wiring.boxes[box].instance;
    return box;
}

/// `Torch1/Flame` for `Works/Torch1/Flame`, as a script of `Works` would call it.
std::string name_within(const Wiring& wiring, std::size_t box, std::size_t scope) {
    const std::string& name = wiring.boxes[box].name;
    if (scope == Wiring::none) return name;
    const std::string prefix = wiring.boxes[scope].name + '/';
    return name.starts_with(prefix) ? name.substr(prefix.size()) : name;
}

class SheetBuilder {
public:
    SheetBuilder(const Wiring& wiring, std::size_t scope) : wiring_(wiring) { out_.scope = scope; }

    void add_part(std::size_t box) { card_of(box, Side::inside); }
    void add_channel(Wiring::Port port) { end_at(port); }

    void add_pill(std::size_t node, std::size_t place) {
        pills_[node] = out_.pills.size();
        out_.pills.push_back(place);
    }

    void add_line(const Diagram::Line& line, std::size_t number) {
        const std::pair ends{end_of(line.from), end_of(line.to)};
        const auto [known, is_new] = wires_.try_emplace(ends, out_.wires.size());
        if (is_new) out_.wires.push_back({ends.first, ends.second});
        out_.wires[known->second].lines.push_back(number);
    }

    /// Puts each card's inputs above its outputs.
    Sheet finish() {
        std::vector<std::vector<std::size_t>> new_places;
        for (Sheet::Card& card : out_.cards) {
            std::size_t next_input = 0;
            auto next_output = static_cast<std::size_t>(
                std::ranges::count(card.rows, true, &Sheet::Row::is_input));
            std::vector<std::size_t>& places = new_places.emplace_back();
            for (const Sheet::Row& row : card.rows)
                places.push_back(row.is_input ? next_input++ : next_output++);
            std::ranges::stable_partition(card.rows, &Sheet::Row::is_input);
        }
        for (Sheet::Wire& wire : out_.wires) {
            for (Sheet::End* end : {&wire.from, &wire.to}) {
                if (end->row != Wiring::none) end->row = new_places[end->index][end->row];
            }
        }
        return std::move(out_);
    }

private:
    enum class Side { inside, read_outside, written_outside };

    std::size_t card_of(std::size_t box, Side side) {
        const auto [known, is_new] = cards_.try_emplace({box, side}, out_.cards.size());
        if (is_new) {
            out_.cards.push_back(
                {box, label_of(name_within(wiring_, box, out_.scope)), side != Side::inside});
        }
        return known->second;
    }

    Sheet::End end_at(Wiring::Port port) {
        const Wiring::Channel& channel = wiring_.boxes[port.first].channels[port.second];
        const std::size_t part = part_around(wiring_, port.first, out_.scope);
        const Side outside = channel.is_input ? Side::written_outside : Side::read_outside;
        const std::size_t card =
            part != Wiring::none ? card_of(part, Side::inside) : card_of(port.first, outside);
        std::vector<Sheet::Row>& rows = out_.cards[card].rows;
        const auto [known, is_new] = rows_.try_emplace(port, rows.size());
        if (is_new) {
            std::string label;
            if (out_.cards[card].box != port.first)
                label = name_within(wiring_, port.first, part) + (channel.is_input ? "::" : ".");
            rows.push_back({port, label_of(label + channel.name), channel.is_input});
        }
        return {false, card, known->second};
    }

    Sheet::End end_of(const Diagram::End& end) {
        if (end.node == Wiring::none) return end_at(end.port);
        if (const auto pill = pills_.find(end.node); pill != pills_.end())
            return {true, pill->second};
        const std::size_t folded =
            part_around(wiring_, wiring_.nodes[end.node].instance, out_.scope);
        return {false, card_of(folded, Side::inside)};
    }

    const Wiring& wiring_;
    Sheet out_;
    std::map<std::pair<std::size_t, Side>, std::size_t> cards_;
    std::map<Wiring::Port, std::size_t> rows_;
    std::map<std::size_t, std::size_t> pills_;
    std::map<std::pair<Sheet::End, Sheet::End>, std::size_t> wires_;
};

bool stays_within(const Wiring& wiring, const Diagram::Line& line, std::size_t scope) {
    return std::ranges::all_of(std::array{line.from, line.to}, [&](const Diagram::End& end) {
        return end.node != Wiring::none || end.port.first == scope ||
               part_around(wiring, end.port.first, scope) != Wiring::none;
    });
}

}  // namespace

std::vector<Sheet> sheets_of(const Wiring& wiring, const Diagram& diagram) {
    std::map<std::size_t, SheetBuilder> builders;
    const auto sheet = [&](std::size_t scope) -> SheetBuilder& {
        return builders.try_emplace(scope, wiring, scope).first->second;
    };
    sheet(Wiring::none);
    for (const Diagram::Card& card : diagram.cards) {
        sheet(wiring.boxes[card.box].instance).add_part(card.box);
        if (wiring.boxes[card.box].is_instance) sheet(card.box);
    }
    for (std::size_t at = 0; at < diagram.pills.size(); ++at) {
        const std::size_t node = diagram.pills[at].node;
        sheet(wiring.nodes[node].instance).add_pill(node, at);
    }

    // An instance's own scripts use its ports from the other side, which its folded card hides.
    std::set<Wiring::Port> inner_sides;
    for (const Diagram::Line& line : diagram.lines) {
        for (const Diagram::End& end : {line.from, line.to}) {
            if (end.node == Wiring::none && end.port.first == wiring.nodes[line.node].instance)
                inner_sides.insert(end.port);
        }
    }
    for (const Diagram::Card& card : diagram.cards) {
        for (const std::size_t channel : card.channels) {
            if (!inner_sides.contains({card.box, channel}))
                sheet(wiring.boxes[card.box].instance).add_channel({card.box, channel});
        }
    }

    // A line is on the sheet of its script, and on each one further out until both ends are inside.
    for (std::size_t at = 0; at < diagram.lines.size(); ++at) {
        const Diagram::Line& line = diagram.lines[at];
        for (std::size_t scope = wiring.nodes[line.node].instance;;
             scope = wiring.boxes[scope].instance) {
            sheet(scope).add_line(line, at);
            if (scope == Wiring::none || stays_within(wiring, line, scope)) break;
        }
    }

    std::vector<Sheet> sheets;
    sheets.reserve(builders.size());
    for (auto& [scope, builder] : builders) sheets.push_back(builder.finish());
    return sheets;
}

}  // namespace lw::cli
