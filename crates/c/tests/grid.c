// A grid's tiles, its outside and its entities.

#include "expect.h"

static const TilehitFilter ALL_TILES = {0, 0};

static bool overlaps(const TilehitGrid *grid, float x, float y) {
    bool overlaps;
    MUST(tilehit_overlaps(grid, (TilehitBox){{x, y}, {10, 10}}, ALL_TILES, &overlaps));
    return overlaps;
}

static void tiles_are_those_of_the_text(void) {
    TilehitGrid *grid = grid_of("#xN=/.");
    EXPECT(tile_in(grid, 0, 0) == TILEHIT_SOLID);
    EXPECT(tile_in(grid, 1, 0) == TILEHIT_DEATH);
    EXPECT(tile_in(grid, 2, 0) == (TILEHIT_SOLID | TILEHIT_NO_HOOK));
    EXPECT(tile_in(grid, 3, 0) == TILEHIT_ONE_WAY);
    EXPECT(tile_in(grid, 4, 0) == TILEHIT_SLOPE_BOTTOM_RIGHT);
    EXPECT(tile_in(grid, 5, 0) == TILEHIT_EMPTY);
    tilehit_grid_free(grid);
}

static void the_tile_under_an_outline_is_the_true_one(void) {
    TilehitGrid *grid = grid_of("; shape H solid rect 0 4 32 28\n.H.x\n####");
    const TilehitVec2 corners[] = {{64, 0}, {128, 0}, {128, 32}, {64, 32}};
    uint32_t id;
    MUST(tilehit_grid_add_outline(grid, (TilehitOutline){TILEHIT_SOLID, true, 4}, corners, &id));
    EXPECT(overlaps(grid, 48, 16) && overlaps(grid, 80, 16));
    EXPECT(tile_in(grid, 1, 0) == TILEHIT_EMPTY && tile_in(grid, 2, 0) == TILEHIT_EMPTY);
    EXPECT(tile_in(grid, 3, 0) == TILEHIT_DEATH);

    // The classic queries know only tiles, so they alone see the stand-ins.
    uint32_t flags;
    MUST(tilehit_collision_at(grid, (TilehitVec2){48, 16}, &flags));
    EXPECT(flags == TILEHIT_SOLID);
    tilehit_grid_free(grid);
}

static void touching_is_not_overlapping(void) {
    TilehitGrid *grid = grid_of("#..");
    EXPECT(overlaps(grid, 36, 16) && !overlaps(grid, 37, 16));
    tilehit_grid_free(grid);
}

static void the_outside_can_be_chosen(void) {
    TilehitGrid *grid = grid_of("#..");
    const float left = -100, right = 200;
    MUST(tilehit_grid_set_outside(grid, TILEHIT_OUTSIDE_SOLID));
    EXPECT(overlaps(grid, left, 16) && overlaps(grid, right, 16));
    MUST(tilehit_grid_set_outside(grid, TILEHIT_OUTSIDE_CLAMP));
    EXPECT(overlaps(grid, left, 16) && !overlaps(grid, right, 16));
    MUST(tilehit_grid_set_outside(grid, TILEHIT_OUTSIDE_EMPTY));
    EXPECT(!overlaps(grid, left, 16) && !overlaps(grid, right, 16));
    EXPECT(tilehit_grid_set_outside(grid, 3) == TILEHIT_BAD_ARGUMENT);
    tilehit_grid_free(grid);
}

static void a_box_is_cast_onto_the_floor(void) {
    TilehitGrid *grid = grid_of("..\n..\n##");
    TilehitContact hit;
    MUST(tilehit_cast_box(grid, (TilehitBox){{48, 8}, {16, 16}}, (TilehitVec2){0, 96}, ALL_TILES, &hit));
    EXPECT(hit.hit && hit.time == 0.5f && is_at(hit.position, 48, 56) && is_at(hit.normal, 0, -1));
    EXPECT(hit.column == 1 && hit.row == 2 && hit.tile == TILEHIT_SOLID);
    tilehit_grid_free(grid);
}

static void an_entity_is_in_the_middle_of_its_cell(void) {
    TilehitGrid *grid = grid_of("..R\n###");
    TilehitEntity entity;
    const uint32_t red_spawn = 1;
    MUST(tilehit_grid_entity(grid, 0, &entity));
    EXPECT(entity.kind == red_spawn && is_at(entity.position, 80, 16));
    EXPECT(tilehit_grid_entity(grid, 1, &entity) == TILEHIT_BAD_ARGUMENT);
    tilehit_grid_free(grid);
}

static void a_doubt_is_among_the_warnings(void) {
    TilehitGrid *grid = grid_of("<map width='2' height='1' tilewidth='8' tileheight='8'>"
                                "<layer name='Walls'><data encoding='csv'>1,0</data></layer>"
                                "<layer name='Trees'><data encoding='csv'>0,1</data></layer></map>");
    const char start[] = "layer \"Trees\" (1 cell)";
    TilehitText warning;
    size_t count;
    MUST(tilehit_grid_warnings(grid, &warning, 1, &count));
    EXPECT(count == 1 && memcmp(warning.start, start, sizeof start - 1) == 0);
    tilehit_grid_free(grid);
}

int main(void) {
    tiles_are_those_of_the_text();
    the_tile_under_an_outline_is_the_true_one();
    touching_is_not_overlapping();
    the_outside_can_be_chosen();
    a_box_is_cast_onto_the_floor();
    an_entity_is_in_the_middle_of_its_cell();
    a_doubt_is_among_the_warnings();
}
