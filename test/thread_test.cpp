#include <gtest/gtest.h>

#include <thread>
#include <vector>

#include <levelwire/stock.hpp>

namespace lw::test {
namespace {

TEST(Threads, EveryPostArrivesOnceAndInItsThreadsOrder) {
    constexpr int threads = 3;
    constexpr int posts = 2000;
    Scene scene;
    const auto said = scene.define("worker").event<std::string>("said");
    std::vector<int> next(threads);
    int received = 0;
    scene.define("log").input("line", [&](Component, std::string_view line) {
        EXPECT_EQ(line.substr(1), " says " + std::to_string(next.at(line[0] - '0')++));
        ++received;
    });
    const Component worker = scene.spawn("worker", "Worker");
    scene.spawn("log", "Log");
    scene.load_script("@Log::line <- @Worker.said");

    std::vector<std::jthread> workers(threads);
    for (int thread = 0; thread < threads; ++thread) {
        workers[thread] = std::jthread([&scene, worker, said, thread] {
            for (int i = 0; i < posts; ++i) {
                scene.post(worker, said, std::to_string(thread) + " says " + std::to_string(i));
            }
        });
    }
    for (int frame = 0; frame < 500; ++frame) {
        scene.spawn("worker");
        scene.tick(0.01);
    }
    workers.clear();
    scene.tick(0);
    EXPECT_EQ(received, threads * posts);
}

TEST(Threads, ScenesShareALevelFileAndNothingElse) {
    const LevelFile file = Scene().read("count.xml", R"(<level><memory name="M"/><script>
        @M::append <- when(delay(on(@M.value, "x"), 1), len(@M.value) < 300)  @Nobody::in <- 1
    </script></level>)");
    const auto play = [&file] {
        Scene scene;
        stock::define_memory(scene);
        scene.load(file);
        scene.tick(1000);
        EXPECT_EQ(scene.state<std::string>(scene.find("M"), "value"), std::string(300, 'x'));
    };
    const std::jthread other(play);
    play();
}

}  // namespace
}  // namespace lw::test
