//! Letters of 3 x 5 dots, which stay sharp in a tile of 16 px.

use super::Raster;
use crate::draw::Color;
use crate::draw::color::blend;

const LETTERS: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ+-?";
const LETTERS_A_LINE: usize = 20;
const SHEET: [&str; 10] = [
    "### .#. ##. ##. #.# ### .## ### ### ### .#. ##. .## ##. ### ### .## #.# ### ..#",
    "#.# ##. ..# ..# #.# #.. #.. ..# #.# #.# #.# #.# #.. #.# #.. #.. #.. #.# .#. ..#",
    "#.# .#. .#. .#. ### ##. ### .#. ### ### ### ##. #.. #.# ##. ##. #.# ### .#. ..#",
    "#.# .#. #.. ..# ..# ..# #.# .#. #.# ..# #.# #.# #.. #.# #.. #.. #.# #.# .#. #.#",
    "### ### ### ##. ..# ##. ### .#. ### ##. #.# ##. .## ##. ### #.. .## #.# ### .#.",
    "#.# #.. #.# ### .#. ##. .#. ##. .## ### #.# #.# #.# #.# #.# ### ... ... ##.",
    "#.# #.. ### #.# #.# #.# #.# #.# #.. .#. #.# #.# #.# #.# #.# ..# .#. ... ..#",
    "##. #.. ### #.# #.# ##. #.# ##. .#. .#. #.# #.# ### .#. .#. .#. ### ### .#.",
    "#.# #.. #.# #.# #.# #.. ### #.# ..# .#. #.# #.# ### #.# .#. #.. .#. ... ...",
    "#.# ### #.# #.# .#. #.. .## #.# ##. .#. ### .#. #.# #.# .#. ### ... ... .#.",
];

impl Raster {
    /// Writes a word with its middle at a pixel, in dots of `dot` pixels.
    pub(super) fn write(&mut self, word: &str, [x, y]: [i32; 2], dot: i32, color: Color) {
        let (left, top) = (x - (word.len() as i32 * 4 - 1) * dot / 2, y - 5 * dot / 2);
        for (place, letter) in (0..).zip(word.chars()) {
            let Some(index) = LETTERS.find(letter) else { continue };
            let (line, start) = (index / LETTERS_A_LINE, index % LETTERS_A_LINE * 4);
            for (row, dots) in (0..).zip(&SHEET[line * 5..][..5]) {
                for (column, _) in
                    (0..).zip(dots[start..][..3].bytes()).filter(|&(_, dot)| dot == b'#')
                {
                    self.square([left + (place * 4 + column) * dot, top + row * dot], dot, color);
                }
            }
        }
    }

    fn square(&mut self, [left, top]: [i32; 2], side: i32, color: Color) {
        for row in top.max(0)..(top + side).min(self.size[1]) {
            for column in left.max(0)..(left + side).min(self.size[0]) {
                blend(
                    &mut self.pixels[(row * self.size[0] + column) as usize],
                    color,
                    color[3].into(),
                );
            }
        }
    }
}
