//! storydeck for Python.
