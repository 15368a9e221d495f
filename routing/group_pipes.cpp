#include "group_pipes.hpp"

#include "target.hpp"

namespace lw::detail {
namespace {

std::uint64_t id_of_group(const Endpoint& group) { return tagged_of(group.self.id()).bits(); }

NodeKey key_of(NodeRef node) { return {node.script->key(), node.node()}; }

}  // namespace

void GroupPipes::add_type(ChannelSet& type, const Scripts& scripts) {
    if (std::exchange(type.is_group, true)) return;
    for (const auto& [key, script] : scripts) {
        for (Value& cell : script->cells) {
            if (!Target::is_in(cell) || !Target(cell).is_valid()) continue;
            const Endpoint& target = Target(cell).endpoint();
            if (&target.channels() == &type) add({script.get(), &cell}, target);
        }
    }
}

void GroupPipes::add(NodeRef pipe, const Endpoint& group) {
    const std::uint64_t id = id_of_group(group);
    if (!by_group_.try_emplace({id, key_of(pipe)}, pipe).second) return;
    const auto [noted, is_new] = by_pipe_.try_emplace(key_of(pipe), id);
    if (!is_new) by_group_.erase({std::exchange(noted->second, id), key_of(pipe)});
}

void GroupPipes::remove(NodeRef pipe) {
    if (const auto noted = by_pipe_.extract(key_of(pipe)))
        by_group_.erase({noted.mapped(), noted.key()});
}

void GroupPipes::remove_script(const Script& script) {
    for (auto next = by_pipe_.lower_bound({script.key(), 0});
         next != by_pipe_.end() && next->first.first == script.key(); next = by_pipe_.erase(next)) {
        by_group_.erase({next->second, next->first});
    }
}

bool GroupPipes::has_any_into(const Endpoint& group) const {
    const auto first = by_group_.lower_bound({id_of_group(group), {}});
    return first != by_group_.end() && first->first.first == id_of_group(group);
}

std::vector<NodeRef> GroupPipes::into(const Endpoint& group) const {
    std::vector<NodeRef> pipes;
    for (auto next = by_group_.lower_bound({id_of_group(group), {}});
         next != by_group_.end() && next->first.first == id_of_group(group); ++next) {
        pipes.push_back(next->second);
    }
    return pipes;
}

}  // namespace lw::detail
