// The memory of native code, and its arithmetic at the edges. That it computes what the interpreter
// does in general is for the random levels to show.

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#ifdef _WIN32
#include <windows.h>
#else
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>
#endif

#include <array>
#include <stdexcept>

#include <levelwire/overlay.hpp>
#include <levelwire/scene.hpp>

namespace lw::test {
namespace {

/// Pipes that each have a list of their own, since they differ in their operators.
class HotPipes {
public:
    explicit HotPipes(Options options = {}, int count = 1)
        : scene(std::move(options)), count_(count) {
        out_ = scene.define("source").event<double>("out");
        scene.define("sink").input("in", [this](Component /*self*/, double number) {
            if (number < 0) throw std::runtime_error("the handler's own");
            sum += number;
        });
        std::string text = "<level><sink name='Sink'/>";
        for (int n = 0; n < count; ++n) {
            text += fmt::format("<source name='S{0}'/><script>@Sink::in <- (@S{0}.out + 1)", n);
            for (int bit = 0; bit < 12; ++bit) text += (n >> bit & 1) != 0 ? " * 1" : " / 1";
            text += "</script>";
        }
        level = scene.load(scene.read("hot.level.xml", text + "</level>"));
    }

    void play(int rounds, double number = 1) {
        for (int n = 0; n < count_; ++n) {
            const Component source = scene.find("S" + std::to_string(n));
            for (int round = 0; round < rounds; ++round) scene.emit(source, out_, number);
        }
    }

    [[nodiscard]] std::size_t code_bytes() const { return Overlay(scene).memory().native_code; }

    Scene scene;
    Level level;
    double sum = 0;

private:
    int count_;
    Output<double> out_;
};

TEST(NativeCode, IsOnByDefaultAndGoesWithItsLevel) {
    HotPipes pipes;
    pipes.play(10);
    EXPECT_EQ(pipes.sum, 20);
    EXPECT_GT(pipes.code_bytes(), 0);
    pipes.scene.unload(pipes.level);
    EXPECT_EQ(pipes.code_bytes(), 0);
}

TEST(NativeCode, CanBeTurnedOff) {
    HotPipes pipes({.native_code = false});
    pipes.play(1000);
    EXPECT_EQ(pipes.sum, 2000);
    EXPECT_EQ(pipes.code_bytes(), 0);
}

TEST(NativeCode, StopsGrowingAtItsLimit) {
    constexpr std::size_t limit = 64 << 10;
    HotPipes free({}, 600);
    HotPipes limited({.limits = {.native_code_bytes = limit}}, 600);
    free.play(300);
    limited.play(300);
    EXPECT_GT(free.code_bytes(), limit);
    EXPECT_EQ(limited.code_bytes(), limit);
    EXPECT_EQ(limited.sum, 600 * 300 * 2);
}

TEST(NativeCode, IsNotMadeForPipesThatSeldomRun) {
    HotPipes pipes({}, 1000);
    pipes.play(2);
    EXPECT_EQ(pipes.code_bytes(), 64 << 10);
}

TEST(NativeCode, LetsAHandlersExceptionThroughAsTheInterpreterDoes) {
    const auto outcome = [](bool native_code) {
        HotPipes pipes({.native_code = native_code});
        std::string seen;
        const Connection log =
            pipes.scene.on_diagnostic([&](const Diagnostic& found) { seen += render(found); });
        pipes.play(10);
        try {
            pipes.play(1, -5);
        } catch (const std::runtime_error& error) {
            seen += error.what();
        }
        pipes.play(10);
        EXPECT_EQ(pipes.sum, 40);
        return seen;
    };
    EXPECT_THAT(outcome(true), testing::HasSubstr("the handler's own"));
    EXPECT_EQ(outcome(true), outcome(false));
}

TEST(NativeCode, GoesOnAfterAnOperatorWithNoNativeFormIfThatIsWorthIt) {
    const auto bytes_for = [](int additions) {
        HotPipes pipes({}, 0);
        std::string sum;
        for (int at = 0; at < additions; ++at) sum += " + 1";
        pipes.scene.spawn("source", "S");
        pipes.scene.load_script(fmt::format("@Sink::in <- sqrt(@S.out{0} + 1){0} + 1", sum));
        for (int round = 0; round < 10; ++round)
            pipes.scene.emit(pipes.scene.find("S"), "out", 99 - additions);
        EXPECT_EQ(pipes.sum, 10 * (11 + additions));
        return pipes.code_bytes();
    };
    EXPECT_GT(bytes_for(10), 0);
    EXPECT_EQ(bytes_for(0), 0);
}

/// The deliveries and warnings of two operators in a row, with the source on either side of each.
std::string play_edge_cases(std::string_view inner, std::string_view outer, bool native_code) {
    static constexpr std::array edges = {"",
                                         "0",
                                         "1",
                                         "3",
                                         "-2.5",
                                         "0.1",
                                         "2.9999999999999996",
                                         "-3.0000000000000004",
                                         "2147483647.5",
                                         "-2147483648",
                                         "1e308",
                                         "1e-320",
                                         "word"};
    Scene scene({.native_code = native_code});
    std::string seen;
    const Connection log =
        scene.on_diagnostic([&](const Diagnostic& found) { seen += found.message + '\n'; });
    const auto out = scene.define("source").event<Payload>("out");
    scene.define("sink").input(
        "in", [&](Component /*self*/, std::string_view text) { seen.append(text) += '\n'; });
    const auto apply = [](std::string_view pattern, const std::string& value,
                          std::string_view constant, bool is_reversed) {
        const std::string quoted = fmt::format(R"("{}")", constant);
        return fmt::format(fmt::runtime(pattern), is_reversed ? quoted : value,
                           is_reversed ? value : quoted);
    };
    std::string script;
    for (std::size_t at = 0; at < edges.size(); ++at) {
        for (int sides = 0; sides < 4; ++sides) {
            const std::string first = apply(inner, "@S.out", edges[at], (sides & 1) != 0);
            script +=
                fmt::format("@Sink::in <- {}\n",
                            apply(outer, first, edges[(at + sides + 1) % edges.size()], sides > 1));
        }
    }
    const Component source = scene.spawn("source", "S");
    scene.spawn("sink", "Sink");
    EXPECT_TRUE(scene.load_script(script)) << seen;
    for (const char* edge : edges) scene.emit(source, out, edge);
    EXPECT_EQ(Overlay(scene).memory().native_code != 0, native_code);
    return seen;
}

TEST(NativeCode, ComputesAtTheEdgesAsTheInterpreterDoes) {
    static constexpr std::array patterns = {
        "({} + {})",   "({} - {})", "({} * {})",  "({} / {})",  "({} % {})",   "min({}, {})",
        "max({}, {})", "({} < {})", "({} >= {})", "({} == {})", "({} and {})", "({} or {})"};
    for (const char* inner : patterns) {
        for (const char* outer : patterns) {
            EXPECT_EQ(play_edge_cases(inner, outer, true), play_edge_cases(inner, outer, false))
                << inner << " inside " << outer;
        }
    }
}

#ifdef _WIN32

/// Of the pages that belong to no file and have those rights.
std::size_t bytes_with_rights(DWORD rights) {
    std::size_t bytes = 0;
    MEMORY_BASIC_INFORMATION region;
    for (const char* at = nullptr; VirtualQuery(at, &region, sizeof(region)) != 0;
         at += region.RegionSize) {
        if (region.Type == MEM_PRIVATE && region.Protect == rights) bytes += region.RegionSize;
    }
    return bytes;
}

TEST(NativeCode, LiesInPagesThatCannotBeWritten) {
    const std::size_t writable = bytes_with_rights(PAGE_EXECUTE_READWRITE);
    const std::size_t executable = bytes_with_rights(PAGE_EXECUTE_READ);
    HotPipes pipes({}, 50);
    pipes.play(300);
    EXPECT_EQ(bytes_with_rights(PAGE_EXECUTE_READWRITE), writable);
    EXPECT_GT(bytes_with_rights(PAGE_EXECUTE_READ), executable);
    pipes.scene.unload(pipes.level);
    EXPECT_EQ(bytes_with_rights(PAGE_EXECUTE_READ), executable);
}

#else

/// From now on the process gets `verdict` when it asks `mmap` or `mprotect` for all of those
/// rights.
bool filter_rights(std::uint32_t rights, std::uint32_t verdict) {
    auto steps = std::to_array<sock_filter>({
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_mmap, 1, 0),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_mprotect, 0, 4),
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, args[2])),
        BPF_STMT(BPF_ALU | BPF_AND | BPF_K, rights),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, rights, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, verdict),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    });
    const sock_fprog program{steps.size(), steps.data()};
    return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
           prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) == 0;
}

/// For a child process. It exits with 0 if the pipes have delivered, silently, and have code or
/// none as expected.
[[noreturn]] void play_filtered(std::uint32_t rights, std::uint32_t verdict, bool expects_code) {
    HotPipes pipes({}, 50);
    bool is_silent = true;
    Connection log =
        pipes.scene.on_diagnostic([&](const Diagnostic& /*found*/) { is_silent = false; });
    if (!filter_rights(rights, verdict)) _exit(2);
    pipes.play(300);
    log = {};
    _exit(is_silent && pipes.sum == 50 * 300 * 2 && (pipes.code_bytes() != 0) == expects_code ? 0
                                                                                              : 1);
}

TEST(NativeCodeDeathTest, NeverAsksForAPageThatIsWritableAndExecutable) {
    EXPECT_EXIT(play_filtered(PROT_WRITE | PROT_EXEC, SECCOMP_RET_KILL_PROCESS, true),
                testing::ExitedWithCode(0), "");
}

TEST(NativeCodeDeathTest, GivesWayToTheInterpreterIfTheSystemRefuses) {
    EXPECT_EXIT(play_filtered(PROT_EXEC, SECCOMP_RET_ERRNO | EACCES, false),
                testing::ExitedWithCode(0), "");
}

#endif

}  // namespace
}  // namespace lw::test
