//! The map of a deck, as DOT or Mermaid.
