// What the test programs share. `.ci/c` runs each from the top of the checkout under Valgrind, and
// gives it a scratch folder as its argument.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tilehit.h"

#define EXPECT(truth) expect(truth, #truth, __FILE__, __LINE__)
#define MUST(call) EXPECT((call) == TILEHIT_OK)

static inline void expect(bool is_true, const char *what, const char *file, int line) {
    if (!is_true) {
        fprintf(stderr, "%s:%d: failed: %s\nlast error: %s\n", file, line, what, tilehit_last_error());
        exit(1);
    }
}

static inline FILE *open_file(const char *path, const char *mode) {
    FILE *file = fopen(path, mode);
    if (!file) {
        perror(path);
        exit(1);
    }
    return file;
}

static inline bool is_at(TilehitVec2 point, float x, float y) { return point.x == x && point.y == y; }

// Reads a text level. Its tiles are 32 px.
static inline TilehitGrid *grid_of(const char *text) {
    TilehitGrid *grid;
    MUST(tilehit_grid_read((const uint8_t *)text, strlen(text), &grid));
    return grid;
}

static inline TilehitTile tile_in(const TilehitGrid *grid, int32_t column, int32_t row) {
    TilehitTile tile;
    MUST(tilehit_grid_tile(grid, column, row, &tile));
    return tile;
}
