#include "script.hpp"

#include <algorithm>

namespace lw::detail {

Script::Script(std::shared_ptr<const CompiledScript> compiled, LevelId loaded_with,
               std::uint64_t load_order)
    : blueprint(compiled->blueprint),
      cells(blueprint->nodes.size()),
      named_links(blueprint->named_sources),
      reads_state(blueprint->named_sources),
      computed_links(blueprint->computed_sources),
      level(loaded_with),
      order(load_order),
      starting(std::move(compiled)) {}

void Script::free_nodes() {
    blueprint.reset();
    starting.reset();
    scope.reset();
    cells = decltype(cells)();
    named_links = decltype(named_links)();
    computed_links = decltype(computed_links)();
}

bool Script::should_warn(std::uint32_t node, const Value& culprit) {
    constexpr std::size_t most_culprits = 5;
    std::vector<Value>& known = warned_of_[node];
    if (known.size() == most_culprits) return false;
    if (std::find(known.begin(), known.end(), culprit) != known.end()) return false;
    known.push_back(culprit);
    return true;
}

}  // namespace lw::detail
