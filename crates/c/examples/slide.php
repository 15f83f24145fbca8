<?php

// Drops a box onto a floor.
//
//     php crates/c/examples/slide.php target/release/libtilehit_c.so

declare(strict_types=1);

// With the library installed, FFI::load() of this header is enough.
$tilehit = FFI::cdef((string) file_get_contents(__DIR__ . '/../include/tilehit_ffi.h'), $argv[1]);

$must = function (int $status) use ($tilehit): void {
    if ($status !== 0) {
        throw new RuntimeException($tilehit->tilehit_last_error());
    }
};

$level = "; tile-size 16\n....\n....\n####\n";
$bytes = $tilehit->new('uint8_t[' . strlen($level) . ']');
FFI::memcpy($bytes, $level, strlen($level));
$grid = $tilehit->new('TilehitGrid *');
$must($tilehit->tilehit_grid_read($bytes, strlen($level), FFI::addr($grid)));

$box = $tilehit->new('TilehitBox');
[$box->center->x, $box->center->y, $box->size->x, $box->size->y] = [8, 8, 12, 14];
$delta = $tilehit->new('TilehitVec2');
[$delta->x, $delta->y] = [30, 100];
$moved = $tilehit->new('TilehitSlid');
$must($tilehit->tilehit_slide($grid, $box, $delta, $tilehit->new('TilehitFilter'), FFI::addr($moved)));

printf("ends at (%g, %g), %s\n", $moved->position->x, $moved->position->y, $moved->on_floor ? 'on the floor' : 'in the air');
$tilehit->tilehit_grid_free($grid);
