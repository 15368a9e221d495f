#include "programs.hpp"

#include <bit>

#include "heap_bytes.hpp"
#include "tokens.hpp"

namespace lw::detail {

Programs::Use Programs::load(const CompiledScript& script, bool is_in_prefab) {
    tidy();
    if (const auto known = numbers_.find(script.program.get()); known != numbers_.end()) {
        LoadedProgram& loaded = *loaded_[known->second];
        if (loaded.is_in_prefab == is_in_prefab) return loaded.use.lock();
    }
    auto loaded = std::make_unique<LoadedProgram>();
    loaded->program = script.program;
    loaded->is_in_prefab = is_in_prefab;
    loaded->spare = loaded->joint_spare = 256 + 4 * script.program->nodes.size();
    for (const std::string& channel : script.program->channels) {
        loaded->channels.push_back(texts_.intern(channel));
        loaded->longest_channel = std::max(loaded->longest_channel, channel.size());
    }
    for (const auto& [node, name] : script.program->calls) texts_.pin(name);
    for (const StartStep& step : is_in_prefab ? script.start_up : std::span<const StartStep>()) {
        loaded->constants.push_back(step.link == StartStep::no_link ? literal_of(script, step)
                                                                    : Value());
    }

    if (free_numbers_.empty()) {
        released_->reserve(std::bit_ceil(loaded_.size() + 1));
        free_numbers_.reserve(released_->capacity());
        loaded_.emplace_back();
        free_numbers_.push_back(static_cast<std::uint32_t>(loaded_.size() - 1));
    }
    const std::uint32_t number = free_numbers_.back();
    free_numbers_.pop_back();
    loaded_[number] = std::move(loaded);
    Use use(new std::uint32_t(number), [released = released_](const std::uint32_t* ended) {
        released->push_back(*ended);
        delete ended;
    });
    loaded_[number]->use = use;
    numbers_[script.program.get()] = number;
    return use;
}

void Programs::tidy() {
    for (; !released_->empty(); released_->pop_back()) {
        const std::uint32_t number = released_->back();
        const std::unique_ptr<LoadedProgram> unused = std::move(loaded_[number]);
        const auto listed = numbers_.find(unused->program.get());
        if (listed != numbers_.end() && listed->second == number) numbers_.erase(listed);
        code_.release(unused->lists);
        free_numbers_.push_back(number);
    }
}

void Programs::mark() const {
    for (const auto& loaded : loaded_) {
        if (loaded == nullptr) continue;
        for (const Symbol channel : loaded->channels) texts_.mark(channel);
        for (const Value constant : loaded->constants) texts_.mark(constant);
    }
}

std::size_t Programs::bytes() const {
    std::size_t sum = code_.bytes();
    for (const auto& loaded : loaded_) {
        if (loaded == nullptr) continue;
        const Program& program = *loaded->program;
        sum +=
            sizeof(LoadedProgram) + sizeof(Program) +
            heap_bytes(loaded->channels, loaded->constants, loaded->link_code, loaded->joint_runs) +
            heap_bytes(program.nodes, program.wide, program.far_readers, program.links,
                       program.shared_links, program.channels, program.statement_ends,
                       program.statement_keys);
    }
    return sum;
}

Value Programs::constant_of(Value text, StartStep::Kind kind) const {
    if (kind != StartStep::Kind::emit_number || text.is_id() || text.is_blank()) return text;
    const auto number = texts_.number(text);
    return number ? Value::finite(*number) : text;
}

Value Programs::literal_of(const CompiledScript& script, const StartStep& step) {
    return constant_of(texts_.keep(token_text(step.constant.in(script.text), unquoted_)),
                       step.kind);
}

}  // namespace lw::detail
