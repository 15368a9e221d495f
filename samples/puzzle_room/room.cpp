#include "room.hpp"

#include <iostream>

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
    define_part("door", Kind::door).input("open", [](Part* door, bool open) {
        door->is_active = open;
        door->body->SetEnabled(!open);
    });
    define_part("sign", Kind::sign)
        .property<std::string>("text", "")
        .input("text", [](Part* sign, std::string_view text) { sign->text = text; });

    auto plate = define_part("plate", Kind::plate).property<std::string>("label", "");
    pressed_ = plate.state<bool>("pressed", false, "Whether anything is on it.");
    stepped_on_ = plate.event<std::string>("stepped_on", "Its label, when it goes down.");

    scene_.define("game").input("win", [this](lw::Component /*game*/) { is_won_ = true; });
}

lw::Type<Part*> Room::define_part(std::string_view tag, Kind kind) {
    return scene_.define<Part*>(
        tag, [this, kind](const lw::Properties& given) { return add_part(kind, given); });
}

Part* Room::add_part(Kind kind, const lw::Properties& given) {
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
    if (kind == Kind::player) player_ = body;

    const auto text = given.get<std::string>(kind == Kind::sign ? "text" : "label", "");
    return &parts_.emplace_back(Part{kind, given.self(), body, size, text});
}

bool Room::load(const std::string& path) {
    const lw::LevelFile file = scene_.read(path);
    const bool has_room = scene_.read_meta(file, "room", [this](const lw::Properties& given) {
        title_ = given.get<std::string>("title");
        const auto size = given.get<lw::Vector>("size");
        size_ = flat(size.x, size.y);
    });
    if (!scene_.load(file)) return false;
    if (has_room && player_ != nullptr) return true;
    std::cerr << path << ": error: a level needs a <player> and a <room type=\"meta\">\n";
    return false;
}

void Room::step(b2Vec2 direction) {
    direction.Normalize();
    player_->SetLinearVelocity(walking_speed * direction);
    world_.Step(frame_seconds, 8, 3);

    for (Part& part : parts_) {
        if (part.kind != Kind::plate || is_touched(part) == part.is_active) continue;
        part.is_active = !part.is_active;
        scene_.emit(part.component, pressed_, part.is_active);
        if (part.is_active) scene_.emit(part.component, stepped_on_, part.text);
    }
    scene_.tick(frame_seconds);
}
