#include "link_numbers.hpp"

#include <utility>

#include "id.hpp"

namespace lw::detail {

std::uint32_t LinkNumbers::named(Span component, std::uint32_t channel) {
    const std::string_view token = component.in(text_);
    const auto hash =
        static_cast<std::uint32_t>(quick_hash(token) + std::uint64_t{channel} * 0x9E3779B1U);
    const std::uint32_t known = index_.find(hash, [&](std::uint32_t number) {
        return channels_[number - 1] == channel && tokens_[number - 1].in(text_) == token;
    });
    if (known != 0) return known - 1;
    tokens_.push_back(component);
    channels_.push_back(channel);
    index_.add(hash, static_cast<std::uint32_t>(tokens_.size()));
    return static_cast<std::uint32_t>(tokens_.size() - 1);
}

std::uint32_t LinkNumbers::computed(std::uint32_t node) {
    tokens_.emplace_back();
    channels_.push_back(node);
    return static_cast<std::uint32_t>(tokens_.size() - 1);
}

std::vector<Span> LinkNumbers::finish(Program& program, std::span<const StartStep> steps) {
    std::vector<std::uint32_t> counts(tokens_.size());
    for (const StartStep& step : steps) {
        if (step.link != StartStep::no_link) ++counts[step.link];
    }
    program.links = channels_;
    std::uint32_t shared = 0;
    for (std::size_t link = 0; link < counts.size(); ++link) {
        if (counts[link] > 1) {
            program.links[link] =
                Program::shared_bit | std::exchange(shared, shared + counts[link] + 1);
        }
    }
    program.shared_links.resize(shared);
    for (const StartStep& step : steps) {
        if (step.link == StartStep::no_link) continue;
        if (counts[step.link] == 1) {
            program.links[step.link] = step.node;
            continue;
        }
        std::uint32_t* const count =
            &program.shared_links[program.links[step.link] & ~Program::shared_bit];
        // A pipe is bound before the constants of its payload, but its node comes after theirs.
        std::uint32_t* place = count + ++*count;
        for (; place - 1 != count && place[-1] > step.node; --place) *place = place[-1];
        *place = step.node;
    }
    return std::move(tokens_);
}

}  // namespace lw::detail
