#include <stdio.h>
#include <stdlib.h>

#include <levelwire/levelwire.h>

typedef struct Door {
    double speed;
} Door;

static void print_fault(const lw_diagnostic* found, void* user) {
    (void)user;
    fputs(found->rendered, stderr);
}

static void make_door(lw_call* call) {
    lw_value speed;
    if (!lw_property(call->scene, "speed", LW_NUMBER, &speed)) return;
    Door* door = malloc(sizeof *door);
    if (door == NULL) {
        lw_fail(call->scene, "there is no memory for it");
        return;
    }
    door->speed = speed.number;
    call->object = door;
}

static void release_door(lw_call* call) { free(call->object); }

static void open_door(lw_call* call) {
    const Door* door = call->object;
    if (call->value.truth) printf("opens at speed %g\n", door->speed);
}

int main(void) {
    const lw_scene scene = lw_create(NULL);
    lw_on_diagnostic(scene, print_fault, NULL);

    const lw_type door = lw_define_type(scene, "door", "Slides aside.");
    const lw_value usual_speed = lw_number(1);
    lw_declare_property(scene, door, "speed", LW_NUMBER, &usual_speed, NULL);
    lw_declare_input(scene, door, "open", LW_TRUTH, open_door, NULL, NULL);
    lw_set_hook(scene, door, LW_MAKE, make_door, NULL);
    lw_set_hook(scene, door, LW_RELEASE, release_door, NULL);

    const lw_type lever = lw_define_type(scene, "lever", NULL);
    const lw_output pulled = lw_declare_event(scene, lever, "pulled", LW_NONE, NULL);

    const bool is_loaded = lw_load(scene, "vault.level.xml");
    lw_emit(scene, lw_find(scene, "Lever"), pulled, lw_none());
    for (int frame = 0; frame < 60; ++frame) lw_tick(scene, 1.0 / 60);

    lw_free(scene);
    if (!is_loaded) return EXIT_FAILURE;
    return EXIT_SUCCESS;
}
