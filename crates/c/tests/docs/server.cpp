// The little of a Teeworlds server that the C++ in docs/c.md needs. `.ci/c` writes the lines that go
// into `Init` to server_init.inc, and the rest to server_methods.inc.

#include <vector>

#include "../expect.h"

struct vec2 {
    float x, y;
    vec2(float x, float y) : x(x), y(y) {}
};

struct CTile {
    unsigned char m_Index;
};

struct CCollision {
    const CTile *m_pTiles;
    int m_Width, m_Height;
    TilehitGrid *m_pGrid;

    void Init() {
#include "server_init.inc"
    }
    int IntersectLine(vec2 From, vec2 To, vec2 *pAt, vec2 *pBefore);
    void MoveBox(vec2 *pPos, vec2 *pVel, vec2 Size, float Elasticity);
};

#include "server_methods.inc"

int main() {
    // A spawn above a floor that no hook holds. The floor's top is at y = 64.
    const CTile Tiles[] = {{192}, {0}, {0}, {0}, {5}, {5}};
    CCollision Collision = {Tiles, 2, 3, nullptr};
    Collision.Init();

    vec2 At(0, 0), Before(0, 0);
    EXPECT(Collision.IntersectLine(vec2(16, 0), vec2(16, 128), &At, &Before) == 5);
    EXPECT(At.y == 64 && Before.y == 63);

    // The move takes 32 steps of 31/32 px. The box's bottom, at y + 14, must round to less than 64.
    vec2 Position(16, 30), Velocity(0, 31);
    Collision.MoveBox(&Position, &Velocity, vec2(28, 28), 0);
    EXPECT(Position.y == 30 + 20 * 31 / 32.0f && Velocity.y == 0);
    tilehit_grid_free(Collision.m_pGrid);
}
