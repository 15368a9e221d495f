#include <gtest/gtest.h>

#include <cstdlib>
#include <new>

#include <levelwire/stock.hpp>

namespace {

std::size_t allocations = 0;

}  // namespace

// The compiler must not see that these pair `new` with `free`.
[[gnu::noinline]] void* operator new(std::size_t size) {
    ++allocations;
    if (void* memory = std::malloc(size)) return memory;
    throw std::bad_alloc();
}
[[gnu::noinline]] void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    ++allocations;
    return std::malloc(size);
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept {
    std::free(memory);
}

namespace lw::test {
namespace {

struct Wiring {
    const char* name;
    const char* script;
};

class SteadyWave : public testing::TestWithParam<Wiring> {};

TEST_P(SteadyWave, AllocatesNothing) {
    Scene scene;
    stock::define_relay(scene);
    stock::define_memory(scene);
    std::size_t received = 0;
    auto type = scene.define("thing");
    type.any_input([&](Component, std::string_view, std::string_view) { ++received; });
    const auto number = type.event<double>("number");
    const auto text = type.state<std::string>("text", "");
    const auto who = type.event<Component>("who");
    ASSERT_TRUE(scene.load(scene.read("steady.xml", std::string(R"(<level>
        <thing name="A"/><thing name="B"/><relay name="Relay"/><memory name="Memory"/>
        <script>)") + GetParam().script + "</script></level>")));
    const std::array things{scene.find("A"), scene.find("B")};
    const std::array<std::string, 3> texts{"short", std::string(40, 'm'), std::string(900, 'l')};

    const auto play = [&] {
        for (int i = 0; i < 60; ++i) {
            scene.emit(things[0], who, things[i % 2]);
            scene.emit(things[i / 2 % 2], number, i * 0.5);
            scene.emit(things[i / 3 % 2], text, texts[i % 3]);
            scene.tick(0.1);
        }
    };
    play();
    play();
    received = allocations = 0;
    play();

    EXPECT_EQ(allocations, 0);
    EXPECT_GT(received, 20);
}

INSTANTIATE_TEST_SUITE_P(
    Scripts, SteadyWave,
    testing::Values(
        Wiring{"logic", "@B::open <- @A.number > 3 and not @B.number"},
        Wiring{"text", R"(@B::show <- {@A.text ~ " has " ~ @B.number ~ @A})"},
        Wiring{"pulses", "@B::hit <- default(on([@A.number], @B.text), rise(@B.number % 2 > 0))"},
        Wiring{"computed_links", "@A.who::(@B.text) <- @A.who.text ~ @A.who.number"},
        Wiring{"delays", "@B::later <- delay(@A.text, 0.35) @B::soon <- delay(@B.text, 0)"},
        Wiring{"relay", "@Relay::in <- @A.text @B::show <- @Relay.out"},
        Wiring{"memory",
               "@Memory::set <- @A.text @Memory::append <- @B.number @B::show <- @Memory.value"},
        Wiring{"known_faults", "@B::show <- valid(@A.text + 1) @A.text::show <- @B.number"}),
    [](const auto& wiring) { return wiring.param.name; });

}  // namespace
}  // namespace lw::test
