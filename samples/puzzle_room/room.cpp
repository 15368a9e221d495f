#include "room.hpp"

#include <algorithm>
#include <iostream>

#include <levelwire/machine.hpp>
#include <levelwire/stock.hpp>

namespace {

using Kind = Part::Kind;

constexpr float walking_speed = 4;

b2Vec2 flat(double x, double y) { return {static_cast<float>(x), static_cast<float>(y)}; }

bool is_touched(const Part& plate) {
    for (const b2ContactEdge* edge = plate.body->GetContactList(); edge != nullptr;
         edge = edge->next) {
        if (edge->contact->IsTouching()) return true;
    }
    return false;
}

void set_active(Part& part, bool is_active) {
    part.is_active = is_active;
    if (part.kind == Kind::door) part.body->SetEnabled(!is_active);
}

}  // namespace

Room::Room()
    : log_(scene_.on_diagnostic(
          [](const lw::Diagnostic& found) { std::cerr << lw::render(found); })) {
    lw::stock::define_group(scene_);
    lw::stock::define_machine(scene_);
    lw::stock::define_memory(scene_);
    lw::stock::define_timer(scene_);

    define_part("wall", Kind::wall);
    define_part("crate", Kind::crate);
    define_part("player", Kind::player);
    define_part("door", Kind::door).input("open", [](Held& door, bool open) {
        set_active(*door, open);
    });
    define_part("sign", Kind::sign)
        .property<std::string>("text", "")
        .input("text", [](Held& sign, std::string_view text) {
            sign->text = text;
            sign->has_been_told = true;
        });

    auto plate = define_part("plate", Kind::plate).property<std::string>("label", "");
    pressed_ = plate.state<bool>("pressed", false, "Whether anything is on it.");
    stepped_on_ = plate.event<std::string>("stepped_on", "Its label, when it goes down.");

    scene_.define("game").input("win", [this](lw::Component /*game*/) { is_won_ = true; });
}

lw::Type<Room::Held> Room::define_part(std::string_view tag, Kind kind) {
    // A part that is moved in the level is made anew. These carry over what has happened to it.
    return scene_
        .define<Held>(tag,
                      [this, kind](const lw::Properties& given) { return add_part(kind, given); })
        .on_save([](Held& part, lw::SavedData& data) {
            data.put("active", part->is_active);
            if (part->has_been_told) data.put("text", part->text);
        })
        .on_restore([](Held& part, const lw::SavedData& data) {
            set_active(*part, data.get<bool>("active").value_or(false));
            const auto text = data.get<std::string>("text");
            part->has_been_told = text.has_value();
            part->text = text.value_or(part->text);
        });
}

Room::Held Room::add_part(Kind kind, const lw::Properties& given) {
    // A part is a unit cube, scaled, and the room is seen from above as in Blender's top view.
    const lw::Transform placed = given.transform();
    const b2Vec2 size = flat(placed.x_axis.x, placed.z_axis.z);
    if (size.x < 0.1F || size.y < 0.1F) {
        given.refuse("transform", "each side must be 0.1 or more, and a part cannot be turned");
        return nullptr;
    }
    b2BodyDef plan;
    plan.type = kind >= Kind::crate ? b2_dynamicBody : b2_staticBody;
    plan.position = flat(placed.position.x, -placed.position.z);
    plan.fixedRotation = true;
    plan.linearDamping = 12;
    b2Body* body = world_.CreateBody(&plan);

    b2PolygonShape box;
    box.SetAsBox(size.x / 2, size.y / 2);
    b2CircleShape disc;
    disc.m_radius = size.x / 2;
    body->CreateFixture(kind == Kind::player ? static_cast<b2Shape*>(&disc) : &box, 1)
        ->SetSensor(kind <= Kind::sign);

    const auto text = given.get<std::string>(kind == Kind::sign ? "text" : "label", "");
    const auto listed = parts_.insert(parts_.end(), Part{kind, given.self(), body, size, text});
    return {&*listed, [this, listed](Part* part) {
                world_.DestroyBody(part->body);
                parts_.erase(listed);
            }};
}

bool Room::read_room(const lw::LevelFile& file) {
    return scene_.read_meta(file, "room", [this](const lw::Properties& given) {
        title_ = given.get<std::string>("title");
        const auto size = given.get<lw::Vector>("size");
        size_ = flat(size.x, size.y);
    });
}

b2Vec2 Room::player_position() const {
    const auto player = std::ranges::find(parts_, Kind::player, &Part::kind);
    return player != parts_.end() ? player->body->GetPosition() : b2Vec2(0, 0);
}

bool Room::load(const std::string& path) {
    const lw::LevelFile file = scene_.read(path_ = path);
    const bool has_room = read_room(file);
    if (!scene_.load(file)) return false;
    if (has_room && std::ranges::count(parts_, Kind::player, &Part::kind) != 0) return true;
    std::cerr << path << ": error: a level needs a <player> and a <room type=\"meta\">\n";
    return false;
}

void Room::step(b2Vec2 direction) {
    if (scene_.reload_changed()) read_room(scene_.read(path_));
    direction.Normalize();
    for (const Part& part : parts_) {
        if (part.kind == Kind::player) part.body->SetLinearVelocity(walking_speed * direction);
    }
    world_.Step(frame_seconds, 8, 3);

    for (Part& part : parts_) {
        if (part.kind != Kind::plate || is_touched(part) == part.is_active) continue;
        part.is_active = !part.is_active;
        scene_.emit(part.component, pressed_, part.is_active);
        if (part.is_active) scene_.emit(part.component, stepped_on_, part.text);
    }
    scene_.tick(frame_seconds);
}
