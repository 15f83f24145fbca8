// The lines around the loader in docs/thit.md, which `.ci/c` writes to load_thit.inc.
//
//     load_thit LEVEL.thit

#include "load_thit.inc"

#include "../expect.h"

int main(int count, char **arguments) {
    EXPECT(count == 2);
    FILE *file = open_file(arguments[1], "rb");
    Header header;
    uint32_t *tiles = load(file, &header);
    fclose(file);

    // The page's loader and the library have to find the same level.
    TilehitGrid *grid;
    TilehitGridInfo info;
    MUST(tilehit_grid_open(arguments[1], &grid));
    MUST(tilehit_grid_info(grid, &info));
    EXPECT(tiles && header.columns == info.columns && header.rows == info.rows);
    EXPECT(is_at(info.tile_size, header.tile_width, header.tile_height));
    int walls = 0, painted = 0;
    for (uint32_t cell = 0; cell < info.columns * info.rows; cell++) {
        TilehitTile tile = tile_in(grid, cell % info.columns, cell / info.columns);
        EXPECT(is_solid(tiles[cell]) == ((tile & TILEHIT_SHAPE_BITS) == TILEHIT_SOLID));
        if (is_solid(tiles[cell])) walls++;
        if (art_id(tiles[cell]) >= 0) painted++;
    }
    EXPECT(walls > 0 && painted > 0);
    tilehit_grid_free(grid);
    free(tiles);
}
