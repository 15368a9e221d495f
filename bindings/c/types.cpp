// Types, their hooks, and functions.

#include <array>
#include <bit>

#include <levelwire/detail/search.hpp>

#include "host.hpp"
#include "values.hpp"

namespace lw::c {
namespace {

std::string_view name_of(lw_kind kind) {
    return with_type(kind, []<class T>(const T& /*example*/) { return Convert<T>::name; });
}

template <class T>
T converted(const lw_value& value) {
    if constexpr (std::is_same_v<T, Component>) {
        return value.kind == LW_COMPONENT ? from_c(value.component) : Component();
    } else {
        std::optional<T> read = Convert<T>::read(payload_of(value));
        if (!read) throw std::invalid_argument("the value is not of the kind that is declared");
        return *std::move(read);
    }
}

template <class T>
lw_output added_output(const Visit& in, lw_kind kind, Output<T> output) {
    in.require_no_error();
    return in.host.add(DeclaredOutput{std::bit_cast<Output<Payload>>(output), kind});
}

const Properties& properties_in(const Visit& in) {
    in.require(in.host.frame != nullptr && in.host.frame->properties != nullptr,
               "this is for an `LW_MAKE` hook");
    return *in.host.frame->properties;
}

void set_hook(Host& host, DefinedType& defined, lw_hook kind, Hook hook) {
    Type<Held>& type = defined.type;
    const auto take_input = [&host, hook](Held& held, std::string_view channel, Payload payload) {
        host.call(hook, held, std::string(channel).c_str(), value_of(payload.text(), LW_ANY));
    };
    switch (kind) {
        case LW_MAKE: defined.make = hook; return;
        case LW_RELEASE:
            type.on_release(
                [&host, hook](Held& held) { guarded([&] { return host.call(hook, held); }); });
            return;
        case LW_SAVE:
            type.on_save([&host, hook](Held& held, SavedData& data) {
                host.call(hook, held, "", {}, {.to_save = &data});
            });
            return;
        case LW_RESTORE:
            type.on_restore([&host, hook](Held& held, const SavedData& data) {
                host.call(hook, held, "", {}, {.to_restore = &data});
            });
            return;
        case LW_ALARM: type.on_alarm([&host, hook](Held& held) { host.call(hook, held); }); return;
        case LW_ANY_INPUT: type.any_input(take_input); return;
        case LW_ADDED_INPUT: type.added_inputs(take_input); return;
    }
    throw std::invalid_argument("`hook` is no `lw_hook`");
}

}  // namespace

extern "C" {

lw_type lw_define_type(lw_scene scene, const char* name, const char* description) {
    return in_scene(scene, [&](const Visit& in) {
        Type<Held> type = in.host.scene.define<Held>(required(name, "name"));
        in.require_no_error();
        const lw_type handle = in.host.add(type.describe(or_empty(description)));
        type.factory([&host = in.host, &defined = in.host.type(handle)](const Properties& given) {
            Held held{nullptr, given.self()};
            if (defined.make.callback != nullptr) {
                held.object =
                    host.call(defined.make, held, "", {}, {.properties = &given, .type = &defined});
            }
            return held;
        });
        return handle;
    });
}

bool lw_declare_property(lw_scene scene, lw_type type, const char* name, lw_kind kind,
                         const lw_value* fallback, const char* description) {
    return in_scene(scene, [&](const Visit& in) {
        Type<Held>& declared = in.host.type(type).type;
        with_type(kind == LW_ANY ? LW_TEXT : kind, [&]<class T>(const T& /*example*/) {
            if constexpr (!std::is_same_v<T, Payload>) {
                fallback != nullptr
                    ? declared.property<T>(required(name, "name"), converted<T>(*fallback),
                                           or_empty(description))
                    : declared.required_property<T>(required(name, "name"), or_empty(description));
            }
        });
        if (fallback != nullptr) in.host.type(type).has_fallback.emplace(name);
    });
}

bool lw_declare_input(lw_scene scene, lw_type type, const char* name, lw_kind kind,
                      lw_callback handler, void* user, const char* description) {
    return in_scene(scene, [&](const Visit& in) {
        Type<Held>& declared = in.host.type(type).type;
        const auto deliver = [&host = in.host, hook = Hook{required(handler, "handler"), user},
                              channel = std::string(required(name, "name"))](
                                 const Held& held, const lw_value& value) {
            host.call(hook, held, channel.c_str(), value);
        };
        if (kind == LW_NONE) {
            return void(declared.input(
                name, [deliver](Held& held) { deliver(held, lw_none()); }, or_empty(description)));
        }
        with_type(kind, [&]<class T>(const T& /*example*/) {
            declared.input(
                name,
                [deliver](Held& held, const T& payload) {
                    if constexpr (std::is_same_v<T, Payload>) {
                        deliver(held, value_of(payload.text(), LW_ANY));
                    } else if constexpr (std::is_same_v<T, std::string>) {
                        deliver(held, value_of(payload, LW_TEXT));
                    } else {
                        deliver(held, value_of(payload));
                    }
                },
                or_empty(description));
        });
    });
}

bool lw_declare_cumulative(lw_scene scene, lw_type type, const char* input) {
    return in_scene(scene, [&](const Visit& in) {
        in.host.type(type).type.cumulative(required(input, "input"));
    });
}

lw_output lw_declare_event(lw_scene scene, lw_type type, const char* name, lw_kind kind,
                           const char* description) {
    return in_scene(scene, [&](const Visit& in) {
        Type<Held>& declared = in.host.type(type).type;
        if (kind == LW_NONE) {
            return added_output(in, kind,
                                declared.event(required(name, "name"), or_empty(description)));
        }
        return with_type(kind, [&]<class T>(const T& /*example*/) {
            return added_output(in, kind,
                                declared.event<T>(required(name, "name"), or_empty(description)));
        });
    });
}

lw_output lw_declare_state(lw_scene scene, lw_type type, const char* name, lw_kind kind,
                           const lw_value* first, const char* description) {
    return in_scene(scene, [&](const Visit& in) {
        Type<Held>& declared = in.host.type(type).type;
        return with_type(kind, [&]<class T>(const T& /*example*/) {
            const auto declare = [&](const std::optional<T>& payload) {
                return added_output(
                    in, kind,
                    declared.state<T>(required(name, "name"), payload, or_empty(description)));
            };
            return first != nullptr ? declare(converted<T>(*first)) : declare(std::nullopt);
        });
    });
}

bool lw_declare_any_event(lw_scene scene, lw_type type) {
    return in_scene(scene, [&](const Visit& in) { in.host.type(type).type.any_event(); });
}

bool lw_set_hook(lw_scene scene, lw_type type, lw_hook hook, lw_callback callback, void* user) {
    return in_scene(scene, [&](const Visit& in) {
        set_hook(in.host, in.host.type(type), hook, {required(callback, "callback"), user});
    });
}

bool lw_property(lw_scene scene, const char* name, lw_kind kind, lw_value* value) {
    return in_scene(scene, [&](const Visit& in) {
        const Properties& given = properties_in(in);
        in.require(
            given.has(required(name, "name")) || in.host.frame->type->has_fallback.contains(name),
            "it is not there");
        *required(value, "value") = with_type(kind, [&]<class T>(const T& /*example*/) {
            if constexpr (std::is_arithmetic_v<T> || std::is_same_v<T, Component>) {
                return value_of(given.get<T>(name));
            } else {
                const auto text = given.get<std::string>(name);
                lw_value read = value_of(text, kind);
                read.text = returned(text);
                return read;
            }
        });
    });
}

bool lw_add_channel(lw_scene scene, lw_channel channel, const char* name, lw_value first) {
    return in_scene(scene, [&](const Visit& in) {
        const Properties& given = properties_in(in);
        switch (channel) {
            case LW_INPUT: return given.add_input(required(name, "name"));
            case LW_EVENT: return given.add_event(required(name, "name"));
            case LW_STATE: return given.add_state(required(name, "name"), payload_of(first));
        }
        throw std::invalid_argument("`channel` is no `lw_channel`");
    });
}

bool lw_put(lw_scene scene, const char* name, lw_value value) {
    return in_scene(scene, [&](const Visit& in) {
        in.require(in.host.frame != nullptr && in.host.frame->to_save != nullptr,
                   "this is for an `LW_SAVE` hook");
        in.host.frame->to_save->put(required(name, "name"), payload_of(value));
    });
}

bool lw_get(lw_scene scene, const char* name, size_t index, lw_kind kind, lw_value* value) {
    return in_scene(scene, [&](const Visit& in) {
        in.require(in.host.frame != nullptr && in.host.frame->to_restore != nullptr,
                   "this is for an `LW_RESTORE` hook");
        const SavedData& data = *in.host.frame->to_restore;
        // Infinity comes back only as a number.
        const auto number =
            kind == LW_NUMBER ? data.get<double>(required(name, "name"), index) : std::nullopt;
        if (number) return void(*required(value, "value") = lw_number(*number));
        give(data.get<Payload>(required(name, "name"), index), kind, in, value);
    });
}

bool lw_define_function(lw_scene scene, const char* name, const lw_kind* parameters, size_t count,
                        lw_kind result, lw_function function, void* user, const char* description) {
    return in_scene(scene, [&](const Visit& in) {
        in.require(count >= 1 && count <= 3, "a function has one, two or three parameters");
        const std::vector kinds(required(parameters, "parameters"), parameters + count);
        std::vector<std::string> types;
        types.reserve(count);
        for (const lw_kind kind : kinds) types.emplace_back(name_of(kind));
        const auto call = [&own = in.host.scene, kinds, compute = required(function, "function"),
                           user](const Payload* payloads,
                                 detail::FunctionResult& outcome) -> std::size_t {
            std::array<lw_value, 3> arguments{};
            std::array<std::string, 3> rooms;
            for (std::size_t at = 0; at < kinds.size(); ++at) {
                const auto read = read_as(kinds[at], payloads[at], own, rooms.at(at));
                if (!read) return at + 1;
                arguments.at(at) = *read;
            }
            lw_value value{};
            if (!compute(arguments.data(), &value, user)) return 0;
            value.kind == LW_NUMBER ? set_result(outcome, value.number)
                                    : set_result(outcome, payload_of(value));
            return 0;
        };
        declare_function(
            detail::core_of(in.host.scene),
            {required(name, "name"), or_empty(description), types, name_of(result), call});
    });
}

const char* lw_schema(lw_scene scene) {
    return in_scene(scene, [](const Visit& in) { return returned(in.host.scene.schema()); });
}

}  // extern "C"
}  // namespace lw::c
