#include "levels/engine.hpp"

namespace lw::bench {
namespace {

PeerEngine* current = nullptr;

}  // namespace

void PeerEngine::become_current() { current = this; }

void start_timer(std::uint32_t output, std::uint32_t ticks) { current->start(output, ticks); }

}  // namespace lw::bench
