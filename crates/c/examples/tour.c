// Outlines, bodies, characters, entities, a server's tee and DDNet, each with the answer to expect.
//
//     tour examples/keep/assets/keep.ldtk conformance/ddnet/46-everything.map

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tilehit.h"

#define EXPECT(truth) expect(truth, #truth)
#define MUST(call) expect((call) == TILEHIT_OK, #call)

static void expect(bool is_true, const char *what) {
    if (!is_true) {
        fprintf(stderr, "failed: %s\nlast error: %s\n", what, tilehit_last_error());
        exit(1);
    }
}

static const TilehitFilter ALL_TILES = {0, 0};

// 20 x 10 tiles of 32 px, with a floor whose top is at y = 288.
static TilehitGrid *hall(void) {
    TilehitTile tiles[10][20] = {{0}};
    for (int column = 0; column < 20; column++) tiles[9][column] = TILEHIT_SOLID;
    tiles[0][0] = TILEHIT_DEATH;
    TilehitGrid *grid;
    MUST(tilehit_grid_from_tiles(tiles[0], 20, 10, (TilehitVec2){32, 32}, (TilehitVec2){0, 0}, &grid));
    return grid;
}

static void outlines(TilehitGrid *grid) {
    const TilehitVec2 ledge[] = {{100, 100}, {200, 100}};
    uint32_t id, listed;
    size_t count;
    MUST(tilehit_grid_add_outline(grid, (TilehitOutline){TILEHIT_SOLID, false, 2}, ledge, &id));
    MUST(tilehit_grid_outlines(grid, &listed, 1, &count));
    EXPECT(count == 1 && listed == id);

    TilehitOutline outline;
    TilehitVec2 first;
    MUST(tilehit_grid_outline(grid, id, &first, 1, &outline));
    EXPECT(outline.corner_count == 2 && first.y == 100);

    TilehitSlid slid;
    MUST(tilehit_slide(grid, (TilehitBox){{150, 50}, {10, 10}}, (TilehitVec2){0, 200}, ALL_TILES, &slid));
    EXPECT(slid.on_floor && slid.position.y > 94.9f && slid.position.y <= 95);
    MUST(tilehit_grid_remove_outline(grid, id));
    EXPECT(tilehit_grid_remove_outline(grid, id) == TILEHIT_BAD_ARGUMENT);
}

static TilehitBodyId add(TilehitBodies *bodies, uint32_t role, TilehitBox aabb) {
    TilehitBodyId id;
    MUST(tilehit_bodies_add(bodies, (TilehitNewBody){.aabb = aabb, .role = role}, &id));
    return id;
}

static void a_lift_and_a_crate(const TilehitGrid *grid) {
    TilehitBodies *bodies, *before;
    MUST(tilehit_bodies_new(false, &bodies));
    TilehitBodyId lift = add(bodies, TILEHIT_FIXED, (TilehitBox){{100, 200}, {64, 16}});
    TilehitBodyId crate = add(bodies, TILEHIT_PUSHABLE, (TilehitBox){{100, 100}, {16, 16}});
    TilehitBodyId zone = add(bodies, TILEHIT_TRIGGER, (TilehitBox){{100, 180}, {64, 16}});
    MUST(tilehit_bodies_clone(bodies, &before));

    TilehitBodyMoved fall;
    MUST(tilehit_bodies_move(bodies, grid, crate, (TilehitVec2){0, 150}, &fall));
    EXPECT(fall.moved.on_floor && fall.bodies[0] == lift);
    TilehitTriggerEvent event;
    size_t count;
    MUST(tilehit_bodies_trigger_events(bodies, &event, 1, &count));
    EXPECT(count == 1 && event.trigger == zone && event.body == crate && event.entered);

    TilehitBodyState state;
    MUST(tilehit_bodies_drive(bodies, grid, &(TilehitDrive){lift, {10, 0}}, 1, NULL, 0, &count));
    MUST(tilehit_bodies_get(bodies, crate, &state));
    EXPECT(count == 0 && state.aabb.center.x == 110);
    MUST(tilehit_bodies_get(before, crate, &state));
    EXPECT(state.aabb.center.y == 100);

    TilehitBodyContact hit;
    MUST(tilehit_bodies_cast_ray(bodies, grid, (TilehitVec2){110, 0}, (TilehitVec2){0, 300}, crate, &hit));
    EXPECT(hit.body == lift && hit.contact.point.y == 192);
    MUST(tilehit_bodies_remove(bodies, lift));
    EXPECT(tilehit_bodies_get(bodies, lift, &state) == TILEHIT_BAD_ARGUMENT);
    tilehit_bodies_free(bodies);
    tilehit_bodies_free(before);
}

static void characters(const TilehitGrid *grid) {
    TilehitPlatformer *hero;
    TilehitStep step;
    uint32_t events = 0;
    MUST(tilehit_platformer_new((TilehitVec2){100, 200}, (TilehitVec2){32, 32}, &hero));
    MUST(tilehit_platformer_set(hero, "run_speed", 3));
    EXPECT(tilehit_platformer_set(hero, "charm", 3) == TILEHIT_BAD_ARGUMENT);
    for (int tick = 0; tick < 60; tick++) {
        MUST(tilehit_platformer_step(hero, grid, NULL, 0, (TilehitControls){{1, 0}, false}, &step));
        events |= step.events;
    }
    EXPECT(step.is_grounded && step.velocity.x == 3 && events == TILEHIT_LANDED);
    tilehit_platformer_free(hero);

    TilehitWalker *walker;
    MUST(tilehit_walker_new((TilehitBox){{100, 200}, {20, 20}}, 0, &walker));
    MUST(tilehit_walker_step(walker, grid, NULL, 0, (TilehitVec2){5, 500}, &step));
    EXPECT(step.aabb.center.x == 105 && step.aabb.center.y == 278);
    tilehit_walker_free(walker);
}

// The two halves of a tick give what a whole one does.
static void a_servers_tee(const TilehitGrid *grid) {
    TilehitWorld *worlds[2];
    uint32_t id, events = 0, new_events;
    for (int side = 0; side < 2; side++) {
        MUST(tilehit_world_new_under(TILEHIT_RULES_06, &worlds[side]));
        MUST(tilehit_world_set_tuning(worlds[side], "gravity", 53));
        MUST(tilehit_world_add(worlds[side], (TilehitVec2){100, 100}, &id));
        MUST(tilehit_world_set_input(worlds[side], id, (TilehitInput){1, {10, 100}, false, true}));
        MUST(tilehit_world_push(worlds[side], id, (TilehitVec2){0.001f, -3.3f}));
    }
    for (int tick = 0; tick < 20; tick++) {
        MUST(tilehit_world_tick(worlds[0], grid));
        MUST(tilehit_world_steer(worlds[1], grid, id));
        MUST(tilehit_world_advance(worlds[1], grid, id));
        MUST(tilehit_world_core_events(worlds[1], id, &new_events));
        events |= new_events;
    }
    TilehitCore whole, halves;
    int32_t gravity;
    MUST(tilehit_world_core(worlds[0], id, &whole));
    MUST(tilehit_world_core(worlds[1], id, &halves));
    MUST(tilehit_world_tuning(worlds[0], "gravity", &gravity));
    const uint32_t launch = 0x04, attach_ground = 0x10;
    EXPECT(whole.position.x == halves.position.x && whole.velocity.y == halves.velocity.y);
    EXPECT(events == (launch | attach_ground) && gravity == 53);

    whole.velocity.x = 0.001f;
    MUST(tilehit_world_set_core(worlds[1], 5, whole));
    MUST(tilehit_world_core(worlds[1], 5, &halves));
    EXPECT(halves.velocity.x == 0.001f && halves.hook_state == whole.hook_state);
    tilehit_world_free(worlds[0]);
    tilehit_world_free(worlds[1]);
}

static void entities(const char *path) {
    TilehitGrid *grid;
    TilehitGridInfo info;
    EXPECT(tilehit_grid_open_with(path, (const char *[]){"colour=red"}, 1, &grid) == TILEHIT_BAD_ARGUMENT);
    MUST(tilehit_grid_open_with(path, (const char *[]){"stitch", "outside=solid"}, 2, &grid));
    MUST(tilehit_grid_info(grid, &info));
    int lifts = 0;
    for (size_t index = 0; index < info.entity_count; index++) {
        TilehitEntityDetails entity;
        TilehitValue speed, stop;
        TilehitVec2 first;
        MUST(tilehit_grid_entity_details(grid, index, &first, 1, &entity));
        if (entity.name.length != 4 || memcmp(entity.name.start, "Lift", 4) != 0) continue;
        MUST(tilehit_grid_entity_property(grid, index, "speed", &speed));
        MUST(tilehit_grid_entity_property(grid, index, "route/0", &stop));
        EXPECT(speed.number == 1 && stop.kind == TILEHIT_VALUE_POINT && stop.point.y == first.y);
        lifts++;
    }
    EXPECT(lifts == 1);
    tilehit_grid_free(grid);
}

static void ddnet(const char *path) {
    TilehitGrid *grid;
    TilehitDdnet *world, *saved;
    TilehitDdnetTee tee, again;
    uint32_t id;
    size_t things;
    MUST(tilehit_grid_open(path, &grid));
    MUST(tilehit_ddnet_new(grid, &world));
    tilehit_grid_free(grid);
    MUST(tilehit_ddnet_spawn(world, 0, (TilehitVec2){80, 80}));
    MUST(tilehit_ddnet_select(world, 0, "grenade", true));
    MUST(tilehit_ddnet_set_input(world, 0, (TilehitInput){1, {100, 0}, false, false}, false));
    MUST(tilehit_ddnet_clone(world, &saved));
    for (int run = 0; run < 2; run++) {
        MUST(tilehit_ddnet_copy(world, saved));
        for (int tick = 0; tick < 5; tick++) MUST(tilehit_ddnet_tick(world));
        MUST(tilehit_ddnet_tee(world, 0, run == 0 ? &tee : &again));
    }
    EXPECT(tee.weapon == 3 && tee.position.x > 80 && tee.position.x == again.position.x);
    MUST(tilehit_ddnet_things(world, NULL, 0, &things));
    MUST(tilehit_ddnet_join(world, &id));
    EXPECT(things > 0 && id == 1);
    tilehit_ddnet_free(world);
    tilehit_ddnet_free(saved);
}

int main(int count, char **arguments) {
    EXPECT(count == 3);
    TilehitGrid *grid = hall(), *none;
    bool is_deadly;
    MUST(tilehit_test_box_for(grid, (TilehitVec2){16, 16}, (TilehitVec2){8, 8}, TILEHIT_DEATH, &is_deadly));
    EXPECT(is_deadly && tilehit_grid_read((const uint8_t *)"#", (size_t)-1, &none) == TILEHIT_BAD_ARGUMENT);
    outlines(grid);
    a_lift_and_a_crate(grid);
    characters(grid);
    a_servers_tee(grid);
    tilehit_grid_free(grid);
    entities(arguments[1]);
    ddnet(arguments[2]);
    printf("tilehit %s: all as expected\n", tilehit_version());
}
