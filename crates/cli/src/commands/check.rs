//! `tilehit check`: lists the mistakes in levels, and fixes some.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::rc::Rc;

use anyhow::{Context, bail};
use serde_json::json;
use tilehit_editor::Editor;
use tilehit_levels::internal::{Frames, Neighbours, certain_drift, printable};
use tilehit_levels::{Finding, FindingKind, Format, Level, LevelFile, Project, Saved};
use tilehit_studio::draw::{Picture, marks};

use crate::exit_status::{BAD_INPUT, FOUND_SOMETHING};
use crate::output::{tell, write_json, write_picture};
use crate::reaching::Reaching;
use crate::reading::{Reading, bundled_name, open, open_each, title};

#[derive(clap::Args)]
#[command(after_help = "\
Finds: missing-collision and stray-collision (drift from the art), layer-mismatch, unknown-tile,
unmapped-tile and spawn-in-wall. open-border and mixed-collision are only notes, and don't fail.
In DDNet maps also: missing-exit, missing-start, missing-finish, stuck-door and ignored-setting.
With --reach also: unreached-entity, and the note no-way-back.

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
    /// Make collision follow the art where it has surely drifted, in the level's own file
    #[arg(long)]
    fix: bool,
    /// List what --fix would change, and write nothing
    #[arg(long, requires = "fix")]
    dry_run: bool,
    /// Also search for entities that a platformer can't get to, and for traps
    #[arg(long)]
    reach: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reaching: Reaching,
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
    arguments.reaching.require(arguments.reach)?;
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
            json[if arguments.dry_run { "would_fix" } else { "fixed" }] =
                fixes.iter().map(to_json).collect();
        }
        write_json(out, &json)?;
    } else {
        let verb = if arguments.dry_run { "would fix" } else { "fixed" };
        for fix in &fixes {
            writeln!(out, "{verb}: {}", printable(&to_line(fix)))?;
        }
        for located in &findings {
            writeln!(out, "{}", printable(&to_line(located)))?;
        }
    }
    out.flush()?;
    let mistakes = findings.iter().filter(|located| !located.finding.kind.is_note()).count();
    let checked = arguments.paths.len() - unreadable;
    let notes = findings.len() - mistakes;
    let is_drift = |it: &&Located| {
        matches!(it.finding.kind, FindingKind::MissingCollision | FindingKind::StrayCollision)
    };
    let not_written = if arguments.dry_run { fixes.len() } else { 0 };
    let left = findings.iter().filter(is_drift).count().saturating_sub(not_written);
    if arguments.fix && left > 0 {
        let advice = "fix those that are mistakes in `tilehit play`, or in the level's own editor";
        tell("left alone", format_args!("cells that may be meant as they are: {left}; {advice}"));
    }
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
    // The pictures are read too, since one may be the art of a wall.
    let mut options = arguments.reading.options()?;
    // The rooms of a world may differ in their layers and their rules, so each is judged by itself. But
    // the tiles and objects of a Tiled map may reach into the next one, so the whole world is read too.
    let is_world = options.stitch;
    let has_neighbours =
        is_world || path.extension().is_some_and(|it| it.eq_ignore_ascii_case("world"));
    options.stitch = false;
    let project = if has_neighbours { Some(Project::open_with(path, &options)?) } else { None };
    let neighbours =
        project.as_ref().map(|it| Neighbours::in_project(it, options.level.as_deref()));
    let mut file = LevelFile::open(path, &options)?;
    let source = &file.level().source;
    let has_frames = source.format == Some(Format::Aseprite) && source.levels.len() > 1;
    let sprite = if has_frames { Some(Project::open_with(path, &options)?) } else { None };
    let frames = sprite.as_ref().map(Frames::of);
    let mut fixes = Vec::new();
    let mut fix = |name: Option<&str>, level: Level| {
        let mut drift = certain_drift(&level);
        if let (Some(neighbours), Some(name)) = (&neighbours, name) {
            let is_clear = |cell| !neighbours.may_cover(name, &level, cell);
            drift.retain(|finding| neighbours.has_room(name) && finding.cell.is_some_and(is_clear));
        }
        if let Some(frames) = &frames {
            drift.retain(|finding| frames.agree_on(&level, finding));
        }
        let (fixed, findings) = with_drift_fixed(level, &drift)?;
        let level = name.map(Rc::from);
        fixes.extend(findings.into_iter().map(|finding| Located {
            path,
            level: level.clone(),
            finding,
        }));
        if arguments.dry_run { None } else { Some(fixed) }
    };
    let saved = if arguments.all_levels || is_world {
        file.change_each_level(fix)?
    } else {
        let name = options.level.as_ref().or(file.level().source.levels.first()).cloned();
        match fix(name.as_deref(), file.level().clone()) {
            Some(fixed) => file.save(&fixed)?,
            None => Saved::default(),
        }
    };
    for written in &saved.files {
        tell("wrote", written.display());
    }
    for warning in &saved.warnings {
        tell("warning", warning);
    }
    all.extend(fixes);
    Ok(())
}

/// The level without some of its drift, and a finding that describes each fix. `None` if nothing changes.
fn with_drift_fixed(level: Level, drift: &[Finding]) -> Option<(Level, Vec<Finding>)> {
    if drift.is_empty() {
        return None;
    }
    let before = level.grid.clone();
    let mut editor = Editor::new(level);
    let mut fixes = editor.fix(drift);
    if fixes.is_empty() {
        return None;
    }
    for finding in &mut fixes {
        let cell = finding.cell.unwrap_or_default();
        let [old, new] = [&before, &editor.level().grid].map(|grid| grid.tile_with_stand_ins(cell));
        finding.message = format!("{old} is now {new}");
    }
    Some((editor.level().clone(), fixes))
}

fn check_file<'a>(
    arguments: &Arguments,
    path: &'a Path,
    all: &mut Vec<Located<'a>>,
) -> anyhow::Result<()> {
    let mut options = arguments.reading.options()?;
    options.skip_images = arguments.output.is_none();
    if arguments.all_levels {
        let (mut failure, mut has_spawn) = (None, false);
        open_each(path, &options, |name, level| {
            let mut findings = level.check();
            // Most rooms of a world are entered from another, and have no spawn.
            if arguments.reach && level.spawns().next().is_none() {
                let (file, name) = (path.display(), name.unwrap_or_default());
                tell(
                    "note",
                    format_args!("{file} [{name:.200}]: it has no spawn, and wasn't searched"),
                );
            } else if arguments.reach {
                has_spawn = true;
                match arguments.reaching.search(&level, &[]) {
                    Ok(searched) => findings.extend(searched.findings(&level)),
                    Err(error) => failure = Some(error),
                }
            }
            let name = name.map(Rc::from);
            all.extend(findings.into_iter().map(|finding| Located {
                path,
                level: name.clone(),
                finding,
            }));
        })?;
        if arguments.reach && !has_spawn {
            bail!("{}: no level has a spawn to start from", path.display());
        }
        return failure.map_or(Ok(()), Err).with_context(|| path.display().to_string());
    }
    let level = open(path, &options)?;
    let mut findings = level.check();
    if arguments.reach {
        let searched = arguments.reaching.search(&level, &[]);
        findings.extend(searched.with_context(|| path.display().to_string())?.findings(&level));
    }
    let levels = &level.source.levels;
    if let Some(output) = &arguments.output {
        let mut picture = Picture::new(&level, title(path, &level));
        picture.marks.extend(findings.iter().filter_map(|finding| marks::finding(&level, finding)));
        write_picture(output, &picture)?;
    }
    // The cells of a stitched world are not those of any one level.
    let name =
        options.level.clone().or(levels.first().cloned()).filter(|_| !options.stitch).map(Rc::from);
    for finding in findings {
        all.push(Located { path, level: name.clone(), finding });
    }
    if levels.len() > 1 && options.level.is_none() && !options.stitch {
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
