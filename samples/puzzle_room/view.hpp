#pragma once

#include <SDL.h>

#include <optional>

#include "room.hpp"

/// The window and the keyboard.
class View {
public:
    explicit View(const Room& room);
    View(const View&) = delete;
    View& operator=(const View&) = delete;
    ~View() { SDL_Quit(); }

    [[nodiscard]] bool is_open() const { return renderer_ != nullptr; }

    /// Draws the room and waits out the frame. Returns where the keys point, or nothing to quit.
    std::optional<b2Vec2> show();

private:
    void draw(const Part& part);
    void fill(b2Vec2 middle, b2Vec2 size, Uint32 colour);
    void write(b2Vec2 middle, const std::string& text, Uint32 colour);
    void use(Uint32 colour);

    const Room& room_;
    SDL_Renderer* renderer_ = nullptr;
    Uint64 start_ = 0;
    Uint64 frames_ = 0;
};
