//! Finds what `--route` names, and saves routes as files.

use std::collections::BTreeMap;

use storydeck_engine::Deck;
use storydeck_engine::internal::nearest;
use storydeck_sim::{Route, Target};

use super::{CheckCall, CheckError, CheckReport, names};
use crate::{OutFolder, ReportError, json};

/// The most letters of an id in a file's name, which leaves room on any file system.
const LONGEST: usize = 40;

impl CheckCall {
    /// Asks for the route or proof of all that has this id: an ending may share a card's.
    pub fn ask(&mut self, id: &str, deck: &Deck) -> Result<(), CheckError> {
        let all: Vec<_> = Target::all(deck).map(|target| (target, target.name(deck))).collect();
        if !all.iter().any(|it| it.1 == id) {
            let near = nearest(id, all.iter().map(|it| it.1.as_str()));
            return Err(CheckError::Id(id.into(), near.map(Into::into)));
        }
        for (target, name) in all {
            if name == id && !self.asked.contains(&target) {
                self.asked.push(target);
            }
        }
        Ok(())
    }
}

impl CheckReport<'_> {
    /// Saves the route of each finding, ending and objective, and those asked for. Says how many.
    /// Routes of other names stay, since an old one shows where an edit has broken it.
    pub fn save_routes(&self, folder: &OutFolder) -> Result<usize, ReportError> {
        let (checked, deck) = (self.checked, self.deck());
        let mut files = Vec::new();
        let mut uses = BTreeMap::new();
        let mut add = |kind: &str, id: &str, route: &Route| {
            let stem = stem(kind, id);
            let name = match *uses.entry(stem.clone()).and_modify(|it| *it += 1).or_insert(1) {
                1 => format!("{stem}.json"),
                nth => format!("{stem}.{nth}.json"),
            };
            files.push((name, route.to_json(deck)));
        };
        for judged in &self.findings {
            if let Some(route) = &judged.finding.route {
                add(&judged.name.replace('/', "-"), &judged.finding.subject, route);
            }
        }
        for target in Target::all(deck).filter(|&target| self.wants_route(target)) {
            if let Some(route) = checked.route(target) {
                add(target.kind(), &target.name(deck), &route);
            }
        }
        folder.write(&Vec::from_iter(
            files.iter().map(|(name, route)| (&**name, json::bytes(route))),
        ))?;
        Ok(files.len())
    }

    pub(super) fn wants_route(&self, target: Target) -> bool {
        matches!(target, Target::Chapter(_) | Target::Ending(_) | Target::Objective(_))
            || self.call.asked.contains(&target)
    }
}

/// An id that had to be changed gets its hash too, so that no two share a name, even where the
/// file system ignores case.
fn stem(kind: &str, id: &str) -> String {
    let safe = |c: char| if c.is_alphanumeric() || c == '-' { c } else { '_' };
    let plain: String = id.to_lowercase().chars().map(safe).take(LONGEST).collect();
    match plain {
        _ if id.is_empty() => kind.into(),
        plain if plain == id && id.is_ascii() => format!("{kind}-{plain}"),
        plain => format!("{kind}-{plain}-{:08x}", names::hash(&[id]) >> 32),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_plain_id_is_kept_in_a_files_name() {
        assert_eq!(stem("ending", "year_end-2"), "ending-year_end-2");
    }

    #[test]
    fn ids_that_differ_in_case_or_punctuation_get_different_names() {
        let stems = ["a_b", "a/b", "a.b", "A_b"].map(|id| stem("card", id).to_lowercase());
        assert_eq!(std::collections::BTreeSet::from(stems).len(), 4);
    }

    #[test]
    fn no_id_makes_a_path_or_a_name_too_long() {
        assert!(!stem("card", "../../x\\y:z\n").contains(['/', '\\', '.', ':', '\n']));
        assert!(stem("card", &"𠀀".repeat(500)).len() < 200);
    }
}
