//! `tilehit check`: lists the mistakes in levels, and fixes some.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::rc::Rc;

use anyhow::bail;
use serde_json::json;
use tilehit_editor::Editor;
use tilehit_levels::internal::printable;
use tilehit_levels::{Finding, FindingKind};
use tilehit_studio::draw::{Picture, marks};

use crate::output::{BAD_INPUT, FOUND_SOMETHING, tell, write_json, write_picture};
use crate::reading::{Reading, bundled_name, open, open_each, title};

#[derive(clap::Args)]
#[command(after_help = "\
Finds: missing-collision and stray-collision (drift from the art), layer-mismatch, unknown-tile,
unmapped-tile and spawn-in-wall. open-border and mixed-collision are only notes, and don't fail.
In DDNet maps also: missing-exit, missing-start, missing-finish, stuck-door and ignored-setting.

Examples:
  tilehit check cellar -o findings.png
  tilehit check --fix dungeon.aseprite
  tilehit check levels/*.ldtk --all-levels --json")]
pub struct Arguments {
    /// The levels
    #[arg(value_name = "LEVEL", required = true)]
    paths: Vec<PathBuf>,
    /// Check every level of an LDtk project, or frame of an Aseprite file
    #[arg(long, conflicts_with_all = ["level", "output"])]
    all_levels: bool,
    /// Draw the findings of one level on a picture
    #[arg(short, long, value_name = "OUT.png")]
    output: Option<PathBuf>,
    /// Make collision that has drifted follow the art, in the level's own file
    #[arg(long)]
    fix: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reading: Reading,
}

/// A finding, and where it was made.
struct Located<'a> {
    path: &'a Path,
    /// The level's name, if the file can hold several levels.
    level: Option<Rc<str>>,
    finding: Finding,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> anyhow::Result<ExitCode> {
    if arguments.output.is_some() && arguments.paths.len() > 1 {
        bail!("a picture shows one level; give one, or leave out `--output`");
    }
    let mut findings = Vec::new();
    let mut fixes = Vec::new();
    let mut unreadable = 0;
    for path in &arguments.paths {
        let fixed = if arguments.fix { fix_file(arguments, path, &mut fixes) } else { Ok(()) };
        if let Err(error) = fixed.and_then(|()| check_file(arguments, path, &mut findings)) {
            tell("error", format_args!("{error:#}"));
            unreadable += 1;
        }
    }

    if arguments.json {
        let mut json = json!({ "findings": findings.iter().map(to_json).collect::<Vec<_>>() });
        if arguments.fix {
            json["fixed"] = fixes.iter().map(to_json).collect();
        }
        write_json(out, &json)?;
    } else {
        for fix in &fixes {
            writeln!(out, "fixed: {}", printable(&to_line(fix)))?;
        }
        for located in &findings {
            writeln!(out, "{}", printable(&to_line(located)))?;
        }
    }
    out.flush()?;
    let mistakes = findings.iter().filter(|located| !located.finding.kind.is_note()).count();
    let checked = arguments.paths.len() - unreadable;
    let notes = findings.len() - mistakes;
    tell("checked", format_args!("files {checked}, mistakes {mistakes}, notes {notes}"));
    Ok(match (unreadable, mistakes) {
        (0, 0) => ExitCode::SUCCESS,
        (0, _) => FOUND_SOMETHING.into(),
        _ => BAD_INPUT.into(),
    })
}

/// Fixes a file's drifted collision, and adds to `all` a finding that describes each fix.
fn fix_file<'a>(
    arguments: &Arguments,
    path: &'a Path,
    all: &mut Vec<Located<'a>>,
) -> anyhow::Result<()> {
    if let Some(name) = bundled_name(path) {
        bail!("`{name}` is a bundled level, and has no file to fix");
    }
    let mut options = arguments.reading.options()?;
    options.skip_images = true;
    let levels = Editor::open(path, &options)?.level().source.levels.clone();
    let mut names = vec![options.level.clone().or(levels.first().cloned())];
    if arguments.all_levels && !levels.is_empty() {
        names = levels.into_iter().map(Some).collect();
    }
    for name in names {
        options.level.clone_from(&name);
        let mut editor = Editor::open(path, &options)?;
        let mut drift = editor.level().check();
        drift.retain(|finding| {
            matches!(finding.kind, FindingKind::MissingCollision | FindingKind::StrayCollision)
        });
        let before = editor.level().grid.clone();
        let fixed = editor.fix(&drift);
        if fixed.is_empty() {
            continue;
        }
        for written in &editor.save()?.files {
            tell("wrote", written.display());
        }
        let name = name.map(Rc::from);
        for mut finding in fixed {
            let cell = finding.cell.unwrap_or_default();
            let old = before.tile_with_stand_ins(cell);
            let new = editor.level().grid.tile_with_stand_ins(cell);
            finding.message = format!("{old} is now {new}");
            all.push(Located { path, level: name.clone(), finding });
        }
    }
    Ok(())
}

fn check_file<'a>(
    arguments: &Arguments,
    path: &'a Path,
    all: &mut Vec<Located<'a>>,
) -> anyhow::Result<()> {
    let mut options = arguments.reading.options()?;
    options.skip_images = arguments.output.is_none();
    if arguments.all_levels {
        return open_each(path, &options, |name, level| {
            let name = name.map(Rc::from);
            for finding in level.check() {
                all.push(Located { path, level: name.clone(), finding });
            }
        });
    }
    let level = open(path, &options)?;
    let findings = level.check();
    let levels = &level.source.levels;
    if let Some(output) = &arguments.output {
        let mut picture = Picture::new(&level, title(path, &level));
        picture.marks.extend(findings.iter().filter_map(|finding| marks::finding(&level, finding)));
        write_picture(output, &picture)?;
    }
    let name = options.level.clone().or(levels.first().cloned()).map(Rc::from);
    for finding in findings {
        all.push(Located { path, level: name.clone(), finding });
    }
    if levels.len() > 1 && options.level.is_none() {
        tell(
            "note",
            format_args!(
                "{}: only the first of its {} levels was checked; `--all-levels` checks them all",
                path.display(),
                levels.len()
            ),
        );
    }
    Ok(())
}

fn to_line(Located { path, level, finding }: &Located) -> String {
    let level = level.as_ref().map(|name| format!(" [{name:.200}]")).unwrap_or_default();
    let place = finding.cell.map(|cell| format!(" at {cell}")).unwrap_or_default();
    let note = if finding.kind.is_note() { "note: " } else { "" };
    format!("{}{level}: {note}{}{place}: {}", path.display(), finding.kind, finding.message)
}

fn to_json(Located { path, level, finding }: &Located) -> serde_json::Value {
    json!({
        "file": path.to_string_lossy(),
        "level": level.as_deref(),
        "kind": finding.kind.to_string(),
        "severity": if finding.kind.is_note() { "note" } else { "mistake" },
        "column": finding.cell.map(|cell| cell.column),
        "row": finding.cell.map(|cell| cell.row),
        "message": finding.message,
    })
}
