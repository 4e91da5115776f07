//! Writes small projects and loads them.

use std::fs;

use storydeck_engine::Diagnostic;
use storydeck_formats::{LoadError, Loaded, load};

/// A project written as one text: `root.scene.dry`, then each further file under a line
/// `=== NAME`. It gets an `info.dry` unless it has one.
pub struct Project {
    files: Vec<(String, String)>,
    pub loaded: Result<Loaded, LoadError>,
}

impl Project {
    pub fn new(text: &str) -> Self {
        let mut parts = text.split("\n=== ");
        let mut files = vec![("root.scene.dry".to_owned(), parts.next().unwrap().to_owned())];
        for part in parts {
            let (name, text) = part.split_once('\n').unwrap_or((part, ""));
            files.push((name.trim().to_owned(), text.to_owned()));
        }
        if files.iter().all(|(name, _)| name != "info.dry") {
            files.push(("info.dry".to_owned(), "title: A test\nauthor: Nobody\n".to_owned()));
        }
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in &files {
            let path = folder.path().join("source").join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        Self { files, loaded: load(folder.path()) }
    }

    pub fn diagnostics(&self) -> &[Diagnostic] {
        self.loaded.as_ref().map_or_else(LoadError::diagnostics, Loaded::warnings)
    }

    /// Each fault as its code, then the text that it marks.
    pub fn faults(&self) -> Vec<String> {
        let sources = self.loaded.as_ref().map_or_else(LoadError::sources, Loaded::sources);
        let describe = |fault: &Diagnostic| {
            let file = sources.locate(fault.span).unwrap().file.replace('\\', "/");
            let mut files = self.files.iter();
            let (_, text) = files.find(|it| file.ends_with(&format!("source/{}", it.0))).unwrap();
            let marked = &text[fault.span.start as usize..fault.span.end as usize];
            format!("{} {marked}", fault.code).trim_end().to_owned()
        };
        self.diagnostics().iter().map(describe).collect()
    }
}

/// Asserts that the project is refused for this one fault, with these words in its hint.
#[track_caller]
pub fn refused(text: &str, fault: &str, hint: &str) {
    assert!(with_one_fault(text, fault, hint).loaded.is_err());
}

/// Asserts that the project loads with this one warning, with these words in its hint.
#[track_caller]
pub fn warned(text: &str, fault: &str, hint: &str) {
    assert!(with_one_fault(text, fault, hint).loaded.is_ok());
}

#[track_caller]
fn with_one_fault(text: &str, fault: &str, hint: &str) -> Project {
    let project = Project::new(text);
    assert_eq!(project.faults(), [fault], "{:#?}", project.diagnostics());
    let given = &project.diagnostics()[0].hint;
    assert!(given.contains(hint), "the hint is: {given}");
    project
}
