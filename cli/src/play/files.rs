//! The commands that read and write: saves, routes and the deck itself.

use std::io::Read;
use std::path::{Path, PathBuf};

use storydeck_reports::{ReportError, command_line, write_played};
use storydeck_sim::Playtest;

use super::table::{Done, Fault, Table};
use crate::args::Common;
use crate::exit::tell;
use crate::limits::TURNS;

/// The most bytes in a save.
const LARGEST: u64 = 256 << 20;

impl Table<'_> {
    pub(super) fn save(&mut self, file: &str) -> Done {
        let path = self.path(file, "save");
        write(&path, &self.play.game().save()?, "save")?;
        self.note(&format!("Saved to {}.", path.display()))
    }

    pub(super) fn load(&mut self, file: &str, language: Option<&str>) -> Done {
        let path = self.path(file, "save");
        let refuse = |cause: &dyn std::fmt::Display| {
            Fault::Line(format!("`{}` cannot be loaded: {cause}", path.display()))
        };
        if path.metadata().is_ok_and(|found| !found.is_file() || found.len() > LARGEST) {
            return Err(refuse(&"a save is a file of at most 256 MiB"));
        }
        let mut text = String::new();
        let read = std::fs::File::open(&path).and_then(|mut file| file.read_to_string(&mut text));
        read.map_err(|error| refuse(&error))?;
        let notices = self.play.load(&text, language).map_err(|error| refuse(&error))?;
        self.note(&format!("Loaded {}.", path.display()))?;
        self.take_up(&notices)
    }

    pub(super) fn record(&mut self, file: &str) -> Done {
        let given = self.args.record.clone().filter(|_| file.is_empty());
        let path = given.unwrap_or_else(|| self.path(file, "route"));
        write(&path, &self.play.route().to_string(), "route")?;
        // The route holds what `--set` gave.
        let common = Common { set: Vec::new(), ..self.args.common.clone() };
        let words = common
            .replay_flags(TURNS)
            .into_iter()
            .chain(["--route".into(), path.display().to_string()]);
        let command = command_line("replay", &common.deck.display().to_string(), words);
        self.note(&format!("Recorded. `{command}` plays it again."))
    }

    /// Brings the file of `--record` up to date.
    pub(super) fn keep_record(&self) -> Done {
        let Some(path) = &self.args.record else { return Ok(()) };
        write(path, &self.play.route().to_string(), "route")
    }

    pub(super) fn reload(&mut self) -> Done {
        let loaded = self.args.common.load().run().map_err(|error| {
            tell(&(error.render(true) + "\n"));
            Fault::Line("the deck does not load, so nothing has changed".into())
        })?;
        crate::show_warnings(&loaded);
        let (play, notices) = Playtest::restore(loaded.deck(), &self.play.game().save()?)?;
        (self.loaded, self.play) = (loaded, play);
        self.note("The deck was read again.")?;
        self.take_up(&notices)
    }

    /// The file that was named, or else one here that is named for the deck.
    fn path(&self, file: &str, kind: &str) -> PathBuf {
        if file.is_empty() {
            format!("{}.{kind}.json", self.deck_name()).into()
        } else {
            file.into()
        }
    }

    pub(super) fn deck_name(&self) -> String {
        let deck = &self.args.common.deck;
        let whole = std::fs::canonicalize(deck).unwrap_or_else(|_| deck.clone());
        whole.file_stem().map_or("story".into(), |stem| stem.to_string_lossy().into())
    }
}

fn write(path: &Path, json: &str, kind: &str) -> Done {
    write_played(path, json).map_err(|error| match error {
        ReportError::InTheWay(_) => Fault::Line(format!(
            "`{}` is there already and is not a {kind}, so it was left alone; name another file",
            path.display()
        )),
        _ => Fault::Line(error.to_string()),
    })
}
