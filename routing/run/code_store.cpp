#include "code_store.hpp"

#include <algorithm>
#include <array>

#include "id.hpp"

namespace lw::detail {

CodeStore::CodeStore() {
    assemble(std::array{Instruction{Op::end_run}}, assembled_);
    steps_.push_back(assembled_.front());
}

std::uint32_t CodeStore::add(std::span<const Instruction> list, Uses& uses) {
    assembled_.clear();
    assemble(list, assembled_);
    const std::string_view bytes(reinterpret_cast<const char*>(assembled_.data()),
                                 assembled_.size() * sizeof(CodeStep));
    const std::uint64_t hash = quick_hash(bytes);
    auto [found, end] = by_hash_.equal_range(hash);
    found = std::find_if(found, end, [&](const auto& known) {
        return bytes == std::string_view(reinterpret_cast<const char*>(at(known.second.code)),
                                         known.second.size * sizeof(CodeStep));
    });
    if (found == end) {
        const std::uint32_t code = free_.allocate(steps_, assembled_.size());
        std::ranges::copy(assembled_, &steps_[code]);
        found =
            by_hash_.emplace(hash, List{code, static_cast<std::uint32_t>(assembled_.size()), 0});
    }
    if (uses.try_emplace(found->second.code, hash).second) ++found->second.users;
    return found->second.code;
}

void CodeStore::release(const Uses& uses) {
    for (const auto& [code, hash] : uses) {
        auto found = by_hash_.equal_range(hash).first;
        while (found->second.code != code) ++found;
        if (--found->second.users != 0) continue;
        free_.release(steps_, code, found->second.size);
        by_hash_.erase(found);
    }
}

}  // namespace lw::detail
