#pragma once

// Including <memory> and <functional> would double the time it takes to parse levelwire's headers.
// These two small classes replace the little that levelwire needs from them.

#include <type_traits>
#include <utility>

namespace lw {
namespace detail {

/// Shares ownership of an object of any type with its copies. Copies may be passed to other
/// threads.
class Shared {
public:
    Shared() = default;
    Shared(const Shared& other);
    Shared(Shared&& other) noexcept { swap(other); }
    Shared& operator=(Shared other) noexcept {
        swap(other);
        return *this;
    }
    ~Shared();

    template <class T>
    static Shared of(T object) {
        return {static_cast<void*>(new T(std::move(object))),
                [](void* owned) { delete static_cast<T*>(owned); }};
    }

    [[nodiscard]] void* get() const { return object_; }

private:
    Shared(void* object, void (*destroy)(void*));

    void swap(Shared& other) noexcept {
        std::swap(object_, other.object_);
        std::swap(owners_, other.owners_);
    }

    struct Owners;
    void* object_ = nullptr;
    Owners* owners_ = nullptr;
};

[[noreturn]] void throw_for_empty_callback();

}  // namespace detail

template <class Signature>
class Callback;

/// Holds any lambda or function, like `std::function`, except that copies share the same function
/// object. Calling an empty `Callback` throws `std::logic_error`.
template <class Result, class... Arguments>
class Callback<Result(Arguments...)> {
public:
    Callback() = default;

    template <class Function,
              class = std::enable_if_t<!std::is_same_v<Function, Callback> &&
                                       std::is_invocable_r_v<Result, Function&, Arguments...>>>
    Callback(Function function)
        : function_(detail::Shared::of(std::move(function))),
          call_([](void* stored, Arguments... arguments) {
              return static_cast<Result>((*static_cast<Function*>(stored))(arguments...));
          }) {}

    explicit operator bool() const { return function_.get() != nullptr; }
    Result operator()(Arguments... arguments) const {
        if (!*this) detail::throw_for_empty_callback();
        return call_(function_.get(), arguments...);
    }

private:
    detail::Shared function_;
    Result (*call_)(void*, Arguments...) = nullptr;
};

}  // namespace lw
