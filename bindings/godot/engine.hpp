#pragma once

// The functions of Godot's C interface that this extension uses.

#include <gdextension_interface.h>

namespace lw::godot {

struct Engine {
    GDExtensionClassLibraryPtr library;

    GDExtensionInterfacePrintError print_error;
    GDExtensionInterfacePrintWarning print_warning;
    GDExtensionInterfaceVariantGetPtrUtilityFunction utility_function;

    GDExtensionInterfaceVariantNewCopy copy_variant;
    GDExtensionInterfaceVariantDestroy destroy_variant;
    GDExtensionInterfaceVariantConstruct construct_variant;
    GDExtensionInterfaceVariantCall call;
    GDExtensionInterfaceVariantCallStatic call_static;
    GDExtensionInterfaceVariantGetNamed get_named;
    GDExtensionInterfaceVariantSetNamed set_named;
    GDExtensionInterfaceVariantGetKeyed get_keyed;
    GDExtensionInterfaceVariantGetIndexed get_indexed;
    GDExtensionInterfaceVariantGetType type_of;
    GDExtensionInterfaceVariantCanConvertStrict converts;
    GDExtensionInterfaceVariantBooleanize booleanize;
    GDExtensionInterfaceVariantStringify stringify;
    GDExtensionInterfaceVariantGetObjectInstanceId object_id;
    GDExtensionInterfaceGetVariantFromTypeConstructor wrapper;
    GDExtensionInterfaceGetVariantToTypeConstructor unwrapper;
    GDExtensionInterfaceVariantGetPtrDestructor destructor;

    GDExtensionInterfaceStringNewWithUtf8CharsAndLen2 new_string;
    GDExtensionInterfaceStringToUtf8Chars string_to_utf8;
    GDExtensionInterfaceStringNameNewWithUtf8CharsAndLen new_name;
    GDExtensionInterfaceCallableCustomCreate2 new_callable;
    GDExtensionInterfaceFileAccessGetBuffer read_file;

    GDExtensionInterfaceGlobalGetSingleton singleton;
    GDExtensionInterfaceObjectGetInstanceFromId object_from_id;
    GDExtensionInterfaceObjectSetInstance set_instance;
    GDExtensionInterfaceClassdbConstructObject2 construct_object;
    GDExtensionInterfaceClassdbRegisterExtensionClass5 register_class;
    GDExtensionInterfaceClassdbRegisterExtensionClassMethod register_method;
    GDExtensionInterfaceClassdbRegisterExtensionClassProperty register_property;
    GDExtensionInterfaceClassdbRegisterExtensionClassSignal register_signal;
    GDExtensionInterfaceClassdbUnregisterExtensionClass unregister_class;
};

extern Engine engine;

/// Fills `engine`. False if this Godot lacks one of the functions.
bool find_engine(GDExtensionInterfaceGetProcAddress address_of, GDExtensionClassLibraryPtr library);

}  // namespace lw::godot
