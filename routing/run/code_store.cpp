#include "code_store.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "id.hpp"

namespace lw::detail {

namespace {

/// Their functions may differ, since one may have been compiled.
bool is_same_step(CodeStep a, CodeStep b) {
    a.function = b.function;
    return std::bit_cast<std::array<char, sizeof(CodeStep)>>(a) ==
           std::bit_cast<std::array<char, sizeof(CodeStep)>>(b);
}

}  // namespace

CodeStore::CodeStore() {
    assemble(std::array{Instruction{Op::end_run}}, assembled_);
    empty_ = make_list();
}

CodeStore::List CodeStore::make_list() {
    entries_.reserve(entries_.size() + 1);
    const CodeStep* const former = steps_.begin();
    const auto size = static_cast<std::uint32_t>(assembled_.size());
    const std::uint32_t first = free_steps_.allocate(steps_, size + 1) + 1;
    const List list{free_entries_.allocate(entries_), first, size, 0};
    steps_[first - 1] = {nullptr, static_cast<std::int32_t>(list.code),
                         static_cast<std::int32_t>(size)};
    std::ranges::copy(assembled_, &steps_[first]);
    update_entry(list);
    if (steps_.begin() != former && empty_.code != 0) {
        update_entry(empty_);
        for (const auto& [hash, moved] : by_hash_) update_entry(moved);
    }
    return list;
}

std::uint32_t CodeStore::add(std::span<const Instruction> list, Uses& uses) {
    assembled_.clear();
    assemble(list, assembled_);
    const std::uint64_t hash = quick_hash(
        {reinterpret_cast<const char*>(assembled_.data()), assembled_.size() * sizeof(CodeStep)});
    auto [found, end] = by_hash_.equal_range(hash);
    found = std::find_if(found, end, [&](const auto& known) {
        return std::ranges::equal(assembled_, steps_of(known.second), is_same_step);
    });
    if (found == end) {
        found = by_hash_.emplace(hash, make_list());
        if (warm_up_ != nullptr && NativeCode::is_worth_compiling(assembled_)) {
            if (native_ == nullptr) native_ = NativeCode::make(wave_, native_limit_);
            if (native_ != nullptr) steps_[found->second.first].function = warm_up_;
            update_entry(found->second);
        }
    }
    if (uses.try_emplace(found->second.code, hash).second) ++found->second.users;
    return found->second.code;
}

void CodeStore::use_native_code(const WaveAccess& wave, std::size_t limit,
                                CodeStep::Function warm_up) {
    wave_ = wave;
    native_limit_ = limit;
    warm_up_ = warm_up;
}

void CodeStore::compile(const CodeStep* first) {
    credit_ -= runs_a_compilation;
    const List list{static_cast<std::uint32_t>(first[-1].cell),
                    static_cast<std::uint32_t>(first - steps_.begin()),
                    static_cast<std::uint32_t>(first[-1].other), 0};
    steps_[list.first].function = interpreter_of(first->kind);
    update_entry(list);
    try {
        if (!native_->compile(steps_of(list))) interpret_all();
        update_entry(list);
    } catch (const std::bad_alloc&) {
        // The wave is half played, and does not need the code.
        return;
    }
}

void CodeStore::interpret_all() {
    for (const auto& [hash, list] : by_hash_) {
        for (CodeStep& step : steps_of(list)) step.function = interpreter_of(step.kind);
        update_entry(list);
    }
    warm_up_ = nullptr;
    native_.reset();
}

void CodeStore::release(const Uses& uses) {
    for (const auto& [code, hash] : uses) {
        auto found = by_hash_.equal_range(hash).first;
        while (found->second.code != code) ++found;
        if (--found->second.users != 0) continue;
        if (native_ != nullptr) native_->release(entries_[code].function);
        free_steps_.release(steps_, found->second.first - 1, found->second.size + 1);
        free_entries_.release(entries_, code);
        by_hash_.erase(found);
    }
}

}  // namespace lw::detail
