//! The runs that reached things.
#[derive(Clone, Debug)]
pub(super) struct Witnesses;
impl Witnesses {
    pub(super) fn route(&self, _target: crate::Target) -> Option<crate::Route> {
        None
    }
}
