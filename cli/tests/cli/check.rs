//! The `check` command.

mod calls;

use crate::*;

const SOUND: &str = "cards: [{id: walk, end: home}]\nendings: [{id: home}]\n";

impl Desk {
    fn check(&self, flags: &str) -> Ran {
        self.run(&format!("check deck.yaml {flags}"))
    }
}

impl Ran {
    /// The document, whether or not the check passed.
    #[track_caller]
    fn document(self) -> Value {
        serde_json::from_str(&self.out).expect(&self.err)
    }
}
