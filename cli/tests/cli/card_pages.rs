//! What the report says of each card.
