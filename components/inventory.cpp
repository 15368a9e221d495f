#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <set>
#include <string>

#include <levelwire/stock.hpp>

#include "kit/messages.hpp"
#include "kit/sum.hpp"
#include "kit/words.hpp"

namespace lw::stock {
namespace {

/// An inventory keeps all that it knows in its states.
struct Inventory {};

bool is_inventory_input(std::string_view name) { return name == "add" || name == "clear"; }

/// Exporters add places and names. A number with a decimal comma is meant as a count, though, and
/// so has to be refused.
bool is_meant_as_count(std::string_view name, std::string_view text) {
    if (name == "transform" || name == "position" || text.empty()) return false;
    std::string with_points(text);
    std::ranges::replace(with_points, ',', '.');
    return Payload(with_points).number().has_value();
}

/// Does the work of all the inventories of one scene.
class Inventories {
public:
    explicit Inventories(Scene& scene) : scene_(scene) {}

    void fill(const Properties& given) {
        given.for_each_name([&](std::string_view item) {
            if (!is_meant_as_count(item, given.get<std::string_view>(item))) return;
            const auto count = given.get<double>(item);
            if (count < 0) given.refuse(item, "a count cannot be negative");
            if (is_inventory_input(item)) given.refuse(item, "it is an input, and so no item");
            note(item);
            given.add_state(item, count);
        });
    }

    void set(Component self, std::string_view item, double count) {
        if (count > 0) note(item);
        scene_.emit(self, item, std::max(count, 0.0));
    }

    void add(Component self, std::string_view order) {
        std::string_view rest = order;
        const std::string_view item = kit::take_word(rest);
        const std::string_view written = kit::take_word(rest);
        const auto amount = written.empty() ? 1.0 : Payload(written).number();
        // An empty name reads as the number 0.
        if (!amount || !kit::take_word(rest).empty() || Payload(item).number()) {
            return refuse(self, order,
                          "write an item's name and perhaps an amount, like `key` or `coin 15`");
        }
        if (is_inventory_input(item))
            return refuse(self, order, "that is an input, and so no item");
        const double sum = kit::decimal_sum(count_of(self, item), *amount);
        if (!std::isfinite(sum)) return refuse(self, order, "the sum is too large");
        set(self, item, sum);
    }

    void clear(Component self) {
        scene_.emit_together([&] {
            for (const std::string& item : items_) {
                if (count_of(self, item) != 0) scene_.emit(self, item, 0);
            }
        });
    }

    /// The counts are states, but another scene has yet to learn the names.
    void save(Component self, SavedData& data) const {
        for (const std::string& item : items_) {
            if (count_of(self, item) != 0) data.put("item", item);
        }
    }

    void restore(const SavedData& data) {
        for (const std::string& item : data.list<std::string>("item")) note(item);
    }

private:
    [[nodiscard]] double count_of(Component self, std::string_view item) const {
        return scene_.state<double>(self, item).value_or(0);
    }

    void note(std::string_view item) {
        if (!items_.contains(item)) items_.emplace(item);
    }

    void refuse(Component self, std::string_view order, std::string_view reason) {
        scene_.warn(fmt::format("cannot add {} to {}: {}", kit::ticked(order),
                                kit::called(scene_, self), reason));
    }

    Scene& scene_;
    /// Every item that any of them has ever held, so that `clear` knows where to look. A name too
    /// many changes nothing, so a rollback need not take any back.
    std::set<std::string, std::less<>> items_;
};

}  // namespace

void define_inventory(Scene& scene) {
    const auto all = std::make_shared<Inventories>(scene);
    const auto make = [all](const Properties& given) {
        all->fill(given);
        return Inventory();
    };
    scene.define<Inventory>("inventory", make)
        .plain()
        .replayable()
        .describe("Counts items. Each is a state and an input, and a property is its first count.")
        .any_state(0.0)
        .input(
            "add", [all](Component self, std::string_view order) { all->add(self, order); },
            "Adds an item, or an amount of it: `key`, `coin 15` or `coin -3`.")
        .input(
            "clear", [all](Component self) { all->clear(self); }, "Sets every count to 0.")
        .cumulative("add")
        .any_input([all](Component self, std::string_view item, double count) {
            all->set(self, item, count);
        })
        .on_save([all](Component self, SavedData& data) { all->save(self, data); })
        .on_restore([all](Component /*self*/, const SavedData& data) { all->restore(data); });
}

}  // namespace lw::stock
