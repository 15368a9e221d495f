#include "posts.hpp"

namespace lw::detail {

void capture_posts(const SaveParts& in, std::vector<SavedPost>& posts) {
    posts.clear();
    in.mailbox.for_each([&](SlotHandle handle, OutputKey channel, Tagged payload) {
        const OutputIndex output = in.components.find_output(handle, channel);
        // The others would be dropped at their tick.
        const bool fits =
            !payload.is_text() || payload.size() <= in.build.options.limits.payload_bytes;
        if (output != 0 && fits) {
            posts.push_back({in.components.id(in.components.owner(output)),
                             std::string(in.components.output_name(output)),
                             in.runtime.texts.keep(payload)});
        }
    });
}

void put_back_posts(const SaveParts& in, std::span<const SavedPost> posts) {
    in.mailbox.clear();
    for (const auto& [id, output, payload] : posts) {
        const ComponentIndex component = in.components.find_symbol(id.symbol());
        if (component == 0) continue;
        if (const OutputChannel* channel =
                in.components.type(component).declared_output(in.runtime.texts.find(output))) {
            in.mailbox.post(SlotHandle(in.components.handle(component)), channel->handle(),
                            in.runtime.texts.payload(payload));
        }
    }
}

}  // namespace lw::detail
