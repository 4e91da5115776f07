//! One kind of error for every call.

use serde_json::Value as Json;
use storydeck_engine::stage::InstallError;
use storydeck_engine::{Error, FileError};
use storydeck_views::object;

/// Why a call was refused.
#[derive(Clone, Debug)]
pub struct Failure {
    /// Its kind.
    pub code: Code,
    /// What is wrong, for a person.
    pub message: String,
    /// Each fault of a deck that did not load.
    pub faults: Vec<Json>,
}

macro_rules! codes {
    ($($code:ident $name:literal)*) => {
        /// The kinds of failure. `docs/bindings.md` says what each means.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Code {
            $(#[doc = $name] $code),*
        }

        impl Code {
            /// What every binding calls it.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$code => $name),*
                }
            }
        }
    };
}

codes! {
    BadArgument "bad_argument" BadDeck "bad_deck" BadSave "bad_save" UnknownName "unknown_name"
    Ambiguous "ambiguous" BadValue "bad_value" NotInHand "not_in_hand" Locked "locked"
    NotOffered "not_offered" NoDiscard "no_discard" ChoiceWaiting "choice_waiting"
    StepWaiting "step_waiting" Suspended "suspended" NoChapters "no_chapters" Over "over"
    RunFailed "run_failed" BadHandlers "bad_handlers" NoStage "no_stage" Internal "internal"
}

impl Failure {
    /// A failure with no faults.
    #[cold]
    pub fn new(code: Code, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), faults: Vec::new() }
    }

    /// Its `code`, `message` and `faults`.
    pub fn to_json(&self) -> Json {
        object! {"code": self.code.name(), "message": self.message, "faults": self.faults}
    }
}

impl From<Error> for Failure {
    #[cold]
    fn from(error: Error) -> Self {
        let code = match error {
            Error::UnknownName { .. } => Code::UnknownName,
            Error::Ambiguous(_) => Code::Ambiguous,
            Error::OtherDeck(_) => Code::BadArgument,
            Error::BadValue { .. } => Code::BadValue,
            Error::NotInHand(_) => Code::NotInHand,
            Error::Locked(_) => Code::Locked,
            Error::NotOffered(_) => Code::NotOffered,
            Error::NoDiscard(_) => Code::NoDiscard,
            Error::ChoiceWaiting => Code::ChoiceWaiting,
            Error::StepWaiting => Code::StepWaiting,
            Error::Suspended(_) => Code::Suspended,
            Error::NoChapters => Code::NoChapters,
            Error::Over => Code::Over,
            Error::Run(_) => Code::RunFailed,
            Error::BadSave(_) => Code::BadSave,
            _ => Code::Internal,
        };
        Self::new(code, error.to_string())
    }
}

impl From<FileError> for Failure {
    fn from(error: FileError) -> Self {
        Self::new(Code::BadDeck, format!("the deck cannot be loaded: {error}; {}", error.hint()))
    }
}

impl From<InstallError> for Failure {
    fn from(error: InstallError) -> Self {
        Self::new(Code::BadHandlers, error.to_string())
    }
}
