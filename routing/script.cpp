#include "script.hpp"

#include <algorithm>

namespace lw::detail {

Where PipeLink::where() const { return script->blueprint->where(node); }

Script::Script(std::shared_ptr<const Blueprint> compiled, LevelId loaded_with,
               std::uint64_t load_order)
    : blueprint(std::move(compiled)),
      level(loaded_with),
      order(load_order),
      cells(blueprint->nodes.size()),
      sources(blueprint->sources.size()),
      pipes(blueprint->pipes.size()) {
    for (std::size_t i = 0; i < pipes.size(); ++i) {
        pipes[i].script = this;
        pipes[i].node = blueprint->pipes[i].node;
    }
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
