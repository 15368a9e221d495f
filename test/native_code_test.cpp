// The memory of native code. That it computes what the interpreter does is for the random levels to
// show.

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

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
    HotPipes free({}, 200);
    HotPipes limited({.limits = {.native_code_bytes = limit}}, 200);
    free.play(300);
    limited.play(300);
    EXPECT_GT(free.code_bytes(), limit);
    EXPECT_EQ(limited.code_bytes(), limit);
    EXPECT_EQ(limited.sum, 200 * 300 * 2);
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

}  // namespace
}  // namespace lw::test
