// A sync test, as rollback netcode has one. A scene that is rolled back, restored or reloaded in
// each frame must play a random world exactly as a twin does that is left alone.

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

#include "sync/engine.hpp"

namespace lw::test::sync {
namespace {

constexpr std::uint32_t frames_played = 40;
constexpr std::uint32_t frames_back = 8;
/// With fewer seeds, a system may have had no turn.
constexpr std::uint32_t usual_sync_seeds = 8;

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

void for_each_match(void (*play)(const Match&)) {
    const char* setting = std::getenv("LEVELWIRE_SEEDS");
    const auto seeds =
        setting != nullptr ? static_cast<std::uint32_t>(std::stoul(setting)) : usual_sync_seeds;
    std::set<std::string> signs;
    for (std::uint32_t seed = 0; seed < seeds; ++seed) {
        Match match(seed);
        if (!testing::Test::HasFailure()) play(match);
        if (testing::Test::HasFailure()) return;
        signs.merge(match.signs);
    }
    if (seeds < usual_sync_seeds) return;
    std::vector<std::string> wanted = signs_of_life();
    wanted.insert(wanted.end(), {"heard", "loaded", "unloaded", "power", "say"});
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
        for (std::size_t at = 0; at < level_paths.size(); ++at) {
            const Level& level = engine->state.levels.at(at);
            ASSERT_TRUE(!level ||
                        engine->scene.reload(level, engine->scene.read(level_paths.at(at))))
                << engine->errors;
        }
        engine->find_handles_by_id();
        ASSERT_TRUE(match.stands_alike(*engine, frame));
        ASSERT_TRUE(match.plays_alike(*engine, frame));
    }
}

TEST(Sync, HoldsAcrossRollbacks) { for_each_match(play_with_rollbacks); }
TEST(Sync, HoldsAcrossRestores) { for_each_match(play_with_restores); }
TEST(Sync, HoldsAcrossReloads) { for_each_match(play_with_reloads); }

}  // namespace
}  // namespace lw::test::sync
