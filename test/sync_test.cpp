// A sync test, as rollback netcode has one. A scene that is rolled back, restored or reloaded in
// each frame must play a random world exactly as a twin does that is left alone. So must a level
// that streams out and in.

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

#include "sync/engine.hpp"

namespace lw::test::sync {
namespace {

constexpr std::uint32_t frames_played = 36;
constexpr std::uint32_t frames_back = 8;
/// With fewer seeds, a system may have had no turn.
constexpr std::uint32_t usual_sync_seeds = 6;

/// Both texts around the first byte in which they differ.
std::string first_difference(std::string_view found, std::string_view expected) {
    constexpr std::size_t context = 300;
    const std::size_t at = std::ranges::mismatch(found, expected).in1 - found.begin();
    const std::size_t from = at - std::min(at, context);
    return fmt::format("after:    {}\nfound:    {}\nexpected: {}\n", found.substr(from, at - from),
                       found.substr(at, context), expected.substr(at, context));
}

/// The start of a save has its size and hash, which differ whenever anything does.
std::string_view body_of_save(std::string_view save) {
    return save.substr(std::min(save.find('{'), save.size()));
}

/// One seed's world, and how the twin has played it.
class Match {
public:
    explicit Match(std::uint32_t seed) : seed_(seed), files_(random_world(seed)) {
        const auto twin = start();
        moments_.push_back({"", twin->scene.checksum(), twin->scene.save()});
        for (std::uint32_t frame = 0; frame < frames_played; ++frame) {
            moments_.push_back({play(*twin, frame), twin->scene.checksum(), twin->scene.save()});
        }
        EXPECT_EQ(twin->errors, "") << "seed " << seed;
        signs = twin->signs;
    }

    [[nodiscard]] std::unique_ptr<Engine> empty_engine() const {
        return std::make_unique<Engine>(files_, seed_);
    }

    [[nodiscard]] std::unique_ptr<Engine> start() const {
        auto engine = empty_engine();
        EXPECT_TRUE(engine->start()) << "seed " << seed_ << '\n' << engine->errors;
        return engine;
    }

    /// Plays a frame with an input that the twin never had, as after a wrong prediction.
    void mispredict(Engine& engine, std::uint32_t frame) const { engine.play_frame(~input(frame)); }

    /// Plays the frame, and compares its deliveries and the scene after it.
    testing::AssertionResult plays_alike(Engine& engine, std::uint32_t frame) const {
        const std::string deliveries = play(engine, frame);
        const std::string& expected = moments_[frame + 1].deliveries;
        if (deliveries == expected) return stands_alike(engine, frame + 1);
        return failure(frame) << "the deliveries differ\n"
                              << first_difference(deliveries, expected)
                              << "and the saves after it\n"
                              << first_difference(body_of_save(engine.scene.save()),
                                                  body_of_save(moments_[frame + 1].save));
    }

    /// Compares the scene with the twin's before that frame.
    testing::AssertionResult stands_alike(Engine& engine, std::uint32_t frame) const {
        const Moment& expected = moments_[frame];
        const std::uint64_t checksum = engine.scene.checksum();
        const std::string save = engine.scene.save();
        if (!engine.errors.empty()) return failure(frame) << engine.errors;
        if (save != expected.save) {
            return failure(frame) << "the saves before it differ\n"
                                  << first_difference(body_of_save(save),
                                                      body_of_save(expected.save));
        }
        if (checksum == 0 || checksum != expected.checksum)
            return failure(frame) << "the saves before it agree, but the checksums do not";
        if (frame > 0 && checksum == moments_[frame - 1].checksum)
            return failure(frame) << "the checksum has not changed with the scene";
        return testing::AssertionSuccess();
    }

    std::set<std::string> signs;

private:
    struct Moment {
        std::string deliveries;  ///< Of the frame that has led to it.
        std::uint64_t checksum;
        std::string save;
    };

    [[nodiscard]] std::uint32_t input(std::uint32_t frame) const {
        return seed_ * frames_played + frame;
    }

    std::string play(Engine& engine, std::uint32_t frame) const {
        std::string deliveries;
        for (const std::string& line : engine.play_frame(input(frame))) deliveries += line + '\n';
        return deliveries;
    }

    [[nodiscard]] testing::AssertionResult failure(std::uint32_t frame) const {
        return testing::AssertionFailure() << "seed " << seed_ << ", frame " << frame << ": ";
    }

    std::uint32_t seed_;
    Files files_;
    std::vector<Moment> moments_;  ///< Before each frame, and after the last.
};

std::uint32_t setting_or(const char* name, std::uint32_t usual) {
    const char* setting = std::getenv(name);
    return setting != nullptr ? static_cast<std::uint32_t>(std::stoul(setting)) : usual;
}

void for_each_match(void (*play)(const Match&)) {
    const std::uint32_t first = setting_or("LEVELWIRE_FIRST_SEED", 0);
    const std::uint32_t seeds = setting_or("LEVELWIRE_SEEDS", usual_sync_seeds);
    std::set<std::string> signs;
    for (std::uint32_t seed = first; seed < first + seeds; ++seed) {
        Match match(seed);
        if (!testing::Test::HasFailure()) play(match);
        if (testing::Test::HasFailure()) return;
        signs.merge(match.signs);
    }
    if (seeds < usual_sync_seeds) return;
    std::vector<std::string> wanted = signs_of_life();
    wanted.insert(wanted.end(),
                  {"heard", "loaded", "unloaded", "streamed out", "part is back", "power", "say"});
    for (const std::string& sign : wanted) EXPECT_TRUE(signs.contains(sign)) << sign;
}

void play_with_rollbacks(const Match& match) {
    struct Kept {
        Snapshot snapshot;
        EngineState state;
    };
    std::array<Kept, frames_back> kept;
    const auto engine = match.start();
    const auto keep = [&](std::uint32_t frame) {
        Kept& slot = kept.at(frame % frames_back);
        slot.state = engine->state;
        return engine->scene.take_snapshot(slot.snapshot);
    };
    for (std::uint32_t frame = 0; frame < frames_played; ++frame) {
        ASSERT_TRUE(keep(frame));
        if (frame % 2 == 0) {
            ASSERT_TRUE(match.plays_alike(*engine, frame));
        } else {
            match.mispredict(*engine, frame);
        }
        const std::uint32_t first = frame - std::min(frame, frames_back - 1);
        SCOPED_TRACE(fmt::format("after going back from the end of frame {} to {}", frame, first));
        ASSERT_TRUE(engine->scene.roll_back(kept.at(first % frames_back).snapshot));
        engine->state = kept.at(first % frames_back).state;
        ASSERT_TRUE(match.stands_alike(*engine, first));
        for (std::uint32_t again = first; again <= frame; ++again) {
            ASSERT_TRUE(again == first || keep(again));
            ASSERT_TRUE(match.plays_alike(*engine, again));
        }
    }
}

void play_with_restores(const Match& match) {
    auto engine = match.start();
    for (std::uint32_t frame = 0; frame < frames_played; ++frame) {
        const std::string save = engine->scene.save();
        const EngineState state = engine->state;
        if (frame % 5 == 4) {
            engine = match.empty_engine();
        } else if (frame % 2 == 1) {
            match.mispredict(*engine, frame);
        }
        ASSERT_TRUE(engine->scene.restore(save)) << engine->errors;
        engine->state = state;
        engine->find_handles_by_id();
        ASSERT_TRUE(match.stands_alike(*engine, frame));
        ASSERT_TRUE(match.plays_alike(*engine, frame));
    }
}

void play_with_reloads(const Match& match) {
    const auto engine = match.start();
    for (std::uint32_t frame = 0; frame < frames_played; ++frame) {
        for (const char* path : level_paths) {
            const Level level = engine->scene.find_level(path);
            ASSERT_TRUE(!level || engine->scene.reload(level, engine->scene.read(path)))
                << engine->errors;
        }
        engine->find_handles_by_id();
        ASSERT_TRUE(match.stands_alike(*engine, frame));
        ASSERT_TRUE(match.plays_alike(*engine, frame));
    }
}

/// An island that streams out and in, beside a twin that is not ticked meanwhile.
class Voyage {
public:
    explicit Voyage(std::uint32_t seed) : seed_(seed), files_(random_island(seed)), random_(seed) {
        for (Engine* engine : {&twin_, traveller_.get()}) {
            EXPECT_TRUE(engine->scene.load(harbour_path) && engine->scene.load(island_path))
                << engine->errors;
            engine->state.pads = engine->scene.find_all("Pad");
        }
    }

    /// Returns how many deliveries it has compared.
    std::size_t play() {
        std::size_t deliveries = 0;
        for (std::uint32_t frame = 0; frame < frames_played && !testing::Test::HasFailure();
             ++frame) {
            const auto input = static_cast<std::uint32_t>(random_());
            twin_.play_with_main_level(input);
            traveller_->play_with_main_level(input);
            std::string found = log_of(*traveller_);
            const double length = std::array{0.016, 0.05, 0.1, 0.25}.at(random_() % 4);
            twin_.scene.tick(length);
            random_() % 4 == 0 ? travel_and_tick(length) : traveller_->scene.tick(length);
            found += log_of(*traveller_);
            const std::string expected = log_of(twin_);
            EXPECT_TRUE(found == expected) << "seed " << seed_ << ", frame " << frame << '\n'
                                           << first_difference(found, expected);
            EXPECT_EQ(twin_.errors + traveller_->errors, "") << "seed " << seed_;
            deliveries += std::ranges::count(expected, '\n');
        }
        return deliveries;
    }

private:
    static std::string log_of(Engine& engine) {
        std::string text;
        for (const std::string& line : engine.take_log()) text += line + '\n';
        return text;
    }

    /// The island comes back between ticks, or so late in one that `length` is left.
    void travel_and_tick(double length) {
        traveller_->scene.stream_out(traveller_->scene.find_level(island_path));
        EXPECT_FALSE(traveller_->scene.find("Log"));
        if (random_() % 3 == 0) move_to_new_scene();
        Scene& scene = traveller_->scene;
        const auto milliseconds = static_cast<std::uint32_t>(random_() % 3000);
        const double away = milliseconds / 1000.0;
        traveller_->seconds_away += away;
        if (random_() % 2 == 0) {
            scene.emit(scene.find("Dock"), "number", milliseconds);
            return scene.tick(away + length);
        }
        scene.tick(away);
        scene.load(island_path);
        scene.tick(length);
    }

    void move_to_new_scene() {
        auto next = std::make_unique<Engine>(files_, seed_);
        EXPECT_TRUE(next->scene.restore(traveller_->scene.save())) << next->errors;
        next->state = traveller_->state;
        next->seconds_away = traveller_->seconds_away;
        next->errors += traveller_->errors;
        traveller_ = std::move(next);
    }

    std::uint32_t seed_;
    Files files_;
    std::mt19937 random_;
    Engine twin_{files_, seed_};
    std::unique_ptr<Engine> traveller_ = std::make_unique<Engine>(files_, seed_);
};

TEST(Sync, NoTimePassesForALevelThatIsStreamedOut) {
    const std::uint32_t first = setting_or("LEVELWIRE_FIRST_SEED", 0);
    const std::uint32_t seeds = setting_or("LEVELWIRE_SEEDS", usual_sync_seeds);
    std::size_t deliveries = 0;
    for (std::uint32_t seed = first; seed < first + seeds && !HasFailure(); ++seed)
        deliveries += Voyage(seed).play();
    // Islands on which nothing happens would agree too.
    EXPECT_GT(deliveries, 5 * frames_played * seeds);
}

TEST(Sync, HoldsAcrossRollbacks) { for_each_match(play_with_rollbacks); }
TEST(Sync, HoldsAcrossRestores) { for_each_match(play_with_restores); }
TEST(Sync, HoldsAcrossReloads) { for_each_match(play_with_reloads); }

}  // namespace
}  // namespace lw::test::sync
