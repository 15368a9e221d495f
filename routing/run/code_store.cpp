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

bool is_worth_compiling(std::span<const CodeStep> list) {
    const auto computes = [](const CodeStep& step) {
        return step.kind.op == Op::compute && step.kind.form != Form::join;
    };
    return list.size() <= NativeCode::most_steps &&
           (std::ranges::any_of(list, computes) || list.size() > 2);
}

}  // namespace

CodeStore::CodeStore() {
    assemble(std::array{Instruction{Op::end_run}}, assembled_);
    steps_.push_back(assembled_.front());
}

std::uint32_t CodeStore::add(std::span<const Instruction> list, Uses& uses) {
    assembled_.clear();
    assemble(list, assembled_);
    const std::uint64_t hash = quick_hash(
        {reinterpret_cast<const char*>(assembled_.data()), assembled_.size() * sizeof(CodeStep)});
    auto [found, end] = by_hash_.equal_range(hash);
    found = std::find_if(found, end, [&](const auto& known) {
        return std::ranges::equal(assembled_, std::span(at(known.second.code), known.second.size),
                                  is_same_step);
    });
    if (found == end) {
        const std::uint32_t code = free_.allocate(steps_, assembled_.size());
        std::ranges::copy(assembled_, &steps_[code]);
        found =
            by_hash_.emplace(hash, List{code, static_cast<std::uint32_t>(assembled_.size()), 0});
        if (warm_up_ != nullptr && is_worth_compiling(assembled_)) {
            if (native_ == nullptr) native_ = NativeCode::make(wave_, native_limit_);
            if (native_ != nullptr) steps_[code].function = warm_up_;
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

void CodeStore::compile(std::uint32_t code) {
    credit_ -= runs_a_compilation;
    std::size_t size = 0;
    for (Op op = Op::take; op != Op::end_run && op != Op::end_wave;
         size += op == Op::by_rule ? 2 : 1)
        op = steps_[code + size].kind.op;
    steps_[code].function = interpreter_of(steps_[code].kind);
    try {
        if (!native_->compile({&steps_[code], size})) interpret_all();
    } catch (const std::bad_alloc&) {
        // The wave is half played, and does not need the code.
        return;
    }
}

void CodeStore::interpret_all() {
    for (const auto& [hash, list] : by_hash_) {
        for (CodeStep& step : std::span(&steps_[list.code], list.size))
            step.function = interpreter_of(step.kind);
    }
    warm_up_ = nullptr;
    native_.reset();
}

void CodeStore::release(const Uses& uses) {
    for (const auto& [code, hash] : uses) {
        auto found = by_hash_.equal_range(hash).first;
        while (found->second.code != code) ++found;
        if (--found->second.users != 0) continue;
        if (native_ != nullptr) native_->release(steps_[code].function);
        free_.release(steps_, code, found->second.size);
        by_hash_.erase(found);
    }
}

}  // namespace lw::detail
