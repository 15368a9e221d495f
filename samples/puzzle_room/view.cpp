#include "view.hpp"

#include <SDL_test_font.h>

#include <cmath>

namespace {

using Kind = Part::Kind;

constexpr float pixels_a_metre = 48;
constexpr float text_scale = 2;

int pixels(float metres) { return static_cast<int>(std::lround(metres * pixels_a_metre)); }

}  // namespace

View::View(const Room& room) : room_(room) {
    if (SDL_Init(SDL_INIT_VIDEO) != 0) return;
    SDL_Window* window =
        SDL_CreateWindow(room.title().c_str(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                         pixels(room.size().x), pixels(room.size().y), 0);
    if (window != nullptr) renderer_ = SDL_CreateRenderer(window, -1, 0);
    start_ = SDL_GetTicks64();
}

std::optional<b2Vec2> View::show() {
    use(0x1B2130);
    SDL_RenderClear(renderer_);
    for (int x = 1; static_cast<float>(x) < room_.size().x; ++x) {
        for (int y = 1; static_cast<float>(y) < room_.size().y; ++y) {
            fill({static_cast<float>(x), static_cast<float>(y)}, {0.06F, 0.06F}, 0x2C354A);
        }
    }
    for (const Kind layer :
         {Kind::plate, Kind::wall, Kind::door, Kind::sign, Kind::crate, Kind::player}) {
        for (const Part& part : room_.parts()) {
            if (part.kind == layer) draw(part);
        }
    }
    SDL_RenderPresent(renderer_);

    const Uint64 due = start_ + ++frames_ * 1000 / 60;
    if (const Uint64 now = SDL_GetTicks64(); now < due) {
        SDL_Delay(static_cast<Uint32>(due - now));
    } else {
        start_ += now - due;
    }

    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        const bool is_escape = event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE;
        if (event.type == SDL_QUIT || is_escape) return std::nullopt;
    }
    const auto held = [keys = SDL_GetKeyboardState(nullptr)](SDL_Scancode arrow,
                                                             SDL_Scancode letter) {
        return keys[arrow] != 0 || keys[letter] != 0 ? 1.0F : 0.0F;
    };
    return b2Vec2(
        held(SDL_SCANCODE_RIGHT, SDL_SCANCODE_D) - held(SDL_SCANCODE_LEFT, SDL_SCANCODE_A),
        held(SDL_SCANCODE_DOWN, SDL_SCANCODE_S) - held(SDL_SCANCODE_UP, SDL_SCANCODE_W));
}

void View::draw(const Part& part) {
    const b2Vec2 at = part.body->GetPosition();
    const b2Vec2 inside = part.size - b2Vec2(0.16F, 0.16F);
    switch (part.kind) {
        case Kind::wall: return fill(at, part.size, 0x56627F);
        case Kind::sign: return write(at, part.text, 0xF2E3B3);
        case Kind::door: return fill(at, part.size, part.is_active ? 0x23483C : 0xE0625A);
        case Kind::plate:
            fill(at, part.size, part.is_active ? 0x5FD6A0 : 0x7886A8);
            fill(at, inside, part.is_active ? 0x2C7556 : 0x2C354A);
            return write(at, part.text, 0xE8ECF6);
        case Kind::crate: fill(at, part.size, 0x8A5E30); return fill(at, inside, 0xC9934F);
        case Kind::player: break;
    }
    const int radius = pixels(part.size.x / 2);
    use(0x62B5FF);
    for (int y = -radius; y <= radius; ++y) {
        const auto half = static_cast<int>(std::sqrt(radius * radius - y * y));
        SDL_RenderDrawLine(renderer_, pixels(at.x) - half, pixels(at.y) + y, pixels(at.x) + half,
                           pixels(at.y) + y);
    }
}

void View::fill(b2Vec2 middle, b2Vec2 size, Uint32 colour) {
    const SDL_Rect area{pixels(middle.x - size.x / 2), pixels(middle.y - size.y / 2),
                        pixels(size.x), pixels(size.y)};
    use(colour);
    SDL_RenderFillRect(renderer_, &area);
}

void View::write(b2Vec2 middle, const std::string& text, Uint32 colour) {
    use(colour);
    SDL_RenderSetScale(renderer_, text_scale, text_scale);
    SDLTest_DrawString(
        renderer_,
        pixels(middle.x / text_scale) - FONT_CHARACTER_SIZE * static_cast<int>(text.size()) / 2,
        pixels(middle.y / text_scale) - FONT_CHARACTER_SIZE / 2, text.c_str());
    SDL_RenderSetScale(renderer_, 1, 1);
}

void View::use(Uint32 colour) {
    SDL_SetRenderDrawColor(renderer_, static_cast<Uint8>(colour >> 16),
                           static_cast<Uint8>(colour >> 8), static_cast<Uint8>(colour),
                           SDL_ALPHA_OPAQUE);
}
