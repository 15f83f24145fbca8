// A game seen from above, with the level editor inside it.
//
//   c++ sdl_editor.cpp -I ../include $(sdl2-config --cflags --libs) libtilehit_c.a -o sdl_editor
//   ./sdl_editor dungeon.aseprite
//
// Arrows: walk. Tab: edit. Left and right mouse: paint and erase. 0: paint walls. 1 to 9: paint
// that tile. F: fix the drift. The other keys are those of tilehit's window, such as B, T, G, I and Q
// for the tools, Ctrl+Z to undo, and Ctrl+S to save into the level's own file. In a conflict, Ctrl+M
// keeps your edits and Ctrl+T takes the file's.

#include <SDL.h>

#include <cstdio>
#include <map>

#include "tilehit.h"

namespace {

constexpr float ZOOM = 3;
constexpr float SPEED = 1.5;

bool ok(TilehitStatus status) {
    if (status != TILEHIT_OK) std::fprintf(stderr, "%s\n", tilehit_last_error());
    return status == TILEHIT_OK;
}

struct Game {
    TilehitEditor *editor = nullptr;
    SDL_Renderer *renderer = nullptr;
    TilehitBox player = {{0, 0}, {10, 10}};
    TilehitBox view = {{0, 0}, {384, 240}};
    bool editing = false;
    uint32_t tool = TILEHIT_TOOL_BRUSH;
    uint32_t generation = 0;
    std::map<const uint8_t *, SDL_Texture *> textures;

    SDL_FPoint to_screen(TilehitVec2 point) const {
        return {(point.x - view.center.x + view.size.x / 2) * ZOOM,
                (point.y - view.center.y + view.size.y / 2) * ZOOM};
    }

    TilehitVec2 to_world(int x, int y) const {
        return {view.center.x - view.size.x / 2 + x / ZOOM, view.center.y - view.size.y / 2 + y / ZOOM};
    }

    void start() {
        const TilehitGrid *grid;
        TilehitGridInfo info;
        TilehitEntity entity;
        if (!ok(tilehit_editor_grid(editor, &grid)) || !ok(tilehit_grid_info(grid, &info))) return;
        for (size_t index = 0; index < info.entity_count; index++) {
            if (ok(tilehit_grid_entity(grid, index, &entity)) && entity.kind == 0) player.center = entity.position;
        }
        view.center = player.center;
    }

    void paint_art(uint32_t number) {
        TilehitLayer layer;
        for (size_t index = 0; tilehit_editor_layer(editor, index, &layer) == TILEHIT_OK; index++) {
            const uint32_t id = layer.first_id + number;
            if (layer.can_paint && id < layer.end_id) tilehit_editor_paint_art(editor, index, &id, 1, 1);
        }
    }

    void press(SDL_Keycode key) {
        if (key == SDLK_TAB) editing = !editing;
        if (!editing || key == SDLK_TAB) return;
        uint32_t modifiers = 0;
        if (SDL_GetModState() & (KMOD_CTRL | KMOD_GUI)) modifiers |= TILEHIT_MODIFIER_CONTROL;
        if (SDL_GetModState() & KMOD_SHIFT) modifiers |= TILEHIT_MODIFIER_SHIFT;
        int x, y;
        SDL_GetMouseState(&x, &y);
        ok(tilehit_editor_press(editor, key, modifiers, to_world(x, y), &tool));
        if (key == 'f') ok(tilehit_editor_act(editor, TILEHIT_EDIT_FIX_ALL));
        if (key == '0') tilehit_editor_paint_collision(editor, TILEHIT_SOLID);
        if (key >= '1' && key <= '9') paint_art(key - '1');
    }

    void handle(const SDL_Event &event) {
        if (event.type == SDL_KEYDOWN) press(event.key.keysym.sym);
        if (event.type == SDL_MOUSEBUTTONUP) ok(tilehit_editor_release(editor));
        if (event.type == SDL_MOUSEBUTTONDOWN && editing) {
            const bool erases = event.button.button == SDL_BUTTON_RIGHT;
            tilehit_editor_drag(editor, to_world(event.button.x, event.button.y), erases ? TILEHIT_TOOL_ERASER : tool);
        }
        if (event.type == SDL_MOUSEMOTION && editing && event.motion.state != 0) {
            tilehit_editor_drag(editor, to_world(event.motion.x, event.motion.y), tool);
        }
    }

    void walk() {
        const Uint8 *keys = SDL_GetKeyboardState(nullptr);
        const TilehitVec2 step = {SPEED * (keys[SDL_SCANCODE_RIGHT] - keys[SDL_SCANCODE_LEFT]),
                                  SPEED * (keys[SDL_SCANCODE_DOWN] - keys[SDL_SCANCODE_UP])};
        const TilehitGrid *grid;
        TilehitPush out;
        TilehitMoved moved;
        if (!ok(tilehit_editor_grid(editor, &grid))) return;
        // A wall may have been painted over the player.
        if (ok(tilehit_push_out(grid, player, 64, {}, &out))) {
            player.center = {player.center.x + out.push.x, player.center.y + out.push.y};
        }
        if (ok(tilehit_sweep(grid, player, step, TILEHIT_SLIDE, 0, {}, &moved))) player.center = moved.position;
        if (!editing) view.center = player.center;
    }

    void drop_textures() {
        for (const auto &entry : textures) SDL_DestroyTexture(entry.second);
        textures.clear();
    }

    void draw(const TilehitSprite &sprite) {
        SDL_Texture *&texture = textures[sprite.pixels];
        if (!texture) {
            texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, sprite.width, sprite.height);
            SDL_UpdateTexture(texture, nullptr, sprite.pixels, sprite.width * 4);
            SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);
        }
        const SDL_FPoint texels[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
        const SDL_Color tint = {sprite.tint[0], sprite.tint[1], sprite.tint[2], sprite.tint[3]};
        const int triangles[] = {0, 1, 2, 0, 2, 3};
        SDL_Vertex corners[4];
        for (int index = 0; index < 4; index++) corners[index] = {to_screen(sprite.corners[index]), tint, texels[index]};
        SDL_RenderGeometry(renderer, texture, corners, 4, triangles, 6);
    }

    // SDL has no text, so labels are left out.
    void draw(const TilehitMark &mark) const {
        const SDL_Color color = {mark.color[0], mark.color[1], mark.color[2], mark.color[3]};
        const SDL_FPoint a = to_screen(mark.points[0]), b = to_screen(mark.points[1]), c = to_screen(mark.points[2]);
        const SDL_FRect area = {a.x, a.y, b.x - a.x, b.y - a.y};
        const SDL_Vertex triangle[] = {{a, color, {}}, {b, color, {}}, {c, color, {}}};
        SDL_SetRenderDrawColor(renderer, color.r, color.g, color.b, color.a);
        if (mark.figure == TILEHIT_MARK_LINE) SDL_RenderDrawLineF(renderer, a.x, a.y, b.x, b.y);
        if (mark.figure == TILEHIT_MARK_FRAME) SDL_RenderDrawRectF(renderer, &area);
        if (mark.figure == TILEHIT_MARK_FILL) SDL_RenderFillRectF(renderer, &area);
        if (mark.figure == TILEHIT_MARK_TRIANGLE) SDL_RenderGeometry(renderer, nullptr, triangle, 3, nullptr, 0);
    }

    void draw_frame(SDL_Window *window) {
        TilehitEditorInfo info;
        TilehitSprites sprites;
        TilehitMarks marks;
        int x, y;
        SDL_GetMouseState(&x, &y);
        if (!ok(tilehit_editor_info(editor, &info))) return;
        if (info.generation != generation) drop_textures();
        generation = info.generation;
        SDL_SetWindowTitle(window, info.has_conflict ? "Conflict: Ctrl+M or Ctrl+T" : info.has_unsaved_changes ? "Unsaved" : "tilehit");

        SDL_SetRenderDrawColor(renderer, 17, 18, 25, 255);
        SDL_RenderClear(renderer);
        if (ok(tilehit_editor_sprites(editor, view, &sprites))) {
            for (size_t index = 0; index < sprites.count; index++) draw(sprites.items[index]);
        }
        const uint32_t parts = TILEHIT_OVERLAY_COLLISION | TILEHIT_OVERLAY_ENTITIES | TILEHIT_OVERLAY_FINDINGS | TILEHIT_OVERLAY_TOOL;
        if (editing && ok(tilehit_editor_overlay(editor, view, parts, tool, to_world(x, y), &marks))) {
            for (size_t index = 0; index < marks.count; index++) draw(marks.items[index]);
        }
        const TilehitVec2 at = player.center, half = {player.size.x / 2, player.size.y / 2};
        draw(TilehitMark{TILEHIT_MARK_FILL, {{at.x - half.x, at.y - half.y}, {at.x + half.x, at.y + half.y}, {}}, {255, 224, 170, 255}, nullptr});
        SDL_RenderPresent(renderer);
    }
};

}  // namespace

int main(int count, char **arguments) {
    Game game;
    if (count != 2) {
        std::fprintf(stderr, "usage: sdl_editor LEVEL\n");
        return 2;
    }
    if (!ok(tilehit_editor_open(arguments[1], nullptr, 0, &game.editor))) return 2;
    SDL_Window *window;
    if (SDL_Init(SDL_INIT_VIDEO) || SDL_CreateWindowAndRenderer(game.view.size.x * ZOOM, game.view.size.y * ZOOM, 0, &window, &game.renderer)) {
        std::fprintf(stderr, "%s\n", SDL_GetError());
        return 2;
    }
    SDL_SetRenderDrawBlendMode(game.renderer, SDL_BLENDMODE_BLEND);
    game.start();
    for (unsigned frame = 0; !SDL_QuitRequested(); frame++) {
        for (SDL_Event event; SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_QUIT + 1, SDL_LASTEVENT) > 0;) game.handle(event);
        bool reloaded;
        if (frame % 10 == 0) ok(tilehit_editor_poll(game.editor, &reloaded));
        game.walk();
        game.draw_frame(window);
        SDL_Delay(16);
    }
    game.drop_textures();
    tilehit_editor_free(game.editor);
    SDL_Quit();
}
