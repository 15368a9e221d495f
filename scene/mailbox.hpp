#pragma once

#include <mutex>
#include <string>
#include <vector>

#include "world/channels.hpp"

namespace lw::detail {

/// Emissions from other threads, which wait for the next tick. It is all that those threads touch.
class Mailbox {
public:
    void post(SlotHandle handle, OutputKey channel, Tagged payload) {
        const std::lock_guard lock(mutex_);
        incoming_.letters.push_back({handle, channel, payload});
        if (payload.is_text()) incoming_.texts.append(payload.characters(), payload.size());
    }

    /// What is posted meanwhile waits for the next time.
    void take_all(auto emit) {
        taken_.clear();
        {
            const std::lock_guard lock(mutex_);
            std::swap(incoming_, taken_);
        }
        taken_.for_each(emit);
    }

    /// Leaves them where they are. `visit` must not post.
    void for_each(auto visit) {
        const std::lock_guard lock(mutex_);
        incoming_.for_each(visit);
    }

    [[nodiscard]] bool is_empty() {
        const std::lock_guard lock(mutex_);
        return incoming_.letters.empty();
    }

    void clear() {
        const std::lock_guard lock(mutex_);
        incoming_.clear();
    }

private:
    struct Letter {
        SlotHandle handle;
        OutputKey channel;
        Tagged payload;  ///< Of a text, only the size is still good.
    };

    struct Batch {
        std::vector<Letter> letters;
        std::string texts;  ///< One after another.

        void clear() {
            letters.clear();
            texts.clear();
        }
        void for_each(auto& visit) const {
            std::string_view rest = texts;
            for (const auto& [handle, channel, payload] : letters) {
                const std::size_t size = payload.is_text() ? payload.size() : 0;
                visit(handle, channel,
                      payload.is_text() ? Tagged::of_text(rest.substr(0, size)) : payload);
                rest.remove_prefix(size);
            }
        }
    };

    std::mutex mutex_;
    Batch incoming_;
    Batch taken_;
};

}  // namespace lw::detail
