//! Which findings fail a check.

use storydeck_engine::internal::nearest;
use storydeck_sim::{Finding, Level};

use super::baseline::Age;
use super::{CheckError, names};

const ALL: &str = "all";
const WARNINGS: &str = "warnings";

/// The findings that fail a check although they are not errors.
#[derive(Clone, Debug, Default)]
pub struct Denied(Vec<String>);

/// What a finding means for the check.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Status {
    Fails,
    Passes,
    /// By the deck, for this reason.
    Allowed(String),
    Baselined,
}

impl Denied {
    /// Each name is a code, a cause, `code/cause`, `warnings` or `all`.
    pub fn new(names: &[String]) -> Result<Self, CheckError> {
        let known = || {
            let rows = names::NAMES.iter().map(|row| row.0);
            rows.flat_map(|name| name.split('/').chain([name])).chain([ALL, WARNINGS])
        };
        let names: Vec<String> = names.iter().map(|name| name.trim().into()).collect();
        match names.iter().find(|name| !known().any(|it| it == *name)) {
            Some(name) => Err(CheckError::Name(name.clone(), nearest(name, known()))),
            None => Ok(Self(names)),
        }
    }

    pub(super) fn status(&self, finding: &Finding, age: &Age) -> Status {
        match &finding.allowed {
            Some(reason) => Status::Allowed(reason.clone()),
            None if *age == Age::Accepted => Status::Baselined,
            None if finding.level == Level::Error || self.holds(finding) => Status::Fails,
            None => Status::Passes,
        }
    }

    fn holds(&self, finding: &Finding) -> bool {
        self.0.iter().any(|name| match name.as_str() {
            ALL => true,
            WARNINGS => finding.level == Level::Warning,
            name => {
                name == finding.code
                    || Some(name) == finding.cause
                    || name == names::full(finding.code, finding.cause)
            }
        })
    }
}

impl Status {
    pub(super) fn name(&self) -> &'static str {
        match self {
            Self::Fails => "fails",
            Self::Passes => "passes",
            Self::Allowed(_) => "allowed",
            Self::Baselined => "baselined",
        }
    }

    /// Why it is set aside, if it is.
    pub(super) fn excuse(&self) -> Option<String> {
        match self {
            Self::Allowed(reason) => Some(format!("allowed: {reason}")),
            Self::Baselined => Some("in the baseline".into()),
            Self::Fails | Self::Passes => None,
        }
    }
}
