//! Values, fields, and those who speak.

use serde_json::Value as Json;
use storydeck_engine::{
    Entity, FieldValue, Fields, Item, Mention, Portrait, RichText, Side, Speaker, Value, Variable,
};

use crate::{object, plain};

/// A quality's value. It is null if that is unset, or a number that is not finite.
pub fn value(value: &Value) -> Json {
    match value {
        Value::Flag(flag) => plain(&flag),
        Value::Number(it) => number(*it),
        Value::Text(text) => plain(&&**text),
        _ => Json::Null,
    }
}

/// A whole number is written with no point.
pub fn number(number: f64) -> Json {
    if number.fract() == 0.0 && number.abs() < 1e15 {
        (number as i64).into()
    } else {
        number.into()
    }
}

/// Fields by their codes.
pub fn fields(fields: &Fields) -> Json {
    Json::Object(fields.iter().map(|it| (it.code.clone(), field(&it.value))).collect())
}

/// For each text that mentions entities, by its code: its stretches, each with the id of the entity
/// that it names. Offsets would be wrong in every language that counts text another way.
pub(crate) fn mentions(fields: &Fields) -> Json {
    let stretches = |rich: &RichText| {
        let (mut all, mut at) = (Vec::new(), 0);
        for Mention { bytes, id, .. } in &rich.mentions {
            all.extend([(at..bytes.start, None), (bytes.clone(), Some(id))]);
            at = bytes.end;
        }
        all.push((at..rich.text.len(), None));
        let all = all.into_iter().filter(|(bytes, _)| !bytes.is_empty());
        all.map(|(bytes, id)| object! {"text": rich.text.get(bytes), "entity": id}).collect()
    };
    let texts = fields.iter().filter_map(|field| match &field.value {
        FieldValue::Text(rich) if !rich.mentions.is_empty() => {
            Some((field.code.clone(), stretches(rich)))
        }
        _ => None,
    });
    Json::Object(texts.collect())
}

/// The shape of each list of items that has a capacity, by its code.
pub(crate) fn grids(fields: &Fields) -> Json {
    let grids = fields.iter().filter_map(|field| {
        let grid = fields.items(&field.code)?.grid?;
        Some((field.code.clone(), object! {"capacity": grid.capacity, "columns": grid.columns}))
    });
    Json::Object(grids.collect())
}

/// An entity, with its fields.
pub fn entity(it: &Entity) -> Json {
    object! {"id": it.id, "kind": it.kind, "name": it.name, "fields": fields(&it.fields)}
}

fn field(held: &FieldValue) -> Json {
    let variable = |it: &Variable| object! {"name": it.name, "value": value(&it.value)};
    match held {
        FieldValue::Text(rich) => plain(&rich.text),
        FieldValue::Number(it) => number(*it),
        FieldValue::Flag(flag) => plain(&flag),
        FieldValue::Code(text) | FieldValue::Media(text) => plain(&text),
        FieldValue::Speaker(it) => speaker(it),
        FieldValue::Entity(it) => entity(it),
        FieldValue::Entities(all) => all.iter().map(entity).collect(),
        FieldValue::Variable(it) => variable(it),
        FieldValue::Variables(all) => all.iter().map(variable).collect(),
        FieldValue::Point(it) => object! {"x": it.x, "y": it.y, "on": it.on},
        FieldValue::Rectangle(it) => {
            object! {"x": it.x, "y": it.y, "width": it.width, "height": it.height, "on": it.on}
        }
        FieldValue::Items(list) => items(&list.entries),
        FieldValue::Portrait(it) => portrait(it),
        FieldValue::Data(data) => data.clone(),
        _ => Json::Null,
    }
}

/// Items as they were written, each with its entity's first picture.
pub fn items(items: &[Item]) -> Json {
    let one = |Item { item, count, cell, .. }: &Item| {
        let picture = item.fields.iter().find_map(|field| match &field.value {
            FieldValue::Media(path) => Some(path),
            _ => None,
        });
        object! {"id": item.id, "name": item.name, "count": count, "picture": picture, "cell": cell}
    };
    items.iter().map(one).collect()
}

/// Somebody who has lines.
pub fn speaker(it: &Speaker) -> Json {
    object! {
        "id": it.id,
        "name": it.name,
        "role": it.role,
        "color": it.color,
        "portrait": it.portrait.as_ref().map(portrait),
        "side": if it.side == Side::Right { "right" } else { "left" },
    }
}

pub(crate) fn portrait(portrait: &Portrait) -> Json {
    match portrait {
        Portrait::Icon(icon) => object! {"icon": icon},
        Portrait::Sheet { source, cols, rows, frame, .. } => {
            object! {"source": source, "cols": cols, "rows": rows, "frame": frame}
        }
        _ => Json::Null,
    }
}
