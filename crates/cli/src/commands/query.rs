//! `tilehit query`: reads queries. The module `query` answers them.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, bail};
use tilehit_characters::simulation::Rules;
use tilehit_levels::internal::decode_stream;

use crate::output::tell;
use crate::query::Subject;
use crate::reading::Reading;

const MAX_LINE_BYTES: usize = 1 << 16;

#[derive(clap::Args)]
#[command(after_help = "\
Classic queries, as Teeworlds answers them:
  point X Y                   FLAGS (solid 1, death 2, no-hook 4)
  box X Y W H                 0 or 1
  grounded X Y W H            0 or 1
  line X0 Y0 X1 Y1            FLAGS HIT_X HIT_Y BEFORE_X BEFORE_Y
  move-point X Y VX VY E      X Y VX VY BOUNCES
  move-box X Y VX VY W H E    X Y VX VY, and under rules 0.7 DEATH
  laser X Y DX DY             X Y of each vertex
  gun|shotgun|grenade X Y DX DY   TICKS X Y

With `--rules ddnet` there are no shots, `point` also gives no-laser 8, and there are:
  stoppers X Y                the barred directions (left 1, right 2, up 4, down 8)
  hook-line|laser-line X0 Y0 X1 Y1   as `line`, then TELEPORTER; a teleporter's FLAGS are 16
  sight-line|xray-line X0 Y0 X1 Y1   0 or 1, then HIT_X HIT_Y BEFORE_X BEFORE_Y
  move-box X Y VX VY W H EX EY       X Y VX VY, and 1 if it bounced off a floor

Swept queries, for any grid:
  cell X Y                    COLUMN ROW
  overlap X Y W H             0 or 1
  ray X0 Y0 X1 Y1             miss, or hit X Y NORMAL_X NORMAL_Y COLUMN ROW
  cast X Y W H DX DY          the same, with the box's centre
  slide X Y W H DX DY         X Y, then floor, wall or ceiling

Bodies, which the swept queries then meet too. A hit on one ends in `body ID`:
  put ID X Y W H              ok: adds a solid box, or replaces the one of that number
  remove ID                   ok
  move ID DX DY               as `slide`; the body stays there
  bodies X Y W H              the ids that overlap that box, or none

Paths for a box, and from cell to cell. With no way: none start, none goal or none apart:
  path|flow X Y W H GOAL_X GOAL_Y   LENGTH, then X Y of each corner and of the goal
  nearest X Y W H GOAL_X GOAL_Y     DISTANCE X Y: the nearest that the box can get to the goal
  cell-path COLUMN ROW COLUMN ROW   STRAIGHT DIAGONAL, then COLUMN ROW of each turn and of the goal

Changes for the queries that follow:
  tile COLUMN ROW KIND        ok: changes a tile, such as to `solid` or `empty+death`
  filter [WORD...]            ok: `+death` makes such tiles block; `-tag2` or `-one-way` lets a box pass

Examples:
  tilehit query arena move-box 112 500 0 40 28 28 0
  tilehit query hills --json < queries.txt")]
pub struct Arguments {
    /// The level
    #[arg(value_name = "LEVEL")]
    path: PathBuf,
    /// The query [default: one for each line of standard input]
    query: Vec<String>,
    /// The game that classic queries agree with
    #[arg(long, value_name = "0.6|0.7|ddnet", default_value_t)]
    rules: Rules,
    /// Print an object a line, with named fields
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reading: Reading,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> anyhow::Result<ExitCode> {
    let level = arguments.reading.open_bare(&arguments.path)?;
    let file = arguments.path.display();
    let mut subject = Subject::new(&level, arguments.rules).with_context(|| file.to_string())?;
    let mut answer =
        |line: &str, place: &dyn Fn() -> String, out: &mut dyn Write| -> anyhow::Result<()> {
            let answer = subject.ask(line).with_context(|| format!("{file}: {}", place()))?;
            let Some(answer) = answer else { return Ok(()) };
            if answer.is_refused {
                tell(
                    "warning",
                    format_args!(
                        "{}: nothing moved, since a number is NaN or beyond the limits",
                        place()
                    ),
                );
            }
            Ok(if arguments.json {
                writeln!(out, "{}", answer.to_json())
            } else {
                writeln!(out, "{answer}")
            }?)
        };
    if !arguments.query.is_empty() {
        return answer(&arguments.query.join(" "), &|| "the query".to_owned(), out)
            .map(|()| ExitCode::SUCCESS);
    }

    let mut input = BufReader::new(decode_stream(io::stdin().lock()));
    let mut line = Vec::new();
    let mut last_end = None;
    let mut number = 1_u64;
    loop {
        // The other side of a conversation waits for each answer before it asks again.
        if !input.buffer().contains(&b'\n') {
            out.flush()?;
        }
        let place = || format!("standard input, line {number}");
        let end = read_line(&mut input, &mut line).with_context(place)?;
        answer(&String::from_utf8_lossy(&line), &place, out)?;
        let is_rest_of_crlf = line.is_empty() && (last_end, end) == (Some(b'\r'), Some(b'\n'));
        number += u64::from(!is_rest_of_crlf);
        last_end = end;
        if end.is_none() {
            break;
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// Reads up to a CR or an LF, and returns which it was. `None` at the end of the input.
fn read_line(input: &mut impl BufRead, line: &mut Vec<u8>) -> anyhow::Result<Option<u8>> {
    line.clear();
    for byte in input.bytes() {
        match byte? {
            end @ (b'\r' | b'\n') => return Ok(Some(end)),
            _ if line.len() == MAX_LINE_BYTES => bail!("it is longer than {MAX_LINE_BYTES} bytes"),
            byte => line.push(byte),
        }
    }
    Ok(None)
}
