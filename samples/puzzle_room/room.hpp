#pragma once

#include <box2d/box2d.h>

#include <deque>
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
    bool is_active = false;  ///< A plate is pressed, or a door open.
};

/// A small game engine: it owns the parts and their physics, and gives levelwire their channels.
class Room {
public:
    static constexpr float frame_seconds = 1.0F / 60;

    Room();

    bool load(const std::string& path);

    /// Plays one frame, with the player walking in `direction`.
    void step(b2Vec2 direction);

    [[nodiscard]] const std::deque<Part>& parts() const { return parts_; }
    [[nodiscard]] b2Vec2 player_position() const { return player_->GetPosition(); }
    [[nodiscard]] b2Vec2 size() const { return size_; }
    [[nodiscard]] const std::string& title() const { return title_; }
    /// For the Blender add-on, and for `levelwire check`.
    [[nodiscard]] std::string schema() const { return scene_.schema(); }
    [[nodiscard]] bool is_won() const { return is_won_; }

private:
    lw::Type<Part*> define_part(std::string_view tag, Part::Kind kind);
    Part* add_part(Part::Kind kind, const lw::Properties& given);

    b2World world_{{0, 0}};
    std::deque<Part> parts_;
    b2Body* player_ = nullptr;
    b2Vec2 size_{0, 0};
    std::string title_;
    bool is_won_ = false;

    lw::Scene scene_;
    lw::Connection log_;
    lw::Output<bool> pressed_;
    lw::Output<std::string> stepped_on_;
};
