#include "output.hpp"

#include "endpoint.hpp"

namespace lw::detail {

void Output::reset(Endpoint* owner) {
    if (has_details_) delete details_;
    owner_ = owner;
    close_fast_path();
    last.clear();
    generation = gone;
    run = {};
    patience = 0;
    is_state = must_resend = has_subscribers = has_details_ = false;
    catch_up_is_waiting = is_too_wide_for_list = false;
}

void Output::add_named_listener(NodeRef source, std::size_t position) {
    if (run.start) {
        std::vector<NodeRef>& all = details().named_listeners;
        if (all.empty()) all.push_back(run.start);
        all.insert(all.begin() + static_cast<std::ptrdiff_t>(position), source);
    }
    if (position == 0) run.start = source;
}

void Output::remove_named_listeners(std::span<const NodeRef> leaving) {
    if (leaving.data() == &run.start) {
        run.start = {};
        return;
    }
    std::vector<NodeRef>& all = details().named_listeners;
    const auto first = all.begin() + (leaving.data() - all.data());
    all.erase(first, first + std::ssize(leaving));
    run.start = all.empty() ? NodeRef() : all.front();
}

void Output::notify_subscribers(Tagged payload, std::span<const Emission> events) {
    // A subscriber that connects meanwhile sets it again.
    has_subscribers = false;
    Subscribers* own = details().subscribers.get();
    if (own != nullptr && own->notify(*this, payload, events)) has_subscribers = true;
    const EndpointExtras* extras = is_state ? nullptr : owner().details->extras.get();
    Subscribers* of_all = extras == nullptr ? nullptr : extras->event_subscribers.get();
    if (of_all != nullptr && of_all->notify(*this, payload, events)) has_subscribers = true;
}

OutputDetails& Output::make_details() {
    details_ = new OutputDetails{owner_};
    has_details_ = true;
    return *details_;
}

std::string_view Output::name() const {
    if (is_undeclared()) return details_->undeclared_name;
    return owner()
        .channels()
        .outputs[(this - owner().details->first_output) / Endpoint::page_size]
        .name;
}

}  // namespace lw::detail
