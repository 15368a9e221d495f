#pragma once

#include <levelwire/detail/binding.hpp>

// Joins an engine's typed function to the language. Nothing in here is for users.
namespace lw::detail {

class FunctionResult;

void set_result(FunctionResult& result, Payload payload);
void set_result(FunctionResult& result, double number);

/// Gives the number of the first argument that is not of its type, counted from 1, or else 0.
using FunctionCall = Callback<std::size_t(const Payload* arguments, FunctionResult&)>;

struct FunctionDeclaration {
    std::string_view name;
    std::string_view description;
    std::vector<std::string> parameters;
    std::string_view result;
    FunctionCall call;
};

void declare_function(SceneCore& scene, FunctionDeclaration function);

template <class T>
struct ResultOf {
    static constexpr std::string_view name = Convert<T>::name;

    static void give(const SceneCore& scene, const T& value, FunctionResult& result) {
        if constexpr (std::is_floating_point_v<T>) {
            set_result(result, static_cast<double>(value));
        } else {
            set_result(result, Payload(write<Payload>(scene, value)));
        }
    }
};

template <class T>
struct ResultOf<std::optional<T>> {
    static constexpr std::string_view name = Convert<T>::name;

    static void give(const SceneCore& scene, const std::optional<T>& value,
                     FunctionResult& result) {
        if (value) ResultOf<T>::give(scene, *value, result);
    }
};

/// Reads the arguments one by one, and calls `use` with all of them.
template <class Use>
std::size_t read_arguments(const SceneCore& /*scene*/, const Payload* /*arguments*/,
                           std::size_t /*done*/, ParameterList<> /*rest*/, const Use& use) {
    use();
    return 0;
}

template <class Use, class First, class... Rest>
std::size_t read_arguments(const SceneCore& scene, const Payload* arguments, std::size_t done,
                           ParameterList<First, Rest...> /*rest*/, const Use& use) {
    std::size_t refused = done + 1;
    read<First>(scene, arguments[done], [&](const First& first) {
        refused = read_arguments(scene, arguments, done + 1, ParameterList<Rest...>(),
                                 [&](const Rest&... rest) { use(first, rest...); });
    });
    return refused;
}

template <class Function, class... Parameters>
void declare_function(SceneCore& scene, std::string_view name, std::string_view description,
                      Function function, ParameterList<Parameters...> list) {
    static_assert(sizeof...(Parameters) >= 1 && sizeof...(Parameters) <= 3,
                  "a function takes one, two or three values");
    using Result =
        ResultOf<std::remove_cvref_t<std::invoke_result_t<const Function&, const Parameters&...>>>;
    const auto call = [&scene, function = std::move(function), list](const Payload* arguments,
                                                                     FunctionResult& result) {
        return read_arguments(scene, arguments, 0, list, [&](const Parameters&... values) {
            Result::give(scene, function(values...), result);
        });
    };
    declare_function(
        scene,
        {name, description, {std::string(Convert<Parameters>::name)...}, Result::name, call});
}

}  // namespace lw::detail
