#include <angelscript.h>
#include <gtest/gtest.h>

#include <atomic>
#include <cstdlib>
#include <thread>
#include <vector>

#include <levelwire/stock.hpp>
#include <levelwire/visual_script.hpp>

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

#ifdef AS_USE_NAMESPACE
using namespace AngelScript;
#endif

Options with_a_script() {
    stock::VisualScript graph{.class_name = "Hello"};
    const auto start = graph.add_node("OnUpdate");
    graph.wires.push_back({start, 0, graph.add_node("PrintMessage", "", {"Hello"}), 0});
    return {.read_file = [text = stock::write_visual_script(graph)](const std::string& /*path*/) {
        return std::optional(text);
    }};
}

bool add_script(Scene& scene) {
    stock::define_visual_script(scene);
    return bool(scene.spawn("visual_script", "", {{"file", "hello.vscript"}}));
}

TEST(Threads, ThatHaveRunAVisualScriptLeaveNoMemoryBehind) {
    static std::atomic<int> blocks;
    asSetGlobalMemoryFunctions(
        [](std::size_t size) {
            ++blocks;
            return std::malloc(size);  // NOLINT(*-no-malloc)
        },
        [](void* block) {
            --blocks;
            std::free(block);  // NOLINT(*-no-malloc)
        });
    Scene shared(with_a_script());
    ASSERT_TRUE(add_script(shared));
    shared.tick(1);
    const int before = blocks;
    std::thread([&] { shared.tick(1); }).join();
    EXPECT_EQ(blocks, before);
    std::thread([] {
    // MinGW frees a thread-local object's memory before it runs its destructor.
#ifdef __MINGW32__
        Scene own(with_a_script());
#else
        thread_local Scene own(with_a_script());
#endif
        EXPECT_TRUE(add_script(own));
        own.tick(1);
    }).join();
    EXPECT_EQ(blocks, before);
}

TEST(Threads, AGlobalSceneWithAVisualScriptEndsCleanly) {
    // In a new process, where the scene is older than all that the first script sets up.
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    const auto play = [] {
        static Scene global(with_a_script());
        const bool is_added = add_script(global);
        global.tick(1);
        std::exit(is_added ? 0 : 1);  // NOLINT(concurrency-mt-unsafe)
    };
    EXPECT_EXIT(play(), testing::ExitedWithCode(0), "^$");
}

}  // namespace
}  // namespace lw::test
