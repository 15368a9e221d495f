// `Scene::reload_changed`, with files whose times are set, so that nothing waits.

#include <gmock/gmock.h>

#include <functional>
#include <sstream>

#include "command_line.hpp"
#include "support/folder.hpp"
#include "support/stage.hpp"

namespace lw::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::IsEmpty;

class Watching : public testing::Test {
protected:
    Watching() {
        write("level.xml",
              "<level><prefab file='bell.xml'/><instance prefab='Bell'/><script "
              "file='main.script'/></level>");
        write("bell.xml", "<prefab name='Bell'><script>@Log::bell &lt;- ding</script></prefab>");
        write("main.script", "@Log::main <- one");
        stage.scene.load("level.xml");
        stage.take_log();
    }

    void write(const std::string& name, std::string_view text) {
        folder.write(name, text);
        fs::last_write_time(name, time += std::chrono::seconds(1));
    }

    fs::file_time_type time = fs::file_time_type::clock::now() - std::chrono::hours(1);
    Folder folder;
    Stage stage;
};

TEST_F(Watching, WaitsLongerForAScriptThatLooksCutOff) {
    const std::string script = "@Log::pay <- once(@A.go)\n@Log::late <- delay(@A.go, 5)\n";
    write("main.script", script);
    stage.scene.reload_changed();
    stage.play("emit @A.go");
    for (const std::size_t written : {std::size_t{0}, script.find('\n'), script.size()}) {
        time = fs::file_time_type::clock::now() - std::chrono::milliseconds(1300);
        write("main.script", script.substr(0, written));
        EXPECT_FALSE(stage.scene.reload_changed()) << written;
    }
    stage.play("emit @A.go 2\nwait 5");
    EXPECT_THAT(stage.take_log(), ElementsAre("Log::pay=1", "Log::late=1", "Log::late=2"));

    time -= std::chrono::seconds(10);
    write("main.script", "");
    EXPECT_TRUE(stage.scene.reload_changed());
}

TEST_F(Watching, FindsChangesInScriptAndPrefabFilesOnce) {
    write("main.script", "@Log::main <- two");
    EXPECT_TRUE(stage.scene.reload_changed());
    EXPECT_FALSE(stage.scene.reload_changed());
    write("bell.xml", "<prefab name='Bell'><script>@Log::bell &lt;- dong</script></prefab>");
    EXPECT_TRUE(stage.scene.reload_changed());
    EXPECT_THAT(stage.take_log(), ElementsAre("Log::main=two", "Log::bell=dong"));
}

TEST_F(Watching, IgnoresAFileThatIsSavedUnchanged) {
    EXPECT_FALSE(stage.scene.reload_changed());
    write("main.script", "@Log::main <- one");
    EXPECT_FALSE(stage.scene.reload_changed());
}

TEST_F(Watching, WaitsOutASaveByRenaming) {
    EXPECT_FALSE(stage.scene.reload_changed());
    fs::rename("main.script", "main.script~");
    EXPECT_FALSE(stage.scene.reload_changed());
    write("draft", "@Log::main <- two");
    fs::rename("draft", "main.script");
    EXPECT_TRUE(stage.scene.reload_changed());
    EXPECT_THAT(stage.take_log(), ElementsAre("Log::main=two"));
    EXPECT_THAT(stage.take_codes(), IsEmpty());
}

TEST_F(Watching, LeavesAFileAloneWhileItMayBeHalfWritten) {
    const auto before = fs::file_time_type::clock::now();
    folder.write("main.script", "");
    fs::last_write_time("main.script", before);
    const bool has_reloaded = stage.scene.reload_changed();
    // On a machine that has stalled, it would be right to.
    EXPECT_TRUE(!has_reloaded ||
                fs::file_time_type::clock::now() - before >= std::chrono::milliseconds(100));
}

TEST_F(Watching, ReportsAMistakeOnceAndTakesTheFileThatMendsIt) {
    write("level.xml", "<level><script file='main.script'/><script file='new.script'/></level>");
    EXPECT_FALSE(stage.scene.reload_changed());
    EXPECT_FALSE(stage.scene.reload_changed());
    EXPECT_THAT(stage.take_codes(), ElementsAre("LW0001"));
    write("new.script", "@Log::new <- here");
    EXPECT_TRUE(stage.scene.reload_changed());
    EXPECT_THAT(stage.take_log(), ElementsAre("Log::new=here"));
}

TEST_F(Watching, TriesARefusedSliceAgainWhenAnotherMakesRoom) {
    write("a.xml", "<level><relay name='Moved'/></level>");
    write("b.xml", "<level/>");
    stage.scene.load("a.xml");
    stage.scene.load("b.xml");
    write("b.xml", "<level><relay name='Moved'/><script>@Log::b &lt;- new</script></level>");
    EXPECT_FALSE(stage.scene.reload_changed());
    write("a.xml", "<level/>");
    EXPECT_TRUE(stage.scene.reload_changed());
    EXPECT_TRUE(stage.scene.find("Moved"));
    EXPECT_THAT(stage.take_log(), ElementsAre("Log::b=new"));
}

/// Input that edits a file before its second line, as a designer at the prompt might.
class EditingInput : public std::streambuf {
public:
    explicit EditingInput(std::function<void()> edit) : edit_(std::move(edit)) {}

protected:
    int_type underflow() override {
        if (lines_ == 2) return traits_type::eof();
        if (lines_++ == 1) edit_();
        setg(line_.data(), line_.data(), line_.data() + line_.size());
        return line_[0];
    }

private:
    std::function<void()> edit_;
    std::string line_ = "emit @In.x\n";
    int lines_ = 0;
};

TEST_F(Watching, IsWhatRunDoesBetweenSteps) {
    write("main.script", "@Log::old <- @In.x");
    EditingInput input([&] {
        write("draft", "@Log::new <- @In.x");
        fs::rename("draft", "main.script");
    });
    std::istream in(&input);
    std::ostringstream out;
    std::ostringstream err;
    EXPECT_EQ(
        cli::run_command_line({"run", "main.script", "--watch", "--play", "-"}, {in, out, err}), 0);
    EXPECT_EQ(out.str(), "@Log::old <- \"1\"\n@Log::new <- \"1\"\n");
    EXPECT_EQ(err.str(), "Watching for changes.\nReloaded.\n");
}

}  // namespace
}  // namespace lw::test
