use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, bail};
use tilehit::classic::Rules;
use tilehit_levels::files;

use crate::arguments::Reading;
use crate::output::tell;
use crate::query::Query;

const MAX_LINE_BYTES: u64 = 1 << 16;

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

Swept queries, for any grid:
  cell X Y                    COLUMN ROW
  overlap X Y W H             0 or 1
  ray X0 Y0 X1 Y1             miss, or hit X Y NORMAL_X NORMAL_Y COLUMN ROW
  cast X Y W H DX DY          the same, with the box's centre
  slide X Y W H DX DY         X Y, then floor, wall or ceiling

Examples:
  tilehit query arena move-box 112 500 0 40 28 28 0
  tilehit query hills --json < queries.txt")]
pub struct Arguments {
    /// The level
    #[arg(value_name = "LEVEL")]
    path: PathBuf,
    /// The query [default: one for each line of standard input]
    query: Vec<String>,
    /// The release of Teeworlds that classic queries agree with
    #[arg(long, value_name = "0.6|0.7", default_value_t)]
    rules: Rules,
    /// Print an object a line, with named fields
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reading: Reading,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> anyhow::Result<ExitCode> {
    let level = arguments.reading.open_bare(&arguments.path)?;
    let answer =
        |line: &str, place: &dyn Fn() -> String, out: &mut dyn Write| -> anyhow::Result<()> {
            let Some(query) = Query::parse(line).with_context(place)? else { return Ok(()) };
            let answer = query
                .ask(&level.grid, arguments.rules)
                .with_context(|| format!("{}: {}", arguments.path.display(), place()))?;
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

    let mut input = standard_input()?;
    let mut line = Vec::new();
    for number in 1_u64.. {
        // The other side of a conversation waits for each answer before it asks again.
        if !input.buffer().contains(&b'\n') {
            out.flush()?;
        }
        line.clear();
        match input
            .by_ref()
            .take(MAX_LINE_BYTES)
            .read_until(b'\n', &mut line)
            .context("standard input")? as u64
        {
            0 => break,
            MAX_LINE_BYTES => {
                bail!("standard input, line {number}: it is longer than {MAX_LINE_BYTES} bytes")
            }
            _ => {}
        }
        for part in String::from_utf8_lossy(&line).split('\r') {
            answer(part, &|| format!("standard input, line {number}"), out)?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// Standard input as UTF-8. UTF-16 comes from a file, so it can be read whole.
fn standard_input() -> io::Result<BufReader<Box<dyn Read>>> {
    let mut input = io::stdin().lock();
    if !matches!(input.fill_buf()?, [0xff, 0xfe, ..] | [0xfe, 0xff, ..]) {
        return Ok(BufReader::new(Box::new(input)));
    }
    let mut bytes = Vec::new();
    input.take(files::MAX_FILE_BYTES).read_to_end(&mut bytes)?;
    Ok(BufReader::new(Box::new(io::Cursor::new(files::decode_text(&bytes).into_owned()))))
}
