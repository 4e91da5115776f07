//! Asks git for what a repository stores. Every command here only reads.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// A repository, by the top of its work tree.
pub struct Git(PathBuf);

/// Why git gave no answer, in its own words or the system's.
pub enum NoGit {
    Program(io::Error),
    Refused(String),
}

/// One file of a revision.
pub struct Entry {
    pub mode: String,
    pub object: String,
    pub bytes: u64,
}

impl Git {
    pub fn around(folder: &Path) -> Result<Self, NoGit> {
        let up = Self(folder.into()).ask(&["rev-parse", "--show-cdup"])?;
        let top = folder.join(String::from_utf8_lossy(&up).trim()).canonicalize();
        top.map(Self).map_err(|error| NoGit::Refused(error.to_string()))
    }

    /// An absolute path, from the top of the repository.
    pub fn within(&self, path: &Path) -> Option<PathBuf> {
        path.strip_prefix(&self.0).ok().map(Path::to_owned)
    }

    /// The id of a revision's tree. Only this passes a user's words to git, and never as an option.
    pub fn tree_of(&self, revision: &str) -> Option<String> {
        let tree = format!("{revision}^{{tree}}");
        let mut words = vec!["rev-parse", "--verify", "--quiet"];
        // A git too old to know this refuses the call, which is as good.
        words.extend(revision.starts_with('-').then_some("--end-of-options"));
        words.push(&tree);
        let id = String::from_utf8(self.ask(&words).ok()?).ok()?.trim().to_owned();
        (!id.is_empty() && id.bytes().all(|it| it.is_ascii_hexdigit())).then_some(id)
    }

    pub fn is_shallow(&self) -> bool {
        self.ask(&["rev-parse", "--is-shallow-repository"]).is_ok_and(|it| it.starts_with(b"true"))
    }

    /// Every file of a tree.
    pub fn entries(&self, tree: &str) -> io::Result<Vec<(PathBuf, Entry)>> {
        let listed =
            self.ask(&["ls-tree", "-r", "-z", "-l", tree]).map_err(|error| match error {
                NoGit::Program(error) => error,
                NoGit::Refused(words) => io::Error::other(words),
            })?;
        let entry = |line: &[u8]| {
            let (facts, name) = line.split_at(line.iter().position(|&it| it == b'\t')?);
            let mut facts = str::from_utf8(facts).ok()?.split_whitespace();
            let (mode, object) = (facts.next()?.into(), facts.nth(1)?.into());
            Some((
                path(&name[1..]),
                Entry { mode, object, bytes: facts.next()?.parse().unwrap_or(0) },
            ))
        };
        Ok(listed.split(|&it| it == 0).filter_map(entry).collect())
    }

    /// The files that were moved between a tree and what is staged, each from and to.
    pub fn renames_since(&self, tree: &str) -> Vec<(PathBuf, PathBuf)> {
        let words =
            ["diff-index", "--cached", "-M", "--diff-filter=R", "--name-status", "-z", tree, "--"];
        let listed = self.ask(&words).unwrap_or_default();
        let fields = Vec::from_iter(listed.split(|&it| it == 0));
        fields.chunks_exact(3).map(|it| (path(it[1]), path(it[2]))).collect()
    }

    /// Gives `take` the place and the bytes of each of these objects.
    pub fn read(
        &self,
        objects: &[&str],
        mut take: impl FnMut(usize, Vec<u8>) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut command = self.command(&["cat-file", "--batch"]);
        let command = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = command.spawn()?;
        let pipes = child.stdin.take().zip(child.stdout.take().map(BufReader::new));
        let read = pipes.into_iter().try_for_each(|(mut asking, mut answers)| {
            for (at, object) in objects.iter().enumerate() {
                let mut head = String::new();
                asking.write_all(format!("{object}\n").as_bytes())?;
                answers.read_line(&mut head)?;
                let size = head.split_whitespace().nth(2).and_then(|it| it.parse::<usize>().ok());
                let size =
                    size.ok_or_else(|| io::Error::other(format!("git lacks the object {object}")))?;
                // A line break follows each.
                let mut bytes = vec![0; size + 1];
                answers.read_exact(&mut bytes)?;
                bytes.pop();
                take(at, bytes)?;
            }
            Ok(())
        });
        child.wait().and(read)
    }

    fn ask(&self, words: &[&str]) -> Result<Vec<u8>, NoGit> {
        let output = self.command(words).output().map_err(NoGit::Program)?;
        if output.status.success() {
            return Ok(output.stdout);
        }
        let complaint = String::from_utf8_lossy(&output.stderr);
        let first = complaint.lines().next().unwrap_or_default();
        Err(NoGit::Refused(first.trim_start_matches("fatal: ").into()))
    }

    fn command(&self, words: &[&str]) -> Command {
        let mut command = Command::new("git");
        command.current_dir(&self.0).args(words).env("GIT_OPTIONAL_LOCKS", "0");
        // A hook sets these for its own folder, which need not be the deck's.
        for name in ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"] {
            command.env_remove(name);
        }
        command
    }
}

/// Git keeps a name as bytes.
pub fn path(bytes: &[u8]) -> PathBuf {
    #[cfg(unix)]
    return <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(bytes).into();
    #[cfg(not(unix))]
    return String::from_utf8_lossy(bytes).into_owned().into();
}
