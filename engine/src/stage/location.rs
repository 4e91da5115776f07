//! A location, as a game lays it out.

use crate::{FieldValue, Fields, Point, Rectangle, Step, StepChoice};

/// A picture, with what is placed on it. With no picture there are only doors.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Location {
    /// Its path or name.
    pub picture: Option<String>,
    /// As written, less those with no point.
    pub spots: Vec<Spot>,
    /// As written, less those with no rectangle.
    pub zones: Vec<Zone>,
    /// The step's choices.
    pub doors: Vec<StepChoice>,
}

/// A point of a location.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Spot {
    /// What it is called, if anything.
    pub name: Option<String>,
    /// Where it is.
    pub point: Point,
}

/// A rectangle of a location.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Zone {
    /// What it is called, if anything.
    pub name: Option<String>,
    /// Where it is.
    pub rectangle: Rectangle,
}

impl Location {
    /// Reads a step of any type: its `picture`, or else its first media, and the rows placed on that.
    pub fn of(step: &Step) -> Self {
        let mut location = Self { doors: step.choices.clone(), ..Self::default() };
        let media = step.fields.iter().filter(|it| matches!(it.value, FieldValue::Media(_)));
        let Some(picture) = media.min_by_key(|it| it.code != "picture") else { return location };
        location.picture = step.fields.text(&picture.code).map(String::from);
        let name = |fields: &Fields| fields.text("name").map(String::from);
        for row in &step.rows {
            for field in row.fields.iter() {
                match &field.value {
                    FieldValue::Point(point) if point.on == picture.code => {
                        location.spots.push(Spot { name: name(&row.fields), point: point.clone() });
                    }
                    FieldValue::Rectangle(area) if area.on == picture.code => {
                        let rectangle = area.clone();
                        location.zones.push(Zone { name: name(&row.fields), rectangle });
                    }
                    _ => {}
                }
            }
        }
        location
    }
}
