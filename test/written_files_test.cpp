// What the library and the program write replaces a file whole, and never a user's source.

#include <gmock/gmock.h>

#include <csignal>
#include <functional>
#include <set>

#ifndef _WIN32
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>
#endif

#include <levelwire/data_file.hpp>

#include "support/folder.hpp"
#include "support/program.hpp"
#include "support/stage.hpp"
#include "support/system.hpp"

namespace {

std::function<void(const struct stat&)> on_sync;

}  // namespace

#ifdef __linux__
/// Takes the place of the C library's, so that a test can act in the middle of a save.
extern "C" int fsync(int fd) {
    struct stat status = {};
    if (on_sync && fstat(fd, &status) == 0) on_sync(status);
    return static_cast<int>(syscall(SYS_fsync, fd));
}
#endif

namespace lw::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;

class WrittenFiles : public testing::Test {
protected:
    void TearDown() override { on_sync = {}; }

    static bool save(std::string_view path, std::string_view bytes) {
        std::vector<Diagnostic> found;
        return save_bytes(path, bytes, found);
    }

    static std::set<std::string> listing() {
        std::set<std::string> names;
        for (const auto& entry : fs::directory_iterator("."))
            names.insert(entry.path().filename().string());
        return names;
    }

    void write_sources() const {
        folder.write("g.vscript", read_file(source_path("samples/shrine/shrine.vscript")));
        folder.write("a.level.xml", "<level><door name='D'/><script>@D::a <- 1</script></level>");
        folder.write("a.play", "expect @D::a 1");
    }

    Folder folder;
};

TEST_F(WrittenFiles, NeverReplaceASource) {
    write_sources();
    folder.write("cave.xml", "<?xml version='1.0'?><!-- Old. --><level><a x='1'y='<'/></level>");
    folder.write("parts.xml", "\xEF\xBB\xBF<prefabs/>");
    folder.write("b.SCRIPT", "@D::b <- 2");
    folder.write("talk.json", "{}");
    folder.write("steps.html", "wait 1");
    if (has_posix_files) fs::create_symlink("a.play", "link.dot");
    const Lines compile{"compile", "g.vscript", "-o"};
    const Lines junit{"test", ".", "--junit"};
    for (auto [command, victim] : std::vector<std::pair<Lines, std::string>>{
             {compile, "a.level.xml"},
             {compile, "a.play"},
             {compile, "b.SCRIPT"},
             {compile, "talk.json"},
             {compile, "cave.xml"},
             {junit, "cave.xml"},
             {junit, "parts.xml"},
             {{"graph", "a.level.xml", "-o"}, "link.dot"},
             {{"view", "a.level.xml", "--play", "steps.html", "-o"}, "./steps.html"}}) {
        if (!has_posix_files && victim == "link.dot") continue;
        const std::string before = read_file(victim);
        command.push_back(victim);
        const Outcome outcome = levelwire(command);
        EXPECT_EQ(outcome.status, 1) << victim;
        EXPECT_THAT(outcome.err, HasSubstr("[LW0006]")) << victim;
        EXPECT_TRUE(read_file(victim) == before) << victim;
        folder.write(victim, before);
    }
}

TEST_F(WrittenFiles, OfASaveStepDoNotReplaceAFileThatIsTooLargeToLookAt) {
    folder.write("film.mov", repeated("frame", 1000));
    Stage stage({.limits = {.file_bytes = 4000}});
    EXPECT_FALSE(stage.play("save film.mov"));
    EXPECT_EQ(fs::file_size("film.mov"), 5000);
}

// These need the limits, pipes and rights of POSIX.
#ifndef _WIN32
/// As on a disk that is nearly full, no file grows past a size for as long as this lives.
class FileSizeLimit {
public:
    explicit FileSizeLimit(rlim_t bytes) : handler_(std::signal(SIGXFSZ, SIG_IGN)) {
        getrlimit(RLIMIT_FSIZE, &former_);
        const rlimit limit{bytes, former_.rlim_max};
        setrlimit(RLIMIT_FSIZE, &limit);
    }
    FileSizeLimit(const FileSizeLimit&) = delete;
    FileSizeLimit& operator=(const FileSizeLimit&) = delete;
    ~FileSizeLimit() {
        setrlimit(RLIMIT_FSIZE, &former_);
        std::ignore = std::signal(SIGXFSZ, handler_);
    }

private:
    void (*handler_)(int);
    rlimit former_ = {};
};

TEST_F(WrittenFiles, AreWholeOrAsTheyWereWhenTheDiskIsFull) {
    write_sources();
    // The limits let Graphviz's input through, and the last also its output.
    for (const auto& [command, limit] : std::vector<std::pair<Lines, rlim_t>>{
             {{"compile", "g.vscript", "-o", "out.as"}, 50},
             {{"test", ".", "--junit", "out.xml"}, 50},
             {{"graph", "a.level.xml", "-o", "out.dot"}, 50},
             {{"graph", "a.level.xml", "-o", "out.svg"}, 1'200},
             {{"graph", "a.level.xml", "-o", "out.png"}, 1'200},
             {{"view", "a.level.xml", "-o", "out.html"}, 10'000}}) {
        ASSERT_EQ(levelwire(command).status, 0);
        const std::string whole = read_file(command.back());
        const auto names = listing();
        const int status = (FileSizeLimit(limit), levelwire(command).status);
        EXPECT_EQ(status, 1) << command.back();
        EXPECT_TRUE(read_file(command.back()) == whole) << command.back();
        EXPECT_EQ(listing(), names);
        EXPECT_EQ(levelwire(command).status, 0);
    }
}

TEST_F(WrittenFiles, OfTheProgramMayBeAPipe) {
    write_sources();
    ASSERT_EQ(mkfifo("pipe", 0600), 0);
    const int reader = open("pipe", O_RDONLY | O_NONBLOCK);
    EXPECT_EQ(levelwire({"compile", "g.vscript", "-o", "pipe"}).err, "");
    std::string code(60'000, '\0');
    code.resize(std::max<ssize_t>(read(reader, code.data(), code.size()), 0));
    close(reader);
    EXPECT_EQ(code, levelwire({"compile", "g.vscript"}).out);
}

TEST_F(WrittenFiles, KeepTheirPermissionsAndTheirDraftIsNeverMoreOpen) {
    for (const mode_t mode : {0600, 0640, 0775}) {
        folder.write("game.save", "old");
        chmod("game.save", mode);
        on_sync = [&](const struct stat& synced) {
            EXPECT_EQ(S_ISREG(synced.st_mode) ? synced.st_mode & 0777 : mode, mode);
        };
        EXPECT_TRUE(Scene().save_file("game.save"));
        EXPECT_EQ(fs::status("game.save").permissions(), fs::perms(mode));
    }
    on_sync = {};
    folder.write("plain", "");
    EXPECT_TRUE(save("new.save", "new"));
    EXPECT_EQ(fs::status("new.save").permissions(), fs::status("plain").permissions());
}
#endif

TEST_F(WrittenFiles, ThatAreReadOnlyStay) {
    folder.write("locked.save", "old");
    fs::permissions("locked.save", fs::perms::owner_read);
    EXPECT_FALSE(save("locked.save", "new"));
    EXPECT_EQ(read_file("locked.save"), "old");
}

TEST_F(WrittenFiles, AreReachedThroughALinkEvenBeforeTheyExist) {
    if (!has_posix_files) GTEST_SKIP() << "It needs a symbolic link.";
    fs::create_directory("slots");
    fs::create_symlink("slots/1.save", "last.save");
    for (const char* bytes : {"first", "second"}) {
        ASSERT_TRUE(save("last.save", bytes));
        ASSERT_TRUE(fs::is_symlink("last.save"));
        EXPECT_EQ(read_file("slots/1.save"), bytes);
    }
    fs::create_symlink("loop.save", "loop.save");
    EXPECT_FALSE(save("loop.save", "new"));
}

TEST_F(WrittenFiles, MayHaveTheLongestName) {
    const std::string name(255, 'n');
    ASSERT_TRUE(save(name, "new"));
    EXPECT_EQ(read_file(name), "new");
}

#ifdef __linux__
TEST_F(WrittenFiles, AreSyncedBeforeTheRenameAndTheirFolderAfterIt) {
    folder.write("game.save", "old");
    Lines synced;
    on_sync = [&](const struct stat& status) {
        synced.push_back((S_ISDIR(status.st_mode) ? "folder " : "file ") + read_file("game.save"));
    };
    EXPECT_TRUE(save("game.save", "new"));
    EXPECT_THAT(synced, ElementsAre("file old", "folder new"));
}

TEST_F(WrittenFiles, ClearAwayWhatAKilledRunHasLeft) {
    folder.write("game.save", "old");
    folder.write("notes.tmp", "a user's");
    const auto save_and_die = [] {
        on_sync = [](const struct stat& /*status*/) { std::ignore = std::raise(SIGKILL); };
        save("game.save", "new");
    };
    EXPECT_EXIT(save_and_die(), testing::KilledBySignal(SIGKILL), "");
    EXPECT_EQ(read_file("game.save"), "old");
    EXPECT_TRUE(save("other.save", "new"));
    EXPECT_THAT(listing(), ElementsAre("game.save", "notes.tmp", "other.save"));
}

TEST_F(WrittenFiles, LeaveTheDraftOfAnotherWriterAlone) {
    bool is_first = true;
    on_sync = [&](const struct stat& /*status*/) {
        EXPECT_TRUE(!std::exchange(is_first, false) || save("b.save", "b"));
    };
    EXPECT_TRUE(save("a.save", "a"));
    EXPECT_EQ(read_file("a.save") + read_file("b.save"), "ab");
    EXPECT_THAT(listing(), ElementsAre("a.save", "b.save"));
}
#endif

}  // namespace
}  // namespace lw::test
