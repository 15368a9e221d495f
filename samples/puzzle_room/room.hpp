#pragma once

#include <box2d/box2d.h>

#include <list>
#include <memory>
#include <string>

#include <levelwire/scene.hpp>

/// Something in the room. What it is for, only the level knows.
struct Part {
    enum class Kind { plate, sign, wall, door, crate, player };

    Kind kind;
    lw::Component component;
    b2Body* body;
    b2Vec2 size;
    std::string text;
    bool has_been_told = false;  ///< Its text is a pipe's, and not the level's.
    bool is_active = false;      ///< A plate is pressed, or a door open.
};

/// A small game engine: it owns the parts and their physics, and gives levelwire their channels.
class Room {
public:
    static constexpr float frame_seconds = 1.0F / 60;

    Room();

    bool load(const std::string& path);

    /// Plays one frame, with the player walking in `direction`. It begins with what has changed on
    /// disk, so an export from Blender shows at once.
    void step(b2Vec2 direction);

    [[nodiscard]] const std::list<Part>& parts() const { return parts_; }
    [[nodiscard]] b2Vec2 player_position() const;
    [[nodiscard]] b2Vec2 size() const { return size_; }
    [[nodiscard]] const std::string& title() const { return title_; }
    /// For the Blender add-on, and for `levelwire check`.
    [[nodiscard]] std::string schema() const { return scene_.schema(); }
    [[nodiscard]] bool is_won() const { return is_won_; }

private:
    /// A component's object. The part leaves the room when the scene lets go of it.
    using Held = std::shared_ptr<Part>;

    lw::Type<Held> define_part(std::string_view tag, Part::Kind kind);
    Held add_part(Part::Kind kind, const lw::Properties& given);
    bool read_room(const lw::LevelFile& file);

    b2World world_{{0, 0}};
    std::list<Part> parts_;
    std::string path_;
    b2Vec2 size_{0, 0};
    std::string title_;
    bool is_won_ = false;

    lw::Scene scene_;
    lw::Connection log_;
    lw::Output<bool> pressed_;
    lw::Output<std::string> stepped_on_;
};
